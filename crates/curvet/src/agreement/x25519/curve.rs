//! Curve25519's constants and the tables of its base point, u = 9.

use crate::agreement::rfc7748::{Rfc7748, tables};
use crate::cpu::Row;
use crate::curve::{comb::Edwards, montgomery::Montgomery, precomputed_ladder::LadderTable};
use crate::field::{p25519::P25519, words::hex};

pub struct Curve;

impl Montgomery for Curve {
    type Prime = P25519;
    const A24: u64 = (486662 + 2) / 4;
    const COFACTOR_BITS: u32 = 3;
    const ORDER: [u64; 4] = hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");
}

impl Edwards for Curve {
    const TWO_D: [u64; 4] = hex("2406d9dc56dffce7198e80f2eef3d13000e0149a8283b156ebd69b9426b2f159");
}

static COMB: [Row; Curve::BLOCKS * Curve::ROWS_PER_BLOCK] = tables::rows(include_bytes!("comb.bin"));

static LADDER: LadderTable<[u64; 4]> = LadderTable {
    mu: &tables::numbers::<4, 252>(include_bytes!("ladder.bin")),
    u_s: hex("1"),
    u_p_minus_s: hex("215132111d8354cb52385f46dca2b71d440f6a51eb4d1207816b1e0137d48290"),
};

impl Rfc7748 for Curve {
    fn comb_table() -> &'static [Row] {
        &COMB
    }

    fn ladder_table() -> &'static LadderTable<[u64; 4]> {
        &LADDER
    }
}
