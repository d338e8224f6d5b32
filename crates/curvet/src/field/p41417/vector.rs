//! Products in vector lanes: ten doubles of 41.4 bits, or nine integers of 46.

use super::P41417;
use crate::cpu::convolution::{All, Lower, Upper};
use crate::cpu::{Column, Convolution, FloatLanes, IfmaLanes};
use crate::field::Field;
use crate::field::doubles::{self, Doubles, joined};
use crate::field::ifma::{self, Ifma};
use crate::field::karatsuba::{Multiplier, halves};

impl doubles::Radix<10> for P41417 {
    const EXPONENTS: &'static [u32] = &[0, 42, 83, 125, 166, 207];
    const WRAP: &'static [(usize, f64)] = &[(0, 17.0)];

    /// With φ = 2^207, so φ² = 17, the halves of the result are a₀b₀ + 17a₁b₁ and a₀b₁ + a₁b₀. What wraps round within a
    /// half is the same again for φb = 17b₁ + b₀φ.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, 10>,
        a: &[L::Vector; 10],
        b: &[L::Vector; 10],
    ) -> [Column<L::Vector>; 10] {
        let (lanes, [a0, a1], [b0, b1]) = (field.lanes(), halves::<_, 5, 10>(a), halves(b));
        let (starts, scale) = (Doubles::<Self, L, 10>::STARTS, Doubles::<Self, L, 10>::BLOCK_SCALE);
        let [mut first, mut second, mut third] = [*a0; 3];
        if SQUARE {
            // Sharing a product would save ten terms, and cost as much in sums.
            unroll!(k in 5 => { (first[k], second[k]) = (lanes.float_mul(b1[k], lanes.float(17.0)), lanes.float_add(b1[k], b1[k])) });
            let (l, h, cross) = ([a0, b0], [a1, &first], [a0, &second]);
            let lower = Convolution::new(Lower::<true>, l, l, scale).start(lanes, starts);
            let lower = Convolution::new(Lower::<true>, h, h, scale).add_to(lanes, lower);
            let lower = Convolution::new(Upper::<false>, cross, cross, 17.0 * scale).add_to(lanes, lower);
            let upper = Convolution::new(Lower::<false>, cross, cross, scale).start(lanes, starts);
            let upper = Convolution::new(Upper::<true>, l, l, scale).add_to(lanes, upper);
            return joined(lower, Convolution::new(Upper::<true>, h, h, scale).add_to(lanes, upper));
        }
        // Both halves share (a₀ + a₁)b₀, and add a₁(17b₁ - b₀) or a₀(b₁ - b₀).
        unroll!(k in 5 => {
            (first[k], second[k]) = (lanes.float_add(a0[k], a1[k]), lanes.float_sub(b1[k], b0[k]));
            third[k] = lanes.float_mul_add(b1[k], lanes.float(16.0), second[k]);
        });
        let shared = Convolution::new(All::<false>, [&first, b0], [&first, b1], 17.0 * scale).start(lanes, starts);
        let lower = Convolution::new(All::<false>, [a1, &third], [a1, &second], -17.0 * scale).add_to(lanes, shared);
        joined(lower, Convolution::new(All::<false>, [a0, &second], [a0, &third], -scale).add_to(lanes, shared))
    }
}

impl ifma::Radix<9> for P41417 {
    const WIDTH: u32 = 46;
    const WRAP: &'static [(usize, u64)] = &[(0, 17)];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 9>,
        a: &[L::Vector; 9],
        b: &[L::Vector; 9],
    ) -> [L::Vector; 9] {
        let (lanes, [mut low, high]) = (field.lanes(), field.convolve::<SQUARE>(a, b));
        unroll!(k in 9 => { low[k] = lanes.add(lanes.add(low[k], high[k]), lanes.shift_left(high[k], 4)) });
        low
    }
}
