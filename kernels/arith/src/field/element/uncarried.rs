//! Products that skip their last carry, in a field with room for that. In any other these are the plain operations.
//!
//! An *uncarried* product's limbs are too long by as many bits as those of both factors together, and one more. It may be
//! added, scaled or multiplied while the room lasts, and then takes [`Element::finish_carry`]. The types do not count
//! those bits: the bounds model checks each use.

use super::{Element, Product};
use crate::field::Field;

impl<F: Field, const IS_OPERAND: bool> Element<F, IS_OPERAND> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mul_uncarried<const B: bool>(&self, other: &Element<F, B>) -> Product<F> {
        if F::CAN_DEFER_CARRY { product::<F, false>(self.field, &self.limbs, &other.limbs) } else { self * other }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn square_uncarried(&self) -> Product<F> {
        if F::CAN_DEFER_CARRY { product::<F, true>(self.field, &self.limbs, &self.limbs) } else { self.square() }
    }

    /// Defers the carry if the field can, and is otherwise [`mul_low_latency`](Self::mul_low_latency).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mul_uncarried_low_latency<const B: bool>(&self, other: &Element<F, B>) -> Product<F> {
        if !F::CAN_DEFER_CARRY {
            return self.mul_low_latency(other);
        }
        Product { field: self.field, limbs: self.field.uncarried_product::<false>(&self.limbs, &other.limbs) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn square_uncarried_low_latency(&self) -> Product<F> {
        if F::CAN_DEFER_CARRY { self.square_uncarried() } else { self.square_low_latency() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish_carry(&self) -> Self {
        Self { field: self.field, limbs: self.field.finish_carry(self.limbs) }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn product<F: Field, const SQUARE: bool>(field: F, a: &F::Limbs, b: &F::Limbs) -> Product<F> {
    const { assert!(!(F::CAN_DEFER_CARRY && F::CARRIES)) };
    if F::INLINE {
        return Product { field, limbs: field.uncarried_product::<SQUARE>(a, b) };
    }
    outlined!(field.lanes(), a = a, b = b => Product { field, limbs: field.uncarried_product::<SQUARE>(a, b) })
}
