//! Curve25519's constants and the tables of its base point, u = 9.

use crate::field::P25519;
use arith::cpu::{Row, TwoLanes};
use arith::curve::comb::Edwards;
use arith::curve::edwards::Completed;
use arith::curve::ladder::Ladder;
use arith::curve::montgomery::Montgomery;
use arith::curve::precomputed_ladder::LadderTable;
use arith::curve::rfc7748::Rfc7748;
use arith::curve::tables;
use arith::field::Field;
use arith::field::inversion::Fraction;
use arith::field::words::hex;

pub struct Curve;

impl Montgomery for Curve {
    type Prime = P25519;
    const A24: u64 = (486662 + 2) / 4;
    const COFACTOR_BITS: u32 = 3;

    #[inline(always)]
    fn climb_in_two_lanes(lanes: impl TwoLanes, ladder: Ladder<Self>) {
        super::two_lanes::run(lanes, ladder);
    }
}

impl Edwards for Curve {
    type Over = P25519;
    type Output = Fraction<[u64; 4]>;
    const SCALAR_BITS: u32 = 254;
    const TWO_D: [u64; 4] = hex("2406d9dc56dffce7198e80f2eef3d13000e0149a8283b156ebd69b9426b2f159");

    #[inline(always)]
    fn store<F: Field<Of = P25519>>(out: &mut [Self::Output], point: &Completed<F>) {
        point.store_u(out);
    }
}

/// The comb's table for eight times the base point.
pub static COMB: [Row; Curve::BLOCKS * Curve::ROWS_PER_BLOCK] = tables::rows(include_bytes!("comb.bin"));

static LADDER: LadderTable<[u64; 4]> = LadderTable {
    mu: &tables::numbers::<4, 252>(include_bytes!("ladder.bin")),
    u_s: hex("1"),
    u_p_minus_s: hex("215132111d8354cb52385f46dca2b71d440f6a51eb4d1207816b1e0137d48290"),
};

impl Rfc7748 for Curve {
    const ORDER: [u64; 4] = hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");

    fn comb_table() -> &'static [Row] {
        &COMB
    }

    fn ladder_table() -> &'static LadderTable<[u64; 4]> {
        &LADDER
    }
}
