//! Encrypts a message to a public key: HPKE (RFC 9180), in its base mode.
//!
//! The key's type picks the KEM: X25519, X448, ML-KEM-768, ML-KEM-1024 or X-Wing. A sealed message is the KEM's `enc`, the
//! ciphertext, and a tag of 16 bytes. **It does not show who sealed it.**
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "xwing"))] {
//! use curvet::hpke::{self, Options};
//!
//! let secret = curvet::xwing::SecretKey::generate()?;
//! let options = Options::new().info(b"example.com backups");
//! let sealed = hpke::seal(&secret.public_key(), b"the message", options)?;
//! assert_eq!(hpke::open(&secret, &sealed, options)?, b"the message");
//! assert_eq!(hpke::open(&secret, &sealed, Options::new()), Err(curvet::Error::NotAuthentic));
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! For many messages under one encapsulation, or for keys to use elsewhere, make a [`Sender`] and a [`Receiver`].

mod aead;
mod context;
#[doc(hidden)]
pub mod front_end;
mod kdf;
mod kem;

use alloc::{vec, vec::Vec};

pub use aead::{Aead, TAG_BYTES};
pub use context::{Receiver, Sender};
pub use kdf::Kdf;
pub use kem::{PublicKey, SecretKey};

use crate::{Error, Random};

/// The algorithms beside the KEM. Both sides must use the same. The default is HKDF-SHA256 and ChaCha20-Poly1305.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Suite {
    /// What derives the keys.
    pub kdf: Kdf,
    /// What encrypts each message.
    pub aead: Aead,
}

/// What [`seal`] and [`open`] must have alike. None of it travels with the message.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    suite: Suite,
    info: &'a [u8],
    aad: &'a [u8],
}

impl<'a> Options<'a> {
    /// The default suite, with no `info` and no `aad`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Binds the keys to an application and a purpose.
    pub fn info(self, info: &'a [u8]) -> Self {
        Self { info, ..self }
    }

    /// Binds the message to data that is not encrypted.
    pub fn aad(self, aad: &'a [u8]) -> Self {
        Self { aad, ..self }
    }

    /// Picks the key derivation function.
    pub fn kdf(self, kdf: Kdf) -> Self {
        Self { suite: Suite { kdf, ..self.suite }, ..self }
    }

    /// Picks the cipher.
    pub fn aead(self, aead: Aead) -> Self {
        Self { suite: Suite { aead, ..self.suite }, ..self }
    }
}

/// Encrypts `plaintext` for the holder of `recipient`, with randomness from the operating system.
///
/// # Errors
/// If the generator fails, the KEM refuses the key, or the plaintext has 64 GiB or more.
#[cfg(feature = "getrandom")]
pub fn seal(recipient: &(impl PublicKey + ?Sized), plaintext: &[u8], options: Options) -> Result<Vec<u8>, Error> {
    seal_with(recipient, plaintext, options, &mut crate::random::SystemRandom)
}

/// The same, from `rng`.
pub fn seal_with(
    recipient: &(impl PublicKey + ?Sized),
    plaintext: &[u8],
    options: Options,
    rng: &mut dyn Random,
) -> Result<Vec<u8>, Error> {
    let mut sealed = vec![0; recipient.enc_bytes() + plaintext.len() + TAG_BYTES];
    front_end::seal_into(&mut sealed, recipient, plaintext, options, rng).map(|()| sealed)
}

/// Decrypts what [`seal`] made with the same options. It gives nothing of the plaintext unless the tag is right.
///
/// # Errors
/// [`Error::NotAuthentic`] if the message was changed, or sealed for another key or with other options.
/// [`Error::TooShort`] if it cannot hold `enc` and a tag, and [`Error::SmallOrder`] if the KEM refuses its `enc`.
pub fn open(secret: &(impl SecretKey + ?Sized), sealed: &[u8], options: Options) -> Result<Vec<u8>, Error> {
    let mut plaintext = vec![0; front_end::plaintext_bytes(secret.enc_bytes(), sealed.len())?];
    front_end::open_into(&mut plaintext, secret, sealed, options).map(|()| plaintext)
}

/// The secret key that HPKE's `DeriveKeyPair` makes of a seed. The seed must be as hard to guess as a key.
///
/// # Errors
/// [`Error::TooShort`] if the seed has fewer than 32 bytes, or for X448 than 56.
pub fn derive_key<K: SecretKey>(seed: &[u8]) -> Result<K, Error> {
    K::derive(seed)
}
