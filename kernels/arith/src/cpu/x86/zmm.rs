//! Eight lanes in a 512-bit register, or four [pairs](PairedLanes) of lanes.

use core::arch::{asm, x86_64::*};
use core::mem::transmute;

use super::ymm::intrinsics;
use super::{HasAvx512, Ifma, mxcsr};
use crate::cpu::hash_lanes::truth_table::{XOR_NOT_AND, XOR_THREE};
use crate::cpu::{FloatLanes, HashLanes, IfmaLanes, Lanes, MAX_LANES, OctLanes, PairedLanes, QuadLanes, Row, order};

#[derive(Clone, Copy)]
pub struct Zmm<T, const COUNT: usize = 8>(pub T);

#[inline]
#[target_feature(enable = "avx512f")]
pub(super) fn opaque(mut a: __m512i) -> __m512i {
    // SAFETY: the block is a comment.
    unsafe { asm!("/* {} */", inout(zmm_reg) a, options(pure, nomem, nostack, preserves_flags)) };
    a
}

#[inline]
#[target_feature(enable = "avx512f")]
fn in_order(a: __m512i) -> __m512i {
    // SAFETY: the block is a comment.
    unsafe { asm!("/* {} */", in(zmm_reg) a, options(readonly, nostack, preserves_flags)) };
    a
}

/// The first `COUNT` words, as often as they fit.
#[inline(always)]
fn repeated<const COUNT: usize>(words @ [a, b, c, d, ..]: [u64; MAX_LANES]) -> [u64; MAX_LANES] {
    if COUNT == 4 { [a, b, c, d, a, b, c, d] } else { words }
}

impl<T: HasAvx512, const COUNT: usize> Lanes for Zmm<T, COUNT> {
    const COUNT: usize = COUNT;
    type Vector = __m512i;
    /// All ones or all zeros in each lane. A mask register would let the compiler choose a masked load, whose
    /// addresses depend on the mask.
    type Mask = __m512i;
    type Index = __m512i;

    #[inline(always)]
    fn outline<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
        self.0.call(a, b, body)
    }

    /// An array of eight equal words would reach the optimiser as a loop, in thousands of places.
    #[inline(always)]
    fn splat(self, constant: u64) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_set1_epi64(constant as i64) }
    }

    #[inline(always)]
    fn load(self, words: [u64; MAX_LANES]) -> __m512i {
        // SAFETY: any bits are a valid vector.
        unsafe { transmute(repeated::<COUNT>(words)) }
    }

    #[inline(always)]
    fn store(self, a: __m512i) -> [u64; MAX_LANES] {
        // SAFETY: any bits are valid words.
        repeated::<COUNT>(unsafe { transmute::<__m512i, [u64; MAX_LANES]>(a) })
    }

    /// Whole numbers are loaded and then shuffled, in a quarter of the instructions that single words take.
    #[inline(always)]
    fn load_scattered(self, numbers: &[&[u64; 4]; MAX_LANES]) -> [__m512i; 4] {
        let mut pairs = [self.splat(0); 4];
        // SAFETY: `self` proves AVX-512F, and any bits are a valid vector.
        unsafe {
            unroll!(i in 4 => {
                let first = i / 2 * 4 + i % 2;
                let [lower, upper] = [first, first + 2].map(|lane| *numbers[lane % COUNT]);
                pairs[i] = opaque(_mm512_inserti64x4::<1>(
                    _mm512_castsi256_si512(transmute::<[u64; 4], __m256i>(lower)),
                    transmute::<[u64; 4], __m256i>(upper),
                ));
            });
            let [a, b, c, d] = pairs;
            let (even_ab, even_cd) = (_mm512_unpacklo_epi64(a, b), _mm512_unpacklo_epi64(c, d));
            let (odd_ab, odd_cd) = (_mm512_unpackhi_epi64(a, b), _mm512_unpackhi_epi64(c, d));
            [
                _mm512_shuffle_i64x2::<{ order(0, 2, 0, 2) }>(even_ab, even_cd),
                _mm512_shuffle_i64x2::<{ order(0, 2, 0, 2) }>(odd_ab, odd_cd),
                _mm512_shuffle_i64x2::<{ order(1, 3, 1, 3) }>(even_ab, even_cd),
                _mm512_shuffle_i64x2::<{ order(1, 3, 1, 3) }>(odd_ab, odd_cd),
            ]
        }
    }

    intrinsics! { __m512i:
        add(a, b) = _mm512_add_epi64 via __m512i;
        sub(a, b) = _mm512_sub_epi64 via __m512i;
        and(a, b) = _mm512_and_si512 via __m512i;
        or(a, b) = _mm512_or_si512 via __m512i;
        xor(a, b) = _mm512_xor_si512 via __m512i;
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_sllv_epi64(a, self.splat(bits.into())) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i, bits: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_srlv_epi64(a, self.splat(bits.into())) }
    }

    #[inline(always)]
    fn hidden(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { opaque(a) }
    }

    #[inline(always)]
    fn in_order(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { in_order(a) }
    }

    #[inline(always)]
    fn mask(self, a: __m512i, bit: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { opaque(_mm512_srai_epi64::<63>(self.shift_left(a, 63 - bit))) }
    }

    #[inline(always)]
    fn select(self, mask: __m512i, if_clear: __m512i, if_set: __m512i) -> __m512i {
        // The compiler makes this one `vpternlogq`.
        self.xor(if_clear, self.and(mask, self.xor(if_clear, if_set)))
    }

    #[inline(always)]
    fn index(self, a: __m512i) -> __m512i {
        a
    }

    #[inline(always)]
    fn pick(self, index: &__m512i, row: &Row) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and any bits are valid vectors.
        unsafe {
            let [low, high]: [__m512i; 2] = transmute(row.0);
            _mm512_permutex2var_epi64(low, *index, high)
        }
    }
}

impl<T: HasAvx512> HashLanes for Zmm<T> {
    #[inline(always)]
    fn read_words(self, bytes: &[u8]) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and the slice is as long as a vector.
        unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) }
    }

    #[inline(always)]
    fn write_words(self, a: __m512i, out: &mut [u8]) {
        // SAFETY: `self` proves AVX-512F, and the slice is as long as a vector.
        unsafe { _mm512_storeu_si512(out[..64].as_mut_ptr().cast(), a) }
    }

    #[inline(always)]
    fn xor_three(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_ternarylogic_epi64::<XOR_THREE>(a, b, c) }
    }

    #[inline(always)]
    fn xor_not_and(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_ternarylogic_epi64::<XOR_NOT_AND>(a, b, c) }
    }

    /// Neighbouring vectors first trade single lanes. Two rounds then sort the pairs of lanes, each by one bit of their place.
    #[inline(always)]
    fn transpose(self, vectors: &mut [__m512i; MAX_LANES]) {
        // SAFETY: `self` proves AVX-512F.
        unsafe {
            unroll!(i in 4 => {
                let (a, b) = (vectors[2 * i], vectors[2 * i + 1]);
                (vectors[2 * i], vectors[2 * i + 1]) = (_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
            });
            unroll!(round in 2 => {
                let apart = 2 << round;
                unroll!(i in 8 => {
                    if i & apart == 0 {
                        let (a, b) = (vectors[i], vectors[i | apart]);
                        vectors[i] = _mm512_shuffle_i64x2::<{ order(0, 2, 0, 2) }>(a, b);
                        vectors[i | apart] = _mm512_shuffle_i64x2::<{ order(1, 3, 1, 3) }>(a, b);
                    }
                });
            });
        }
    }
}

impl<T: HasAvx512, const COUNT: usize> FloatLanes for Zmm<T, COUNT> {
    #[inline(always)]
    fn with_default_rounding<R>(self, body: impl FnOnce() -> R) -> R {
        mxcsr::with_default_rounding(body)
    }

    intrinsics! { __m512i:
        float_add(a, b) = _mm512_add_pd via __m512d;
        float_sub(a, b) = _mm512_sub_pd via __m512d;
        float_mul(a, b) = _mm512_mul_pd via __m512d;
        float_mul_add(a, b, c) = _mm512_fmadd_pd via __m512d;
    }
}

impl<T: HasAvx512, const COUNT: usize> QuadLanes for Zmm<T, COUNT> {
    #[inline(always)]
    fn swap_neighbours(self, a: __m512i) -> __m512i {
        self.permute::<{ order(1, 0, 3, 2) }>(a)
    }

    #[inline(always)]
    fn swap_halves(self, a: __m512i) -> __m512i {
        self.permute::<{ order(2, 3, 0, 1) }>(a)
    }

    #[inline(always)]
    fn permute<const ORDER: i32>(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_permutex_epi64::<ORDER>(a) }
    }

    #[inline(always)]
    fn blend<const FROM_B: i32>(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_mask_blend_epi64(FROM_B as u8 * 0x11, a, b) }
    }
}

impl<T: HasAvx512> PairedLanes for Zmm<T, 4> {
    #[inline(always)]
    fn halves<const OF_A: usize, const OF_B: usize>(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe {
            match (OF_A, OF_B) {
                (0, 0) => _mm512_shuffle_i64x2::<{ order(0, 1, 0, 1) }>(a, b),
                (0, _) => _mm512_mask_blend_epi64(0xf0, a, b),
                (_, 0) => _mm512_shuffle_i64x2::<{ order(2, 3, 0, 1) }>(a, b),
                _ => _mm512_shuffle_i64x2::<{ order(2, 3, 2, 3) }>(a, b),
            }
        }
    }
}

impl IfmaLanes for Zmm<Ifma> {
    intrinsics! { __m512i:
        add_low_product(sum, a, b) = _mm512_madd52lo_epu64 via __m512i;
        add_high_product(sum, a, b) = _mm512_madd52hi_epu64 via __m512i;
        mul_words(a, b) = _mm512_mullo_epi64 via __m512i;
    }
}

impl OctLanes for Zmm<Ifma> {
    type Pairs = Zmm<Ifma, 4>;

    #[inline(always)]
    fn pairs(self) -> Self::Pairs {
        Zmm(self.0)
    }

    #[inline(always)]
    fn from_pairs(pairs: Self::Pairs) -> Self {
        Self(pairs.0)
    }

    #[inline(always)]
    fn shuffle(self, a: __m512i, order: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_permutexvar_epi64(opaque(order), a) }
    }

    #[inline(always)]
    fn gather(self, a: __m512i, b: __m512i, order: [u64; 8]) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_permutex2var_epi64(a, self.load(order), b) }
    }
}
