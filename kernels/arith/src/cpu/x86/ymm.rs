//! Four lanes in a 256-bit register. With an AVX-512 token there are 32 such registers instead of 16.

use core::arch::{asm, x86_64::*};
use core::mem::transmute;

use super::{Avx2, HasAvx2, Ifma, fma, mxcsr};
use crate::cpu::hash_lanes::truth_table::{XOR_NOT_AND, XOR_THREE};
use crate::cpu::{
    Column, Convolution, FloatLanes, HashLanes, IfmaLanes, Lanes, MAX_LANES, QuadLanes, Row, Start, Stored, Terms,
};

#[derive(Clone, Copy)]
pub struct Ymm<T>(pub T);

/// Methods that are one intrinsic each. `via` names the type as which the intrinsic sees a vector.
macro_rules! intrinsics {
    ($vector:ty: $($method:ident($($argument:ident),+) = $intrinsic:ident via $view:ty;)*) => {$(
        #[inline(always)]
        #[allow(clippy::useless_transmute)]
        fn $method(self, $($argument: $vector),+) -> $vector {
            // SAFETY: `self` proves the intrinsic's features, and any bits are a valid vector of either type.
            unsafe { transmute::<$view, $vector>($intrinsic($(transmute::<$vector, $view>($argument)),+)) }
        }
    )*};
}
pub(super) use intrinsics;

#[inline]
#[target_feature(enable = "avx")]
pub(super) fn opaque(mut a: __m256i) -> __m256i {
    // SAFETY: the block is a comment.
    unsafe { asm!("/* {} */", inout(ymm_reg) a, options(pure, nomem, nostack, preserves_flags)) };
    a
}

/// `a`, computed before any later call's. The compiler would start all picks at once, and run out of registers.
#[inline]
#[target_feature(enable = "avx")]
fn in_order(a: __m256i) -> __m256i {
    // SAFETY: the block is a comment.
    unsafe { asm!("/* {} */", in(ymm_reg) a, options(readonly, nostack, preserves_flags)) };
    a
}

/// The compiler would choose `vpermq`, which takes twice as long on Zen.
#[inline]
#[target_feature(enable = "avx")]
fn swap_halves(a: __m256i) -> __m256i {
    let swapped;
    // SAFETY: the instruction is AVX, and touches only its operands.
    unsafe {
        asm!("vperm2f128 {0}, {1}, {1}, 1", lateout(ymm_reg) swapped, in(ymm_reg) a, options(pure, nomem, nostack, preserves_flags));
    }
    swapped
}

/// An index as `pick` uses it: a permutation within four entries, and two bits that choose among such groups.
pub struct Index {
    within: __m256i,
    groups: [__m256i; 2],
}

impl<T: HasAvx2> Lanes for Ymm<T> {
    const COUNT: usize = 4;
    type Vector = __m256i;
    /// A mask is each lane's top bit. Under AVX-512, it fills all of the lane's bits.
    type Mask = __m256i;
    type Index = Index;

    #[inline(always)]
    fn outline<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
        self.0.call(a, b, body)
    }

    #[inline(always)]
    fn splat(self, constant: u64) -> __m256i {
        self.load([constant; MAX_LANES])
    }

    #[inline(always)]
    fn load(self, [a, b, c, d, ..]: [u64; MAX_LANES]) -> __m256i {
        // SAFETY: any bits are a valid vector.
        unsafe { transmute([a, b, c, d]) }
    }

    #[inline(always)]
    fn store(self, a: __m256i) -> [u64; MAX_LANES] {
        // SAFETY: any bits are valid words.
        unsafe { transmute([a, a]) }
    }

    #[inline(always)]
    fn load_scattered(self, numbers: &[&[u64; 4]; MAX_LANES]) -> [__m256i; 4] {
        let mut vectors = [self.splat(0); MAX_LANES];
        // SAFETY: any bits are a valid vector.
        unroll!(lane in 4 => { vectors[lane] = unsafe { transmute::<[u64; 4], __m256i>(*numbers[lane]) } });
        HashLanes::transpose(self, &mut vectors);
        [vectors[0], vectors[1], vectors[2], vectors[3]]
    }

    intrinsics! { __m256i:
        add(a, b) = _mm256_add_epi64 via __m256i;
        sub(a, b) = _mm256_sub_epi64 via __m256i;
        and(a, b) = _mm256_and_si256 via __m256i;
        or(a, b) = _mm256_or_si256 via __m256i;
        xor(a, b) = _mm256_xor_si256 via __m256i;
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sllv_epi64(a, self.splat(bits.into())) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srlv_epi64(a, self.splat(bits.into())) }
    }

    /// The compiler would make shifts and sums into `vpmullq`, whose latency on Intel is 15 cycles.
    #[inline(always)]
    fn hidden(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX.
        unsafe { opaque(a) }
    }

    #[inline(always)]
    fn in_order(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX.
        unsafe { in_order(a) }
    }

    #[inline(always)]
    fn mask(self, a: __m256i, bit: u32) -> __m256i {
        let top = self.shift_left(a, 63 - bit);
        // SAFETY: `self` proves AVX.
        unsafe { opaque(if T::HAS_MASKS { self.sub(self.splat(0), self.shift_right(top, 63)) } else { top }) }
    }

    #[inline(always)]
    fn select(self, mask: __m256i, if_clear: __m256i, if_set: __m256i) -> __m256i {
        // With mask registers, the compiler could turn a blend into a masked load, whose addresses depend on the mask.
        if T::HAS_MASKS {
            return self.xor(if_clear, self.and(mask, self.xor(if_clear, if_set)));
        }
        // SAFETY: `self` proves AVX.
        unsafe {
            let (a, b) = (_mm256_castsi256_pd(if_clear), _mm256_castsi256_pd(if_set));
            _mm256_castpd_si256(_mm256_blendv_pd(a, b, _mm256_castsi256_pd(mask)))
        }
    }

    #[inline(always)]
    fn index(self, a: __m256i) -> Index {
        // Entry i is the 32-bit words 2i and 2i + 1.
        let even = self.shift_left(self.and(a, self.splat(3)), 1);
        let within = self.or(self.or(even, self.shift_left(even, 32)), self.splat(1 << 32));
        Index { within, groups: [self.mask(a, 2), self.mask(a, 3)] }
    }

    #[inline(always)]
    fn pick(self, index: &Index, row: &Row) -> __m256i {
        // SAFETY: any bits are valid vectors.
        let mut quarters: [__m256i; 4] = unsafe { transmute(row.0) };
        for quarter in &mut quarters {
            // SAFETY: `self` proves AVX2.
            *quarter = unsafe { _mm256_permutevar8x32_epi32(*quarter, index.within) };
        }
        let [a, b, c, d] = quarters;
        let [odd, upper] = index.groups;
        // SAFETY: `self` proves AVX.
        unsafe { in_order(self.select(upper, self.select(odd, a, b), self.select(odd, c, d))) }
    }
}

impl<T: HasAvx2> QuadLanes for Ymm<T> {
    #[inline(always)]
    fn swap_neighbours(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX.
        unsafe { _mm256_castpd_si256(_mm256_permute_pd::<0b0101>(_mm256_castsi256_pd(a))) }
    }

    #[inline(always)]
    fn swap_halves(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX.
        unsafe { swap_halves(a) }
    }

    #[inline(always)]
    fn permute<const ORDER: i32>(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permute4x64_epi64::<ORDER>(a) }
    }

    #[inline(always)]
    fn blend<const FROM_B: i32>(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX.
        unsafe { _mm256_castpd_si256(_mm256_blend_pd::<FROM_B>(_mm256_castsi256_pd(a), _mm256_castsi256_pd(b))) }
    }
}

impl<T: HasAvx2> HashLanes for Ymm<T> {
    #[inline(always)]
    fn read_words(self, bytes: &[u8]) -> __m256i {
        // SAFETY: `self` proves AVX, and the slice is as long as a vector.
        unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
    }

    #[inline(always)]
    fn write_words(self, a: __m256i, out: &mut [u8]) {
        // SAFETY: `self` proves AVX, and the slice is as long as a vector.
        unsafe { _mm256_storeu_si256(out[..32].as_mut_ptr().cast(), a) }
    }

    #[inline(always)]
    fn xor_three(self, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        if T::HAS_MASKS {
            // SAFETY: a token that has masks proves AVX-512VL.
            unsafe { _mm256_ternarylogic_epi64::<XOR_THREE>(a, b, c) }
        } else {
            self.xor(self.xor(a, b), c)
        }
    }

    #[inline(always)]
    fn xor_not_and(self, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2, and a token that has masks proves AVX-512VL.
        unsafe {
            if T::HAS_MASKS {
                _mm256_ternarylogic_epi64::<XOR_NOT_AND>(a, b, c)
            } else {
                self.xor(a, _mm256_andnot_si256(b, c))
            }
        }
    }

    /// The compiler would merge the two rounds into slower moves across the halves.
    #[inline(always)]
    fn transpose(self, [a, b, c, d, ..]: &mut [__m256i; MAX_LANES]) {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let lower_ac = opaque(_mm256_permute2x128_si256::<0x20>(*a, *c));
            let lower_bd = opaque(_mm256_permute2x128_si256::<0x20>(*b, *d));
            let upper_ac = opaque(_mm256_permute2x128_si256::<0x31>(*a, *c));
            let upper_bd = opaque(_mm256_permute2x128_si256::<0x31>(*b, *d));
            (*a, *b) = (_mm256_unpacklo_epi64(lower_ac, lower_bd), _mm256_unpackhi_epi64(lower_ac, lower_bd));
            (*c, *d) = (_mm256_unpacklo_epi64(upper_ac, upper_bd), _mm256_unpackhi_epi64(upper_ac, upper_bd));
        }
    }
}

impl FloatLanes for Ymm<Avx2> {
    #[inline(always)]
    fn with_default_rounding<R>(self, body: impl FnOnce() -> R) -> R {
        mxcsr::with_default_rounding(body)
    }

    intrinsics! { __m256i:
        float_add(a, b) = _mm256_add_pd via __m256d;
        float_sub(a, b) = _mm256_sub_pd via __m256d;
        float_mul(a, b) = _mm256_mul_pd via __m256d;
        float_mul_add(a, b, c) = _mm256_fmadd_pd via __m256d;
    }

    /// Where it knows a constant, the compiler broadcasts it by an instruction of its own, and a product has a dozen.
    #[inline(always)]
    fn stored(self, constant: &Stored) -> __m256i {
        // SAFETY: a `Stored` has a vector's size and alignment, and any bits are a valid vector.
        unsafe { core::ptr::from_ref(constant).cast::<__m256i>().read_volatile() }
    }

    #[inline(always)]
    fn first_product(self, start: &Start, a: __m256i, b: __m256i) -> Column<__m256i> {
        // SAFETY: `self` proves FMA.
        unsafe { fma::first_product(start, a, b) }
    }

    #[inline(always)]
    fn add_product(self, sum: Column<__m256i>, a: __m256i, b: __m256i) -> Column<__m256i> {
        // SAFETY: `self` proves FMA.
        unsafe { fma::add_product(sum, a, b) }
    }

    #[inline(always)]
    fn round(self, start: &Start, a: __m256i) -> Column<__m256i> {
        // SAFETY: `self` proves AVX.
        unsafe { fma::round(start, a) }
    }

    #[inline(always)]
    fn add_rows<T: Terms, const N: usize, const FIRST: usize>(
        self,
        sums: [Column<__m256i>; N],
        products: Convolution<__m256i, T, N>,
    ) -> [Column<__m256i>; N] {
        if const { N < 5 } {
            return products.add_rows::<FIRST>(self, sums);
        }
        // SAFETY: `self` proves FMA.
        unsafe { fma::add_rows::<T, N, FIRST>(sums, products) }
    }
}

impl IfmaLanes for Ymm<Ifma> {
    intrinsics! { __m256i:
        add_low_product(sum, a, b) = _mm256_madd52lo_epu64 via __m256i;
        add_high_product(sum, a, b) = _mm256_madd52hi_epu64 via __m256i;
        mul_words(a, b) = _mm256_mullo_epi64 via __m256i;
    }
}
