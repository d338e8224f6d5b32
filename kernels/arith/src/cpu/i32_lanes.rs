//! The 32 × 32-bit multiplier: NEON's, and the widest that a 32-bit processor has.

use super::{Gpr, Lanes};

/// Lanes of signed numbers. A vector holds in each lane either one of 64 bits or a *pair* of limbs of 32.
///
/// Callers keep every limb within its 32 bits; the bounds model checks that they do.
pub trait I32Lanes: Lanes {
    type Limb: Copy;

    /// `constants[i % 4]` in lane `i`.
    fn limbs(self, constants: [i32; 4]) -> Self::Limb;
    fn add_limbs(self, a: Self::Limb, b: Self::Limb) -> Self::Limb;
    fn scale_limb(self, a: Self::Limb, factor: i32) -> Self::Limb;

    fn pair(self, low: Self::Limb, high: Self::Limb) -> Self::Vector;
    fn split(self, pairs: Self::Vector) -> [Self::Limb; 2];

    #[inline(always)]
    fn add_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let ([a0, a1], [b0, b1]) = (self.split(a), self.split(b));
        self.pair(self.add_limbs(a0, b0), self.add_limbs(a1, b1))
    }

    #[inline(always)]
    fn sub_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let [b0, b1] = self.split(b);
        self.add_pairs(a, self.pair(self.scale_limb(b0, -1), self.scale_limb(b1, -1)))
    }

    fn widen(self, a: Self::Limb) -> Self::Vector;
    /// Makes a limb of a number, which must fit 32 signed bits.
    fn truncate(self, a: Self::Vector) -> Self::Limb;
    /// `a / 2^bits` to nearest, where `0 < bits < 32`. A half rounds up.
    fn quotient(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// What that rounding leaves: the low bits, as a signed number.
    fn remainder(self, a: Self::Vector, bits: u32) -> Self::Limb;

    #[inline(always)]
    fn limb_product(self, a: Self::Limb, b: Self::Limb) -> Self::Vector {
        self.add_limb_product(self.splat(0), a, b)
    }

    /// `sum + a * b`.
    fn add_limb_product(self, sum: Self::Vector, a: Self::Limb, b: Self::Limb) -> Self::Vector;

    /// Gives `fast`, which equals `plain`. The bounds model compares the two and takes the bounds of `plain`, because intervals
    /// cannot show that terms cancel.
    #[inline(always)]
    fn bounded_by<const K: usize>(
        self,
        fast: [Self::Vector; K],
        _plain: impl FnOnce() -> [Self::Vector; K],
    ) -> [Self::Vector; K] {
        fast
    }
}

#[rustfmt::skip]
impl<S: Gpr> I32Lanes for S {
    type Limb = i32;

    #[inline(always)] fn limbs(self, constants: [i32; 4]) -> i32 { constants[0] }
    #[inline(always)] fn add_limbs(self, a: i32, b: i32) -> i32 { a.wrapping_add(b) }
    #[inline(always)] fn scale_limb(self, a: i32, factor: i32) -> i32 { a.wrapping_mul(factor) }
    #[inline(always)] fn pair(self, low: i32, high: i32) -> u64 { u64::from(low as u32) | u64::from(high as u32) << 32 }
    #[inline(always)] fn split(self, pairs: u64) -> [i32; 2] { [pairs as i32, (pairs >> 32) as i32] }
    #[inline(always)] fn widen(self, a: i32) -> u64 { i64::from(a) as u64 }
    #[inline(always)] fn truncate(self, a: u64) -> i32 { a as i32 }
    #[inline(always)] fn quotient(self, a: u64, bits: u32) -> u64 { (a.wrapping_add(1 << (bits - 1)) as i64 >> bits) as u64 }
    #[inline(always)] fn remainder(self, a: u64, bits: u32) -> i32 { (a as i32) << (32 - bits) >> (32 - bits) }
    #[inline(always)] fn add_limb_product(self, sum: u64, a: i32, b: i32) -> u64 { sum.wrapping_add((i64::from(a) * i64::from(b)) as u64) }
}
