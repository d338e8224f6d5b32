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

use crate::bls12_381::{G1, G2, curves::Parameters};
use crate::group::Group;
use crate::group::pairing::miller::{Pair, is_one};
use crate::sign::bls::{self, bls_system};
use crate::{Error, cpu::Cpu};

crate::sign::system::declare_scheme!(Bls12381, "bls12381", secret: 32, public: 48, signature: 96);
bls_system!(Bls12381);

impl bls::Suite for Bls12381 {
    type Key = G1;
    type Hash = G2;
    const TAG: &'static [u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";

    fn is_balanced(signature: &G2, pairs: &mut dyn Iterator<Item = (G1, G2)>) -> bool {
        is_one(pairs.chain([(-G1::GENERATOR, *signature)]).map(|(p, q)| Pair::<Parameters>::new(&p.0, &q.0)))
    }
}
