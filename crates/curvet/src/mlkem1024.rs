//! ML-KEM-1024 (FIPS 203): post-quantum key encapsulation, at the standard's highest level.
//!
//! A secret key's bytes are its seed, d ‖ z. The key also holds what a decapsulation needs of that, which is about 13 KiB.
//!
//! # What is refused
//! A public key with a number that is not below q, with [`NonCanonical`](crate::Error::NonCanonical). Decapsulation never
//! fails: a bad ciphertext gives a key that nobody else has, in the same time.

crate::kem::system::declare_kem!(MlKem1024, mlkem::MlKem1024, "mlkem1024", secret: 64, public: 1568, ciphertext: 1568, shared: 32, coins: 32);
