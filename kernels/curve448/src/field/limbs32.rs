//! Sixteen limbs of 28 bits. With φ = 2^224, φ² = 1 + φ.

use super::P448;
use arith::cpu::I32Lanes;
use arith::field::limbs32::{Halves, Radix};

impl Radix<16> for P448 {
    const MODULUS: [u32; 2] = [1, 1];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: I32Lanes, const SQUARE: bool>(lanes: L, a: &[L::Limb; 16], b: &[L::Limb; 16]) -> [L::Vector; 16] {
        Halves::<L, false, false>(lanes).columns::<SQUARE>(a, b, Self::MODULUS)
    }
}
