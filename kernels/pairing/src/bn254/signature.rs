//! BLS signatures on this curve, with keys in G2.

use super::curves::{Base, ORDER, Parameters, Twisted};
use crate::bls::{self, Hash, Key, bls_system};
use crate::family::miller::{Pair, is_one, lines};
use crate::family::tables;
use crate::tower::Fp2;
use arith::cpu::{Cpu, Depth, Depths};
use arith::field::order::Order;
use arith::group::Arithmetic;
use arith::{Error, Message, Tag};

bls_system!(BlsBn254, "blsbn254", public: 64, signature: 32, stack: Depths { base: Depth::kib(7, 7).without_table(48, 72), single: Depth::kib(48, 72), batch: Depth::kib(7, 7).without_table(48, 72) });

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
