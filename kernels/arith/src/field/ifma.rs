//! Fields on the 52-bit integer multiplier, in unsigned limbs.
//!
//! The multiplier ignores an operand's high bits, so sums are taken before the carry: a product's limbs are below 2^61,
//! a summand's that is itself a sum below 2^62, and an operand's just over the limb width, or within it if that is the multiplier's own.
//! In limbs of under 48 bits, a scaling by a negative factor gives an operand that is one bit longer.

use core::marker::PhantomData;

use super::karatsuba::{Columns, Multiplier};
use super::{Field, Prime};
use crate::cpu::{IfmaLanes, MAX_LANES};

/// How a prime is cut into `K` limbs.
pub trait Radix<const K: usize>: Prime {
    /// The bits in each limb. No limb has more than the first, which has at most 52, and the last has fewer than 52.
    const WIDTHS: [u32; K];
    /// The unit above the top limb, as a sum of `factor` times the unit of `limb`.
    const WRAP: &'static [(usize, u64)];

    /// `a * b`. If `SQUARE`, `b` is `a`.
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, K>,
        a: &[L::Vector; K],
        b: &[L::Vector; K],
    ) -> [L::Vector; K];

    /// Gives `a * b` for [`Field::low_latency_product`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn low_latency_product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, K>,
        a: &[L::Vector; K],
        b: &[L::Vector; K],
    ) -> [L::Vector; K] {
        Self::product::<L, SQUARE>(field, a, b)
    }

    /// Gives either of those two products for a core on which [`IfmaLanes::mul_words`] is cheap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product_with_words<L: IfmaLanes, const SQUARE: bool, const LOW_LATENCY: bool>(
        field: Ifma<Self, L, K>,
        a: &[L::Vector; K],
        b: &[L::Vector; K],
    ) -> [L::Vector; K] {
        if LOW_LATENCY {
            Self::low_latency_product::<L, SQUARE>(field, a, b)
        } else {
            Self::product::<L, SQUARE>(field, a, b)
        }
    }
}

/// `WITH_WORDS` chooses [`Radix::product_with_words`]. The limbs and their bounds are the same either way.
#[derive(Clone, Copy)]
pub struct Ifma<P, L, const K: usize, const WITH_WORDS: bool = false>(L, PhantomData<P>);

impl<P: Radix<K>, L: IfmaLanes, const K: usize, const WITH_WORDS: bool> Ifma<P, L, K, WITH_WORDS> {
    const WIDTH: u32 = P::WIDTHS[0];
    /// The bit at which each limb begins.
    const OFFSETS: [u32; K] = {
        let mut offsets = [0; K];
        let mut k = 1;
        while k < K {
            offsets[k] = offsets[k - 1] + P::WIDTHS[k - 1];
            k += 1;
        }
        offsets
    };

    #[inline(always)]
    const fn width(k: usize) -> u32 {
        P::WIDTHS[k]
    }

    /// Limb `k` of a multiple of the prime whose limbs of full width are just under `2^bits`.
    #[inline(always)]
    pub fn zero_limb(self, k: usize, bits: u32) -> L::Vector {
        let mut wrap = 0;
        unroll!(i in P::WRAP.len() => { wrap += P::WRAP[i].1 * u64::from(P::WRAP[i].0 == k) });
        self.0.splat(((1 << Self::width(k)) - u64::from(k > 0) - wrap) << (bits - Self::WIDTH))
    }

    /// `a - b`, where `b` is below the multiple of the prime that has so many `bits`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sub_below(self, a: &[L::Vector; K], b: &[L::Vector; K], bits: u32) -> [L::Vector; K] {
        let mut difference = *a;
        unroll!(k in K => { difference[k] = self.0.sub(self.0.add(a[k], self.zero_limb(k, bits)), b[k]) });
        difference
    }

    /// Keeps the bits that are within the width of limb `k`.
    #[inline(always)]
    fn low_bits(self, limb: L::Vector, k: usize) -> L::Vector {
        self.0.and(limb, self.0.splat((1 << Self::width(k)) - 1))
    }

    /// Adds `excess` times the unit above limb `k`, where `excess < 2^47`.
    #[inline(always)]
    fn add_above(self, limbs: &mut [L::Vector; K], k: usize, excess: L::Vector) {
        let lanes = self.0;
        if k + 1 < K {
            limbs[k + 1] = lanes.add(limbs[k + 1], excess);
            return;
        }
        // The compiler would unroll a loop too, but slowly: each one makes it walk the whole kernel.
        unroll!(i in P::WRAP.len() => {
            let (limb, factor) = P::WRAP[i];
            limbs[limb] = match factor {
                1 => lanes.add(limbs[limb], excess),
                _ => lanes.add_low_product(limbs[limb], excess, lanes.splat(factor)),
            };
        });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn chosen_product<const SQUARE: bool, const LOW_LATENCY: bool>(
        self,
        a: &[L::Vector; K],
        b: &[L::Vector; K],
    ) -> [L::Vector; K] {
        let field = Ifma::new(self.0);
        if WITH_WORDS {
            P::product_with_words::<L, SQUARE, LOW_LATENCY>(field, a, b)
        } else if LOW_LATENCY {
            P::low_latency_product::<L, SQUARE>(field, a, b)
        } else {
            P::product::<L, SQUARE>(field, a, b)
        }
    }

    #[inline(never)]
    fn join(integers: &[[u64; MAX_LANES]; K], out: &mut [P::Words]) {
        for (lane, number) in out.iter_mut().enumerate().take(MAX_LANES) {
            *number = P::from_limbs(core::array::from_fn(|k| integers[k][lane] as i64), Self::OFFSETS);
        }
    }
}

#[rustfmt::skip]
impl<P, L: IfmaLanes, const K: usize> Columns for Ifma<P, L, K> {
    type Limb = L::Vector;
    type Column = L::Vector;

    #[inline(always)] fn add_limbs(&self, a: L::Vector, b: L::Vector) -> L::Vector { self.0.add(a, b) }
    #[inline(always)] fn add_columns(&self, a: L::Vector, b: L::Vector) -> L::Vector { self.0.add(a, b) }
    #[inline(always)] fn sub_columns(&self, a: L::Vector, b: L::Vector) -> L::Vector { self.0.sub(a, b) }
    #[inline(always)] fn multiple(&self, a: L::Vector, factor: u32) -> L::Vector { self.0.multiple(a, factor) }
}

impl<P: Radix<K>, L: IfmaLanes, const K: usize, const N: usize> Multiplier<N> for Ifma<P, L, K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn convolve<const SQUARE: bool>(self, a: &[L::Vector; N], b: &[L::Vector; N]) -> [[L::Vector; N]; 2] {
        let lanes = self.0;
        let mut halves = [[lanes.splat(0); N]; 2];
        let limbs = halves.as_flattened_mut();
        macro_rules! pass {
            ($add_part:ident at $above:literal) => {
                unroll!(i in N => {
                    unroll!(j in N => {
                        if !(SQUARE && j < i) {
                            // A square's products of different limbs count twice.
                            let left = if SQUARE && j > i { lanes.add(a[i], a[i]) } else { a[i] };
                            limbs[i + j + $above] = lanes.$add_part(limbs[i + j + $above], left, b[j]);
                        }
                    });
                })
            };
        }
        // High parts begin at bit 52, which is above the next limb's unit.
        pass!(add_high_product at 1);
        unroll!(half in 2 => { unroll!(k in N => { limbs[half * N + k] = lanes.shift_left(limbs[half * N + k], 52 - Self::WIDTH) }) });
        pass!(add_low_product at 0);
        halves
    }
}

impl<P: Radix<K>, L: IfmaLanes, const K: usize, const WITH_WORDS: bool> Field for Ifma<P, L, K, WITH_WORDS> {
    type Of = P;
    type Lanes = L;
    type Limbs = [L::Vector; K];
    const INLINE: bool = K <= 5;
    const CARRIES: bool = true;

    #[inline(always)]
    fn new(lanes: L) -> Self {
        Self(lanes, PhantomData)
    }

    #[inline(always)]
    fn lanes(self) -> L {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, words: &[L::Vector]) -> Self::Limbs {
        let mut limbs = [words[0]; K];
        unroll!(k in K => { limbs[k] = self.0.bit_field(words, Self::OFFSETS[k], Self::width(k)) });
        limbs
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(self, a: &Self::Limbs, out: &mut [P::Words]) {
        let mut integers = [[0; MAX_LANES]; K];
        unroll!(k in K => { integers[k] = self.0.store(a[k]) });
        Self::join(&integers, out);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let mut sum = *a;
        unroll!(k in K => { sum[k] = self.0.add(a[k], b[k]) });
        sum
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.sub_below(a, b, 63)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub_as_summand(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.sub_below(a, b, 61)
    }

    #[inline(always)]
    fn sum_to_summand(self, sum: Self::Limbs) -> Self::Limbs {
        sum
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &Self::Limbs, operand: &Self::Limbs, factor: L::Vector) -> Self::Limbs {
        let lanes = self.0;
        let mut sum = *product;
        unroll!(k in K => {
            sum[k] = lanes.add_low_product(sum[k], operand[k], factor);
            let high = lanes.add_high_product(lanes.splat(0), operand[k], factor);
            self.add_above(&mut sum, k, lanes.shift_left(high, 52 - Self::width(k)));
        });
        sum
    }

    /// The multiplier's high parts join the carry, so the top limb wraps round once and not twice.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple_as_operand(self, product: &Self::Limbs, operand: &Self::Limbs, factor: L::Vector) -> Self::Limbs {
        if Self::WIDTH == 52 {
            return self.to_operand(self.add_multiple(product, operand, factor));
        }
        let lanes = self.0;
        let (mut limbs, mut excesses) = (*product, *product);
        unroll!(k in K => {
            let sum = lanes.add_low_product(product[k], operand[k], factor);
            let high = lanes.shift_left(lanes.add_high_product(lanes.splat(0), operand[k], factor), 52 - Self::width(k));
            (limbs[k], excesses[k]) = (self.low_bits(sum, k), lanes.add(high, lanes.shift_right(sum, Self::width(k))));
        });
        unroll!(k in K => { self.add_above(&mut limbs, k, excesses[k]) });
        limbs
    }

    /// A factor that is shifted up makes the multiplier's high part the carry itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale(self, a: &Self::Limbs, factors: [i32; 4]) -> Self::Limbs {
        let lanes = self.0;
        let zero = self.0.splat(0);
        let magnitudes = factors.map(|factor| factor.unsigned_abs().into());
        let mut limbs = *a;
        unroll!(k in K => {
            let low = lanes.add_low_product(zero, a[k], lanes.repeat(magnitudes));
            limbs[k] = self.low_bits(low, k);
        });
        unroll!(k in K => {
            let shifted = lanes.repeat(magnitudes.map(|magnitude| magnitude << (52 - Self::width(k))));
            if k + 1 < K || matches!(P::WRAP, [(0, 1)]) {
                limbs[(k + 1) % K] = lanes.add_high_product(limbs[(k + 1) % K], a[k], shifted);
            } else {
                self.add_above(&mut limbs, k, lanes.add_high_product(zero, a[k], shifted));
            }
        });
        if Self::WIDTH == 52 {
            limbs = self.to_operand(limbs);
        }
        // Only limbs of under 48 bits have room for the multiple of the prime that negation adds.
        let negated = if Self::WIDTH < 48 {
            self.sub_below(&self.zero(), &limbs, Self::WIDTH + 1)
        } else {
            self.to_operand(self.sub(&self.zero(), &limbs))
        };
        self.where_negative(factors, limbs, negated)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_operand(self, a: Self::Limbs) -> Self::Limbs {
        let lanes = self.0;
        let mut limbs = a;
        unroll!(k in K => { if Self::width(k) < 52 { limbs[k] = self.low_bits(a[k], k) } });
        unroll!(k in K => { if Self::width(k) < 52 { self.add_above(&mut limbs, k, lanes.shift_right(a[k], Self::width(k))) } });
        // A limb of 52 bits has no room for a carry, so it waits for the one below.
        unroll!(k in K => {
            if Self::width(k) == 52 {
                let excess = lanes.shift_right(limbs[k], 52);
                limbs[k] = self.low_bits(limbs[k], k);
                self.add_above(&mut limbs, k, excess);
            }
        });
        limbs
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.chosen_product::<false, false>(a, b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        self.chosen_product::<true, false>(a, a)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn low_latency_product<const SQUARE: bool>(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.chosen_product::<SQUARE, true>(a, b)
    }
}
