//! Streamlined NTRU Prime 9829^739, as Bernstein, Chuengsatiansup, Lange and van Vredendaal first gave it in "NTRU Prime".
//! It is designed to resist quantum computers.
//!
//! It is a research system: no other library speaks it. `sntrup761` is its deployed successor.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! let secret = curvet::sntrup739::SecretKey::generate()?;
//! let (ciphertext, key) = secret.public_key().encapsulate()?;
//! assert_eq!(secret.decapsulate(&ciphertext)?, key);
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! - A public key, also the one inside a secret key, with a digit of 9829 or more, with
//!   [`NonCanonical`](crate::Error::NonCanonical).
//! - A ciphertext with a digit above 3276, with [`MalformedCiphertext`](crate::Error::MalformedCiphertext).
//! - Any other ciphertext that was not made for this key, with [`WrongCiphertext`](crate::Error::WrongCiphertext).

crate::kem::system::declare_kem!(Sntrup739, ntru_prime::sntrup739::Sntrup739, "sntrup739", secret: 1602, public: 1232, ciphertext: 1141, shared: 32);
