//! Sixteen short lanes in a 256-bit register. Their pairs and sums take two such registers, or one of 512 bits.
//!
//! Every `unsafe` block here is sound because the token proves the intrinsic's features, and any bits are a valid vector.
#![allow(clippy::undocumented_unsafe_blocks)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Avx2, HasAvx2, HasAvx512, Token};
use crate::cpu::{Doubled, I16Arithmetic, I16Lanes, Reduction};

#[derive(Clone, Copy)]
pub struct I16x16<T>(pub T);

/// Thirty-two lanes in one register.
#[derive(Clone, Copy)]
pub struct I16x32<T>(pub T);

#[rustfmt::skip]
impl<T: HasAvx2> I16Arithmetic for I16x16<T> {
    type I16s = __m256i;

    #[inline(always)] fn splat(self, number: i16) -> __m256i { unsafe { _mm256_set1_epi16(number) } }
    #[inline(always)] fn spread_first(self, a: __m256i) -> __m256i { unsafe { _mm256_broadcastw_epi16(_mm256_castsi256_si128(a)) } }
    #[inline(always)] fn add(self, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_add_epi16(a, b) } }
    #[inline(always)] fn sub(self, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_sub_epi16(a, b) } }
    #[inline(always)] fn mul_low(self, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_mullo_epi16(a, b) } }
    #[inline(always)] fn mul_high(self, a: __m256i, b: __m256i) -> __m256i { unsafe { mul_high(a, b) } }
    #[inline(always)] fn mul_rounded(self, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_mulhrs_epi16(a, b) } }
    #[inline(always)] fn and(self, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_and_si256(a, b) } }
    #[inline(always)] fn and_not(self, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_andnot_si256(b, a) } }
    #[inline(always)] fn xor(self, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_xor_si256(a, b) } }

    #[inline(always)]
    fn rotate_down(self, a: __m256i) -> __m256i {
        unsafe { _mm256_alignr_epi8::<2>(_mm256_permute2x128_si256::<0x01>(a, a), a) }
    }
}

#[rustfmt::skip]
macro_rules! operations_on_i16 {
    () => {
        #[inline(always)] fn enter<R>(self, body: impl FnOnce() -> R) -> R { self.0.call(&(), &(), #[inline(always)] |_, _| body()) }
        #[inline(always)] fn load(self, numbers: &[i16; 16]) -> __m256i { unsafe { transmute(*numbers) } }
        #[inline(always)] fn store(self, a: __m256i) -> [i16; 16] { unsafe { transmute(a) } }

        #[inline(always)]
        fn zip_in_halves(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
            unsafe { [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)] }
        }

        #[inline(always)]
        fn zip_halves(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
            unsafe { [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)] }
        }
    };
}

/// Instructions whose intrinsics are written as wider arithmetic, which the compiler then rearranges into slower code.
macro_rules! instructions {
    ($($name:ident($class:ident $vector:ty, $feature:literal) = $mnemonic:literal;)*) => {$(
        #[inline]
        #[target_feature(enable = $feature)]
        fn $name(a: $vector, b: $vector) -> $vector {
            let result;
            unsafe {
                core::arch::asm!(concat!($mnemonic, " {}, {}, {}"), lateout($class) result, in($class) a, in($class) b,
                    options(pure, nomem, nostack, preserves_flags));
            }
            result
        }
    )*};
}

instructions! {
    mul_high(ymm_reg __m256i, "avx2") = "vpmulhw";
    wide_mul_high(zmm_reg __m512i, "avx512bw") = "vpmulhw";
}

/// The compiler would split the intrinsic into a product and a sum.
#[inline]
#[target_feature(enable = "avx512vnni")]
fn add_dot(mut sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
    unsafe {
        core::arch::asm!("vpdpwssd {}, {}, {}", inout(zmm_reg) sums, in(zmm_reg) a, in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags));
    }
    sums
}

#[rustfmt::skip]
impl I16Lanes for I16x16<Avx2> {
    /// The pairs lie in the order that `zip_in_halves` gives.
    type Pairs = [__m256i; 2];
    type Sums = [__m256i; 2];

    operations_on_i16!();

    #[inline(always)] fn pairs(self, first: __m256i, second: __m256i) -> Self::Pairs { self.zip_in_halves(first, second) }
    #[inline(always)] fn splat_pair(self, pair: &[i16; 2]) -> Self::Pairs { unsafe { [_mm256_set1_epi32(transmute::<[i16; 2], i32>(*pair)); 2] } }
    #[inline(always)] fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> Self::Pairs { unsafe { transmute(*pairs) } }
    #[inline(always)] fn store_pairs(self, pairs: Self::Pairs) -> [[i16; 2]; 16] { unsafe { transmute(pairs) } }
    #[inline(always)] fn dot(self, a: Self::Pairs, b: Self::Pairs) -> Self::Sums { unsafe { [_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1])] } }

    #[inline(always)]
    fn add_dot(self, sums: Self::Sums, a: Self::Pairs, b: Self::Pairs) -> Self::Sums {
        let dots = self.dot(a, b);
        // The compiler would otherwise put off the sums, and run out of registers.
        unsafe { [super::ymm::opaque(_mm256_add_epi32(sums[0], dots[0])), super::ymm::opaque(_mm256_add_epi32(sums[1], dots[1]))] }
    }

    #[inline(always)]
    fn split(self, sums: Self::Sums) -> [__m256i; 2] {
        unsafe {
            let order = transmute::<[[u8; 16]; 2], __m256i>([[0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15]; 2]);
            let (a, b) = (super::ymm::opaque(_mm256_shuffle_epi8(sums[0], order)), super::ymm::opaque(_mm256_shuffle_epi8(sums[1], order)));
            [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)]
        }
    }

    #[inline(always)]
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2] {
        unsafe {
            let [a, b] = transmute::<[[i32; 16]; 2], [[__m256i; 2]; 2]>([a, b]);
            transmute([_mm256_min_epi32(a[0], b[0]), _mm256_min_epi32(a[1], b[1]), _mm256_max_epi32(a[0], b[0]), _mm256_max_epi32(a[1], b[1])])
        }
    }
}

#[rustfmt::skip]
impl<T: HasAvx512> I16Lanes for I16x16<T> {
    type Pairs = __m512i;
    /// Two parts, which take turns: a fused product must wait four cycles for the last.
    type Sums = [__m512i; 2];

    operations_on_i16!();

    #[inline(always)] fn doubled(self) -> impl Doubled<__m256i> { I16x32(self.0) }
    #[inline(always)] fn splat_pair(self, pair: &[i16; 2]) -> __m512i { unsafe { _mm512_set1_epi32(transmute::<[i16; 2], i32>(*pair)) } }
    #[inline(always)] fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> __m512i { unsafe { transmute(*pairs) } }
    #[inline(always)] fn store_pairs(self, pairs: __m512i) -> [[i16; 2]; 16] { unsafe { transmute(pairs) } }
    #[inline(always)] fn dot(self, a: __m512i, b: __m512i) -> Self::Sums { unsafe { [_mm512_madd_epi16(a, b), _mm512_setzero_si512()] } }

    #[inline(always)]
    fn add_dot(self, [first, second]: Self::Sums, a: __m512i, b: __m512i) -> Self::Sums {
        unsafe { if T::IS_ICE_LAKE_OR_LATER { [second, add_dot(first, a, b)] } else { [_mm512_add_epi32(first, _mm512_madd_epi16(a, b)), second] } }
    }

    #[inline(always)]
    fn pairs(self, first: __m256i, second: __m256i) -> __m512i {
        unsafe { _mm512_or_si512(_mm512_cvtepu16_epi32(first), _mm512_slli_epi32::<16>(_mm512_cvtepu16_epi32(second))) }
    }

    #[inline(always)]
    fn split(self, sums: Self::Sums) -> [__m256i; 2] {
        let sums = unsafe { _mm512_add_epi32(sums[0], sums[1]) };
        unsafe { [_mm512_cvtepi32_epi16(sums), _mm512_cvtepi32_epi16(_mm512_srli_epi32::<16>(sums))] }
    }

    #[inline(always)]
    fn reduce_pairs(self, [first, second]: [Self::Sums; 2], reduction: impl Reduction) -> __m512i {
        let (first, second) = unsafe { (_mm512_add_epi32(first[0], first[1]), _mm512_add_epi32(second[0], second[1])) };
        let low = unsafe { _mm512_mask_blend_epi16(0xaaaa_aaaa, first, _mm512_slli_epi32::<16>(second)) };
        let high = unsafe { _mm512_mask_blend_epi16(0xaaaa_aaaa, _mm512_srli_epi32::<16>(first), second) };
        reduction.reduce(I16x32(self.0), [low, high])
    }

    #[inline(always)]
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2] {
        unsafe {
            let [a, b] = transmute::<[[i32; 16]; 2], [__m512i; 2]>([a, b]);
            transmute([_mm512_min_epi32(a, b), _mm512_max_epi32(a, b)])
        }
    }
}

#[rustfmt::skip]
impl<T: HasAvx512> I16Arithmetic for I16x32<T> {
    type I16s = __m512i;

    #[inline(always)] fn splat(self, number: i16) -> __m512i { unsafe { _mm512_set1_epi16(number) } }
    #[inline(always)] fn spread_first(self, a: __m512i) -> __m512i { unsafe { _mm512_broadcastw_epi16(_mm512_castsi512_si128(a)) } }
    #[inline(always)] fn add(self, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_add_epi16(a, b) } }
    #[inline(always)] fn sub(self, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_sub_epi16(a, b) } }
    #[inline(always)] fn mul_low(self, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_mullo_epi16(a, b) } }
    #[inline(always)] fn mul_high(self, a: __m512i, b: __m512i) -> __m512i { unsafe { wide_mul_high(a, b) } }
    #[inline(always)] fn mul_rounded(self, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_mulhrs_epi16(a, b) } }
    #[inline(always)] fn and(self, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_and_si512(a, b) } }
    #[inline(always)] fn and_not(self, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_andnot_si512(b, a) } }
    #[inline(always)] fn xor(self, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_xor_si512(a, b) } }
    #[inline(always)] fn rotate_down(self, a: __m512i) -> __m512i { unsafe { _mm512_alignr_epi32::<1>(a, a) } }
}

/// The two take turns in the lanes.
#[rustfmt::skip]
impl<T: HasAvx512> Doubled<__m256i> for I16x32<T> {
    #[inline(always)] fn join(self, [first, second]: [__m256i; 2]) -> __m512i { I16x16(self.0).pairs(first, second) }
    #[inline(always)] fn part(self, a: __m512i) -> [__m256i; 2] { I16x16(self.0).split([a, self.splat(0)]) }
}
