//! Products in vector lanes: three doubles of 42.3 bits, or three integers of 43.
//!
//! A complex product takes three real ones: with k = b₀(a₀ + a₁), its parts are k - a₁(b₀ + b₁) and k + a₀(b₁ - b₀).

use super::{M127, extension::Base};
use crate::cpu::{Column, Convolution, FloatLanes, IfmaLanes};
use crate::field::Field;
use crate::field::doubles::{self, Doubles};
use crate::field::ifma::{self, Ifma};

#[inline(always)]
fn products<'a, L: FloatLanes, const SQUARE: bool>(
    a: &'a [L::Vector; 3],
    b: &'a [L::Vector; 3],
) -> Convolution<'a, L::Vector, 3, true, true, SQUARE> {
    Convolution { lower: [a, b], upper: [a, b], scale: Doubles::<M127, L, 3>::BLOCK_SCALE }
}

impl doubles::Radix<3> for M127 {
    const EXPONENTS: &'static [u32] = &[0, 43, 85, 127];
    const WRAP: &'static [(usize, f64)] = &[(0, 1.0)];
    const HAS_ROOM: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, 3>,
        a: &[L::Vector; 3],
        b: &[L::Vector; 3],
    ) -> [Column<L::Vector>; 3] {
        products::<L, SQUARE>(a, b).start(field.lanes(), Doubles::<Self, L, 3>::STARTS)
    }
}

impl<L: FloatLanes> Base for Doubles<M127, L, 3> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complex_mul(self, [a0, a1]: &[Self::Limbs; 2], [b0, b1]: &[Self::Limbs; 2]) -> [Self::Limbs; 2] {
        let lanes = self.lanes();
        let k = products::<L, false>(&self.add(a0, a1), b0).start(lanes, Self::STARTS);
        let (minus_sum, difference) = (self.sub(&self.sub(&self.zero(), b0), b1), self.sub(b1, b0));
        let re = products::<L, false>(a1, &minus_sum).add_to(lanes, k);
        let im = products::<L, false>(a0, &difference).add_to(lanes, k);
        [self.finish(re), self.finish(im)]
    }
}

impl ifma::Radix<3> for M127 {
    const WIDTH: u32 = 43;
    const WRAP: &'static [(usize, u64)] = &[(0, 4)];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 3>,
        a: &[L::Vector; 3],
        b: &[L::Vector; 3],
    ) -> [L::Vector; 3] {
        let (lanes, [mut low, high]) = (field.lanes(), field.convolve::<3, SQUARE>(a, b));
        unroll!(k in 3 => { low[k] = lanes.add(low[k], lanes.shift_left(high[k], 2)) });
        low
    }
}

impl<L: IfmaLanes> Base for Ifma<M127, L, 3> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complex_mul(self, [a0, a1]: &[Self::Limbs; 2], [b0, b1]: &[Self::Limbs; 2]) -> [Self::Limbs; 2] {
        // Multiples of the prime keep the two differences positive, and leave them small enough to multiply.
        let (lanes, mut minus_sum, mut difference) = (self.lanes(), *b0, *b0);
        unroll!(k in 3 => {
            let minus_b0 = lanes.sub(self.zero_limb(k, 45), b0[k]);
            (minus_sum[k], difference[k]) = (lanes.sub(minus_b0, b1[k]), lanes.add(minus_b0, b1[k]));
        });
        let k = self.mul(&self.add(a0, a1), b0);
        [self.add(&k, &self.mul(a1, &minus_sum)), self.add(&k, &self.mul(a0, &difference))]
    }
}
