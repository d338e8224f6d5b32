//! Products in vector lanes, in ten limbs of about 45 bits.
//!
//! Both use Karatsuba's method on halves, which this prime makes nearly free (Hamburg, "Ed448-Goldilocks, a new
//! elliptic curve").

use super::P448;
use arith::cpu::convolution::{All, Lower, Upper};
use arith::cpu::{Column, Convolution, FloatLanes, IfmaLanes};
use arith::field::Field;
use arith::field::doubles::{self, Doubles, joined};
use arith::field::ifma::{self, Ifma};
use arith::field::karatsuba::{halves, reduced_refined};

impl doubles::Radix<10> for P448 {
    const EXPONENTS: &'static [u32] = &[0, 45, 90, 135, 180, 224];
    const WRAP: &'static [(usize, f64)] = &[(0, 1.0), (5, 1.0)];

    /// With φ = 2^224, so φ² = φ + 1, and in the names of [`karatsuba`](arith::field::karatsuba), the result is
    /// (M₁ + L₀ + H₀ - L₁) + (M₁ - L₀ + M₀ + H₁)φ. Adding two columns is dear, so most terms accumulate in place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, 10>,
        a: &[L::Vector; 10],
        b: &[L::Vector; 10],
    ) -> [Column<L::Vector>; 10] {
        let lanes = field.lanes();
        let [a0, a1] = halves::<_, 5, 10>(a);
        let [b0, b1] = halves(b);
        let (starts, scale) = (Doubles::<Self, L, 10>::STARTS, Doubles::<Self, L, 10>::BLOCK_SCALE);
        let (mut a_sum, mut b_sum) = (*a0, *b0);
        unroll!(k in 5 => { (a_sum[k], b_sum[k]) = (lanes.float_add(a0[k], a1[k]), lanes.float_add(b0[k], b1[k])) });
        let l = [a0, b0];
        let h = [a1, b1];
        let m = [&a_sum, &b_sum];

        let l0 = Convolution::new(Lower::<SQUARE>, l, l, scale).start(lanes, starts);
        let m1 = Convolution::new(Upper::<SQUARE>, m, m, scale).start(lanes, starts);
        let (mut lower, mut upper) = (m1, m1);
        unroll!(k in 5 => {
            let m1 = m1[k];
            let l0 = Column { high: lanes.float_sub(l0[k].high, lanes.float(starts[k].high())), ..l0[k] };
            lower[k] = Column { high: lanes.float_add(m1.high, l0.high), low: lanes.float_add(m1.low, l0.low) };
            upper[k] = Column { high: lanes.float_sub(m1.high, l0.high), low: lanes.float_sub(m1.low, l0.low) };
        });
        let lower = Convolution::new(All::<SQUARE>, h, l, -scale).add_to(lanes, lower);
        joined(lower, Convolution::new(All::<SQUARE>, m, h, scale).add_to(lanes, upper))
    }
}

impl ifma::Radix<10> for P448 {
    const WIDTHS: [u32; 10] = [45; 10];
    const WRAP: &'static [(usize, u64)] = &[(0, 4), (5, 2)];

    /// With φ = 2^225, φ² = 4 + 2φ.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 10>,
        a: &[L::Vector; 10],
        b: &[L::Vector; 10],
    ) -> [L::Vector; 10] {
        let mut limbs = reduced_refined::<_, 5, 10, SQUARE>(field, a, b, [4, 2]);
        // A limb may be below -2^57, which a multiple of the prime makes good.
        unroll!(k in 10 => { limbs[k] = field.lanes().add(limbs[k], field.zero_limb(k, 58)) });
        limbs
    }
}
