//! The algorithms that have an object identifier. They are recognised whether or not this build can use them.

pub struct Registered {
    /// For a curve it is JWK's name too, but for its case.
    pub name: &'static str,
    /// The content of the DER object identifier.
    pub oid: &'static [u8],
    /// The length of a secret key. A curve's public key is as long.
    pub secret_bytes: usize,
    pub wrapping: Wrapping,
}

/// How PKCS#8's string holds a secret key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrapping {
    /// In a second string, as RFC 8410 has it.
    String,
    /// As ML-KEM of this rank has it: a tagged seed, the long form of FIPS 203, or both.
    SeedOrLongForm { rank: usize },
    /// As it is, and with no public key after it, as X-Wing's draft has it.
    Bare,
}

const fn curve(name: &'static str, oid: &'static [u8], secret_bytes: usize) -> Registered {
    Registered { name, oid, secret_bytes, wrapping: Wrapping::String }
}

const fn ml_kem(name: &'static str, oid: &'static [u8], rank: usize) -> Registered {
    Registered { name, oid, secret_bytes: 64, wrapping: Wrapping::SeedOrLongForm { rank } }
}

static REGISTERED: [Registered; 8] = [
    // These are 1.3.101.110 to 113.
    curve("x25519", &[43, 101, 110], 32),
    curve("x448", &[43, 101, 111], 56),
    curve("ed25519", &[43, 101, 112], 32),
    curve("ed448", &[43, 101, 113], 57),
    // These are 2.16.840.1.101.3.4.4.1 to 3.
    ml_kem("mlkem512", &[96, 134, 72, 1, 101, 3, 4, 4, 1], 2),
    ml_kem("mlkem768", &[96, 134, 72, 1, 101, 3, 4, 4, 2], 3),
    ml_kem("mlkem1024", &[96, 134, 72, 1, 101, 3, 4, 4, 3], 4),
    // This is 1.3.6.1.4.1.62253.25722.
    Registered {
        name: "xwing",
        oid: &[43, 6, 1, 4, 1, 131, 230, 45, 129, 200, 122],
        secret_bytes: 32,
        wrapping: Wrapping::Bare,
    },
];

pub fn by_name(name: &str) -> Option<&'static Registered> {
    REGISTERED.iter().find(|known| known.name == name)
}

pub fn by_oid(oid: &[u8]) -> Option<&'static Registered> {
    REGISTERED.iter().find(|known| known.oid == oid)
}

/// Whether it is the length of an X25519 or X448 key. Those are the bare keys that other programs write.
pub fn is_common_length(length: usize) -> bool {
    REGISTERED[..2].iter().any(|known| known.secret_bytes == length)
}

/// The algorithm that a bare key's length tells. Only X448's does: most systems have keys of 32 bytes.
pub fn by_bare_length(length: usize) -> Option<&'static Registered> {
    by_name("x448").filter(|known| known.secret_bytes == length)
}
