//! BLS signatures as in PandA: 32 bytes in G1 of [BN254](crate::bn254), with keys of 64 bytes in G2. The tag is
//! `BLS_SIG_BN254G1_XMD:SHA-256_SVDW_RO_NUL_`.
//!
//! It is a research system with **about 100 bits of security**, and its curve is not Ethereum's: use it only where you
//! control both ends. The calls are those of any [signature scheme](crate::sign), and two for aggregates.
//!
//! # What is refused
//! - A secret, which is little-endian, outside 1 to r - 1, with [`Error::SecretOutOfRange`].
//! - A public key that [is not in G2](crate::group::Group::from_bytes), with its cause, or that is the identity, with
//!   [`Error::IdentityKey`].
//! - A signature that is not in G1, with [`Error::MalformedSignature`].

#[cfg(test)]
mod tests;

use pairing::bn254::signature::BlsBn254 as Kernels;

use crate::Error;

crate::sign::system::declare_scheme!(BlsBn254, Kernels, "blsbn254", secret: 32, public: 64, signature: 32);
crate::sign::bls::declare_aggregates!(Kernels);
