//! Seven full words. Operands and products are any such numbers.

use super::P448;
use arith::cpu::{Gpr, secret};
use arith::field::words::{mul_wide, square_wide};
use arith::field::{Field, Words};

#[derive(Clone, Copy)]
pub struct Saturated<S>(S);

/// `count * (2^224 + 1)`, where `count < 2^32`.
#[inline(always)]
fn excess(count: u64) -> [u64; 7] {
    [count, 0, 0, count << 32, 0, 0, 0]
}

/// The number `top:words`, where `top < 2^31`, with each 2^448 replaced by 2^224 + 1.
#[inline(always)]
fn fold(words: [u64; 7], top: u64) -> [u64; 7] {
    let ([r0, r1, r2, r3, r4, r5, r6], overflow) = words.overflowing_add(&excess(top));
    // A sum that overflows leaves less than 2^255, so the second fold stays within four words.
    let again = secret::opaque(overflow.into());
    let [r0, r1, r2, r3] = [r0, r1, r2, r3].overflowing_add(&[again, 0, 0, again << 32]).0;
    [r0, r1, r2, r3, r4, r5, r6]
}

/// With φ = 2^224 and `high` = h0 + h1 φ: `high` φ² = `high` + (h1 + h0 φ) + h1 φ.
#[inline(always)]
fn reduce([low, high]: [[u64; 7]; 2]) -> [u64; 7] {
    let rotated = core::array::from_fn(|i| high[(i + 3) % 7] >> 32 | high[(i + 4) % 7] << 32);
    let (sum, first) = low.overflowing_add(&high);
    let (sum, second) = sum.overflowing_add(&rotated);
    let (sum, third) = sum.overflowing_add(&[0, 0, 0, high[3] >> 32 << 32, high[4], high[5], high[6]]);
    fold(sum, secret::opaque(u64::from(first) + u64::from(second) + u64::from(third)))
}

impl<S: Gpr> Field for Saturated<S> {
    type Of = P448;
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

    #[inline(always)]
    fn pack(self, a: &[u64; 7], out: &mut [[u64; 7]]) {
        out[0] = *a;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        let (sum, overflow) = a.overflowing_add(b);
        fold(sum, secret::opaque(overflow.into()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        let (difference, borrow) = a.overflowing_sub(b);
        let ([r0, r1, r2, r3, r4, r5, r6], borrow) = difference.overflowing_sub(&excess(secret::opaque(borrow.into())));
        // A second wrap leaves at least 2^448 - 2^224 - 1, whose low four words are large enough.
        let again = secret::opaque(borrow.into());
        let [r0, r1, r2, r3] = [r0, r1, r2, r3].overflowing_sub(&[again, 0, 0, again << 32]).0;
        [r0, r1, r2, r3, r4, r5, r6]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &[u64; 7], operand: &[u64; 7], factor: u64) -> [u64; 7] {
        let (words, top) = self.0.add_mul_word(*product, operand, factor);
        fold(words, top)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &[u64; 7], b: &[u64; 7]) -> [u64; 7] {
        reduce(mul_wide(self.0, a, b))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &[u64; 7]) -> [u64; 7] {
        reduce(square_wide(self.0, a))
    }
}
