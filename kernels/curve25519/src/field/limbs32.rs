//! Ten limbs of 25.5 bits. Nineteen times an operand's limb only just fits 32 bits.

use super::P25519;
use arith::cpu::I32Lanes;
use arith::field::limbs32::{Radix, add_product};

impl Radix<10> for P25519 {
    const MODULUS: [u32; 2] = [19, 0];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: I32Lanes, const SQUARE: bool>(lanes: L, a: &[L::Limb; 10], b: &[L::Limb; 10]) -> [L::Vector; 10] {
        add_product::<Self, L, 10, SQUARE>(lanes, None, a, b)
    }
}
