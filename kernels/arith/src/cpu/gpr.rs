//! A general register, as a vector of one lane.

use super::{Lanes, MAX_LANES, Row, carry, secret, wide};

/// A 64 × 64-bit multiplier. Each method's default needs no feature of the processor.
pub trait Gpr: Copy {
    /// See [`Lanes::outline`].
    fn call<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R;

    /// The token for a field's own assembly, where there is one.
    #[cfg(target_arch = "x86_64")]
    fn adx(self) -> Option<super::x86::Adx>;

    /// `a * b`, as its low words and its top word. Needs `N < 8`.
    #[inline(always)]
    fn mul_word<const N: usize>(self, a: &[u64; N], b: u64) -> ([u64; N], u64) {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        if N > 1 {
            return super::aarch64_rows::mul_word(a, b);
        }
        let [mut lows, mut highs] = [[0; 8]; 2];
        let mut product = *a;
        unroll!(i in N => {
            let both = wide::mul(a[i], b);
            (lows[i], highs[i]) = (both as u64, (both >> 64) as u64);
        });
        carry::wrapping_add(&mut lows[1..N + 1], &highs);
        unroll!(i in N => { product[i] = lows[i] });
        (product, lows[N])
    }

    /// `sum + a * b`, as its low words and its top word.
    #[inline(always)]
    fn add_mul_word<const N: usize>(self, mut sum: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
        #[cfg(all(target_arch = "aarch64", not(miri)))]
        if N > 1 {
            return super::aarch64_rows::add_mul_word(sum, a, b);
        }
        let (product, top) = self.mul_word(a, b);
        let [mut words, mut addend] = [[0; 8]; 2];
        unroll!(i in N => { (words[i], addend[i]) = (product[i], sum[i]) });
        words[N] = top;
        carry::wrapping_add(&mut words[..N + 1], &addend);
        unroll!(i in N => { sum[i] = words[i] });
        (sum, words[N])
    }
}

/// Plain Rust, for any processor.
#[derive(Clone, Copy)]
pub struct Portable;

impl Gpr for Portable {
    #[inline(never)]
    fn call<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
        body(a, b)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn adx(self) -> Option<super::x86::Adx> {
        None
    }
}

#[rustfmt::skip]
impl<S: Gpr> Lanes for S {
    const COUNT: usize = 1;
    type Vector = u64;
    type Mask = u64;
    type Index = picking::Index;

    #[inline(always)]
    fn outline<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
        self.call(a, b, body)
    }

    #[inline(always)] fn splat(self, constant: u64) -> u64 { constant }
    #[inline(always)] fn load(self, words: [u64; MAX_LANES]) -> u64 { words[0] }
    #[inline(always)] fn store(self, a: u64) -> [u64; MAX_LANES] { [a; MAX_LANES] }
    #[inline(always)] fn add(self, a: u64, b: u64) -> u64 { a.wrapping_add(b) }
    #[inline(always)] fn sub(self, a: u64, b: u64) -> u64 { a.wrapping_sub(b) }
    #[inline(always)] fn and(self, a: u64, b: u64) -> u64 { a & b }
    #[inline(always)] fn or(self, a: u64, b: u64) -> u64 { a | b }
    #[inline(always)] fn xor(self, a: u64, b: u64) -> u64 { a ^ b }
    #[inline(always)] fn shift_left(self, a: u64, bits: u32) -> u64 { a << bits }
    #[inline(always)] fn shift_right(self, a: u64, bits: u32) -> u64 { a >> bits }
    #[inline(always)] fn mask(self, a: u64, bit: u32) -> u64 { secret::mask(a >> bit & 1 == 1) }
    #[inline(always)] fn select(self, mask: u64, if_clear: u64, if_set: u64) -> u64 { if_clear ^ (mask & (if_clear ^ if_set)) }

    #[cfg(target_arch = "aarch64")]
    #[inline(always)] fn hidden(self, a: u64) -> u64 { secret::opaque(a) }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    #[inline(always)]
    fn in_order(self, mut a: u64) -> u64 {
        // SAFETY: the block is a comment.
        unsafe { core::arch::asm!("/* {} */", inout(reg) a, options(nomem, nostack, preserves_flags)) };
        a
    }
    #[inline(always)] fn index(self, a: u64) -> picking::Index { picking::index(a) }
    #[inline(always)] fn pick(self, index: &picking::Index, row: &Row) -> u64 { picking::pick(index, row) }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)))]
use super::arm::picking;

#[cfg(not(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri))))]
mod picking {
    use super::Row;

    /// A mask for each entry of a row.
    pub type Index = Row;

    #[inline(always)]
    pub fn index(a: u64) -> Row {
        let mask = |entry: usize| ((entry as u64 ^ (a & 15)).wrapping_sub(1) as i64 >> 63) as u64;
        core::hint::black_box(Row(core::array::from_fn(mask)))
    }

    #[inline(always)]
    pub fn pick(index: &Row, row: &Row) -> u64 {
        index.0.iter().zip(&row.0).fold(0, |picked, (mask, word)| picked | (mask & word))
    }
}
