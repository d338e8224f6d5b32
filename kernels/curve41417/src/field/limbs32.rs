//! The paper's multiplication: sixteen limbs of 25.875 bits, and two levels of Karatsuba. With φ = 2^207, φ² = 17.

use super::P41417;
use arith::cpu::I32Lanes;
use arith::field::limbs32::{Halves, Radix};

impl Radix<16> for P41417 {
    const MODULUS: [u32; 2] = [17, 0];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: I32Lanes, const SQUARE: bool>(lanes: L, a: &[L::Limb; 16], b: &[L::Limb; 16]) -> [L::Vector; 16] {
        Halves::<L, true, true>(lanes).columns::<SQUARE>(a, b, Self::MODULUS)
    }
}
