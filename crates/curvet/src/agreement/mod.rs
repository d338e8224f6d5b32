//! Diffie-Hellman key agreement, generic over the system.
//!
//! Each system's module has aliases of these types. Use them directly to write a protocol once:
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "x25519", feature = "x448"))] {
//! use curvet::agreement::{Agreement, PublicKey, SecretKey};
//! use sha2::{Digest, Sha256};
//!
//! /// Answers a greeting: our public key, and the session key.
//! fn answer<A: Agreement>(greeting: &PublicKey<A>) -> Result<(PublicKey<A>, [u8; 32]), curvet::Error> {
//!     let secret = SecretKey::<A>::generate()?;
//!     let (public, shared) = (secret.public_key(), secret.agree(greeting)?);
//!     let key = Sha256::new().chain_update(shared.raw_bytes()).chain_update(greeting).chain_update(public);
//!     Ok((public, key.finalize().into()))
//! }
//!
//! answer(&curvet::x25519::SecretKey::generate()?.public_key())?;
//! answer(&curvet::x448::SecretKey::generate()?.public_key())?;
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```

mod keys;
#[doc(hidden)]
pub mod on_bytes;
#[cfg(feature = "alloc")]
mod prepared;
#[cfg(any(feature = "x25519", feature = "x448"))]
pub(crate) mod rfc7748;
#[allow(unused_macros, unused_imports, reason = "a build may have no system of this kind")]
pub(crate) mod system;

use core::{fmt::Debug, hash::Hash};

pub use keys::{PublicKey, SecretKey, SharedSecret};
#[cfg(feature = "alloc")]
pub use prepared::PreparedPeer;

use crate::ByteArray;

/// A key agreement system. This trait is sealed.
pub trait Agreement: system::System + Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// The bytes of a [`SecretKey`].
    type SecretBytes: ByteArray;
    /// The bytes of a [`PublicKey`].
    type PublicBytes: ByteArray;
    /// The bytes of a [`SharedSecret`].
    type SharedBytes: ByteArray;

    /// The system's name, in lower case.
    const NAME: &'static str;
    /// The length of a secret key.
    const SECRET_BYTES: usize = size_of::<Self::SecretBytes>();
    /// The length of a public key.
    const PUBLIC_BYTES: usize = size_of::<Self::PublicBytes>();
    /// The length of a shared secret.
    const SHARED_BYTES: usize = size_of::<Self::SharedBytes>();
}
