//! ML-KEM-768 (FIPS 203): post-quantum key encapsulation. Unless a protocol asks for it alone, use `xwing`, which adds X25519.
//!
//! A secret key's bytes are its seed, d ‖ z. The key also holds what a decapsulation needs of that, which is about 8 KiB.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! let secret = curvet::mlkem768::SecretKey::generate()?;
//! let (ciphertext, key) = secret.public_key().encapsulate()?;
//! assert_eq!(secret.decapsulate(&ciphertext)?, key);
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! A public key with a number that is not below q, with [`NonCanonical`](crate::Error::NonCanonical). Decapsulation never
//! fails: a bad ciphertext gives a key that nobody else has, in the same time.

crate::kem::system::declare_kem!(MlKem768, mlkem::MlKem768, "mlkem768", secret: 64, public: 1184, ciphertext: 1088, shared: 32, coins: 32);
