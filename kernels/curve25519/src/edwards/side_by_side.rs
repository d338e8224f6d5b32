//! A verifier's [`Equation`] in eight lanes: each half of a vector sums one short term and half of the generator's.
//!
//! The halves must add at the same steps, so the windows are fixed and every digit is odd. That takes 49 additions and one
//! table, where sliding windows take about 70 and two.

use super::curve::{Curve, ORDER};
use super::double_scalar::{Equation, TABLED_BITS, odd_digit, tabled_vartime, with_two_z};
use crate::field::P25519;
use arith::cpu::{Lanes, OctLanes, Portable, QuadLanes};
use arith::curve::comb::{Edwards, signs};
use arith::curve::edwards_quad::Quad;
use arith::field::{Field, Operand, Words};
use arith::group::edwards::Extended;

/// The bits in a window of a short term, whose table has eight odd multiples.
const POINT_BITS: u32 = 4;

/// Set in each four lanes whose own bit is set.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_each_half<L: Lanes>(lanes: L, [lower, upper]: [u64; 2]) -> L::Mask {
    lanes.mask(lanes.select(lanes.upper_four(), lanes.splat(lower), lanes.splat(upper)), 0)
}

/// The equation's sum. The magnitudes of its terms must be below 2^128.
#[inline(always)]
pub fn sum_vartime<F: Field<Of = P25519, Lanes: OctLanes + QuadLanes>>(
    field: F,
    equation: &Equation,
) -> Extended<Curve> {
    let points = equation.terms.map(|(point, part)| if part.is_negative == 0 { point.0 } else { point.negate().0 });
    // An even scalar is raised by one, and its point is subtracted at the end.
    let are_even = equation.terms.map(|(_, part)| !part.magnitude[0] & 1);
    let of_points = equation.terms.map(|(_, part)| signs(part.magnitude, 128));
    let of_generator = signs(equation.multiple.made_odd(&ORDER.value), 256);
    outlined!(field.lanes(), points = points.as_flattened() => {
        let lanes = field.lanes();
        let is_upper = lanes.upper_four();
        let [zero, one, two] = [0, 1, 2].map(Words::small);
        let factors = Quad::factors(field, Curve::TWO_D);

        let mut multiple = Quad::load(field, points);
        let step = multiple.double().cached(&factors);
        let mut table = [multiple.cached(&factors); 1 << (POINT_BITS - 1)];
        for entry in &mut table[1..] {
            multiple = multiple.add(&step);
            *entry = multiple.cached(&factors);
        }

        let mut sum = Quad::load(field, [[zero, one, zero, one]; 2].as_flattened());
        for position in (0..=128 - POINT_BITS).rev() {
            if position < 128 - POINT_BITS {
                sum = sum.double();
            }
            if position % POINT_BITS == 0 {
                let [lower, lower_sign] = odd_digit(Portable, &of_points[0], position, POINT_BITS);
                let [upper, upper_sign] = odd_digit(Portable, &of_points[1], position, POINT_BITS);
                let entry = Operand::select(is_upper, &table[lower as usize], &table[upper as usize]);
                sum = sum.add(&Quad::negate_cached(&entry, in_each_half(lanes, [lower_sign, upper_sign])));
            }
            if position % TABLED_BITS == 0 {
                let [lower, lower_sign] = odd_digit(Portable, &of_generator, position, TABLED_BITS);
                let [upper, upper_sign] = odd_digit(Portable, &of_generator, 128 + position, TABLED_BITS);
                let entries = [tabled_vartime(position, lower), tabled_vartime(128 + position, upper)].map(with_two_z);
                let entry = Operand::load(field, entries.as_flattened());
                sum = sum.add(&Quad::negate_cached(&entry, in_each_half(lanes, [lower_sign, upper_sign])));
            }
        }
        let identity = Operand::load(field, [[one, one, zero, two]; 2].as_flattened());
        let correction = Operand::select(in_each_half(lanes, are_even), &identity, &Quad::negative_of_cached(&table[0]));
        sum = sum.add(&correction);
        Extended::new(sum.sum_of_halves(&factors).numbers())
    })
}
