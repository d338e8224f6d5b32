//! BLS signatures on this curve, with keys in G1.

use super::curves::{Base, ORDER, Parameters, Twisted};
use crate::bls::{self, Hash, Key, bls_system};
use crate::family::miller::{Pair, is_one};
use arith::cpu::{Cpu, Depth, Depths};
use arith::field::order::Order;
use arith::group::Arithmetic;
use arith::{Error, Message, Tag};

bls_system!(Bls12381, "bls12381", public: 48, signature: 96, stack: Depths { base: Depth::kib(6, 6).without_table(48, 80), single: Depth::kib(56, 72), batch: Depth::kib(6, 6).without_table(48, 80) });

impl bls::Suite for Bls12381 {
    type KeyCurve = Base;
    type HashCurve = Twisted;
    const ORDER: &'static Order = &ORDER;
    const TAG: Tag<'static> = Tag::of(b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_");

    fn is_balanced(signature: &Hash<Self>, pairs: &mut dyn Iterator<Item = (Key<Self>, Hash<Self>)>) -> bool {
        let first = (Key::<Self>::GENERATOR.negate(), *signature);
        is_one(pairs.chain([first]).map(|(p, q)| Pair::<Parameters>::new(&p, &q)))
    }
}
