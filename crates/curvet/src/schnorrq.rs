//! SchnorrQ (Costello and Longa): signatures of 64 bytes on [FourQ](crate::fourq), with SHA-512 and about 122 bits of
//! security. Keys and signatures are those of FourQlib.
//!
//! It is a research system: use it only where you control both ends.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use curvet::schnorrq::{Signature, SigningKey, VerifyingKey};
//!
//! let key = SigningKey::generate()?;
//! let (public, signature) = (*key.verifying_key().as_bytes(), *key.sign(b"pay 10").as_bytes());
//!
//! let (signer, signature) = (VerifyingKey::from_bytes(&public)?, Signature::from_bytes(&signature)?);
//! signer.verify(b"pay 10", &signature)?;
//! assert_eq!(signer.verify(b"pay 90", &signature), Err(curvet::Error::WrongSignature));
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! - No secret: any 32 bytes are one.
//! - A public key that is not the one encoding of a point, with [`NonCanonical`](crate::Error::NonCanonical) or
//!   [`NotOnCurve`](crate::Error::NotOnCurve), or that has small order, with [`SmallOrder`](crate::Error::SmallOrder).
//! - A signature R ‖ S whose R is not the one encoding of a point, or whose S is not below the group's order, with
//!   [`MalformedSignature`](crate::Error::MalformedSignature).
//! - A signature for which 392 R ≠ 392 (S G + h A), with [`WrongSignature`](crate::Error::WrongSignature). So
//!   components of small order, in R or in the key A, drop out of the equation.

crate::sign::system::declare_scheme!(SchnorrQ, mersenne127::fourq::schnorrq::SchnorrQ, "schnorrq", secret: 32, public: 32, signature: 64);
