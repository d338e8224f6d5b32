//! Montgomery curves v² = u³ + Au² + u, on the u-line.

use super::ladder::Ladder;
use crate::cpu::{Lanes, TwoLanes};
use crate::field::dispatch::{Kernel, Representations};
use crate::field::inversion::Fraction;
use crate::field::{self, Field, FiniteField, Mask, Operand, Prime, Product};

/// A number as wide as the field of `C`: a coordinate or a scalar.
pub type Integer<C> = <<C as Montgomery>::Prime as FiniteField>::Words;

/// A curve whose scalars are clamped as in RFC 7748: the top one of `Prime::BITS` bits is set, and the low
/// `COFACTOR_BITS` are clear.
pub trait Montgomery: Sized + 'static {
    type Prime: Representations + Prime;
    /// (A + 2)/4, below 2^17.
    const A24: u64;
    const COFACTOR_BITS: u32;

    /// Runs a ladder for one item. Such a step is planned limb by limb, so a curve that wants one writes its own.
    #[inline(always)]
    fn climb_in_two_lanes(lanes: impl TwoLanes, ladder: Ladder<Self>) {
        ladder.enter(<Self::Prime as Representations>::Limbs32::new(lanes));
    }
}

/// All that doubling needs of a curve.
pub trait Doubling {
    type Over: FiniteField;

    /// `sum + factor * (A + 2)/4`. It must be forced inline.
    fn add_a24_times<F: Field<Of = Self::Over>>(sum: &Product<F>, factor: &Operand<F>) -> Operand<F>;
}

impl<C: Montgomery> Doubling for C {
    type Over = C::Prime;

    #[inline(always)]
    fn add_a24_times<F: Field<Of = C::Prime>>(sum: &Product<F>, factor: &Operand<F>) -> Operand<F> {
        sum.add_multiple(factor, factor.lanes().splat(C::A24))
    }
}

/// The u-coordinate `x / z`.
#[derive(Clone, Copy)]
pub struct Point<F: Field> {
    pub x: Product<F>,
    pub z: Product<F>,
}

/// The same point as `x + z` and `x - z`, with which every formula begins.
#[derive(Clone, Copy)]
pub struct Mixed<F: Field> {
    pub sum: Operand<F>,
    pub difference: Operand<F>,
}

impl<F: Field> Point<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn affine(u: &Operand<F>) -> Self {
        Self { x: u.to_summand(), z: Operand::small(u.field(), 1).to_summand() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mixed(&self) -> Mixed<F> {
        Mixed { sum: &self.x + &self.z, difference: &self.x - &self.z }
    }
}

impl<F: Field> Mixed<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn select(mask: Mask<F>, if_clear: &Self, if_set: &Self) -> Self {
        Self {
            sum: Operand::select(mask, &if_clear.sum, &if_set.sum),
            difference: Operand::select(mask, &if_clear.difference, &if_set.difference),
        }
    }

    /// Becomes the point `x / z`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set(&mut self, x: &Product<F>, z: &Product<F>) {
        self.sum = x + z;
        self.difference = x - z;
    }

    /// 2x and 2z.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn doubled_coordinates(&self) -> (Operand<F>, Operand<F>) {
        let (sum, difference) = (self.sum.to_summand(), self.difference.to_summand());
        (&sum + &difference, &sum - &difference)
    }

    /// Writes each lane's u-coordinate, as far as `out` goes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store(&self, out: &mut [Fraction<field::Integer<F>>]) {
        let (x, z) = self.doubled_coordinates();
        Fraction::store(out, [&x], &z);
    }

    /// Adds a point whose difference from this one is `x / z`, where a missing `z` is 1: 3M + 2S, or 4M + 2S.
    ///
    /// It gives 0/0 if the difference is infinity or has x = 0.
    #[inline(always)]
    pub fn add(&mut self, other: &Self, x: &Operand<F>, z: Option<&Operand<F>>) {
        outlined!(x.lanes(), other = other, x = x => {
            let da = &other.difference * &self.sum;
            let cb = &other.sum * &self.difference;
            let minus = (&da - &cb).square_uncarried();
            let plus = (&da + &cb).square();
            let sum_z = x * &minus;
            if let Some(z) = z { self.set(&(z * &plus), &sum_z) } else { self.set(&plus, &sum_z) }
        });
    }

    /// 2M + 2S and one product by a constant.
    #[inline(always)]
    pub fn double<C: Doubling<Over = F::Of>>(&self) -> Self {
        outlined!(self.sum.lanes(), point = self => {
            let aa = point.sum.square();
            let bb = point.difference.square();
            let x = &aa * &bb;
            Point { x, z: z_of_double::<C, F>(&aa, &bb) }.mixed()
        })
    }

    /// The point times the cofactor. Its sum and difference are equal exactly if this point has small order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clear_cofactor<C: Montgomery<Prime = F::Of>>(&self) -> Self {
        let mut point = *self;
        for _ in 0..C::COFACTOR_BITS {
            point = point.double::<C>();
        }
        point
    }
}

/// The `z` of twice a point, from the squares of its sum and difference. The `x` is their product.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn z_of_double<C: Doubling, F: Field<Of = C::Over>>(aa: &Product<F>, bb: &Product<F>) -> Product<F> {
    let e = aa - bb;
    &e * &C::add_a24_times(bb, &e)
}
