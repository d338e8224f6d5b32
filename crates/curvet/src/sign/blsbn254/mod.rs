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

use crate::bn254::curves::{Base, ORDER, Parameters, Twisted};
use crate::cpu::{Cpu, Depth, Depths};
use crate::field::{order::Order, tower::Fp2};
use crate::group::element::Arithmetic;
use crate::group::pairing::miller::{Pair, is_one, lines};
use crate::group::pairing::tables;
use crate::sign::Message;
use crate::sign::bls::{self, Hash, Key, bls_system};
use crate::{Error, Tag};

crate::sign::system::declare_scheme!(BlsBn254, "blsbn254", secret: 32, public: 64, signature: 32);
bls_system!(BlsBn254, stack: Depths { base: Depth::kib(7, 7).without_table(48, 72), single: Depth::kib(48, 72), batch: Depth::kib(7, 7).without_table(48, 72) });

/// The generator of G2, prepared.
static GENERATOR: [[Fp2<Parameters>; 2]; lines::<Parameters>()] =
    tables::complex_pairs(include_bytes!("generator.bin"));

impl bls::Suite for BlsBn254 {
    type KeyCurve = Twisted;
    type HashCurve = Base;
    const ORDER: &'static Order = &ORDER;
    const TAG: Tag<'static> = Tag::of(b"BLS_SIG_BN254G1_XMD:SHA-256_SVDW_RO_NUL_");

    fn is_balanced(signature: &Hash<Self>, pairs: &mut dyn Iterator<Item = (Key<Self>, Hash<Self>)>) -> bool {
        let negated = signature.negate();
        let first = if cfg!(curvet_small_tables) {
            Pair::new(&negated, &Key::<Self>::GENERATOR)
        } else {
            Pair::prepared(&negated, &GENERATOR, 0)
        };
        is_one(pairs.map(|(q, p)| Pair::new(&p, &q)).chain([first]))
    }
}
