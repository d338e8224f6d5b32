//! A 256-bit register as two halves of 16 bytes, within each of which bytes move in one operation.
//!
//! Every `unsafe` block here is sound because the token proves AVX2, any bits are a valid vector, and each pointer is to a
//! slice that was just cut to the length that is touched.
#![allow(clippy::undocumented_unsafe_blocks)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Avx2, I16x16, Ymm};
use crate::cpu::I16Groups;

impl Ymm<Avx2> {
    pub const ZERO: __m256i = unsafe { transmute([0u64; 4]) };

    /// The compiler would keep each vector that is read twice, and spill it for want of registers.
    #[inline(always)]
    pub fn read_afresh(self, a: &__m256i) -> __m256i {
        unsafe { core::ptr::from_ref(a).read_volatile() }
    }

    /// The first 16 bytes of each.
    #[inline(always)]
    pub fn read_halves(self, [lower, upper]: [&[u8]; 2]) -> __m256i {
        unsafe { _mm256_loadu2_m128i(upper[..16].as_ptr().cast(), lower[..16].as_ptr().cast()) }
    }

    #[inline(always)]
    pub fn write_halves(self, a: __m256i, [lower, upper]: [&mut [u8]; 2]) {
        unsafe { _mm256_storeu2_m128i(upper[..16].as_mut_ptr().cast(), lower[..16].as_mut_ptr().cast(), a) }
    }

    /// In each half, byte `i` moves to `i + count`, modulo 16. The count is public, and below 16.
    #[inline(always)]
    pub fn rotate_bytes(self, a: __m256i, count: usize) -> __m256i {
        const TWICE: [[u8; 16]; 2] = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2];
        I16x16(self.0).shuffle_bytes(a, TWICE.as_flattened()[16 - count..].as_chunks().0[0])
    }

    /// In each half, takes bytes from `a` and `b` in turn: the first result has their first eight, and the second the rest.
    #[inline(always)]
    pub fn zip_bytes(self, [a, b]: [__m256i; 2]) -> [__m256i; 2] {
        unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
    }

    /// Undoes [`zip_bytes`](Self::zip_bytes).
    #[inline(always)]
    pub fn unzip_bytes(self, [a, b]: [__m256i; 2]) -> [__m256i; 2] {
        const EVEN_THEN_ODD: [u8; 16] = [0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15];
        let groups = I16x16(self.0);
        let a = groups.hidden(groups.shuffle_bytes(a, EVEN_THEN_ODD));
        let b = groups.hidden(groups.shuffle_bytes(b, EVEN_THEN_ODD));
        unsafe { [_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b)] }
    }
}
