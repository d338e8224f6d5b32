//! Groups of 16-bit lanes in a register of 256 or 512 bits.
//!
//! Every `unsafe` block here is sound because the token proves the intrinsic's features, any bits are a valid vector, and
//! each pointer is to a slice that was just cut to the length that is touched.
#![allow(clippy::undocumented_unsafe_blocks)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Avx2, HasAvx512, I16x16, I16x32, Token, ymm, zmm};
use crate::cpu::i16_groups::{COMPACTING, GROUP, reach};
use crate::cpu::{I16Groups, order};

#[inline(always)]
fn read_group(bytes: &[u8]) -> __m128i {
    unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) }
}

#[inline(always)]
fn write_group<T>(group: __m128i, out: &mut [T]) {
    unsafe { _mm_storeu_si128(out[..16 / size_of::<T>()].as_mut_ptr().cast(), group) }
}

#[rustfmt::skip]
impl I16Groups for I16x16<Avx2> {
    const COUNT: usize = 16;
    type Dots = __m256i;

    #[inline(always)] fn outlined<R>(self, body: impl FnOnce() -> R) -> R { self.0.call(&(), &(), #[inline(always)] |_, _| body()) }
    #[inline(always)] fn read(self, numbers: &[i16]) -> __m256i { unsafe { _mm256_loadu_si256(numbers[..16].as_ptr().cast()) } }
    #[inline(always)] fn write(self, a: __m256i, out: &mut [i16]) { unsafe { _mm256_storeu_si256(out[..16].as_mut_ptr().cast(), a) } }
    #[inline(always)] fn repeat(self, group: [i16; GROUP]) -> __m256i { unsafe { transmute([group, group]) } }
    #[inline(always)] fn hidden(self, a: __m256i) -> __m256i { unsafe { ymm::opaque(a) } }
    #[inline(always)] fn shift_right(self, a: __m256i, bits: u32) -> __m256i { unsafe { _mm256_srl_epi16(a, _mm_cvtsi32_si128(bits as i32)) } }
    #[inline(always)] fn shuffle_bytes(self, a: __m256i, order: [u8; 16]) -> __m256i { unsafe { _mm256_shuffle_epi8(a, transmute::<[[u8; 16]; 2], __m256i>([order, order])) } }
    #[inline(always)] fn dots(self, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_madd_epi16(a, b) } }
    #[inline(always)] fn add_dots(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i { unsafe { _mm256_add_epi32(sums, self.dots(a, b)) } }

    #[inline(always)]
    fn read_groups<const STRIDE: usize>(self, bytes: &[u8]) -> __m256i {
        unsafe { _mm256_set_m128i(read_group(&bytes[STRIDE..]), read_group(bytes)) }
    }

    #[inline(always)]
    fn write_groups<const STRIDE: usize>(self, a: __m256i, out: &mut [u8]) {
        let [first, second] = unsafe { transmute::<__m256i, [__m128i; 2]>(a) };
        write_group(first, out);
        write_group(second, &mut out[STRIDE..]);
    }

    #[inline(always)]
    fn trade<const SPAN: usize>(self, [a, b]: [__m256i; 2]) -> [__m256i; 2] {
        if SPAN == 16 { [a, b] } else { unsafe { [_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b)] } }
    }

    #[inline(always)]
    fn zip_pairs(self, [a, b]: [__m256i; 2]) -> [__m256i; 2] {
        unsafe { [ymm::opaque(_mm256_unpacklo_epi32(a, b)), ymm::opaque(_mm256_unpackhi_epi32(a, b))] }
    }

    #[inline(always)]
    fn unzip_pairs(self, [a, b]: [__m256i; 2]) -> [__m256i; 2] {
        unsafe {
            // The compiler would merge these with a trade before them, into slower moves across the groups.
            let (a, b) = (_mm256_castsi256_ps(ymm::opaque(a)), _mm256_castsi256_ps(ymm::opaque(b)));
            transmute([_mm256_shuffle_ps::<{ order(0, 2, 0, 2) }>(a, b), _mm256_shuffle_ps::<{ order(1, 3, 1, 3) }>(a, b)])
        }
    }

    #[inline(always)]
    fn split_dots(self, [even, odd]: [__m256i; 2]) -> [__m256i; 2] {
        unsafe { [_mm256_blend_epi16::<0xaa>(even, _mm256_slli_epi32::<16>(odd)), _mm256_blend_epi16::<0xaa>(_mm256_srli_epi32::<16>(even), odd)] }
    }

    #[inline(always)]
    fn keep_below_vartime(self, a: __m256i, limits: __m256i, out: &mut [i16]) -> usize {
        unsafe {
            let is_below = _mm256_cmpgt_epi16(limits, a);
            let [first_set, _, second_set, _] = _mm256_movemask_epi8(_mm256_packs_epi16(is_below, is_below)).to_le_bytes();
            let orders = [COMPACTING[usize::from(first_set)], COMPACTING[usize::from(second_set)]];
            let [first, second] = transmute::<__m256i, [__m128i; 2]>(_mm256_shuffle_epi8(a, transmute::<[[u8; 16]; 2], __m256i>(orders)));
            write_group(first, out);
            write_group(second, &mut out[first_set.count_ones() as usize..]);
            (first_set.count_ones() + second_set.count_ones()) as usize
        }
    }
}

/// The order of 64 bytes that takes runs of `length` bytes from places `from` apart to places `to` apart.
const fn restriding(length: usize, from: usize, to: usize) -> [u8; 64] {
    let (mut order, mut byte) = ([0; 64], 0);
    while byte < 4 * length {
        order[byte / length * to + byte % length] = (byte / length * from + byte % length) as u8;
        byte += 1;
    }
    order
}

/// The odd lanes of 32.
const ODD: u32 = 0xaaaa_aaaa;

#[rustfmt::skip]
impl<T: HasAvx512> I16Groups for I16x32<T> {
    const COUNT: usize = 32;
    type Dots = __m512i;

    #[inline(always)] fn outlined<R>(self, body: impl FnOnce() -> R) -> R { self.0.call(&(), &(), #[inline(always)] |_, _| body()) }
    #[inline(always)] fn read(self, numbers: &[i16]) -> __m512i { unsafe { _mm512_loadu_si512(numbers[..32].as_ptr().cast()) } }
    #[inline(always)] fn write(self, a: __m512i, out: &mut [i16]) { unsafe { _mm512_storeu_si512(out[..32].as_mut_ptr().cast(), a) } }
    #[inline(always)] fn repeat(self, group: [i16; GROUP]) -> __m512i { unsafe { transmute([group, group, group, group]) } }
    #[inline(always)] fn hidden(self, a: __m512i) -> __m512i { unsafe { zmm::opaque(a) } }
    #[inline(always)] fn shift_right(self, a: __m512i, bits: u32) -> __m512i { unsafe { _mm512_srl_epi16(a, _mm_cvtsi32_si128(bits as i32)) } }
    #[inline(always)] fn shuffle_bytes(self, a: __m512i, order: [u8; 16]) -> __m512i { unsafe { _mm512_shuffle_epi8(a, transmute::<[[u8; 16]; 4], __m512i>([order, order, order, order])) } }
    #[inline(always)] fn zip_pairs(self, [a, b]: [__m512i; 2]) -> [__m512i; 2] { unsafe { [_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b)] } }
    #[inline(always)] fn dots(self, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_madd_epi16(a, b) } }
    #[inline(always)] fn add_dots(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i { unsafe { _mm512_add_epi32(sums, self.dots(a, b)) } }

    #[inline(always)]
    fn read_groups<const STRIDE: usize>(self, bytes: &[u8]) -> __m512i {
        let needed = &bytes[..reach::<Self>(STRIDE)];
        unsafe {
            if T::IS_ICE_LAKE_OR_LATER {
                // A masked load is slower than a plain one, and waits until a recent store has reached the cache.
                let packed = if needed.len() <= 32 && bytes.len() >= 32 {
                    _mm512_zextsi256_si512(_mm256_loadu_si256(bytes[..32].as_ptr().cast()))
                } else if bytes.len() >= 64 {
                    _mm512_loadu_si512(bytes[..64].as_ptr().cast())
                } else {
                    _mm512_maskz_loadu_epi8((1 << needed.len()) - 1, needed.as_ptr().cast())
                };
                return _mm512_permutexvar_epi8(transmute::<[u8; 64], __m512i>(const { restriding(16, STRIDE, 16) }), packed);
            }
            let lower = _mm256_set_m128i(read_group(&bytes[STRIDE..]), read_group(bytes));
            let upper = _mm256_set_m128i(read_group(&bytes[3 * STRIDE..]), read_group(&bytes[2 * STRIDE..]));
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(lower), upper)
        }
    }

    #[inline(always)]
    fn write_groups<const STRIDE: usize>(self, a: __m512i, out: &mut [u8]) {
        unsafe {
            if T::IS_ICE_LAKE_OR_LATER {
                let packed = _mm512_permutexvar_epi8(transmute::<[u8; 64], __m512i>(const { restriding(STRIDE, 16, STRIDE) }), a);
                return _mm512_mask_storeu_epi8(out[..4 * STRIDE].as_mut_ptr().cast(), (1 << (4 * STRIDE)) - 1, packed);
            }
            let groups = transmute::<__m512i, [__m128i; 4]>(a);
            unroll!(g in 4 => { write_group(groups[g], &mut out[g * STRIDE..]) });
        }
    }

    #[inline(always)]
    fn trade<const SPAN: usize>(self, [a, b]: [__m512i; 2]) -> [__m512i; 2] {
        unsafe {
            if SPAN == 16 {
                return [_mm512_shuffle_i64x2::<{ order(0, 1, 0, 1) }>(a, b), _mm512_shuffle_i64x2::<{ order(2, 3, 2, 3) }>(a, b)];
            }
            let [even, odd] = transmute::<[[u64; 8]; 2], [__m512i; 2]>([[0, 1, 8, 9, 4, 5, 12, 13], [2, 3, 10, 11, 6, 7, 14, 15]]);
            [_mm512_permutex2var_epi64(a, even, b), _mm512_permutex2var_epi64(a, odd, b)]
        }
    }

    #[inline(always)]
    fn unzip_pairs(self, [a, b]: [__m512i; 2]) -> [__m512i; 2] {
        unsafe {
            let (a, b) = (_mm512_castsi512_ps(a), _mm512_castsi512_ps(b));
            transmute([_mm512_shuffle_ps::<{ order(0, 2, 0, 2) }>(a, b), _mm512_shuffle_ps::<{ order(1, 3, 1, 3) }>(a, b)])
        }
    }

    #[inline(always)]
    fn split_dots(self, [even, odd]: [__m512i; 2]) -> [__m512i; 2] {
        unsafe { [_mm512_mask_blend_epi16(ODD, even, _mm512_slli_epi32::<16>(odd)), _mm512_mask_blend_epi16(ODD, _mm512_srli_epi32::<16>(even), odd)] }
    }

    /// Compressing straight to memory is microcoded on Zen 4, so these compress in a register.
    #[inline(always)]
    fn keep_below_vartime(self, a: __m512i, limits: __m512i, out: &mut [i16]) -> usize {
        unsafe {
            let set = _mm512_cmplt_epi16_mask(a, limits);
            if T::IS_ICE_LAKE_OR_LATER {
                self.write(_mm512_maskz_compress_epi16(set, a), out);
            } else {
                // Skylake compresses only lanes of 32 bits.
                let halves = transmute::<__m512i, [__m256i; 2]>(a);
                unroll!(half in 2 => {
                    let kept = _mm512_maskz_compress_epi32((set >> (16 * half)) as u16, _mm512_cvtepu16_epi32(halves[half]));
                    let place = half * (set as u16).count_ones() as usize;
                    _mm256_storeu_si256(out[place..][..16].as_mut_ptr().cast(), _mm512_cvtepi32_epi16(kept));
                });
            }
            set.count_ones() as usize
        }
    }
}
