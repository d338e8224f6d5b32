//! Sixteen lanes of 16 bits, for polynomials.

use core::array::from_fn;

use super::{Portable, Scalar, secret};

/// Sixteen signed lanes, whose sums wrap. No operation's time or addresses depend on a lane's value.
pub trait ShortLanes: Copy {
    type Shorts: Copy;
    /// Two numbers of 16 bits in each lane.
    type Pairs: Copy;
    /// A number of 32 bits in each lane.
    type Sums: Copy;

    /// See `with_shorts!`.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    fn load(self, numbers: &[i16; 16]) -> Self::Shorts;
    fn store(self, a: Self::Shorts) -> [i16; 16];
    fn splat(self, number: i16) -> Self::Shorts;

    fn add(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn sub(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn mul_low(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// `a * b / 2^16`, rounded down. Needs `b > -2^15`.
    fn mul_high(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// `a * b / 2^15`, to nearest. Needs `b > -2^15`.
    fn mul_rounded(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn and(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// `a & !b`.
    fn and_not(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn xor(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;

    /// Lanes 1 to 15, and then 0.
    fn rotate_down(self, a: Self::Shorts) -> Self::Shorts;
    /// Lanes of `a` and `b` in turn, within each half: from its first four, and from its last four.
    fn zip_in_halves(self, a: Self::Shorts, b: Self::Shorts) -> [Self::Shorts; 2];
    /// Both low halves, and both high halves.
    fn zip_halves(self, a: Self::Shorts, b: Self::Shorts) -> [Self::Shorts; 2];

    fn pairs(self, first: Self::Shorts, second: Self::Shorts) -> Self::Pairs;
    fn splat_pair(self, pair: &[i16; 2]) -> Self::Pairs;
    /// It may put the pairs in any lanes, from which `store_pairs` takes them back.
    fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> Self::Pairs;
    fn store_pairs(self, pairs: Self::Pairs) -> [[i16; 2]; 16];

    /// The product of the firsts plus that of the seconds.
    fn dot(self, a: Self::Pairs, b: Self::Pairs) -> Self::Sums;
    fn add_dot(self, sums: Self::Sums, a: Self::Pairs, b: Self::Pairs) -> Self::Sums;
    /// The low and the high 16 bits.
    fn split(self, sums: Self::Sums) -> [Self::Shorts; 2];

    /// The lesser and the greater of each two.
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2];
}

/// Evaluates `$body` in a function of its own, on the best lanes that `$cpu` allows. See `outlined!`.
macro_rules! with_shorts {
    ($cpu:expr, |$lanes:ident| $body:expr) => {
        'lanes: {
            #[cfg(target_arch = "x86_64")]
            if let Some(token) = $cpu.avx512() {
                break 'lanes with_shorts!(@on $crate::cpu::x86::Shorts(token), $lanes, $body);
            } else if let Some(token) = $cpu.avx2() {
                break 'lanes with_shorts!(@on $crate::cpu::x86::Shorts(token), $lanes, $body);
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            if let Some(token) = $cpu.neon() {
                break 'lanes with_shorts!(@on $crate::cpu::arm::Shorts(token), $lanes, $body);
            }
            let _ = $cpu;
            break 'lanes with_shorts!(@on $crate::cpu::PlainShorts, $lanes, $body);
        }
    };
    (@on $token:expr, $lanes:ident, $body:expr) => {{
        let $lanes = $token;
        $crate::cpu::ShortLanes::enter($lanes, #[inline(always)] || $body)
    }};
}
pub(crate) use with_shorts;

/// Plain Rust: the form for any processor, and the definition of each operation.
#[derive(Clone, Copy)]
pub struct PlainShorts;

/// The array whose lane `$i` is `$value`.
macro_rules! each {
    (|$i:ident| $value:expr) => {{
        let mut lanes = [Default::default(); 16];
        for $i in 0..16 {
            lanes[$i] = $value;
        }
        lanes
    }};
}

#[inline(always)]
fn product(a: i16, b: i16) -> i32 {
    i32::from(a) * i32::from(b)
}

#[rustfmt::skip]
impl ShortLanes for PlainShorts {
    type Shorts = [i16; 16];
    type Pairs = [[i16; 16]; 2];
    type Sums = [i32; 16];

    #[inline(always)] fn enter<R>(self, body: impl FnOnce() -> R) -> R { Portable.call(&(), &(), |_, _| body()) }
    #[inline] fn load(self, numbers: &[i16; 16]) -> [i16; 16] { *numbers }
    #[inline] fn store(self, a: [i16; 16]) -> [i16; 16] { a }
    #[inline] fn splat(self, number: i16) -> [i16; 16] { [number; 16] }
    #[inline] fn add(self, a: [i16; 16], b: [i16; 16]) -> [i16; 16] { each!(|i| a[i].wrapping_add(b[i])) }
    #[inline] fn sub(self, a: [i16; 16], b: [i16; 16]) -> [i16; 16] { each!(|i| a[i].wrapping_sub(b[i])) }
    #[inline] fn mul_low(self, a: [i16; 16], b: [i16; 16]) -> [i16; 16] { each!(|i| a[i].wrapping_mul(b[i])) }
    #[inline] fn mul_high(self, a: [i16; 16], b: [i16; 16]) -> [i16; 16] { each!(|i| (product(a[i], b[i]) >> 16) as i16) }
    #[inline] fn mul_rounded(self, a: [i16; 16], b: [i16; 16]) -> [i16; 16] { each!(|i| ((product(a[i], b[i]) + (1 << 14)) >> 15) as i16) }
    #[inline] fn and(self, a: [i16; 16], b: [i16; 16]) -> [i16; 16] { each!(|i| a[i] & b[i]) }
    #[inline] fn and_not(self, a: [i16; 16], b: [i16; 16]) -> [i16; 16] { each!(|i| a[i] & !b[i]) }
    #[inline] fn xor(self, a: [i16; 16], b: [i16; 16]) -> [i16; 16] { each!(|i| a[i] ^ b[i]) }
    #[inline] fn rotate_down(self, a: [i16; 16]) -> [i16; 16] { each!(|i| a[(i + 1) % 16]) }
    #[inline] fn zip_in_halves(self, a: [i16; 16], b: [i16; 16]) -> [[i16; 16]; 2] { [0, 4].map(|first| each!(|i| [a, b][i % 2][i / 8 * 8 + first + i % 8 / 2])) }
    #[inline] fn zip_halves(self, a: [i16; 16], b: [i16; 16]) -> [[i16; 16]; 2] { [0, 8].map(|first| each!(|i| [a, b][i / 8][first + i % 8])) }
    #[inline] fn pairs(self, first: [i16; 16], second: [i16; 16]) -> Self::Pairs { [first, second] }
    #[inline] fn splat_pair(self, pair: &[i16; 2]) -> Self::Pairs { [[pair[0]; 16], [pair[1]; 16]] }
    #[inline] fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> Self::Pairs { [each!(|i| pairs[i][0]), each!(|i| pairs[i][1])] }
    #[inline] fn store_pairs(self, pairs: Self::Pairs) -> [[i16; 2]; 16] { from_fn(|i| [pairs[0][i], pairs[1][i]]) }
    #[inline] fn dot(self, a: Self::Pairs, b: Self::Pairs) -> [i32; 16] { self.add_dot([0; 16], a, b) }
    #[inline] fn split(self, sums: [i32; 16]) -> [[i16; 16]; 2] { [each!(|i| sums[i] as i16), each!(|i| (sums[i] >> 16) as i16)] }

    #[inline]
    fn add_dot(self, sums: [i32; 16], a: Self::Pairs, b: Self::Pairs) -> [i32; 16] {
        each!(|i| sums[i].wrapping_add(product(a[0][i], b[0][i])).wrapping_add(product(a[1][i], b[1][i])))
    }

    /// The shift's count is hidden, or the compiler would see a comparison, and might branch on it.
    #[inline]
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2] {
        let top = secret::opaque(31) as u32;
        let changes: [i32; 16] = each!(|i| {
            let (differing, difference) = (a[i] ^ b[i], b[i].wrapping_sub(a[i]));
            // Where the signs differ, the difference may overflow, and the sign of `b` tells.
            differing & (difference ^ (differing & (difference ^ b[i]))).wrapping_shr(top)
        });
        [each!(|i| a[i] ^ changes[i]), each!(|i| b[i] ^ changes[i])]
    }
}
