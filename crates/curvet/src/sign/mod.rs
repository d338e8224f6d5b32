//! Signatures, generic over the scheme.
//!
//! Each scheme's module has aliases of these types. Use them directly to write a protocol once:
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "schnorrq"))] {
//! use curvet::sign::{Scheme, Signature, VerifyingKey};
//!
//! /// Splits a packet into a signature and a message, and gives the message only if `sender` signed it.
//! fn open<'a, S: Scheme>(sender: &VerifyingKey<S>, packet: &'a [u8]) -> Result<&'a [u8], curvet::Error> {
//!     let (signature, message) = packet.split_at(S::SIGNATURE_BYTES.min(packet.len()));
//!     sender.verify(message, &Signature::try_from(signature)?)?;
//!     Ok(message)
//! }
//!
//! let key = curvet::schnorrq::SigningKey::generate()?;
//! let packet = [key.sign(b"hello").as_ref(), b"hello"].concat();
//! assert_eq!(open(&key.verifying_key(), &packet)?, b"hello");
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```

#[cfg(any(feature = "bls12381", feature = "blsbn254"))]
pub(crate) mod bls;
mod keys;
#[doc(hidden)]
pub mod on_bytes;
#[allow(unused_macros, unused_imports, reason = "a build may have no system of this kind")]
pub(crate) mod system;
#[cfg(test)]
pub(crate) mod tests;

use core::{fmt::Debug, hash::Hash};

#[doc(inline)]
pub use arith::Message;
#[cfg(feature = "bls12381")]
pub(crate) use keys::sign_slice;
pub use keys::{Signature, SigningKey, VerifyingKey};

use crate::ByteArray;

/// A signature scheme. This trait is sealed.
pub trait Scheme: system::System + Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// The bytes of a [`SigningKey`].
    type SecretBytes: ByteArray;
    /// The bytes of a [`VerifyingKey`].
    type PublicBytes: ByteArray;
    /// The bytes of a [`Signature`].
    type SignatureBytes: ByteArray;

    /// The scheme's name, in lower case.
    const NAME: &'static str;
    /// The length of a signing key.
    const SECRET_BYTES: usize = size_of::<Self::SecretBytes>();
    /// The length of a verifying key.
    const PUBLIC_BYTES: usize = size_of::<Self::PublicBytes>();
    /// The length of a signature.
    const SIGNATURE_BYTES: usize = size_of::<Self::SignatureBytes>();
}
