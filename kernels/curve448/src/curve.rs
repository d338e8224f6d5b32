//! Curve448's constants and the tables of its base point, u = 5.

use crate::field::P448;
use arith::cpu::Row;
use arith::curve::comb::Edwards;
use arith::curve::edwards::Completed;
use arith::curve::montgomery::Montgomery;
use arith::curve::precomputed_ladder::LadderTable;
use arith::curve::rfc7748::Rfc7748;
use arith::curve::tables;
use arith::field::Field;
use arith::field::inversion::Fraction;
use arith::field::words::hex;

pub struct Curve;

impl Montgomery for Curve {
    type Prime = P448;
    const A24: u64 = (156326 + 2) / 4;
    const COFACTOR_BITS: u32 = 2;
}

impl Edwards for Curve {
    type Over = P448;
    type Output = Fraction<[u64; 7]>;
    const SCALAR_BITS: u32 = 447;
    const TWO_D: [u64; 7] = hex(concat!(
        "2698341695e5d32b670964a701d8e1a551360396eec5cb344f99801c",
        "5b34f0949d27d01a9edbcd89482534b436724392bd9109939aea5181"
    ));

    #[inline(always)]
    fn store<F: Field<Of = P448>>(out: &mut [Self::Output], point: &Completed<F>) {
        point.store_u(out);
    }
}

static COMB: [Row; Curve::BLOCKS * Curve::ROWS_PER_BLOCK] = tables::rows(include_bytes!("comb.bin"));

static LADDER: LadderTable<[u64; 7]> = LadderTable {
    mu: &tables::numbers::<7, 446>(include_bytes!("ladder.bin")),
    u_s: hex(concat!(
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffe",
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffe"
    )),
    u_p_minus_s: hex(concat!(
        "f0fab725013244423acf03881affeb7bdacdd1031c81b9672954459d",
        "84c1f823f1bd65643ace1b5123ac33ff1c69baf8acb1197dc99d2720"
    )),
};

impl Rfc7748 for Curve {
    const ORDER: [u64; 7] = hex(concat!(
        "3fffffffffffffffffffffffffffffffffffffffffffffffffffffff",
        "7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3"
    ));

    fn comb_table() -> &'static [Row] {
        &COMB
    }

    fn ladder_table() -> &'static LadderTable<[u64; 7]> {
        &LADDER
    }
}
