//! Five limbs of 25.4 bits, as in Bernstein, Chuengsatiansup, Lange and Schwabe, "Kummer strikes back: new DH speed
//! records".

use super::M127;
use super::extension::Base;
use arith::cpu::I32Lanes;
use arith::field::Field;
use arith::field::limbs32::{Limbs32, Radix, add_product};

impl Radix<5> for M127 {
    const MODULUS: [u32; 2] = [1, 0];
    const HAS_ROOM: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: I32Lanes, const SQUARE: bool>(lanes: L, a: &[L::Limb; 5], b: &[L::Limb; 5]) -> [L::Vector; 5] {
        add_product::<Self, L, 5, SQUARE>(lanes, None, a, b)
    }
}

impl<L: I32Lanes> Base for Limbs32<M127, L, 5, 3> {
    /// With k = (a₀ - a₁)b₁, the parts are k + a₀(b₀ - b₁) and k + a₁(b₀ + b₁).
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complex_mul(self, [a0, a1]: &[Self::Limbs; 2], [b0, b1]: &[Self::Limbs; 2]) -> [Self::Limbs; 2] {
        let lanes = self.lanes();
        let k = M127::columns::<L, false>(lanes, &self.limbs(&self.sub(a0, a1)), &self.limbs(b1));
        let re = self.finish(add_product::<M127, L, 5, false>(
            lanes,
            Some(&k),
            &self.limbs(a0),
            &self.limbs(&self.sub(b0, b1)),
        ));
        [
            re,
            self.finish(add_product::<M127, L, 5, false>(
                lanes,
                Some(&k),
                &self.limbs(a1),
                &self.limbs(&self.add(b0, b1)),
            )),
        ]
    }
}
