//! The Kummer ladder. With H the Hadamard transform, and products taken coordinate by coordinate:
//!
//! ```text
//! P + Q = H(H(P) · H(Q) · INVERSE_DUAL)² · (1, x/y, x/z, x/t) of P - Q
//! 2P    = H(H(P) · H(P) · INVERSE_DUAL)² · INVERSE_IDENTITY
//! ```

use super::surface::{INVERSE_DUAL, INVERSE_IDENTITY, Point, Ratios, SCALAR_BITS};
use crate::field::{Fp, M127};
use arith::cpu::{Lanes, MAX_LANES, QuadLanes};
use arith::curve::ladder::{Rungs, climb};
use arith::field::dispatch::{Kernel, QuadKernel};
use arith::field::words::transpose;
use arith::field::{Field, Operand, Product, Vector};

/// Multiplies each point by its scalar, which is below `2^SCALAR_BITS`. There are at most as many as lanes.
pub struct Ladder<'a> {
    pub scalars: &'a [[u64; 4]],
    pub points: &'a [Ratios],
    pub out: &'a mut [Point],
}

/// Each lane has a ladder of its own.
struct Across<F: Field> {
    ratios: [Operand<F>; 3],
    first: [Product<F>; 4],
    second: [Product<F>; 4],
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn hadamard<F: Field>([x, y, z, t]: &[Product<F>; 4]) -> [Operand<F>; 4] {
    let (a, b, c, d) = (x.add_as_summand(y), x.sub_as_summand(y), z.add_as_summand(t), z.sub_as_summand(t));
    [&a + &c, &a - &c, &b + &d, &b - &d]
}

impl<F: Field> Rungs<F> for Across<F> {
    /// 11M + 8S and 8 small products. Only the eight numbers to be squared have their carries finished.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, second: Vector<F>) {
        let p = hadamard(&self.first);
        let q = hadamard(&self.second);
        let second = self.ratios[0].lanes().mask(second, 0);
        let (mut double, mut sum) = (self.first, self.second);
        unroll!(i in 4 => {
            let (chosen, other) = Operand::swap(second, &p[i], &q[i]);
            let scaled = chosen.scale([INVERSE_DUAL[i]; 4]);
            (double[i], sum[i]) = (chosen.mul_uncarried(&scaled), other.mul_uncarried(&scaled));
        });
        let (double, sum) = (hadamard(&double), hadamard(&sum));
        unroll!(i in 4 => {
            self.first[i] = double[i].finish_carry().square_uncarried().to_operand().scale([INVERSE_IDENTITY[i]; 4]).to_summand();
            self.second[i] = sum[i].finish_carry().square_uncarried();
        });
        unroll!(i in 3 => { self.second[i + 1] = self.second[i + 1].mul_uncarried(&self.ratios[i]) });
    }
}

impl Kernel<M127> for Ladder<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127>>(self, field: F) {
        let (mut ratios, mut second) = ([[[0; 2]; MAX_LANES]; 3], [[[0; 2]; MAX_LANES]; 4]);
        for (lane, point) in self.points.iter().enumerate() {
            ratios.iter_mut().zip(point.0).for_each(|(numbers, ratio)| numbers[lane] = ratio.words());
            second.iter_mut().zip(point.point().0).for_each(|(numbers, value)| numbers[lane] = value.words());
        }
        let zero = Operand::small(field, 0);
        let mut rungs = Across { ratios: [zero; 3], first: [zero.to_summand(); 4], second: [zero.to_summand(); 4] };
        unroll!(i in 3 => { rungs.ratios[i] = Operand::load(field, &ratios[i]) });
        unroll!(i in 4 => {
            rungs.first[i] = Operand::load(field, &[Point::identity().0[i].words()]).to_summand();
            rungs.second[i] = Operand::load(field, &second[i]).to_summand();
        });
        climb(field, &mut rungs, self.scalars, 0..SCALAR_BITS);

        let last = field.lanes().mask(transpose(field.lanes(), self.scalars)[0], 0);
        let mut numbers = [[0; 2]; MAX_LANES];
        for i in 0..4 {
            Product::select(last, &rungs.first[i], &rungs.second[i]).store(&mut numbers[..self.out.len()]);
            self.out.iter_mut().zip(numbers).for_each(|(point, number)| point.0[i] = Fp::from_words(number));
        }
    }
}

/// One ladder in four lanes, which hold (t, z, y, x).
///
/// Two butterflies make a Hadamard transform whose outputs are out of order, and some negated. Every output is next
/// multiplied by another like it, so the signs cancel, and the constants are put in the same order: nothing is moved back.
struct Within<F: Field> {
    ratios: Operand<F>,
    first: Product<F>,
    second: Product<F>,
}

/// From (t, z, y, x), the transform's outputs 3, 1, 2 and 0. From those, its outputs 3, 2, 1 and 0.
#[cfg_attr(not(debug_assertions), inline(always))]
fn hadamard_in_lanes<F: Field<Lanes: QuadLanes>>(point: &Product<F>) -> Operand<F> {
    let (_, summand) = point.butterfly_in_both_forms();
    summand.butterfly_of_halves()
}

impl<F: Field<Lanes: QuadLanes>> Rungs<F> for Within<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, second: Vector<F>) {
        let second = self.ratios.lanes().mask(second, 0);
        let (chosen, other) = Operand::swap(second, &hadamard_in_lanes(&self.first), &hadamard_in_lanes(&self.second));
        let scaled = chosen.scale([3, 1, 2, 0].map(|i| INVERSE_DUAL[i]));
        let (sum, double) = (other.mul_uncarried_low_latency(&scaled), chosen.mul_uncarried_low_latency(&scaled));
        let sum = hadamard_in_lanes(&sum).finish_carry().square_uncarried_low_latency();
        let double = hadamard_in_lanes(&double).finish_carry().square_uncarried_low_latency();
        self.second = sum.mul_uncarried_low_latency(&self.ratios);
        self.first = double.to_operand().scale([3, 2, 1, 0].map(|i| INVERSE_IDENTITY[i])).to_summand();
    }
}

impl QuadKernel<M127> for Ladder<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = M127, Lanes: QuadLanes>>(self, field: F) {
        let reversed = |[x, y, z, t]: [Fp; 4]| [t, z, y, x].map(Fp::words);
        let point @ Ratios([b, c, d]) = self.points[0];
        let scalars = &self.scalars[..1];
        let mut rungs = Within {
            ratios: Operand::load(field, &reversed([Fp::ONE, b, c, d])),
            first: Operand::load(field, &reversed(Point::identity().0)).to_summand(),
            second: Operand::load(field, &reversed(point.point().0)).to_summand(),
        };
        climb(field, &mut rungs, scalars, 0..SCALAR_BITS);

        let last = field.lanes().mask(transpose(field.lanes(), scalars)[0], 0);
        let mut numbers = [[0; 2]; 4];
        Product::select(last, &rungs.first, &rungs.second).store(&mut numbers);
        self.out[0] = Point([3, 2, 1, 0].map(|lane| Fp::from_words(numbers[lane])));
    }
}
