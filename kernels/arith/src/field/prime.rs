//! A prime just below a power of two, and reduction modulo it.

use super::{Array, FiniteField, Words};
use crate::cpu::{secret, wide};

/// The field of `2^BITS - EXCESS`. Its numbers are below `2^BITS`, in the fewest words that hold them.
pub trait Prime: FiniteField {
    const BITS: u32;
    /// The excess must be below `2^(BITS - 64)`, and each of its words below 2^63.
    const EXCESS: Self::Words;

    #[inline(always)]
    fn modulus() -> Self::Words {
        Self::truncate(Self::Words::small(0).overflowing_sub(&Self::EXCESS).0)
    }

    /// The low `BITS` bits.
    #[inline(always)]
    fn truncate(mut a: Self::Words) -> Self::Words {
        a[Self::Words::LEN - 1] &= u64::MAX >> spare_bits::<Self>();
        a
    }

    /// The sum of `limb * 2^offset` over all limbs, reduced to `BITS` bits.
    ///
    /// Offsets rise by at least 32 and lie within the words. The sum is below `2^(BITS + 30)` in magnitude.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_limbs<const K: usize>(limbs: [i64; K], offsets: [u32; K]) -> Self::Words {
        let mut words = Self::Words::small(0);
        let mut sum = 0i128;
        unroll!(i in Self::Words::LEN => {
            unroll!(k in K => {
                if offsets[k] as usize / 64 == i {
                    sum += i128::from(limbs[k]) << (offsets[k] % 64);
                }
            });
            (words[i], sum) = (sum as u64, sum >> 64);
        });
        // The first fold overflows by at most one, and then leaves too little for the second to overflow.
        let (words, top) = fold::<Self>(words, sum as i64);
        fold::<Self>(words, top).0
    }

    /// The least residue of a number below `2^BITS`.
    #[inline(always)]
    fn least_residue(a: Self::Words) -> Self::Words {
        let (reduced, was_less) = a.overflowing_sub(&Self::modulus());
        Self::Words::select(secret::mask(was_less), reduced, &a)
    }
}

const fn spare_bits<P: Prime>() -> u32 {
    64 * P::Words::LEN as u32 - P::BITS
}

/// Replaces each `2^BITS` in the number `top:words` by the excess.
#[inline(always)]
fn fold<P: Prime>(words: P::Words, top: i64) -> (P::Words, i64) {
    let last = words[P::Words::LEN - 1];
    let overflow = ((i128::from(top) << 64 | i128::from(last)) >> (64 - spare_bits::<P>())) as i64;
    let mut words = P::truncate(words);
    let mut sum = 0i128;
    unroll!(i in P::Words::LEN => {
        sum += i128::from(words[i]) + wide::mul_signed(overflow, P::EXCESS[i] as i64);
        (words[i], sum) = (sum as u64, sum >> 64);
    });
    (words, sum as i64)
}
