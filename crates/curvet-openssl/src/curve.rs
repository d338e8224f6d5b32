//! What OpenSSL calls each system, and says of it.

use std::ffi::CStr;

use curvet::Algorithm;
use curvet::agreement::{Agreement, PublicKey};
use curvet::{x448::X448, x25519::X25519};
use hkdf::hmac::EagerHash;

use crate::provider::Fault;
use crate::secret::Secret;

pub trait Curve: Agreement {
    const NAMES: &CStr;
    const KEY_TYPE: &CStr;
    const GROUP: &CStr;
    const GROUP_ID: u32;
    const BITS: u16;
    const SECURITY_BITS: u16;
    /// The number of its KEM in RFC 9180.
    const HPKE_ID: u16;
    type HpkeHash: EagerHash;

    /// The calls on slices, which read a secret where it lies and write a result where it belongs.
    fn algorithm() -> Algorithm {
        Self::NAME.parse().expect("each system is registered under its name")
    }

    /// It fails if the secret has the wrong length.
    fn public_key(secret: &Secret) -> Result<PublicKey<Self>, Fault> {
        let mut public = vec![0; Self::PUBLIC_BYTES];
        let outcome = Self::algorithm().public_key(&mut public, secret.bytes());
        outcome.and_then(|()| public[..].try_into()).or(Err(Fault::Length))
    }
}

impl Curve for X25519 {
    const NAMES: &CStr = c"X25519:1.3.101.110";
    const KEY_TYPE: &CStr = c"X25519";
    const GROUP: &CStr = c"x25519";
    const GROUP_ID: u32 = 29;
    const BITS: u16 = 253;
    const SECURITY_BITS: u16 = 128;
    const HPKE_ID: u16 = 0x20;
    type HpkeHash = sha2::Sha256;
}

impl Curve for X448 {
    const NAMES: &CStr = c"X448:1.3.101.111";
    const KEY_TYPE: &CStr = c"X448";
    const GROUP: &CStr = c"x448";
    const GROUP_ID: u32 = 30;
    const BITS: u16 = 448;
    const SECURITY_BITS: u16 = 224;
    const HPKE_ID: u16 = 0x21;
    type HpkeHash = sha2::Sha512;
}
