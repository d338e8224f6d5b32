//! The curve y² = x³ + Ax² + x, and an isogenous Edwards curve for the comb.

use crate::field::{Fp2, M127Squared};
use arith::Error;
use arith::cpu::Row;
use arith::curve::comb::Edwards;
use arith::curve::edwards::Completed;
use arith::curve::montgomery::Doubling;
use arith::curve::tables;
use arith::field::inversion::Fraction;
use arith::field::{Field, Operand, Product};

pub struct Curve;

pub const A: Fp2 = Fp2::new(0x21f121de6943b0d6_32a5e974b240146d, 0x8fffdffc);
/// (A + 2)/4.
pub const A24: Fp2 = Fp2::new(0x687c48779a50ec35_8ca97a5d2c90051b, 0x23fff7ff);
/// A root of x² + Ax + 1.
pub const ORDER_TWO: Fp2 = Fp2::new(0x3dbc7f11709ea96b_52e8e2997c7ff21b, 0x035afd9288f8708e_ed8cad30f7ff508e);
pub const BASE: Fp2 = Fp2::new(2, 0);

pub fn y_squared(x: Fp2) -> Fp2 {
    x * (x * (x + A) + Fp2::ONE)
}

/// All ones for the five points of small order, on the curve or its twist.
pub fn small_order_mask(x: Fp2) -> u64 {
    (y_squared(x) * (x.square() - Fp2::ONE)).zero_mask()
}

pub fn decode_vartime(bytes: &[u8]) -> Result<Fp2, Error> {
    let x = Fp2::read_canonical(bytes).ok_or(Error::NonCanonical)?;
    if small_order_mask(x) == 0 { Ok(x) } else { Err(Error::SmallOrder) }
}

impl Doubling for Curve {
    type Over = M127Squared;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_a24_times<F: Field<Of = M127Squared>>(sum: &Product<F>, factor: &Operand<F>) -> Operand<F> {
        sum + &(factor * &Operand::load(factor.field(), &[A24.words()]))
    }
}

/// -x² + y² = 1 + dx²y², with d = 1/(e² - 1) for e = `ORDER_TWO`. The map x = e/(1 - y²) is an isogeny of degree 2 to
/// the curve, whose own Edwards form has no a = -1, and so would need slower formulas.
pub struct Isogenous;

/// The comb's table for the point of odd order that the isogeny takes to the base point.
pub static COMB: [Row; Isogenous::BLOCKS * Isogenous::ROWS_PER_BLOCK] = tables::rows(include_bytes!("comb.bin"));

impl Edwards for Isogenous {
    type Over = M127Squared;
    type Output = Fraction<[u64; 4]>;
    const TWO_D: [u64; 4] = Fp2::new(0x50f890ef34a1d86b_1952f4ba59200a35, 0x7fffffffffffffff_ffffffffb8001001).words();
    const SCALAR_BITS: u32 = 253;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store<F: Field<Of = M127Squared>>(out: &mut [Self::Output], point: &Completed<F>) {
        let (ff, hh) = (point.f.square(), point.h.square());
        Fraction::store(out, [&(&ff * &Operand::load(ff.field(), &[ORDER_TWO.words()]))], &(&ff - &hh).to_summand());
    }
}
