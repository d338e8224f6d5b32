//! The Montgomery ladder of RFC 7748, section 5: one loop, and a step for each use of lanes.
//!
//! The ladder holds two points whose difference is the peer's. Their sum does not depend on their order, so no step
//! swaps them: it only selects which one to double.

use core::marker::PhantomData;

use super::montgomery::{Doubling, Integer, Mixed, Montgomery, Point};
use crate::cpu::quad::{LANE_0, UPPER_HALF};
use crate::cpu::{Core, Cpu, Lanes, OctLanes, QuadLanes, TwoLanes};
use crate::field::choice::BatchGain;
use crate::field::choice::Job;
use crate::field::dispatch::{Kernel, QuadKernel};
use crate::field::inversion::Fraction;
use crate::field::words::transpose;
use crate::field::{Field, Operand, Prime, Product, Vector, Words};

/// Multiplies each point by its clamped scalar. There are at most as many as lanes.
pub struct Ladder<'a, C: Montgomery> {
    pub scalars: &'a [Integer<C>],
    /// The u-coordinates of the points, each below `2^BITS`.
    pub points: &'a [Integer<C>],
    pub out: &'a mut [Fraction<Integer<C>>],
}

impl<C: Montgomery> Ladder<'_, C> {
    /// Three long ladders in eight lanes each may beat a padded vector.
    pub fn gain(cpu: Cpu) -> BatchGain {
        if cpu.core() == Core::IfmaAtFullWidth && C::Prime::BITS > 256 { BatchGain::Small } else { BatchGain::Large }
    }
}

/// The two points of a ladder. `step` must be forced inline.
pub trait Rungs<F: Field> {
    /// Takes (P, Q) to (2P, P + Q), or to (2Q, P + Q) where the low bit of `second` is set.
    fn step(&mut self, second: Vector<F>);
}

/// Takes a step for each of the scalars' `bits`, from the top. Afterwards the multiple is the first point if the last
/// bit was clear, and the second if it was set.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn climb<F: Field>(field: F, rungs: &mut impl Rungs<F>, scalars: &[impl Words], bits: core::ops::Range<u32>) {
    let lanes = field.lanes();
    let words = transpose(lanes, scalars);
    let mut previous = lanes.shift_right(words[bits.end as usize / 64], bits.end % 64);
    for bit in bits.rev() {
        let current = lanes.shift_right(words[bit as usize / 64], bit % 64);
        rungs.step(lanes.xor(current, previous));
        previous = current;
    }
}

/// Each lane has a ladder of its own.
struct Across<C, F: Field> {
    curve: PhantomData<C>,
    difference: Operand<F>,
    first: Mixed<F>,
    second: Mixed<F>,
}

impl<C: Montgomery, F: Field<Of = C::Prime>> Rungs<F> for Across<C, F> {
    /// 5M + 4S and one small product. The order is worth up to 6%: a search chose it on a Zen 3, and on the models of a Zen 5,
    /// an Ice Lake and both Neoverse cores.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, second: Vector<F>) {
        let (p, q) = (&mut self.first, &mut self.second);
        let second = self.difference.lanes().mask(second, 0);
        let da = &q.difference * &p.sum;
        let cb = &q.sum * &p.difference;
        let a = Operand::select(second, &p.sum, &q.sum);
        let b = Operand::select(second, &p.difference, &q.difference);
        let minus = &da - &cb;
        let plus = &da + &cb;
        let aa = a.square();
        let bb = b.square();
        let minus_squared = minus.square();
        let x3 = plus.square();
        let z3 = &minus_squared * &self.difference;
        let e = &aa - &bb;
        let factor = C::add_a24_times(&bb, &e);
        let x2 = &aa * &bb;
        let z2 = &e * &factor;
        q.set(&x3, &z3);
        p.set(&x2, &z2);
        // Otherwise the compiler keeps a second copy of the points for the next step's selection.
        if !F::INLINE {
            core::hint::black_box(self);
        }
    }
}

impl<C: Montgomery> Kernel<C::Prime> for Ladder<'_, C> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = C::Prime>>(self, field: F) {
        let lanes = field.lanes();
        let difference = Operand::load(field, self.points);
        let point = Point::affine(&difference).mixed();
        // This is where the top bit, which is set, would lead.
        let mut rungs = Across { curve: PhantomData::<C>, difference, first: point.double::<C>(), second: point };
        climb(field, &mut rungs, self.scalars, C::COFACTOR_BITS..F::Of::BITS - 1);

        // The low bits are clear, so they need only doublings.
        let last = lanes.mask(transpose(lanes, self.scalars)[0], C::COFACTOR_BITS);
        Mixed::select(last, &rungs.first, &rungs.second).clear_cofactor::<C>().store(self.out);
    }
}

/// One ladder in four lanes.
struct Within<C, F: Field> {
    curve: PhantomData<C>,
    /// (z2, x2, z3, x3).
    points: Product<F>,
    /// (_, _, x1, 1).
    difference: Product<F>,
}

impl<C: Montgomery, F: Field<Lanes: QuadLanes>> Rungs<F> for Within<C, F> {
    /// Three rounds of products, in the RFC's names.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, second: Vector<F>) {
        let lanes = self.points.lanes();
        let b_a_d_c = self.points.butterfly();
        let d_c_b_a = b_a_d_c.swap_halves();
        // To double the second point, the lower half takes D and C. The names below are those for doubling the first.
        let doubles_second = lanes.mask(lanes.blend::<UPPER_HALF>(second, lanes.splat(0)), 0);
        let left = Operand::select(doubles_second, &b_a_d_c, &d_c_b_a); // (B, A, D, C)
        let right = left.blend::<UPPER_HALF>(&d_c_b_a.swap_neighbours()); // (B, A, A, B)
        let bb_aa_da_cb = left.mul_low_latency(&right);

        let mixed = bb_aa_da_cb.butterfly(); // (E, _, CB - DA, CB + DA)
        let aa_bb_x1_1 = bb_aa_da_cb.swap_neighbours().blend::<UPPER_HALF>(&self.difference);
        let left = aa_bb_x1_1.to_operand().blend::<LANE_0>(&mixed); // (E, BB, x1, 1)
        let right = bb_aa_da_cb.add_multiple_or_square(&mixed, C::A24); // (BB + a24 E, AA, (CB - DA)², (CB + DA)²)
        self.points = left.mul_low_latency(&right);
    }
}

impl<C: Montgomery> QuadKernel<C::Prime> for Ladder<'_, C> {
    const JOB: Job = Job::MontgomeryLadder;

    #[inline(always)]
    fn enter_oct<F: Field<Of = C::Prime, Lanes: OctLanes + QuadLanes>>(self, field: F) {
        self.in_eight_lanes(field);
    }

    #[inline(always)]
    fn enter_two(self, lanes: impl TwoLanes) {
        C::climb_in_two_lanes(lanes, self);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = C::Prime, Lanes: QuadLanes>>(self, field: F) {
        let [zero, one] = [0, 1].map(Words::small);
        let u = self.points[0];
        let mut rungs = Within {
            curve: PhantomData::<C>,
            points: Operand::load(field, &[zero, one, one, u]).to_summand(),
            difference: Operand::load(field, &[zero, zero, u, one]).to_summand(),
        };
        climb(field, &mut rungs, &self.scalars[..1], 0..F::Of::BITS);
        let mut z_x = [zero; 2];
        rungs.points.store(&mut z_x);
        self.out[0] = Fraction { numerators: [z_x[1]], denominator: z_x[0] };
    }
}
