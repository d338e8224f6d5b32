//! Little-endian numbers in 64-bit words. Everything here is constant-time.

use core::ops::{Index, IndexMut};

use crate::cpu::{Gpr, Lanes, MAX_LANES, Portable, carry, secret};

/// The most words in any number, a comb's padded scalar included.
pub const MAX_WORDS: usize = 8;

/// `[T; N]`, in code that is generic over `N`.
pub trait Array<T: Copy>: Copy + Index<usize, Output = T> + IndexMut<usize> {
    const LEN: usize;
    fn filled(value: T) -> Self;
}

impl<T: Copy, const N: usize> Array<T> for [T; N] {
    const LEN: usize = N;

    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }
}

pub trait Words:
    Array<u64> + AsRef<[u64]> + AsMut<[u64]> + PartialEq + core::fmt::Debug + Send + Sync + 'static
{
    #[inline(always)]
    fn small(value: u64) -> Self {
        let mut words = Self::filled(0);
        words[0] = value;
        words
    }

    /// Reads little-endian bytes, of which there must be exactly eight for each word.
    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        let mut words = Self::filled(0);
        let chunks = bytes.as_chunks().0;
        unroll!(i in Self::LEN => { words[i] = u64::from_le_bytes(chunks[i]) });
        words
    }

    /// Writes little-endian bytes, of which there must be exactly eight for each word.
    #[inline(always)]
    fn write(&self, bytes: &mut [u8]) {
        let chunks = bytes.as_chunks_mut().0;
        unroll!(i in Self::LEN => { chunks[i] = self[i].to_le_bytes() });
    }

    /// The sum, and its carry.
    #[inline(always)]
    fn overflowing_add(mut self, other: &Self) -> (Self, bool) {
        let overflow = carry::add(self.as_mut(), other.as_ref());
        (self, overflow)
    }

    /// The difference, and its borrow.
    #[inline(always)]
    fn overflowing_sub(mut self, other: &Self) -> (Self, bool) {
        let borrow = carry::sub(self.as_mut(), other.as_ref());
        (self, borrow)
    }

    /// Shifts the whole number right by fewer than 64 bits.
    #[inline(always)]
    fn shifted_right(mut self, bits: u32) -> Self {
        unroll!(i in Self::LEN => {
            let next = if i + 1 < Self::LEN { self[i + 1] } else { 0 };
            self[i] = self[i] >> bits | next << 1 << (63 - bits);
        });
        self
    }

    #[inline(always)]
    fn select(mask: u64, mut if_clear: Self, if_set: &Self) -> Self {
        unroll!(i in Self::LEN => { if_clear[i] = Portable.select(mask, if_clear[i], if_set[i]) });
        if_clear
    }

    /// The number if it is odd, and otherwise its sum with `odd`, which must fit.
    #[inline(always)]
    fn made_odd(self, odd: &Self) -> Self {
        Self::select(secret::mask(self[0] & 1 == 1), self.overflowing_add(odd).0, &self)
    }

    /// All ones if the number is zero.
    #[inline(always)]
    fn zero_mask(&self) -> u64 {
        secret::mask(self.as_ref().iter().fold(0, |any, word| any | word) == 0)
    }
}

impl<const N: usize> Words for [u64; N] {}

/// A number from big-endian hexadecimal digits, as specifications print them.
pub const fn hex<const N: usize>(digits: &str) -> [u64; N] {
    let digits = digits.as_bytes();
    let mut words = [0; N];
    let mut i = 0;
    while i < digits.len() {
        let digit = (digits[digits.len() - 1 - i] as char).to_digit(16).expect("a hexadecimal digit");
        words[i / 16] |= (digit as u64) << (i % 16 * 4);
        i += 1;
    }
    words
}

/// Newton's iteration doubles the correct bits, of which an odd number has three as its own inverse.
pub const fn inverse_mod_2_64(odd: u64) -> u64 {
    let (mut inverse, mut bits) = (odd, 3);
    while bits < 64 {
        (inverse, bits) = (inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse))), 2 * bits);
    }
    inverse
}

/// Word `i` of every lane's number in vector `i`. Lanes past the end of `numbers` repeat its last.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn transpose<L: Lanes, W: Words>(lanes: L, numbers: &[W]) -> [L::Vector; MAX_WORDS] {
    let mut vectors = [lanes.splat(0); MAX_WORDS];
    unroll!(i in W::LEN => {
        let mut words = [0; MAX_LANES];
        unroll!(lane in L::COUNT => { words[lane] = numbers[lane.min(numbers.len() - 1)][i] });
        vectors[i] = lanes.load(words);
    });
    vectors
}

/// The low and high halves of `a * b`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn mul_wide<S: Gpr, const N: usize>(gpr: S, a: &[u64; N], b: &[u64; N]) -> [[u64; N]; 2] {
    let mut halves = [[0; N]; 2];
    unroll!(i in N => { add_row(gpr, &mut halves, a, b, i) });
    halves
}

/// Row `i` of [`mul_wide`], after those before it. It finishes word `i` of the low half, and moves the high half down a word.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn add_row<S: Gpr, const N: usize>(gpr: S, [low, high]: &mut [[u64; N]; 2], a: &[u64; N], b: &[u64; N], i: usize) {
    let (row, top) = if i == 0 { gpr.mul_word(a, b[0]) } else { gpr.add_mul_word(*high, a, b[i]) };
    low[i] = row[0];
    unroll!(k in N => { high[k] = if k + 1 < N { row[(k + 1) % N] } else { top } });
}

/// The low and high halves of `a * a`: twice the products of different words, plus the squares.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn square_wide<S: Gpr, const N: usize>(gpr: S, a: &[u64; N]) -> [[u64; N]; 2] {
    let mut halves = [[0; N]; 2];
    let wide = halves.as_flattened_mut();
    // The row of `a[i]` times the `$len` words above it.
    macro_rules! rows {
        ($($len:literal)*) => {$(
            if let Some(i) = N.checked_sub($len + 1) {
                let above: &[u64; $len] = a.last_chunk().expect("the row is shorter than the number");
                let sum = wide[2 * i + 1..].first_chunk_mut().expect("the row ends within the square");
                let top;
                (*sum, top) = if i == 0 { gpr.mul_word(above, a[0]) } else { gpr.add_mul_word(*sum, above, a[i]) };
                wide[N + i] = top;
            }
        )*};
    }
    const { assert!(N <= 7) };
    rows!(6 5 4 3 2 1);
    let [low, high] = halves;
    let mut squares = [[0; 2]; N];
    let overflow = carry::add(&mut halves[0], &low);
    carry::carrying_add(&mut halves[1], &high, overflow);
    unroll!(i in N => {
        let square = crate::cpu::wide::mul(a[i], a[i]);
        squares[i] = [square as u64, (square >> 64) as u64];
    });
    let overflow = carry::add(&mut halves[0], squares.as_flattened());
    carry::carrying_add(&mut halves[1], &squares.as_flattened()[N..], overflow);
    halves
}
