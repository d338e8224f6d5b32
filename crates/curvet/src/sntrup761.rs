//! Streamlined NTRU Prime with p = 761 and q = 4591, byte for byte as in round 3 of the NIST process. It is designed to
//! resist quantum computers.
//!
//! Prefer `sntrup761x25519`, which stays secure if either of its parts does.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! let secret = curvet::sntrup761::SecretKey::generate()?;
//! let (ciphertext, key) = secret.public_key().encapsulate()?;
//! assert_eq!(secret.decapsulate(&ciphertext)?, key);
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! Only a wrong length. A ciphertext that was not made for this key gives, in the same time, a key that nobody else has:
//! the protocol that uses it then fails.

crate::kem::system::declare_kem!(Sntrup761, ntru_prime::sntrup761::Sntrup761, "sntrup761", secret: 1763, public: 1158, ciphertext: 1039, shared: 32);
