//! Seven words, with 34 bits to spare. A product is below 2^414 + 2^40, and an operand below 2^417.

use super::P41417;
use arith::cpu::Gpr;
use arith::field::words::{mul_wide, square_wide};
use arith::field::{Field, Prime, Words};

#[derive(Clone, Copy)]
pub struct Saturated<S>(S);

/// The number `top:words`, where `top <= 1`, with each 2^414 replaced by 17.
#[inline(always)]
fn fold(words: [u64; 7], top: u64) -> [u64; 7] {
    P41417::truncate(words).overflowing_add(&Words::small(17 * (top << 34 | words[6] >> 30))).0
}

impl<S: Gpr> Saturated<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reduce(self, [low, high]: [[u64; 7]; 2]) -> [u64; 7] {
        let (words, top) = self.0.add_mul_word(low, &high, 17 << 34);
        fold(words, top)
    }
}

impl<S: Gpr> Field for Saturated<S> {
    type Of = P41417;
    type Lanes = S;
    type Limbs = [u64; 7];
    const INLINE: bool = false;

    #[inline(always)]
    fn new(gpr: S) -> Self {
        Self(gpr)
    }

    #[inline(always)]
    fn lanes(self) -> S {
        self.0
    }

    #[inline(always)]
    fn unpack(self, words: &[u64]) -> [u64; 7] {
        core::array::from_fn(|i| words[i])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(self, a: &[u64; 7], out: &mut [[u64; 7]]) {
        out[0] = fold(fold(*a, 0), 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        a.overflowing_add(b).0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        let modulus = P41417::modulus();
        a.overflowing_add(&modulus.overflowing_add(&modulus).0).0.overflowing_sub(b).0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &[u64; 7], operand: &[u64; 7], factor: u64) -> [u64; 7] {
        fold(self.0.add_mul_word(*product, operand, factor).0, 0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_summand(self, a: [u64; 7]) -> [u64; 7] {
        fold(a, 0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        self.reduce(mul_wide(self.0, a, b))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &[u64; 7]) -> [u64; 7] {
        self.reduce(square_wide(self.0, a))
    }
}
