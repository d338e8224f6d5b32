//! Four elements of Fp2 in eight lanes, on the 52-bit multiplier: a second form of the tower, for the independent
//! products within one call. Everything here is constant-time.
//!
//! Limbs have 52 bits, and two more of them than the prime has words. That leaves so much room that values are never
//! compared with p: a reduction divides by S = 2^(52 K), and brings any sum of products below 2p.
//!
//! The *size* of a value is how many results of a reduction it may be the sum of. At size 1 the top limb is below 2^17,
//! and the others below 2^52. The bounds model checks every size.

mod fp12;

pub use fp12::Fp12Lanes;

use core::marker::PhantomData;

use super::{Coordinate, Fp2, Tower};
use arith::cpu::OctLanes;
use arith::field::residue::Fp;
use arith::field::words::transpose;
use arith::field::{Array, Words};

const MASK: u64 = (1 << 52) - 1;
const MOST_LIMBS: usize = 8;

/// Each slot is a real lane and then an imaginary one.
#[derive(Clone, Copy)]
pub struct Slots<L: OctLanes, P> {
    lanes: L,
    limbs: [L::Vector; MOST_LIMBS],
    prime: PhantomData<P>,
}

/// The two halves of a factor. A product in Fp2 is `a * re b + ia * im b`, so the left factor is `a` and `ia`.
pub type Halves<L, P> = [Slots<L, P>; 2];

/// Slots like `$slots`, whose limb `$k` is `$limb`.
macro_rules! map_limbs {
    ($slots:expr, |$lanes:ident, $k:ident| $limb:expr) => {{
        let mut result = *$slots;
        let $lanes = $slots.lanes;
        unroll!($k in Self::K => { result.limbs[$k] = $limb });
        result
    }};
}

impl<L: OctLanes, P: Tower> Slots<L, P> {
    const K: usize = P::Words::LEN + 2;
    /// S/R is 2 to this power, which is even.
    pub const SPARE_BITS: u32 = (52 * Self::K - 64 * P::Words::LEN) as u32;

    #[inline(always)]
    fn prime_bits() -> u32 {
        64 * P::Words::LEN as u32 - P::MODULUS.value[P::Words::LEN - 1].leading_zeros()
    }

    /// Limb `k` of p times `2^shift`.
    #[inline(always)]
    fn prime_limb(k: usize, shift: u32) -> u64 {
        let start = 52 * k as u32 + 64 - shift;
        let word = |i: u32| P::MODULUS.value.as_ref().get((i as usize).wrapping_sub(1)).copied().unwrap_or(0);
        (word(start / 64) >> (start % 64) | word(start / 64 + 1) << 1 << (63 - start % 64)) & MASK
    }

    /// The limbs of 2^-52 modulo p: one more than the multiple of p that ends in 52 ones, shifted down.
    #[inline(always)]
    fn inverse_unit() -> [u64; MOST_LIMBS] {
        let product = |k| u128::from(Self::prime_limb(k, 0)) * u128::from(P::MODULUS.minus_inverse & MASK);
        let (mut limbs, mut sum) = ([0; MOST_LIMBS], product(0) + 1);
        unroll!(k in Self::K => {
            sum = (sum >> 52) + product(k + 1);
            limbs[k] = sum as u64 & MASK;
        });
        limbs
    }

    /// The numbers that the elements are kept as, at size 1. So each is off by a factor R/S.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load<F: Coordinate<Over = P>>(lanes: L, [a, b, c]: [&F; 3]) -> Self {
        let numbers = [a.part(0).0, a.part(1).0, b.part(0).0, b.part(1).0, c.part(0).0, c.part(1).0, Words::small(0)];
        Self::from_numbers(lanes, &numbers)
    }

    /// A number below p in each lane. Lanes past the end of `numbers` repeat its last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_numbers(lanes: L, numbers: &[P::Words]) -> Self {
        let words = transpose(lanes, numbers);
        let zeros = Self { lanes, limbs: [lanes.splat(0); _], prime: PhantomData };
        map_limbs!(&zeros, |lanes, k| {
            lanes.bit_field(&words, 52 * k as u32, Self::prime_bits().saturating_sub(52 * k as u32).min(52))
        })
    }

    /// The number that `factor` is kept as, in every lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn everywhere(lanes: L, factor: &Fp<P>) -> Self {
        Self::load(lanes, [&Fp2 { re: *factor, im: *factor }; 3]).pick([0; 4])
    }

    /// Times this, what `load` gives is no longer off.
    pub fn entry_factor() -> Fp<P> {
        Self::power_of_two(2 * Self::SPARE_BITS)
    }

    pub fn power_of_two(exponent: u32) -> Fp<P> {
        let mut power = P::Words::small(0);
        power[exponent as usize / 64] = 1 << (exponent % 64);
        Fp::from_number(&power)
    }

    /// The first three slots. This undoes `load` and `entry_factor` together. Needs a carried value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store<F: Coordinate<Over = P>>(&self) -> [F; 3] {
        let parts: [Fp<P>; 6] = Self::dot(&[[self, &Self::everywhere(self.lanes, &Fp::ONE)]]).elements();
        [0, 2, 4].map(|lane| F::from_parts(|k| parts[lane + k]))
    }

    /// The elements that are kept as the numbers in the first lanes. They must be carried, and below 2p.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn elements<const N: usize>(&self) -> [Fp<P>; N] {
        let mut limbs = [[0; 8]; MOST_LIMBS];
        unroll!(k in Self::K => { limbs[k] = self.lanes.store(self.limbs[k]) });
        Self::join(&limbs)
    }

    #[inline(never)]
    fn join<const N: usize>(limbs: &[[u64; 8]; MOST_LIMBS]) -> [Fp<P>; N] {
        let element = |lane: usize| {
            let mut words = [0; MOST_LIMBS];
            unroll!(k in Self::K => {
                let shifted = u128::from(limbs[k][lane]) << (52 * k % 64);
                words[52 * k / 64] |= shifted as u64;
                words[52 * k / 64 + 1] |= (shifted >> 64) as u64;
            });
            let mut number = P::Words::small(0);
            number.as_mut().copy_from_slice(&words[..P::Words::LEN]);
            Fp(P::MODULUS.reduce_once(number))
        };
        core::array::from_fn(element)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather(&self, other: &Self, order: [u64; 8]) -> Self {
        map_limbs!(self, |lanes, k| lanes.gather(self.limbs[k], other.limbs[k], order))
    }

    /// Any of our slots, and from 4 on of the other's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mix(&self, other: &Self, [a, b, c, d]: [u64; 4]) -> Self {
        self.gather(other, [2 * a, 2 * a + 1, 2 * b, 2 * b + 1, 2 * c, 2 * c + 1, 2 * d, 2 * d + 1])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pick(&self, slots: [u64; 4]) -> Self {
        self.mix(self, slots)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn select(mask: u64, if_clear: &Self, if_set: &Self) -> Self {
        let mask = if_clear.lanes.mask(if_clear.lanes.splat(mask), 63);
        map_limbs!(if_clear, |lanes, k| lanes.select(mask, if_clear.limbs[k], if_set.limbs[k]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&self, other: &Self) -> Self {
        map_limbs!(self, |lanes, k| lanes.add(self.limbs[k], other.limbs[k]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn multiple(&self, factor: u32) -> Self {
        map_limbs!(self, |lanes, k| lanes.multiple(self.limbs[k], factor))
    }

    /// Multiplies the result of a reduction by `2^bits`, where `bits < 35`. It stays carried.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shifted_left(&self, bits: u32) -> Self {
        map_limbs!(self, |lanes, k| {
            let kept =
                if k + 1 < Self::K { lanes.and(self.limbs[k], lanes.splat(MASK >> bits)) } else { self.limbs[k] };
            let arriving = if k > 0 {
                lanes.shift_right(self.limbs[(k + Self::K - 1) % Self::K], 52 - bits)
            } else {
                lanes.splat(0)
            };
            lanes.add(lanes.shift_left(kept, bits), arriving)
        })
    }

    /// Needs a size of at most `size`, which is a power of two, and gives twice that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negate(&self, size: u64) -> Self {
        // It subtracts from a multiple of p in which each limb has borrowed from the next.
        let shift = 52 * (Self::K as u32 - 1) + 18 + size.ilog2() - Self::prime_bits();
        map_limbs!(self, |lanes, k| {
            let borrowed = if k + 1 < Self::K { size << 52 } else { 0 };
            let lent = if k > 0 { size } else { 0 };
            lanes.sub(lanes.splat(Self::prime_limb(k, shift) + borrowed - lent), self.limbs[k])
        })
    }

    /// The sizes are those of `negate`, here and in `conjugate`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mul_by_i(&self, size: u64) -> Self {
        self.gather(&self.negate(size), [9, 0, 11, 2, 13, 4, 15, 6])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn conjugate(&self, size: u64) -> Self {
        self.with_imaginary_parts_of(&self.negate(size))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with_imaginary_parts_of(&self, other: &Self) -> Self {
        self.gather(other, [0, 9, 2, 11, 4, 13, 6, 15])
    }

    /// Makes it fit to multiply. Its size is then only that of its top limb, which does not shrink.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_operand(&self) -> Self {
        let mut carry = self.lanes.splat(0);
        map_limbs!(self, |lanes, k| {
            let sum = lanes.add(self.limbs[k], carry);
            carry = lanes.shift_right(sum, 52);
            if k + 1 < Self::K { lanes.and(sum, lanes.splat(MASK)) } else { sum }
        })
    }

    /// Makes the left factor of a product from a carried value of at most this size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn left(&self, size: u64) -> Halves<L, P> {
        [*self, self.mul_by_i(size).to_operand()]
    }

    /// Makes the right factor of a product from a carried value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn right(&self) -> Halves<L, P> {
        [self.gather(self, [0, 0, 2, 2, 4, 4, 6, 6]), self.gather(self, [1, 1, 3, 3, 5, 5, 7, 7])]
    }

    /// Slot by slot.
    #[inline(always)]
    pub fn product(left: &Halves<L, P>, right: &Halves<L, P>) -> Self {
        Self::sum_of_products([[left, right]])
    }

    /// Each term is a left factor and a right one.
    #[inline(always)]
    pub fn sum_of_products<const N: usize>(terms: [[&Halves<L, P>; 2]; N]) -> Self {
        Self::dot(terms.map(|[[a, ia], [re, im]]| [[a, re], [ia, im]]).as_flattened())
    }

    /// Lane by lane, the sum of at most twelve products of carried values, over S. The result is carried, at size 1.
    #[inline(always)]
    pub fn dot(terms: &[[&Self; 2]]) -> Self {
        outlined!(terms[0][0].lanes, terms = terms => Self::dot_inline(terms))
    }

    /// Sums products inline, for so few terms that a call's loads and stores would count.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn dot_inline(terms: &[[&Self; 2]]) -> Self {
        let lanes = terms[0][0].lanes;
        let mut columns = [lanes.splat(0); 2 * MOST_LIMBS];
        for [a, b] in terms {
            unroll!(i in Self::K => {
                unroll!(j in Self::K => { columns[i + j] = lanes.add_low_product(columns[i + j], a.limbs[i], b.limbs[j]) });
                unroll!(j in Self::K => {
                    columns[i + j + 1] = lanes.add_high_product(columns[i + j + 1], a.limbs[i], b.limbs[j]);
                });
            });
        }
        // Each row clears a column, and waits for the row before. Folding the column up by 2^-52 takes half as long as
        // Montgomery's step, which must first find a quotient. But it adds 2^52 times as much, for which the last two rows lack room.
        let inverse_unit = Self::inverse_unit();
        unroll!(i in Self::K => {
            let low = lanes.and(columns[i], lanes.splat(MASK));
            if i + 2 < Self::K {
                columns[i + 1] = lanes.add(columns[i + 1], lanes.shift_right(columns[i], 52));
                unroll!(j in Self::K => {
                    let limb = lanes.splat(inverse_unit[j]);
                    if inverse_unit[j] != 0 {
                        columns[i + j + 1] = lanes.add_low_product(columns[i + j + 1], low, limb);
                        columns[i + j + 2] = lanes.add_high_product(columns[i + j + 2], low, limb);
                    }
                });
            } else {
                let quotient = lanes.add_low_product(lanes.splat(0), low, lanes.splat(P::MODULUS.minus_inverse & MASK));
                // The quotient's own product rounds this column up, so the carry need not wait for it.
                columns[i + 1] = lanes.add(columns[i + 1], lanes.shift_right(lanes.add(columns[i], lanes.splat(MASK)), 52));
                unroll!(j in Self::K => {
                    let limb = Self::prime_limb(j, 0);
                    if limb != 0 {
                        if j > 0 {
                            columns[i + j] = lanes.add_low_product(columns[i + j], quotient, lanes.splat(limb));
                        }
                        columns[i + j + 1] = lanes.add_high_product(columns[i + j + 1], quotient, lanes.splat(limb));
                    }
                });
            }
        });
        let zeros = Self { lanes, limbs: [lanes.splat(0); _], prime: PhantomData };
        map_limbs!(&zeros, |_lanes, k| columns[Self::K + k]).to_operand()
    }
}
