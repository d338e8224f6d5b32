//! The algorithms of RFC 8410. They are recognised whether or not this build can use them.

pub struct Registered {
    /// JWK's name for the curve too, but for its case.
    pub name: &'static str,
    /// The content of the DER object identifier.
    pub oid: [u8; 3],
    /// The length of a key of either role.
    pub key_bytes: usize,
}

static REGISTERED: [Registered; 4] = [
    Registered { name: "x25519", oid: [43, 101, 110], key_bytes: 32 },
    Registered { name: "x448", oid: [43, 101, 111], key_bytes: 56 },
    Registered { name: "ed25519", oid: [43, 101, 112], key_bytes: 32 },
    Registered { name: "ed448", oid: [43, 101, 113], key_bytes: 57 },
];

pub fn by_name(name: &str) -> Option<&'static Registered> {
    REGISTERED.iter().find(|known| known.name == name)
}

pub fn by_oid(oid: &[u8]) -> Option<&'static Registered> {
    REGISTERED.iter().find(|known| known.oid == oid)
}

/// Whether it is the length of an X25519 or X448 key. Those are the bare keys that other programs write.
pub fn is_common_length(length: usize) -> bool {
    REGISTERED[..2].iter().any(|known| known.key_bytes == length)
}

/// The algorithm that a bare key's length tells. Only X448's does: most systems have keys of 32 bytes.
pub fn by_bare_length(length: usize) -> Option<&'static Registered> {
    by_name("x448").filter(|known| known.key_bytes == length)
}
