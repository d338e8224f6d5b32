//! The 32 × 32-bit multiplier: NEON's, and the widest that a 32-bit processor has.

use super::{Gpr, Lanes, wide};

/// Lanes of signed numbers. A vector holds in each lane either one of 64 bits or a *pair* of limbs of 32.
///
/// Callers keep every limb within its 32 bits; the bounds model checks that they do.
pub trait I32Lanes: Lanes {
    type Limb: Copy;
    /// The two limbs of a pair, placed so that the multiplier takes either as it is.
    type Couple: Copy;

    /// `constants[i % 4]` in lane `i`.
    fn limbs(self, constants: [i32; 4]) -> Self::Limb;
    fn add_limbs(self, a: Self::Limb, b: Self::Limb) -> Self::Limb;
    fn sub_limbs(self, a: Self::Limb, b: Self::Limb) -> Self::Limb;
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
        let ([a0, a1], [b0, b1]) = (self.split(a), self.split(b));
        self.pair(self.sub_limbs(a0, b0), self.sub_limbs(a1, b1))
    }

    fn widen(self, a: Self::Limb) -> Self::Vector;
    /// Makes a limb of a number, which must fit 32 signed bits.
    fn truncate(self, a: Self::Vector) -> Self::Limb;
    /// `a / 2^bits` to nearest, where `0 < bits < 32`. A half rounds up.
    fn quotient(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// What that rounding leaves: the low bits, as a signed number.
    fn remainder(self, a: Self::Vector, bits: u32) -> Self::Limb;
    /// `a / 2^bits` rounded down, where `0 < bits < 32`.
    fn floor(self, a: Self::Vector, bits: u32) -> Self::Vector;

    #[inline(always)]
    fn limb_product(self, a: Self::Limb, b: Self::Limb) -> Self::Vector {
        self.add_limb_product(self.splat(0), a, b)
    }

    /// `sum + a * b`.
    fn add_limb_product(self, sum: Self::Vector, a: Self::Limb, b: Self::Limb) -> Self::Vector;

    // These two take and give no array, which the compiler would pack into one general register.
    fn couple(self, low: Self::Limb, high: Self::Limb) -> Self::Couple;
    /// The low limb if `side` is 0, and the high one if it is 1.
    fn side(self, couple: Self::Couple, side: usize) -> Self::Limb;

    #[inline(always)]
    fn to_couple(self, pairs: Self::Vector) -> Self::Couple {
        let [low, high] = self.split(pairs);
        self.couple(low, high)
    }

    #[inline(always)]
    fn to_pairs(self, a: Self::Couple) -> Self::Vector {
        self.pair(self.side(a, 0), self.side(a, 1))
    }

    /// A couple as a field keeps it between products: as pairs, unless one register holds it as it is. Sums of pairs apply to
    /// it, but it is selected by [`select_stowed`](Self::select_stowed).
    #[inline(always)]
    fn stow(self, a: Self::Couple) -> Self::Vector {
        self.to_pairs(a)
    }

    #[inline(always)]
    fn unstow(self, a: Self::Vector) -> Self::Couple {
        self.to_couple(a)
    }

    #[inline(always)]
    fn select_stowed(self, mask: Self::Mask, if_clear: Self::Vector, if_set: Self::Vector) -> Self::Vector {
        self.select(mask, if_clear, if_set)
    }

    #[inline(always)]
    fn constant_couple(self, [low, high]: [i32; 2]) -> Self::Couple {
        self.couple(self.limbs([low; 4]), self.limbs([high; 4]))
    }

    #[inline(always)]
    fn swap_limbs(self, a: Self::Couple) -> Self::Couple {
        self.couple(self.side(a, 1), self.side(a, 0))
    }

    #[inline(always)]
    fn add_couples(self, a: Self::Couple, b: Self::Couple) -> Self::Couple {
        self.couple(self.add_limbs(self.side(a, 0), self.side(b, 0)), self.add_limbs(self.side(a, 1), self.side(b, 1)))
    }

    #[inline(always)]
    fn sub_couples(self, a: Self::Couple, b: Self::Couple) -> Self::Couple {
        self.couple(self.sub_limbs(self.side(a, 0), self.side(b, 0)), self.sub_limbs(self.side(a, 1), self.side(b, 1)))
    }

    #[inline(always)]
    fn scale_couple(self, a: Self::Couple, factor: i32) -> Self::Couple {
        self.couple(self.scale_limb(self.side(a, 0), factor), self.scale_limb(self.side(a, 1), factor))
    }

    /// The product of one side of each couple, plus any `sum`.
    #[inline(always)]
    fn couple_product(self, sum: Option<Self::Vector>, a: Self::Couple, b: Self::Couple, side: usize) -> Self::Vector {
        match sum {
            Some(sum) => self.add_limb_product(sum, self.side(a, side), self.side(b, side)),
            None => self.limb_product(self.side(a, side), self.side(b, side)),
        }
    }

    /// So many low bits of each number. Given 32 for the second, it takes that number itself, which must fit a limb.
    #[inline(always)]
    fn low_bits(self, [low, high]: [Self::Vector; 2], bits: [u32; 2]) -> Self::Couple {
        let high = if bits[1] < 32 { self.and(high, self.splat((1 << bits[1]) - 1)) } else { high };
        self.couple(self.truncate(self.and(low, self.splat((1 << bits[0]) - 1))), self.truncate(high))
    }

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
    type Couple = (i32, i32);

    #[inline(always)] fn limbs(self, constants: [i32; 4]) -> i32 { constants[0] }
    #[inline(always)] fn add_limbs(self, a: i32, b: i32) -> i32 { a.wrapping_add(b) }
    #[inline(always)] fn sub_limbs(self, a: i32, b: i32) -> i32 { a.wrapping_sub(b) }
    #[inline(always)] fn scale_limb(self, a: i32, factor: i32) -> i32 { a.wrapping_mul(factor) }
    #[inline(always)] fn pair(self, low: i32, high: i32) -> u64 { u64::from(low as u32) | u64::from(high as u32) << 32 }
    #[inline(always)] fn split(self, pairs: u64) -> [i32; 2] { [pairs as i32, (pairs >> 32) as i32] }
    #[inline(always)] fn widen(self, a: i32) -> u64 { i64::from(a) as u64 }
    #[inline(always)] fn truncate(self, a: u64) -> i32 { a as i32 }
    #[inline(always)] fn quotient(self, a: u64, bits: u32) -> u64 { (a.wrapping_add(1 << (bits - 1)) as i64 >> bits) as u64 }
    #[inline(always)] fn remainder(self, a: u64, bits: u32) -> i32 { (a as i32) << (32 - bits) >> (32 - bits) }
    #[inline(always)] fn floor(self, a: u64, bits: u32) -> u64 { (a as i64 >> bits) as u64 }
    #[inline(always)] fn couple(self, low: i32, high: i32) -> (i32, i32) { (low, high) }
    #[inline(always)] fn side(self, (low, high): (i32, i32), side: usize) -> i32 { if side == 0 { low } else { high } }
    #[inline(always)] fn limb_product(self, a: i32, b: i32) -> u64 { wide::add_product_of_halves(None, a, b) }
    #[inline(always)] fn add_limb_product(self, sum: u64, a: i32, b: i32) -> u64 { wide::add_product_of_halves(Some(sum), a, b) }
}
