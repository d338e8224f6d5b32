//! Montgomery curves v² = u³ + Au² + u, on the u-line.

use crate::cpu::Lanes;
use crate::field::{Field, Operand, Prime, Product, dispatch::Representations};

/// A number as wide as the field of `C`: a coordinate or a scalar.
pub type Integer<C> = <<C as Montgomery>::Prime as Prime>::Words;

/// A curve whose scalars are clamped as in RFC 7748: the top one of `Prime::BITS` bits is set, and the low
/// `COFACTOR_BITS` are clear.
pub trait Montgomery: 'static {
    type Prime: Representations;
    /// (A + 2)/4, below 2^17.
    const A24: u64;
    /// The curve has `2^COFACTOR_BITS * ORDER` points.
    const COFACTOR_BITS: u32;
    const ORDER: Integer<Self>;
}

/// The u-coordinate `x / z`.
#[derive(Clone, Copy)]
pub struct Point<F: Field> {
    pub x: Product<F>,
    pub z: Product<F>,
}

impl<F: Field> Point<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn affine(u: Operand<F>) -> Self {
        Self { x: u.settle(), z: Operand::small(u.field(), 1).settle() }
    }

    /// `x + z` and `x - z`, with which every formula begins.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sum_and_difference(&self) -> (Operand<F>, Operand<F>) {
        (self.x + self.z, self.x - self.z)
    }

    /// Twice the point that has this sum and difference: 2M + 2S and one small product.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn double_of<C: Montgomery>(sum: Operand<F>, difference: Operand<F>) -> Self {
        let (aa, bb) = (sum.square(), difference.square());
        let e = aa - bb;
        Self { x: aa.carry() * bb.carry(), z: e * bb.add_multiple(e, e.field().lanes().splat(C::A24)) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn double<C: Montgomery>(&self) -> Self {
        let (sum, difference) = self.sum_and_difference();
        Self::double_of::<C>(sum, difference)
    }

    /// The point times the cofactor. Its `z` is zero exactly if this point has small order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clear_cofactor<C: Montgomery>(mut self) -> Self {
        for _ in 0..C::COFACTOR_BITS {
            self = self.double::<C>();
        }
        self
    }
}
