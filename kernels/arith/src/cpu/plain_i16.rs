//! Lanes of 16 bits in plain Rust: the form for any processor, and the definition of each operation.

use core::array::from_fn;

use super::{Gpr, I16Arithmetic, I16Lanes, Portable, secret};

#[derive(Clone, Copy)]
pub struct PlainI16<const N: usize>;

/// The array whose lane `$i` is `$value`.
macro_rules! each {
    ($count:expr, |$i:ident| $value:expr) => {{
        let mut lanes = [Default::default(); $count];
        for $i in 0..$count {
            lanes[$i] = $value;
        }
        lanes
    }};
}
pub(super) use each;

#[inline(always)]
pub(super) fn product(a: i16, b: i16) -> i32 {
    i32::from(a) * i32::from(b)
}

#[rustfmt::skip]
impl<const N: usize> I16Arithmetic for PlainI16<N> {
    type I16s = [i16; N];

    #[inline] fn splat(self, number: i16) -> [i16; N] { [number; N] }
    #[inline(always)] fn spread_first(self, a: [i16; N]) -> [i16; N] { self.splat(a[0]) }
    #[inline] fn add(self, a: [i16; N], b: [i16; N]) -> [i16; N] { each!(N, |i| a[i].wrapping_add(b[i])) }
    #[inline] fn sub(self, a: [i16; N], b: [i16; N]) -> [i16; N] { each!(N, |i| a[i].wrapping_sub(b[i])) }
    #[inline] fn mul_low(self, a: [i16; N], b: [i16; N]) -> [i16; N] { each!(N, |i| a[i].wrapping_mul(b[i])) }
    #[inline] fn mul_high(self, a: [i16; N], b: [i16; N]) -> [i16; N] { each!(N, |i| (product(a[i], b[i]) >> 16) as i16) }
    #[inline] fn mul_rounded(self, a: [i16; N], b: [i16; N]) -> [i16; N] { each!(N, |i| ((product(a[i], b[i]) + (1 << 14)) >> 15) as i16) }
    #[inline] fn and(self, a: [i16; N], b: [i16; N]) -> [i16; N] { each!(N, |i| a[i] & b[i]) }
    #[inline] fn and_not(self, a: [i16; N], b: [i16; N]) -> [i16; N] { each!(N, |i| a[i] & !b[i]) }
    #[inline] fn xor(self, a: [i16; N], b: [i16; N]) -> [i16; N] { each!(N, |i| a[i] ^ b[i]) }
    #[inline] fn rotate_down(self, a: [i16; N]) -> [i16; N] { each!(N, |i| a[(i + 1) % N]) }
}

#[rustfmt::skip]
impl I16Lanes for PlainI16<16> {
    type Pairs = [[i16; 16]; 2];
    type Sums = [i32; 16];

    #[inline(always)] fn enter<R>(self, body: impl FnOnce() -> R) -> R { Portable.call(&(), &(), |_, _| body()) }
    #[inline] fn load(self, numbers: &[i16; 16]) -> [i16; 16] { *numbers }
    #[inline] fn store(self, a: [i16; 16]) -> [i16; 16] { a }
    #[inline] fn zip_in_halves(self, a: [i16; 16], b: [i16; 16]) -> [[i16; 16]; 2] { [0, 4].map(|first| each!(16, |i| [a, b][i % 2][i / 8 * 8 + first + i % 8 / 2])) }
    #[inline] fn zip_halves(self, a: [i16; 16], b: [i16; 16]) -> [[i16; 16]; 2] { [0, 8].map(|first| each!(16, |i| [a, b][i / 8][first + i % 8])) }
    #[inline] fn pairs(self, first: [i16; 16], second: [i16; 16]) -> Self::Pairs { [first, second] }
    #[inline] fn splat_pair(self, pair: &[i16; 2]) -> Self::Pairs { [[pair[0]; 16], [pair[1]; 16]] }
    #[inline] fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> Self::Pairs { [each!(16, |i| pairs[i][0]), each!(16, |i| pairs[i][1])] }
    #[inline] fn store_pairs(self, pairs: Self::Pairs) -> [[i16; 2]; 16] { from_fn(|i| [pairs[0][i], pairs[1][i]]) }
    #[inline] fn dot(self, a: Self::Pairs, b: Self::Pairs) -> [i32; 16] { self.add_dot([0; 16], a, b) }
    #[inline] fn split(self, sums: [i32; 16]) -> [[i16; 16]; 2] { [each!(16, |i| sums[i] as i16), each!(16, |i| (sums[i] >> 16) as i16)] }

    #[inline]
    fn add_dot(self, sums: [i32; 16], a: Self::Pairs, b: Self::Pairs) -> [i32; 16] {
        each!(16, |i| sums[i].wrapping_add(product(a[0][i], b[0][i])).wrapping_add(product(a[1][i], b[1][i])))
    }

    /// The shift's count is hidden, or the compiler would see a comparison, and might branch on it.
    #[inline]
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2] {
        let top = secret::opaque(31) as u32;
        let changes: [i32; 16] = each!(16, |i| {
            let differing = a[i] ^ b[i];
            let difference = b[i].wrapping_sub(a[i]);
            // Where the signs differ, the difference may overflow, and the sign of `b` tells.
            differing & (difference ^ (differing & (difference ^ b[i]))).wrapping_shr(top)
        });
        [each!(16, |i| a[i] ^ changes[i]), each!(16, |i| b[i] ^ changes[i])]
    }
}
