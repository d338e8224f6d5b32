//! The keys of X25519MLKEM768.

use std::ffi::CStr;
use std::sync::Arc;

use curvet::SystemRandom;
use curvet::kem::{Kem, on_bytes};
use curvet::xwing::tls;

use crate::key_type::{KeyType, Public};
use crate::provider::Fault;
use crate::secret::Secret;

#[derive(Clone)]
pub enum Hybrid {}

impl KeyType for Hybrid {
    const NAMES: &CStr = c"X25519MLKEM768";
    const KEY_TYPE: &CStr = Self::NAMES;
    const GROUP: &CStr = Self::NAMES;
    const GROUP_ID: u32 = 0x11ec;
    const IS_KEM: bool = true;
    const BITS: u16 = 768;
    const SECURITY_BITS: u16 = 192;
    const SECURITY_CATEGORY: u16 = 3;
    const OUTPUT_BYTES: usize = tls::X25519MlKem768::CIPHERTEXT_BYTES;

    /// The box keeps the key where it was made.
    type Secret = Arc<Box<tls::SecretKey>>;

    fn generate(_: Option<&Secret>) -> Result<Self::Secret, Fault> {
        Ok(Arc::new(on_bytes::generate_prepared(&mut SystemRandom)?))
    }

    fn import_secret(bytes: &[u8]) -> Result<Self::Secret, Fault> {
        Ok(Arc::new(tls::read_long_secret(bytes)?))
    }

    fn export_secret(secret: &Self::Secret) -> Secret {
        Secret::filled(tls::LONG_SECRET_BYTES, |out| tls::write_long_secret(out, secret)).expect("the length is right")
    }

    fn import_public(bytes: &[u8]) -> Result<Public, Fault> {
        tls::PublicKey::try_from(bytes)?;
        Ok(bytes.into())
    }

    fn public_key(secret: &Self::Secret) -> Public {
        secret.public_key().as_ref().into()
    }
}
