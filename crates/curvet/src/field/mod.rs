//! Finite fields, in a representation for each multiplier.
//!
//! A formula is written once, over [`Product`] and [`Operand`], and runs on any [`Field`]: a scalar one, or one whose
//! lanes each hold an element.

pub mod dispatch;
#[cfg(any(target_arch = "x86_64", test))]
pub mod doubles;
mod element;
#[cfg(any(target_arch = "x86_64", test))]
pub mod ifma;
#[cfg(any(target_arch = "aarch64", test))]
pub mod interleaved;
pub mod inversion;
pub mod karatsuba;
mod layout;
#[cfg(any(feature = "fourq", feature = "kummer", feature = "xline"))]
pub mod m127;
pub mod montgomery;
pub mod narrow;
pub mod order;
#[cfg(feature = "x25519")]
pub mod p25519;
#[cfg(feature = "curve41417")]
pub mod p41417;
#[cfg(feature = "x448")]
pub mod p448;
mod prime;
pub mod residue;
pub mod root;
mod safegcd;
#[cfg(test)]
pub mod tests;
#[cfg(any(feature = "bn254", feature = "bls12381"))]
pub mod tower;
#[cfg(all(feature = "x448", target_pointer_width = "64"))]
pub mod unsaturated;
pub mod words;

pub use element::{Element, Operand, Product};
pub use prime::Prime;
pub use words::{Array, Words};

use crate::cpu::{Lanes, QuadLanes};

pub type Vector<F> = <<F as Field>::Lanes as Lanes>::Vector;
pub type Mask<F> = <<F as Field>::Lanes as Lanes>::Mask;
/// An element of `F` outside its lanes.
pub type Integer<F> = <<F as Field>::Of as FiniteField>::Words;

/// A field, whatever its representation. Outside kernels its elements are *numbers*, which need not be canonical.
pub trait FiniteField: Copy + 'static {
    type Words: Words;

    fn canonical(number: Self::Words) -> Self::Words;
}

/// A way to hold elements in limbs, together with the token for the lanes that it runs on.
///
/// Limbs have one of two bounds, which each field states: that of a *product* and that of an *operand*. Two products
/// may be added or subtracted, and the result is then carried into an operand; a field that has room does no work for
/// that. Formulas use [`Product`] and [`Operand`], where a missing carry is made or does not compile.
pub trait Field: Copy {
    type Of: FiniteField;
    type Lanes: Lanes;
    type Limbs: Array<Vector<Self>>;
    /// Whether formulas inline their products. Long ones are called, so that a loop fits the cache of decoded
    /// instructions.
    const INLINE: bool;
    /// Whether [`carry`](Self::carry) does any work.
    const CARRIES: bool = false;
    /// Whether a [rough product](Self::rough_product) is any cheaper.
    const HAS_ROUGH_PRODUCTS: bool = false;

    fn new(lanes: Self::Lanes) -> Self;
    fn lanes(self) -> Self::Lanes;

    /// The number of lanes.
    #[cfg(any(target_arch = "aarch64", test))]
    fn width(self) -> usize {
        Self::Lanes::COUNT
    }

    /// Runs a kernel on this field. See [`Lanes::outline`].
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        outlined!(self.lanes() => body())
    }

    /// The operand for a number, given word by word.
    fn unpack(self, words: &[Vector<Self>]) -> Self::Limbs;
    /// The first `out.len()` lanes of an operand, at least one, as numbers.
    fn pack(self, a: &Self::Limbs, out: &mut [Integer<Self>]);

    /// Of two products; to be carried.
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// Of two products; to be carried.
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// `product + operand * factor`, where `factor < 2^17`; to be carried.
    fn add_multiple(self, product: &Self::Limbs, operand: &Self::Limbs, factor: Vector<Self>) -> Self::Limbs;

    /// [`sub`](Self::sub), for [`loosen`](Self::loosen).
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn loose_sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.sub(a, b)
    }

    /// Makes a summand of a sum or loose difference. A field with room for one more sum does no work for that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn loosen(self, sum: Self::Limbs) -> Self::Limbs {
        self.settle(self.carry(sum))
    }

    /// Makes an operand of a product, or of a result that is to be carried.
    #[inline(always)]
    fn carry(self, a: Self::Limbs) -> Self::Limbs {
        a
    }

    /// Gives an operand the bound of a product.
    #[inline(always)]
    fn settle(self, a: Self::Limbs) -> Self::Limbs {
        a
    }

    /// An operand to the power of the characteristic.
    #[inline(always)]
    fn conjugate(self, a: Self::Limbs) -> Self::Limbs {
        a
    }

    /// Under either bound.
    #[inline(always)]
    fn zero(self) -> Self::Limbs {
        Array::filled(self.lanes().splat(0))
    }

    /// An operand times `factors[i % 4]` in lane `i`, as an operand. They are below 2^17 in magnitude.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale(self, a: &Self::Limbs, factors: [i32; 4]) -> Self::Limbs {
        let magnitudes = self.lanes().repeat(factors.map(|factor| factor.unsigned_abs().into()));
        let limbs = self.add_multiple(&self.zero(), a, magnitudes);
        self.settle(self.carry(self.where_negative(factors, limbs, self.sub(&self.zero(), &limbs))))
    }

    /// In lane `i`, `negated` if `factors[i % 4]` is negative, and otherwise `limbs`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn where_negative(self, factors: [i32; 4], mut limbs: Self::Limbs, negated: Self::Limbs) -> Self::Limbs {
        let (lanes, signs) = (self.lanes(), factors.map(|factor| u64::from(factor < 0)));
        match signs {
            [0, 0, 0, 0] => limbs,
            [1, 1, 1, 1] => negated,
            _ => {
                let is_negative = lanes.mask(lanes.repeat(signs), 0);
                unroll!(k in Self::Limbs::LEN => { limbs[k] = lanes.select(is_negative, limbs[k], negated[k]) });
                limbs
            }
        }
    }

    /// Of two operands.
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// Of an operand.
    fn square(self, a: &Self::Limbs) -> Self::Limbs;

    /// `a * b`, without the carry that [`polish`](Self::polish) makes. If `SQUARE`, `b` is `a`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough_product<const SQUARE: bool>(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        if SQUARE { self.square(a) } else { self.mul(a, b) }
    }

    /// Gives a sum of rough products the bound of one product.
    #[inline(always)]
    fn polish(self, a: Self::Limbs) -> Self::Limbs {
        a
    }

    /// `a * b` as soon as possible, even at the cost of more operations. If `SQUARE`, `b` is `a`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prompt_product<const SQUARE: bool>(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        if SQUARE { self.square(a) } else { self.mul(a, b) }
    }

    /// See [`Product::add_multiple_or_square`]; to be carried.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple_or_square(self, product: &Self::Limbs, operand: &Self::Limbs, factor: u64) -> Self::Limbs
    where
        Self::Lanes: QuadLanes,
    {
        let (lanes, squares) = (self.lanes(), self.prompt_product::<true>(operand, operand));
        let mut limbs = self.add_multiple(product, operand, lanes.blend::<0b0001>(lanes.splat(0), lanes.splat(factor)));
        unroll!(k in Self::Limbs::LEN => { limbs[k] = lanes.blend::<0b1100>(limbs[k], squares[k]) });
        limbs
    }
}
