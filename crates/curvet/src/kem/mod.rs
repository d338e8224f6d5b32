//! Key encapsulation, generic over the KEM.
//!
//! One party publishes a key. The other uses it to make a ciphertext and a shared key, which the first recovers from the
//! ciphertext. Each KEM's module has aliases of these types. Use them directly to write a protocol once:
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "xwing"))] {
//! use curvet::kem::{Ciphertext, Kem, PublicKey, SharedKey};
//!
//! /// Answers a greeting: the bytes to send back, and the session key.
//! fn answer<K: Kem>(greeting: &[u8]) -> Result<(Ciphertext<K>, SharedKey<K>), curvet::Error> {
//!     PublicKey::<K>::try_from(greeting)?.encapsulate()
//! }
//!
//! let client = curvet::xwing::SecretKey::generate()?;
//! let (reply, key) = answer(client.public_key().as_ref())?;
//! assert_eq!(client.decapsulate(&reply)?, key);
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```

pub(crate) mod batch;
pub(crate) mod key_pairs;
mod keys;
#[doc(hidden)]
pub mod on_bytes;
#[allow(unused_macros, unused_imports, reason = "a build may have no system of this kind")]
pub(crate) mod system;

use core::{fmt::Debug, hash::Hash};

pub use keys::{Ciphertext, PublicKey, SecretKey, SharedKey};

use crate::ByteArray;

/// A key encapsulation mechanism. This trait is sealed.
pub trait Kem: system::System + Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// The bytes of a [`SecretKey`].
    type SecretBytes: ByteArray;
    /// The bytes of a [`PublicKey`].
    type PublicBytes: ByteArray;
    /// The bytes of a [`Ciphertext`].
    type CiphertextBytes: ByteArray;
    /// The bytes of a [`SharedKey`].
    type SharedBytes: ByteArray;

    /// The KEM's name, in lower case.
    const NAME: &'static str;
    /// The length of a secret key.
    const SECRET_BYTES: usize = size_of::<Self::SecretBytes>();
    /// The length of a public key.
    const PUBLIC_BYTES: usize = size_of::<Self::PublicBytes>();
    /// The length of a ciphertext.
    const CIPHERTEXT_BYTES: usize = size_of::<Self::CiphertextBytes>();
    /// The length of a shared key.
    const SHARED_BYTES: usize = size_of::<Self::SharedBytes>();
}
