//! Sixteen lanes of 16 bits in two registers of SSE2, which the target promises. The compiler vectorises little of the plain form.
//!
//! Every `unsafe` block here is sound because the module is built only with SSE2, and any bits are a valid vector.
#![allow(clippy::undocumented_unsafe_blocks)]

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::cpu::i16_groups::GROUP;
use crate::cpu::{Gpr, I16Arithmetic, I16Groups, I16Lanes, PlainI16, Portable, order};

#[derive(Clone, Copy)]
pub struct Sse2;

type Two = [__m128i; 2];
type Four = [__m128i; 4];

/// The array of registers whose register `$i` is `$value`.
macro_rules! registers {
    ($count:literal, |$i:ident| $value:expr) => {
        unsafe {
            let mut registers = [_mm_setzero_si128(); $count];
            unroll!($i in $count => { registers[$i] = $value });
            registers
        }
    };
}

/// `a` itself. Without it the compiler widens the arithmetic around it, into slower code.
#[inline(always)]
fn opaque(mut a: __m128i) -> __m128i {
    if !cfg!(miri) {
        unsafe { core::arch::asm!("/* {} */", inout(xmm_reg) a, options(pure, nomem, nostack, preserves_flags)) };
    }
    a
}

#[rustfmt::skip]
impl I16Arithmetic for Sse2 {
    type I16s = Two;

    #[inline(always)] fn splat(self, number: i16) -> Two { unsafe { [_mm_set1_epi16(number); 2] } }
    #[inline(always)] fn spread_first(self, a: Two) -> Two { self.splat(self.store(a)[0]) }
    #[inline] fn add(self, a: Two, b: Two) -> Two { registers!(2, |i| _mm_add_epi16(a[i], b[i])) }
    #[inline] fn sub(self, a: Two, b: Two) -> Two { registers!(2, |i| _mm_sub_epi16(a[i], b[i])) }
    #[inline] fn mul_low(self, a: Two, b: Two) -> Two { registers!(2, |i| _mm_mullo_epi16(a[i], b[i])) }
    #[inline] fn mul_high(self, a: Two, b: Two) -> Two { registers!(2, |i| opaque(_mm_mulhi_epi16(opaque(a[i]), b[i]))) }
    #[inline] fn and(self, a: Two, b: Two) -> Two { registers!(2, |i| _mm_and_si128(a[i], b[i])) }
    #[inline] fn and_not(self, a: Two, b: Two) -> Two { registers!(2, |i| _mm_andnot_si128(b[i], a[i])) }
    #[inline] fn xor(self, a: Two, b: Two) -> Two { registers!(2, |i| _mm_xor_si128(a[i], b[i])) }
    #[inline] fn rotate_down(self, a: Two) -> Two { registers!(2, |i| _mm_or_si128(_mm_srli_si128::<2>(a[i]), _mm_slli_si128::<14>(a[1 - i]))) }

    /// Twice the high half, plus half of the low half's top two bits, rounded up.
    #[inline]
    fn mul_rounded(self, a: Two, b: Two) -> Two {
        let (low, high) = (self.mul_low(a, b), self.mul_high(a, b));
        let rounded = registers!(2, |i| _mm_avg_epu16(_mm_srli_epi16::<14>(low[i]), _mm_setzero_si128()));
        self.add(self.add(high, high), rounded)
    }
}

#[rustfmt::skip]
impl I16Lanes for Sse2 {
    type Pairs = Four;
    type Sums = Four;

    #[inline(always)] fn enter<R>(self, body: impl FnOnce() -> R) -> R { Portable.call(&(), &(), |_, _| body()) }
    #[inline(always)] fn load(self, numbers: &[i16; 16]) -> Two { unsafe { transmute(*numbers) } }
    #[inline(always)] fn store(self, a: Two) -> [i16; 16] { unsafe { transmute(a) } }
    #[inline] fn zip_halves(self, a: Two, b: Two) -> [Two; 2] { [[a[0], b[0]], [a[1], b[1]]] }
    #[inline(always)] fn splat_pair(self, pair: &[i16; 2]) -> Four { unsafe { [_mm_set1_epi32(transmute::<[i16; 2], i32>(*pair)); 4] } }
    #[inline(always)] fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> Four { unsafe { transmute(*pairs) } }
    #[inline(always)] fn store_pairs(self, pairs: Four) -> [[i16; 2]; 16] { unsafe { transmute(pairs) } }
    #[inline] fn dot(self, a: Four, b: Four) -> Four { registers!(4, |i| _mm_madd_epi16(a[i], b[i])) }
    #[inline] fn add_dot(self, sums: Four, a: Four, b: Four) -> Four { registers!(4, |i| opaque(_mm_add_epi32(sums[i], _mm_madd_epi16(a[i], b[i])))) }

    #[inline]
    fn zip_in_halves(self, a: Two, b: Two) -> [Two; 2] {
        [registers!(2, |i| _mm_unpacklo_epi16(a[i], b[i])), registers!(2, |i| _mm_unpackhi_epi16(a[i], b[i]))]
    }

    #[inline]
    fn pairs(self, first: Two, second: Two) -> Four {
        let [low, high] = self.zip_in_halves(first, second);
        [low[0], high[0], low[1], high[1]]
    }

    #[inline]
    fn split(self, sums: Four) -> [Two; 2] {
        let low = registers!(4, |i| _mm_srai_epi32::<16>(_mm_slli_epi32::<16>(sums[i])));
        let high = registers!(4, |i| _mm_srai_epi32::<16>(sums[i]));
        [registers!(2, |i| _mm_packs_epi32(low[2 * i], low[2 * i + 1])), registers!(2, |i| _mm_packs_epi32(high[2 * i], high[2 * i + 1]))]
    }

    #[inline]
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2] {
        let [a, b] = unsafe { transmute::<[[i32; 16]; 2], [Four; 2]>([a, b]) };
        let changes = registers!(4, |i| _mm_and_si128(opaque(_mm_cmpgt_epi32(a[i], b[i])), _mm_xor_si128(a[i], b[i])));
        let both = [registers!(4, |i| _mm_xor_si128(a[i], changes[i])), registers!(4, |i| _mm_xor_si128(b[i], changes[i]))];
        unsafe { transmute(both) }
    }
}

/// SSE2 cannot shuffle bytes, so what needs that goes through the plain form.
#[rustfmt::skip]
impl I16Groups for Sse2 {
    const COUNT: usize = 16;
    type Dots = Two;

    #[inline(always)] fn outlined<R>(self, body: impl FnOnce() -> R) -> R { self.enter(body) }
    #[inline] fn read(self, numbers: &[i16]) -> Two { self.load(&PlainI16.read(numbers)) }
    #[inline] fn write(self, a: Two, out: &mut [i16]) { PlainI16.write(self.store(a), out) }
    #[inline] fn repeat(self, group: [i16; GROUP]) -> Two { unsafe { transmute([group, group]) } }
    #[inline] fn read_groups<const STRIDE: usize>(self, bytes: &[u8]) -> Two { self.load(&PlainI16.read_groups::<STRIDE>(bytes)) }
    #[inline] fn write_groups<const STRIDE: usize>(self, a: Two, out: &mut [u8]) { PlainI16.write_groups::<STRIDE>(self.store(a), out) }
    #[inline(always)] fn shuffle_bytes(self, a: Two, order: [u8; 16]) -> Two { self.load(&PlainI16.shuffle_bytes(self.store(a), order)) }
    #[inline] fn keep_below_vartime(self, a: Two, limits: Two, out: &mut [i16]) -> usize { PlainI16.keep_below_vartime(self.store(a), self.store(limits), out) }
    #[inline] fn hidden(self, a: Two) -> Two { a.map(opaque) }
    #[inline] fn shift_right(self, a: Two, bits: u32) -> Two { registers!(2, |i| _mm_srl_epi16(a[i], _mm_cvtsi32_si128(bits as i32))) }
    #[inline] fn trade<const SPAN: usize>(self, [a, b]: [Two; 2]) -> [Two; 2] { if SPAN == 16 { [a, b] } else { self.zip_halves(a, b) } }
    #[inline] fn zip_pairs(self, [a, b]: [Two; 2]) -> [Two; 2] { [registers!(2, |i| _mm_unpacklo_epi32(a[i], b[i])), registers!(2, |i| _mm_unpackhi_epi32(a[i], b[i]))] }
    #[inline] fn dots(self, a: Two, b: Two) -> Two { registers!(2, |i| _mm_madd_epi16(a[i], b[i])) }
    #[inline] fn add_dots(self, sums: Two, a: Two, b: Two) -> Two { registers!(2, |i| _mm_add_epi32(sums[i], _mm_madd_epi16(a[i], b[i]))) }

    #[inline]
    fn unzip_pairs(self, both: [Two; 2]) -> [Two; 2] {
        let [a, b] = unsafe { transmute::<[Two; 2], [[__m128; 2]; 2]>(both) };
        [
            registers!(2, |i| _mm_castps_si128(_mm_shuffle_ps::<{ order(0, 2, 0, 2) }>(a[i], b[i]))),
            registers!(2, |i| _mm_castps_si128(_mm_shuffle_ps::<{ order(1, 3, 1, 3) }>(a[i], b[i]))),
        ]
    }

    #[inline]
    fn split_dots(self, [even, odd]: [Two; 2]) -> [Two; 2] {
        let even_lanes = self.repeat([-1, 0, -1, 0, -1, 0, -1, 0]);
        let low = self.xor(self.and(even, even_lanes), registers!(2, |i| _mm_slli_epi32::<16>(odd[i])));
        let high = self.xor(self.and_not(odd, even_lanes), registers!(2, |i| _mm_srli_epi32::<16>(even[i])));
        [low, high]
    }
}
