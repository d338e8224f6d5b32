//! One Montgomery ladder in eight lanes: two rounds of products a step, where four lanes take three.
//!
//! The third round only multiplies by the peer's x₁. So the upper four lanes carry x₁ times the lower four throughout, and
//! the product that needs it takes a factor from there.

use core::marker::PhantomData;

use super::ladder::{Ladder, Rungs, climb};
use super::montgomery::Montgomery;
use crate::cpu::quad::UPPER_HALF;
use crate::cpu::{Lanes, OctLanes, QuadLanes};
use crate::field::inversion::Fraction;
use crate::field::{Field, Operand, Prime, Product, Vector, Words};

/// (z2, x2, z3, x3), and x1 times each.
struct Points<C, F: Field>(Product<F>, PhantomData<C>);

impl<C: Montgomery, F: Field<Lanes: OctLanes + QuadLanes>> Rungs<F> for Points<C, F> {
    /// In the RFC's names. A left factor is the same in both halves, and a right one is its own half's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, second: Vector<F>) {
        let lanes = self.0.lanes();
        let b_a_d_c = self.0.butterfly();
        // Doubling the second point takes D and C in place of B and A.
        let exchange = lanes.and(lanes.shift_left(second, 1), lanes.repeat([2, 2, 0, 0]));
        // (B, A, D, C) in both halves, times (B, A, A, B) of each half.
        let left = b_a_d_c.shuffle(lanes.xor(lanes.repeat([0, 1, 2, 3]), exchange));
        let right = b_a_d_c.shuffle(lanes.xor(lanes.load([0, 1, 1, 0, 4, 5, 5, 4]), exchange));
        let bb_aa_da_cb = left.mul_low_latency(&right);

        // (E, BB, CB - DA, CB + DA).
        let mixed = bb_aa_da_cb.butterfly_keeping_first();
        // (E, BB, x1 (CB - DA), CB + DA) in both halves: lane 6 has the factor x1 already.
        let left = mixed.shuffle(lanes.repeat([0, 1, 6, 3]));
        // (BB + a24 E, AA, CB - DA, CB + DA).
        let right = bb_aa_da_cb.add_multiple(&mixed, lanes.repeat([C::A24, 0, 0, 0])).blend::<UPPER_HALF>(&mixed);
        self.0 = left.mul_low_latency(&right);
    }
}

impl<C: Montgomery> Ladder<'_, C> {
    /// The first item, in eight lanes.
    #[inline(always)]
    pub fn in_eight_lanes<F: Field<Of = C::Prime, Lanes: OctLanes + QuadLanes>>(self, field: F) {
        field.enter(
            #[inline(always)]
            move || {
                let [zero, one] = [0, 1].map(Words::small);
                let u = self.points[0];
                let twice = Operand::load(field, &[zero, one, one, u, zero, one, one, u]);
                let mut rungs = Points(&twice * &Operand::load(field, &[one, one, one, one, u]), PhantomData::<C>);
                climb(field, &mut rungs, &self.scalars[..1], 0..F::Of::BITS);
                let mut z_x = [zero; 2];
                rungs.0.store(&mut z_x);
                self.out[0] = Fraction { numerators: [z_x[1]], denominator: z_x[0] };
            },
        );
    }
}
