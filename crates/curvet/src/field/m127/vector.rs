//! Products in vector lanes: three doubles of 42.3 bits, or three integers of 43.
//!
//! A complex product takes three real ones: with k = (a₀ - a₁)b₁, its parts are k + a₀(b₀ - b₁) and k + a₁(b₀ + b₁).

use super::{M127, extension::Base};
use crate::cpu::convolution::{All, TwoBlocks};
use crate::cpu::{Column, Convolution, FloatLanes, IfmaLanes};
use crate::field::Field;
use crate::field::doubles::{self, Doubles};
use crate::field::ifma::{self, Ifma};
use crate::field::karatsuba::Multiplier;

/// What wraps round is 2^127 times too large.
const WRAP: f64 = doubles::two_to(-127);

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
        Convolution::new(All::<SQUARE>, [a, b], [a, b], WRAP).start(field.lanes(), Doubles::<Self, L, 3>::STARTS)
    }
}

impl<L: FloatLanes> Base for Doubles<M127, L, 3> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complex_mul(self, a @ [a0, a1]: &[Self::Limbs; 2], [b0, b1]: &[Self::Limbs; 2]) -> [Self::Limbs; 2] {
        let (lanes, a_difference, b) = (self.lanes(), self.sub(a0, a1), [self.sub(b0, b1), self.add(b0, b1)]);
        let (first, others) = ([&a_difference, b1], [side_by_side(a), side_by_side(&b)]);
        let [k0, k1, k2] = Convolution::new(All::<false>, first, first, WRAP).start(lanes, Self::STARTS);
        self.finish_both(Convolution::new(TwoBlocks, others, others, WRAP).add_to(lanes, [k0, k1, k2, k0, k1, k2]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul_both(self, a: &[Self::Limbs; 2], b: &[Self::Limbs; 2]) -> [Self::Limbs; 2] {
        let factors = [side_by_side(a), side_by_side(b)];
        self.finish_both(Convolution::new(TwoBlocks, factors, factors, WRAP).start(self.lanes(), Self::STARTS))
    }
}

#[inline(always)]
fn side_by_side<V>(pair: &[[V; 3]; 2]) -> &[V; 6] {
    &pair.as_flattened().as_chunks().0[0]
}

impl<L: FloatLanes> Doubles<M127, L, 3> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish_both(self, [a, b, c, d, e, f]: [Column<L::Vector>; 6]) -> [[L::Vector; 3]; 2] {
        [self.finish([a, b, c]), self.finish([d, e, f])]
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
        let (lanes, [mut low, high]) = (field.lanes(), field.convolve::<SQUARE>(a, b));
        unroll!(k in 3 => { low[k] = lanes.add(low[k], lanes.shift_left(high[k], 2)) });
        low
    }
}

impl<L: IfmaLanes> Base for Ifma<M127, L, 3> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complex_mul(self, [a0, a1]: &[Self::Limbs; 2], [b0, b1]: &[Self::Limbs; 2]) -> [Self::Limbs; 2] {
        // A multiple of the prime keeps each difference positive, and small enough to multiply without a carry.
        let (lanes, mut a_difference, mut b_difference) = (self.lanes(), *a0, *b0);
        unroll!(k in 3 => {
            a_difference[k] = lanes.sub(lanes.add(a0[k], self.zero_limb(k, 44)), a1[k]);
            b_difference[k] = lanes.sub(lanes.add(b0[k], self.zero_limb(k, 44)), b1[k]);
        });
        let k = self.mul(&a_difference, b1);
        [self.add(&k, &self.mul(a0, &b_difference)), self.add(&k, &self.mul(a1, &self.add(b0, b1)))]
    }
}
