//! Fields on the 32-bit multiplier, in `K` signed limbs. A lane holds them in pairs, which halves the cost of sums and
//! selections.
//!
//! Limb `k` begins at bit `k * BITS / K`, rounded up. In a product it is at most just over half of the next limb's unit.
//! An operand may be a sum of two products.

mod halves;

use core::marker::PhantomData;

pub use halves::Halves;

use super::karatsuba::Modulus;
use super::layout::{doublings, offset, width};
use super::{Field, Prime};
use crate::cpu::{I32Lanes, MAX_LANES};

/// How a prime's products are taken in `K` limbs.
pub trait Radix<const K: usize>: Prime {
    /// `2^BITS` is α + βφ, where φ is the unit of the middle limb.
    const MODULUS: Modulus;
    /// Whether an operand may be a sum of several products, so that [`Field::to_summand`] need do nothing. The bounds
    /// model checks each use.
    const HAS_ROOM: bool = false;

    /// The columns of `a * b`, reduced but not carried. If `SQUARE`, `b` is `a`.
    fn columns<L: I32Lanes, const SQUARE: bool>(lanes: L, a: &[L::Limb; K], b: &[L::Limb; K]) -> [L::Vector; K];
}

/// The columns of `a * b`, plus any `addend`, by the schoolbook method, for a prime that wraps round to its first limb alone.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn add_product<P: Radix<K>, L: I32Lanes, const K: usize, const SQUARE: bool>(
    lanes: L,
    addend: Option<&[L::Vector; K]>,
    a: &[L::Limb; K],
    b: &[L::Limb; K],
) -> [L::Vector; K] {
    let excess = const {
        assert!(P::MODULUS[1] == 0);
        P::MODULUS[0] as i32
    };
    let mut sums = [lanes.splat(0); K];
    unroll!(i in K => {
        unroll!(j in K => {
            if !(SQUARE && j < i) {
                let k = (i + j) % K;
                let left = lanes.scale_limb(a[i], 1 << doublings::<P, K, SQUARE>(i, j));
                let right = if i + j < K { b[j] } else { lanes.scale_limb(b[j], excess) };
                sums[k] = match if i == 0 { addend } else { Some(&sums) } {
                    Some(sums) => lanes.add_limb_product(sums[k], left, right),
                    None => lanes.limb_product(left, right),
                };
            }
        });
    });
    sums
}

/// `PAIRS` is half of `K`, rounded up.
#[derive(Clone, Copy)]
pub struct Limbs32<P, L, const K: usize, const PAIRS: usize>(L, PhantomData<P>);

/// `for $k in 0..K`, which may be too long for `unroll!`.
macro_rules! each_limb {
    ($k:ident => $body:block) => {
        unroll!(pair in PAIRS => {
            unroll!(half in 2 => {
                let $k = 2 * pair + half;
                if $k < K $body
            });
        })
    };
}

/// The layout alone, which a prime with products of its own may share.
impl<P: Prime, L: I32Lanes, const K: usize, const PAIRS: usize> Limbs32<P, L, K, PAIRS> {
    #[inline(always)]
    pub fn on(lanes: L) -> Self {
        Self(lanes, PhantomData)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn limbs(self, pairs: &[L::Vector; PAIRS]) -> [L::Limb; K] {
        let mut limbs = [self.0.limbs([0; 4]); K];
        each_limb!(k => { limbs[k] = self.0.split(pairs[k / 2])[k % 2] });
        limbs
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pairs(self, limbs: &[L::Limb; K]) -> [L::Vector; PAIRS] {
        let lanes = self.0;
        let mut pairs = [self.0.splat(0); PAIRS];
        unroll!(k in PAIRS => {
            pairs[k] = lanes.pair(limbs[2 * k], if 2 * k + 1 < K { limbs[(2 * k + 1) % K] } else { lanes.limbs([0; 4]) });
        });
        pairs
    }

    /// See [`Field::unpack`]. No limb is negative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cut_into_limbs(self, words: &[L::Vector]) -> [L::Vector; PAIRS] {
        let lanes = self.0;
        let mut limbs = [self.0.limbs([0; 4]); K];
        each_limb!(k => { limbs[k] = lanes.truncate(lanes.bit_field(words, offset::<P, K>(k), width::<P, K>(k))) });
        self.pairs(&limbs)
    }

    /// See [`Field::pack`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn join_limbs(self, a: &[L::Vector; PAIRS], out: &mut [P::Words]) {
        let mut pairs = [[0; MAX_LANES]; PAIRS];
        unroll!(k in PAIRS => { pairs[k] = self.0.store(a[k]) });
        Self::join(&pairs, out);
    }

    #[inline(never)]
    fn join(pairs: &[[u64; MAX_LANES]; PAIRS], out: &mut [P::Words]) {
        for (lane, number) in out.iter_mut().enumerate().take(MAX_LANES) {
            let (mut values, mut offsets) = ([0; PAIRS], [0; PAIRS]);
            unroll!(k in PAIRS => {
                let pair = pairs[k][lane] as i64;
                (values[k], offsets[k]) = (i64::from(pair as i32) + (pair >> 32 << width::<P, K>(2 * k)), offset::<P, K>(2 * k));
            });
            *number = P::from_limbs(values, offsets);
        }
    }
}

impl<P: Radix<K>, L: I32Lanes, const K: usize, const PAIRS: usize> Limbs32<P, L, K, PAIRS> {
    /// A long carry runs as two chains, side by side.
    const CHAINS: usize = if K.is_multiple_of(2) { 2 } else { 1 };
    const CHAIN: usize = K / Self::CHAINS;

    /// The product that has these columns, each below 2^63 in magnitude.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(self, columns: [L::Vector; K]) -> [L::Vector; PAIRS] {
        let lanes = self.0;
        let mut limbs = [self.0.limbs([0; 4]); K];
        let mut carries = [self.0.splat(0); 2];
        each_limb!(step => {
            let chain = step % Self::CHAINS;
            let k = step % Self::CHAINS * Self::CHAIN + step / Self::CHAINS;
            let sum = lanes.add(columns[k], carries[chain]);
            (limbs[k], carries[chain]) = (lanes.remainder(sum, width::<P, K>(k)), lanes.quotient(sum, width::<P, K>(k)));
        });
        // What leaves each chain enters the start of another, and goes one limb further.
        unroll!(chain in 2 => {
            if chain < Self::CHAINS {
                let k = chain * Self::CHAIN;
                let mut sum = lanes.widen(limbs[k]);
                if chain == 1 {
                    sum = lanes.add(sum, carries[0]);
                }
                sum = lanes.add(sum, lanes.multiple(carries[Self::CHAINS - 1], P::MODULUS[chain]));
                limbs[k] = lanes.remainder(sum, width::<P, K>(k));
                limbs[k + 1] = lanes.add_limbs(limbs[k + 1], lanes.truncate(lanes.quotient(sum, width::<P, K>(k))));
            }
        });
        self.pairs(&limbs)
    }
}

impl<P: Radix<K>, L: I32Lanes, const K: usize, const PAIRS: usize> Field for Limbs32<P, L, K, PAIRS> {
    type Of = P;
    type Lanes = L;
    type Limbs = [L::Vector; PAIRS];
    const INLINE: bool = K <= 5 && L::COUNT > 1;

    #[inline(always)]
    fn new(lanes: L) -> Self {
        Self::on(lanes)
    }

    #[inline(always)]
    fn lanes(self) -> L {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, words: &[L::Vector]) -> Self::Limbs {
        self.cut_into_limbs(words)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(self, a: &Self::Limbs, out: &mut [P::Words]) {
        self.join_limbs(a, out);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let mut sum = *a;
        unroll!(k in PAIRS => { sum[k] = self.0.add_pairs(a[k], b[k]) });
        sum
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let mut difference = *a;
        unroll!(k in PAIRS => { difference[k] = self.0.sub_pairs(a[k], b[k]) });
        difference
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &Self::Limbs, operand: &Self::Limbs, factor: L::Vector) -> Self::Limbs {
        let lanes = self.0;
        let sum = self.limbs(product);
        let a = self.limbs(operand);
        let mut columns = [factor; K];
        each_limb!(k => { columns[k] = lanes.add_limb_product(lanes.widen(sum[k]), a[k], lanes.truncate(factor)) });
        self.finish(columns)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale(self, a: &Self::Limbs, factors: [i32; 4]) -> Self::Limbs {
        let lanes = self.0;
        let a = self.limbs(a);
        let mut columns = [self.0.splat(0); K];
        each_limb!(k => { columns[k] = lanes.limb_product(a[k], lanes.limbs(factors)) });
        self.finish(columns)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zero(self) -> Self::Limbs {
        self.pairs(&[self.0.limbs([0; 4]); K])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_summand(self, a: Self::Limbs) -> Self::Limbs {
        if P::HAS_ROOM {
            return a;
        }
        outlined!(self.0, a = &a => {
            let limbs = self.limbs(a);
            let mut columns = [self.0.splat(0); K];
            each_limb!(k => { columns[k] = self.0.widen(limbs[k]) });
            self.finish(columns)
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.finish(P::columns::<L, false>(self.0, &self.limbs(a), &self.limbs(b)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        let a = self.limbs(a);
        self.finish(P::columns::<L, true>(self.0, &a, &a))
    }
}
