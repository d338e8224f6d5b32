//! What OpenSSL calls a type of key and says of it, and how such a key is made.

use std::ffi::CStr;
use std::sync::Arc;

use crate::provider::Fault;
use crate::secret::Secret;

/// The bytes of a public key that has been checked.
pub type Public = Arc<[u8]>;

pub trait KeyType: Clone + 'static {
    /// Its names and object identifier, with colons between them.
    const NAMES: &CStr;
    const KEY_TYPE: &CStr;
    const GROUP: &CStr;
    const GROUP_ID: u32;
    /// A KEM serves only TLS 1.3, takes no seed, and has its public key inside its secret key.
    const IS_KEM: bool;
    const BITS: u16;
    const SECURITY_BITS: u16;
    /// NIST's category against a quantum computer, for which OpenSSL asks since 3.6.
    const SECURITY_CATEGORY: u16;
    /// The length of the longest output of an operation with the key.
    const OUTPUT_BYTES: usize;

    /// Clones share one place on the heap, which the last of them wipes.
    type Secret: Clone;

    fn generate(seed: Option<&Secret>) -> Result<Self::Secret, Fault>;
    fn import_secret(bytes: &[u8]) -> Result<Self::Secret, Fault>;
    fn export_secret(secret: &Self::Secret) -> Secret;
    fn import_public(bytes: &[u8]) -> Result<Public, Fault>;
    fn public_key(secret: &Self::Secret) -> Public;
}
