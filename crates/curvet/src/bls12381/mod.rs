//! BLS signatures on [BLS12-381](crate::bls12_381), as the IETF's draft defines them: keys of 48 bytes in G1, and
//! signatures of 96 bytes in G2 that add up to one. This is the suite `BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_`;
//! Ethereum uses that of [`pop`].
//!
//! ```
//! # #[cfg(all(feature = "getrandom", feature = "alloc"))] {
//! use curvet::bls12381::{SigningKey, aggregate, verify_aggregate};
//!
//! let (alice, bob) = (SigningKey::generate()?, SigningKey::generate()?);
//! let both = aggregate(&[alice.sign(b"pay 10"), bob.sign(b"pay 20")])?;
//! verify_aggregate(&[(&alice.verifying_key(), b"pay 10"), (&bob.verifying_key(), b"pay 20")], &both)?;
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! - A secret, which is big-endian, outside 1 to r - 1, with [`Error::SecretOutOfRange`].
//! - A public key that [is not in G1](crate::group::Group::from_bytes), with its cause, or that is the identity, with
//!   [`Error::IdentityKey`].
//! - A signature that is not in G2, with [`Error::MalformedSignature`].

pub mod pop;
#[cfg(test)]
mod tests;

use pairing::bls12_381::signature::Bls12381 as Kernels;

use crate::Error;

crate::sign::system::declare_scheme!(Bls12381, Kernels, "bls12381", secret: 32, public: 48, signature: 96);
crate::sign::bls::declare_aggregates!(Kernels);
