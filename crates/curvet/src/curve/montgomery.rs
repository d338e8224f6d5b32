//! Montgomery curves v² = u³ + Au² + u, on the u-line.

use crate::cpu::Lanes;
use crate::field::{Field, FiniteField, Mask, Operand, Prime, Product, dispatch::Representations};

/// A number as wide as the field of `C`: a coordinate or a scalar.
pub type Integer<C> = <<C as Montgomery>::Prime as FiniteField>::Words;

/// A curve whose scalars are clamped as in RFC 7748: the top one of `Prime::BITS` bits is set, and the low
/// `COFACTOR_BITS` are clear.
pub trait Montgomery: 'static {
    type Prime: Representations + Prime;
    /// (A + 2)/4, below 2^17.
    const A24: u64;
    const COFACTOR_BITS: u32;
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
        Self { x: u.settle(), z: Operand::small(u.field(), 1).settle() }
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

    /// 2M + 2S and one small product.
    #[inline(always)]
    pub fn double<C: Montgomery>(&self) -> Self {
        outlined!(self.sum.lanes(), point = self => {
            let aa = point.sum.square();
            let bb = point.difference.square();
            let x = &aa * &bb;
            Point { x, z: z_of_double::<C, F>(&aa, &bb) }.mixed()
        })
    }

    /// The point times the cofactor. Its `z` is zero exactly if this point has small order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clear_cofactor<C: Montgomery>(&self) -> Point<F> {
        let mut point = *self;
        for _ in 0..C::COFACTOR_BITS {
            point = point.double::<C>();
        }
        let (sum, difference) = (point.sum.settle(), point.difference.settle());
        Point { x: (&sum + &difference).settle(), z: (&sum - &difference).settle() }
    }
}

/// The `z` of twice a point, from the squares of its sum and difference. The `x` is their product.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn z_of_double<C: Montgomery, F: Field>(aa: &Product<F>, bb: &Product<F>) -> Product<F> {
    let e = aa - bb;
    &e * &bb.add_multiple(&e, e.lanes().splat(C::A24))
}
