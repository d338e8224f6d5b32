//! Products that skip their last carry, in a field with room for that. In any other these are the plain operations.
//!
//! A *rough* product is about as many bits too long as both factors together, and one more. It may be added, scaled or
//! multiplied while the room lasts, and is then polished. The types do not count that: the twin checks each use.

use super::{Element, Product};
use crate::field::Field;

impl<F: Field, const IS_OPERAND: bool> Element<F, IS_OPERAND> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mul_roughly<const B: bool>(&self, other: &Element<F, B>) -> Product<F> {
        if F::HAS_ROUGH_PRODUCTS { product::<F, false>(self.field, &self.limbs, &other.limbs) } else { self * other }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn square_roughly(&self) -> Product<F> {
        if F::HAS_ROUGH_PRODUCTS { product::<F, true>(self.field, &self.limbs, &self.limbs) } else { self.square() }
    }

    /// In place of [`mul_promptly`](Self::mul_promptly).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mul_roughly_and_promptly<const B: bool>(&self, other: &Element<F, B>) -> Product<F> {
        if F::HAS_ROUGH_PRODUCTS { self.mul_roughly(other) } else { self.mul_promptly(other) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn square_roughly_and_promptly(&self) -> Product<F> {
        if F::HAS_ROUGH_PRODUCTS { self.square_roughly() } else { self.square_promptly() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn polish(&self) -> Self {
        Self { field: self.field, limbs: self.field.polish(self.limbs) }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn product<F: Field, const SQUARE: bool>(field: F, a: &F::Limbs, b: &F::Limbs) -> Product<F> {
    const { assert!(!(F::HAS_ROUGH_PRODUCTS && F::CARRIES)) };
    if F::INLINE {
        return Product { field, limbs: field.rough_product::<SQUARE>(a, b) };
    }
    outlined!(field.lanes(), a = a, b = b => Product { field, limbs: field.rough_product::<SQUARE>(a, b) })
}
