//! [`sntrup761`](crate::sntrup761) and [X25519](crate::x25519) together, as in SSH's `sntrup761x25519-sha512` (RFC 9941).
//! It stays secure if either part does.
//!
//! A key or a ciphertext is that of sntrup761, and then 32 bytes of X25519. So a public key is the SSH client's Q_C, a
//! ciphertext the server's Q_S, and the shared key K: the SHA-512 of the two parts' results.
//!
//! The shared key does not cover the X25519 public keys, so several ciphertexts give the same one. Bind the public key and
//! the ciphertext into your transcript, as SSH does.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! let secret = curvet::sntrup761x25519::SecretKey::generate()?;
//! let (ciphertext, key) = secret.public_key().encapsulate()?;
//! assert_eq!(secret.decapsulate(&ciphertext)?, key);
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! A public key or a ciphertext whose X25519 part has small order, when it is used, with
//! [`SmallOrder`](crate::Error::SmallOrder). Any other bad ciphertext gives a key that nobody else has.

mod scheme;

crate::kem::system::declare_kem!(Sntrup761X25519, scheme::Sntrup761X25519, "sntrup761x25519", secret: 1795, public: 1190, ciphertext: 1071, shared: 64);
