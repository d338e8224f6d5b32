//! The right-to-left ladder of Oliveira, López, Hışıl, Faz-Hernández and Rodríguez-Henríquez ("How to (pre-)compute
//! a ladder", Algorithm 5).
//!
//! With u_i the u-coordinate of 2^i P, the table holds μ_i = (u_i + 1)/(u_i - 1). A differential addition of 2^i P
//! then takes 3M + 2S, and no step doubles. The sum starts at a point S of order 4, as it cannot start at zero.

use super::montgomery::{Integer, Montgomery, Point};
use crate::cpu::Lanes;
use crate::field::dispatch::Kernel;
use crate::field::inversion::Fraction;
use crate::field::words::transpose;
use crate::field::{Field, Operand, Prime, Product};

/// All that the ladder needs of its point P.
pub struct LadderTable<W: 'static> {
    /// One entry for each scalar bit above the cofactor's.
    pub mu: &'static [W],
    pub u_s: W,
    pub u_p_minus_s: W,
}

/// Multiplies P by each clamped scalar. There are at most as many as lanes.
pub struct PrecomputedLadder<'a, C: Montgomery> {
    pub table: &'a LadderTable<Integer<C>>,
    pub scalars: &'a [Integer<C>],
    pub out: &'a mut [Fraction<Integer<C>>],
}

/// Adds to `sum` the point that has this μ. Their difference is `rest`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn precomputed_step<F: Field>(sum: &Point<F>, rest: &Point<F>, mu: &Operand<F>) -> Point<F> {
    let mixed = sum.mixed();
    let a = mixed.sum.to_summand();
    let c = mu * &mixed.difference;
    let (plus, minus) = ((&a + &c).square(), (&a - &c).square());
    Point { x: &rest.z * &plus, z: &rest.x * &minus }
}

impl<C: Montgomery> Kernel<C::Prime> for PrecomputedLadder<'_, C> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = C::Prime>>(self, field: F) {
        let lanes = field.lanes();
        let words = transpose(field.lanes(), self.scalars);
        let mut sum = Point::affine(&Operand::load(field, &[self.table.u_s]));
        let mut rest = Point::affine(&Operand::load(field, &[self.table.u_p_minus_s]));
        let mut previous = lanes.splat(1);
        for (bit, mu) in (C::COFACTOR_BITS..F::Of::BITS).zip(self.table.mu) {
            let current = lanes.shift_right(words[bit as usize / 64], bit % 64);
            let swap = lanes.mask(lanes.xor(current, previous), 0);
            previous = current;
            (sum.x, rest.x) = Product::swap(swap, &sum.x, &rest.x);
            (sum.z, rest.z) = Product::swap(swap, &sum.z, &rest.z);
            sum = precomputed_step(&sum, &rest, &Operand::load(field, &[*mu]));
        }
        // The top bit is set, so no last swap is due. Doubling restores the low zero bits, and removes S.
        sum.mixed().clear_cofactor::<C>().store(self.out);
    }
}
