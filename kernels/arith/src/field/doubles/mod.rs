//! Fields on the floating-point multiplier, which is the widest that a processor without IFMA has.
//!
//! A limb is a signed double that is a multiple of its own power of two. Two fused multiply-adds split a product
//! exactly into a high part, on the next limb's grid, and the rest: see [`Column`].
//!
//! In a product a limb is at most just over half of the next limb's unit. An operand may be a sum of two products.

mod carry;
pub mod paired;
mod whole;

use core::marker::PhantomData;

pub use whole::Radix;

use super::{Field, FiniteField, Integer};
use crate::cpu::quad::{LANE_0, UPPER_HALF};
use crate::cpu::{Column, FloatLanes, MAX_LANES, QuadLanes};

/// How an element lies in `K` vectors: whole in one lane, as its [`Radix`] says, or [`paired`] over two.
///
/// Limbs come in blocks of equal shape, and each block is scaled down to start at 2^0, so that blocks can be added.
pub trait Shape<L: FloatLanes, const K: usize>: Copy {
    type Of: FiniteField;
    /// Where the limbs of a block begin, and then where the block ends.
    const EXPONENTS: &'static [u32];
    /// Whether the top limb carries into the first as any limb does into the next.
    const IS_CYCLIC: bool;
    /// Whether an operand may be a sum of several products, so that [`Field::to_summand`] need do nothing. The bounds
    /// model checks each use.
    const HAS_ROOM: bool;
    /// Whether a product's limbs are cut, and not rounded: see `carry.rs`. Before their last carry they must then be below 2^51 units.
    const IS_CUT: bool;

    /// The columns of `a * b`, each begun at [`Doubles::STARTS`]. For `SQUARE`, see [`Terms`](crate::cpu::Terms).
    fn columns<const SQUARE: bool>(
        field: Doubles<Self, L, K>,
        a: &[L::Vector; K],
        b: &[L::Vector; K],
    ) -> [Column<L::Vector>; K];

    /// Adds the carry out of limb `k`, which ends a block.
    fn carry_out(field: Doubles<Self, L, K>, limbs: &mut [L::Vector; K], k: usize, carry: L::Vector);

    fn unpack(field: Doubles<Self, L, K>, words: &[L::Vector]) -> [L::Vector; K];
    fn pack(field: Doubles<Self, L, K>, a: &[L::Vector; K], out: &mut [<Self::Of as FiniteField>::Words]);

    /// The first limb of a constant that needs no other.
    #[inline(always)]
    fn small(lanes: L, constant: f64) -> L::Vector {
        lanes.float(constant)
    }
}

#[derive(Clone, Copy)]
pub struct Doubles<P, L, const K: usize>(L, PhantomData<P>);

pub const fn two_to(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

#[inline(always)]
pub fn joined<T>([a, b, c, d, e]: [T; 5], [f, g, h, i, j]: [T; 5]) -> [T; 10] {
    [a, b, c, d, e, f, g, h, i, j]
}

/// Adding this rounds a value below `2^(exponent + 51)` to a multiple of `2^exponent`.
pub const fn rounder(exponent: u32) -> f64 {
    3.0 * two_to(exponent as i32 + 51)
}

impl<P: Shape<L, K>, L: FloatLanes, const K: usize> Doubles<P, L, K> {
    const BLOCK: usize = P::EXPONENTS.len() - 1;
    /// Takes a value from the end of a block to the start of one.
    pub const BLOCK_SCALE: f64 = two_to(-(P::EXPONENTS[Self::BLOCK] as i32));

    const fn exponent(k: usize) -> u32 {
        P::EXPONENTS[k % Self::BLOCK]
    }

    const fn ceiling(k: usize) -> u32 {
        P::EXPONENTS[k % Self::BLOCK + 1]
    }

    const fn limb_width(k: usize) -> u32 {
        Self::ceiling(k) - Self::exponent(k)
    }

    /// Where limb `k` lies in the whole number.
    const fn offset(k: usize) -> u32 {
        (k / Self::BLOCK) as u32 * P::EXPONENTS[Self::BLOCK] + Self::exponent(k)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<const SQUARE: bool>(self, a: &[L::Vector; K], b: &[L::Vector; K]) -> [L::Vector; K] {
        self.carried(P::columns::<SQUARE>(self, a, b), None)
    }

    /// `a * factor`, where the factor is a double below 2^17 in magnitude.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn small_product(self, a: &[L::Vector; K], factor: L::Vector) -> [L::Vector; K] {
        let mut columns = [Column { high: factor, low: factor }; K];
        unroll!(k in K => { columns[k] = self.0.first_product(&Self::CANCELLING_STARTS[k], a[k], factor) });
        self.uncarried(columns)
    }

    /// `integer * 2^exponent`, for an integer below 2^51.
    #[inline(always)]
    fn to_float(self, integer: L::Vector, exponent: u32) -> L::Vector {
        let magic = self.0.float(rounder(exponent));
        self.0.float_sub(self.0.add(integer, magic), magic)
    }

    /// The limbs of each lane's number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn limbs_of(self, words: &[L::Vector]) -> [L::Vector; K] {
        let mut limbs = [words[0]; K];
        unroll!(k in K => {
            let bits = self.0.bit_field(words, Self::offset(k), Self::limb_width(k));
            limbs[k] = self.to_float(bits, Self::exponent(k));
        });
        limbs
    }

    /// Each limb of each lane, as a signed count of its unit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn integers(self, a: &[L::Vector; K]) -> [[u64; MAX_LANES]; K] {
        let lanes = self.0;
        let mut integers = [[0; MAX_LANES]; K];
        unroll!(k in K => {
            let magic = lanes.float(rounder(Self::exponent(k)));
            integers[k] = lanes.store(lanes.sub(lanes.float_add(a[k], magic), magic));
        });
        integers
    }
}

impl<P: Shape<L, K>, L: FloatLanes, const K: usize> Field for Doubles<P, L, K> {
    type Of = P::Of;
    type Lanes = L;
    type Limbs = [L::Vector; K];
    const INLINE: bool = K <= 3;
    const CAN_DEFER_CARRY: bool = P::HAS_ROOM;

    #[inline(always)]
    fn new(lanes: L) -> Self {
        Self(lanes, PhantomData)
    }

    #[inline(always)]
    fn lanes(self) -> L {
        self.0
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.with_default_rounding(|| outlined!(self.0 => body()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, words: &[L::Vector]) -> Self::Limbs {
        P::unpack(self, words)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(self, a: &Self::Limbs, out: &mut [Integer<Self>]) {
        P::pack(self, a, out);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let mut sum = *a;
        unroll!(k in K => { sum[k] = self.0.float_add(a[k], b[k]) });
        sum
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let mut difference = *a;
        unroll!(k in K => { difference[k] = self.0.float_sub(a[k], b[k]) });
        difference
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &Self::Limbs, operand: &Self::Limbs, factor: L::Vector) -> Self::Limbs {
        self.add(product, &self.small_product(operand, self.to_float(factor, 0)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale(self, a: &Self::Limbs, factors: [i32; 4]) -> Self::Limbs {
        self.small_product(a, self.0.repeat_floats(factors.map(f64::from)))
    }

    #[inline(always)]
    fn zero(self) -> Self::Limbs {
        [self.0.float(0.0); K]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_summand(self, a: Self::Limbs) -> Self::Limbs {
        if P::HAS_ROOM { a } else { self.round(a) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.product::<false>(a, b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        self.product::<true>(a, a)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn uncarried_product<const SQUARE: bool>(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        if P::HAS_ROOM { self.uncarried(P::columns::<SQUARE>(self, a, b)) } else { self.product::<SQUARE>(a, b) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish_carry(self, a: Self::Limbs) -> Self::Limbs {
        if P::HAS_ROOM { self.round(a) } else { a }
    }

    /// The low lanes would idle in a square, so they take the small product. The first row of a square is the first
    /// limb times twice each other limb, and once itself: so give it half the factor, and double what it meets once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple_or_square(self, product: &Self::Limbs, operand: &Self::Limbs, factor: u64) -> Self::Limbs
    where
        L: QuadLanes,
    {
        let lanes = self.0;
        let zero = self.0.float(0.0);
        let (mut left, mut right, mut addend) = (*operand, *operand, *product);
        unroll!(k in K => {
            if k.is_multiple_of(Self::BLOCK) {
                left[k] = lanes.blend::<LANE_0>(left[k], lanes.float_add(left[k], left[k]));
            }
            let small = if k == 0 { lanes.blend::<LANE_0>(zero, P::small(lanes, (factor / 2) as f64)) } else { zero };
            right[k] = lanes.blend::<UPPER_HALF>(small, right[k]);
            addend[k] = lanes.blend::<UPPER_HALF>(addend[k], zero);
        });
        self.carried(P::columns::<true>(self, &left, &right), Some(&addend))
    }
}
