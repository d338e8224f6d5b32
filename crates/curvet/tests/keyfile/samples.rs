//! The keys of RFC 7748, section 6, and ways to spell them that owe nothing to the code under test.

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

pub const ALICE: &str = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a";
pub const ALICE_PUBLIC: &str = "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a";
pub const BOB_SECRET: &str = "5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb";
pub const BOB: &str = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f";
pub const ALICE_448: &str =
    "9a8f4925d1519f5775cf46b04b5800d4ee9ee8bae8bc5565d498c28dd9c9baf574a9419744897391006382a6f127ab1d9ac2d8c0a598726b";

pub const ALICE_AGE: &str = "AGE-SECRET-KEY-1WURK6ZNNRZJH60QKC9E9RVNXGH05CTU8A0QFJ243WLA628DE9S4QRFH26J";
pub const BOB_AGE: &str = "age1m60dkltm0hqmf56mv8pweep4xulcxs7gtduxwnddl3lpgmug9d8s0dmj33";

/// Bob's, from `openssl x509 -new -force_pubkey`.
pub const CERTIFICATES: [&str; 2] = [include_str!("certificate-v1.pem"), include_str!("certificate-v3.pem")];

pub const X25519: &str = "06032b656e";
pub const ED25519: &str = "06032b6570";

pub fn bytes(hex: &str) -> Vec<u8> {
    hex::decode(hex).unwrap()
}

pub fn base64(hex: &str) -> String {
    Base64::encode_string(&bytes(hex))
}

pub fn base64url(hex: &str) -> String {
    Base64UrlUnpadded::encode_string(&bytes(hex))
}

pub fn wrap(text: &str, width: usize) -> String {
    text.as_bytes().chunks(width).map(|line| format!("{}\n", str::from_utf8(line).unwrap())).collect()
}

pub fn pem(label: &str, hex: &str) -> String {
    format!("-----BEGIN {label}-----\n{}-----END {label}-----\n", wrap(&base64(hex), 64))
}

pub fn pem_body(pem: &str) -> String {
    let digits: String = pem.lines().filter(|line| !line.starts_with('-')).collect();
    hex::encode(Base64::decode_vec(&digits).unwrap())
}

/// DER in hex, for content under 128 bytes, or of 256 to 65535.
pub fn der(tag: &str, content: &str) -> String {
    match content.len() / 2 {
        length @ 256.. => format!("{tag}82{length:04x}{content}"),
        length => format!("{tag}{length:02x}{content}"),
    }
}

pub fn pkcs8_of(identifier: &str, version: u8, secret: &str, tail: &str) -> String {
    der("30", &format!("0201{:02x}{}{}{tail}", version - 1, der("30", identifier), der("04", &der("04", secret))))
}

pub fn pkcs8(secret: &str) -> String {
    pkcs8_of(X25519, 1, secret, "")
}

pub fn spki_of(identifier: &str, public: &str) -> String {
    der("30", &(der("30", identifier) + &der("03", &format!("00{public}"))))
}

pub fn spki(public: &str) -> String {
    spki_of(X25519, public)
}

pub fn secret_pem(secret: &str) -> String {
    pem("PRIVATE KEY", &pkcs8(secret))
}

pub fn public_pem(public: &str) -> String {
    pem("PUBLIC KEY", &spki(public))
}

pub fn jwk(public: &str, secret: Option<&str>) -> String {
    let d = secret.map_or(String::new(), |secret| format!(r#", "d": "{}""#, base64url(secret)));
    format!(r#"{{"kty": "OKP", "crv": "X25519", "x": "{}"{d}}}"#, base64url(public))
}

pub fn wireguard() -> String {
    let (secret, public, preshared) = (base64(ALICE), base64(BOB), base64(BOB_SECRET));
    format!("[Interface]\nPrivateKey = {secret}\n\n[Peer]\nPresharedKey = {preshared}\nPublicKey = {public}\n")
}

pub fn ssh_strings(items: &[&str]) -> String {
    items.iter().map(|hex| format!("{:08x}{hex}", hex.len() / 2)).collect()
}

pub fn openssh_line(key_type: &str) -> String {
    format!("{key_type} {} bob@example\n", base64(&ssh_strings(&[&hex::encode(key_type), BOB])))
}

/// The body of a block. A cipher is only declared.
pub fn openssh_secret(cipher: &str) -> String {
    let public = ssh_strings(&[&hex::encode("ssh-ed25519"), BOB]);
    let private = format!("0000000700000007{public}{}0102030405", ssh_strings(&[&format!("{ALICE}{BOB}"), ""]));
    let head = ssh_strings(&[&hex::encode(cipher), &hex::encode("none"), ""]);
    format!("{}{head}00000001{}", hex::encode("openssh-key-v1\0"), ssh_strings(&[&public, &private]))
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}
