//! Finite fields, in a representation for each multiplier.
//!
//! A formula is written once, over [`Product`] and [`Operand`], and runs on any [`Field`]: one in general registers,
//! or one whose lanes each hold an element. `docs/kernels.md` has the vocabulary, and a worked product for each multiplier.

pub mod choice;
pub mod dispatch;
pub mod doubles;
mod element;
pub mod ifma;
pub mod interleaved;
pub mod inversion;
pub mod karatsuba;
pub mod layout;
pub mod limbs32;
pub mod montgomery;
pub mod order;
mod prime;
pub mod residue;
pub mod root;
pub mod safegcd;
pub mod stages;
pub mod unsaturated;
pub mod words;

pub use element::{Element, Operand, Product};
pub use prime::Prime;
pub use words::{Array, Words};

use crate::cpu::quad::{LANE_0, UPPER_HALF};
use crate::cpu::{Lanes, QuadLanes};
use stages::{Finished, Stages};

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
/// Limbs have one of two bounds, which each field states as numbers: that of a *product*, which may be added or subtracted,
/// and that of an *operand*, which may be multiplied. A *sum* is what an addition of two products leaves, and
/// [`to_operand`](Self::to_operand) must take it before any other use; a field that has room does no work for that.
/// Formulas use [`Product`] and [`Operand`], where a missing carry is made or does not compile.
pub trait Field: Copy {
    type Of: FiniteField;
    type Lanes: Lanes;
    type Limbs: Array<Vector<Self>>;
    /// Whether formulas inline their products. Long ones are called, so that a loop fits the cache of decoded
    /// instructions.
    const INLINE: bool;
    /// Whether [`to_operand`](Self::to_operand) does any work.
    const CARRIES: bool = false;
    /// Whether an [uncarried product](Self::uncarried_product) is any cheaper than a plain one.
    const CAN_DEFER_CARRY: bool = false;

    fn new(lanes: Self::Lanes) -> Self;
    fn lanes(self) -> Self::Lanes;

    /// The number of lanes.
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

    /// Selects within each lane's limb. Where a limb does not keep to its lane's 64 bits, [`Lanes::select`] would be wrong.
    #[inline(always)]
    fn select_limb(self, mask: Mask<Self>, if_clear: Vector<Self>, if_set: Vector<Self>) -> Vector<Self> {
        self.lanes().select(mask, if_clear, if_set)
    }

    /// Takes two products to their sum.
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// Takes two products to their difference, which has the bound of a sum.
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// Gives `product + operand * factor`, within the bound of a sum. The factor must be below 2^17.
    fn add_multiple(self, product: &Self::Limbs, operand: &Self::Limbs, factor: Vector<Self>) -> Self::Limbs;

    /// Gives that sum the bound of an operand.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple_as_operand(
        self,
        product: &Self::Limbs,
        operand: &Self::Limbs,
        factor: Vector<Self>,
    ) -> Self::Limbs {
        self.to_operand(self.add_multiple(product, operand, factor))
    }

    /// Subtracts as [`sub`](Self::sub) does, but leaves the room that [`sum_to_summand`](Self::sum_to_summand) needs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub_as_summand(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.sub(a, b)
    }

    /// Makes a sum fit to be added or subtracted once more. A field with room for that does no work.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sum_to_summand(self, sum: Self::Limbs) -> Self::Limbs {
        self.to_summand(self.to_operand(sum))
    }

    /// Gives a product or a sum the bound of an operand. Only a field that [`CARRIES`](Self::CARRIES) does any work.
    #[inline(always)]
    fn to_operand(self, a: Self::Limbs) -> Self::Limbs {
        a
    }

    /// Gives an operand the bound of a product, so that it may be added.
    #[inline(always)]
    fn to_summand(self, a: Self::Limbs) -> Self::Limbs {
        a
    }

    /// Raises an operand to the power of the characteristic, which changes nothing in a prime field.
    #[inline(always)]
    fn conjugate(self, a: Self::Limbs) -> Self::Limbs {
        a
    }

    /// Zero, which is within the bounds of both a product and an operand.
    #[inline(always)]
    fn zero(self) -> Self::Limbs {
        Array::filled(self.lanes().splat(0))
    }

    /// Multiplies lane `i` of an operand by `factors[i % 4]`, and gives an operand. Each factor is below 2^17 in magnitude.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale(self, a: &Self::Limbs, factors: [i32; 4]) -> Self::Limbs {
        let magnitudes = self.lanes().repeat(factors.map(|factor| factor.unsigned_abs().into()));
        let limbs = self.add_multiple(&self.zero(), a, magnitudes);
        self.to_summand(self.to_operand(self.where_negative(factors, limbs, self.sub(&self.zero(), &limbs))))
    }

    /// In lane `i`, `negated` if `factors[i % 4]` is negative, and otherwise `limbs`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn where_negative(self, factors: [i32; 4], mut limbs: Self::Limbs, negated: Self::Limbs) -> Self::Limbs {
        let lanes = self.lanes();
        let signs = factors.map(|factor| u64::from(factor < 0));
        match signs {
            [0, 0, 0, 0] => limbs,
            [1, 1, 1, 1] => negated,
            _ => {
                let is_negative = lanes.mask(lanes.repeat(signs), 0);
                unroll!(k in Self::Limbs::LEN => { limbs[k] = self.select_limb(is_negative, limbs[k], negated[k]) });
                limbs
            }
        }
    }

    /// Takes two operands to their product.
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs;
    /// Takes an operand to its square, which has the bound of a product.
    fn square(self, a: &Self::Limbs) -> Self::Limbs;

    /// Begins `a * b`. If `SQUARE`, `b` is `a`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_product<const SQUARE: bool>(self, a: Self::Limbs, b: Self::Limbs) -> impl Stages<Output = Self::Limbs> {
        Finished(if SQUARE { self.square(&a) } else { self.mul(&a, &b) })
    }

    /// Gives `a * b` without the last carry, which [`finish_carry`](Self::finish_carry) makes. If `SQUARE`, `b` is `a`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn uncarried_product<const SQUARE: bool>(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        if SQUARE { self.square(a) } else { self.mul(a, b) }
    }

    /// Gives a sum of uncarried products the bound of one product.
    #[inline(always)]
    fn finish_carry(self, a: Self::Limbs) -> Self::Limbs {
        a
    }

    /// Gives `a * b` as soon as possible, even at the cost of more operations. If `SQUARE`, `b` is `a`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn low_latency_product<const SQUARE: bool>(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        if SQUARE { self.square(a) } else { self.mul(a, b) }
    }

    /// Computes [`Product::add_multiple_or_square`], within the bound of a sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple_or_square(self, product: &Self::Limbs, operand: &Self::Limbs, factor: u64) -> Self::Limbs
    where
        Self::Lanes: QuadLanes,
    {
        let lanes = self.lanes();
        let squares = self.low_latency_product::<true>(operand, operand);
        let mut limbs = self.add_multiple(product, operand, lanes.blend::<LANE_0>(lanes.splat(0), lanes.splat(factor)));
        unroll!(k in Self::Limbs::LEN => { limbs[k] = lanes.blend::<UPPER_HALF>(limbs[k], squares[k]) });
        limbs
    }
}
