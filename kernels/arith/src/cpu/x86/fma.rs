//! Products of doubles in 16 registers, where the compiler would spend half of its instructions on moves.
//!
//! Each function is the `FloatLanes` method of the same name, whose default is its test. The blocks are not `pure`, so
//! they stay in the order written. They do not claim `preserves_flags`, since they raise the inexact flag of MXCSR.

use core::arch::{asm, x86_64::__m256i};

use crate::cpu::{Column, Convolution, Start, Terms};

/// Column `k` is in `ymm{k}` (high) and `ymm1{k}` (low), the row's limb of `b` in `ymm6`, and the scale in `ymm7`.
///
/// The first limbs of `b` come in `ymm6` and `ymm9`, since their copies in memory may not have arrived.
#[inline]
#[target_feature(enable = "fma")]
pub fn add_rows<T: Terms, const N: usize, const FIRST: usize>(
    mut sums: [Column<__m256i>; N],
    Convolution { lower, upper, scale, .. }: Convolution<__m256i, T, N>,
) -> [Column<__m256i>; N] {
    assert!(N == 5 || N == 6);
    let scale = core::arch::x86_64::_mm256_set1_pd(scale);
    macro_rules! run {
        ($($k:literal $high:tt $low:tt),+) => {
            asm!(
                // Adds `\a[\i] * ymm6` to column `\k`, as `FloatLanes::add_product` does.
                r".macro add_product a, i, k",
                r"  vmovapd ymm8, ymm\k",
                r"  vfmadd231pd ymm\k, ymm6, [\a + 32 * (\i)]",
                r"  vsubpd ymm8, ymm8, ymm\k",
                r"  vfmadd231pd ymm8, ymm6, [\a + 32 * (\i)]",
                r"  vaddpd ymm1\k, ymm1\k, ymm8",
                r".endm",
                // The part of row `\j` of a block in which limb `k + \shift - j` of `\a` goes to column `k`.
                r".macro add_part a, b, j, shift, block",
                r"  .set .Lhas_b, 0",
                r"  .irp k, 0, 1, 2, 3, 4, 5",
                r"    .set .Li, \k - \block + \shift - \j",
                r"    .if \k >= \block && \k < \block + {n} && .Li < {n} && .Li >= {square} * \j",
                r"      .if !.Lhas_b && \shift && \block + \j == 1",
                r"        vmulpd ymm6, ymm7, ymm9",
                r"      .elseif !.Lhas_b && \shift",
                r"        vmulpd ymm6, ymm7, [\b + 32 * (\block + \j)]",
                r"      .elseif !.Lhas_b && \block + \j > {first}",
                r"        vmovapd ymm6, [\b + 32 * (\block + \j)]",
                r"      .endif",
                r"      .if {square} && .Li > \j && (!.Lhas_b || .Li == \j + 1)",
                r"        vaddpd ymm6, ymm6, ymm6",
                r"      .endif",
                r"      .set .Lhas_b, 1",
                r"      add_product \a, \k+\shift-\j, \k",
                r"    .endif",
                r"  .endr",
                r".endm",
                r".irp j, 0, 1, 2, 3, 4, 5",
                r"  .irp block, 0, {n}",
                r"    .if \j >= {first} && \j < {n} && \block < {columns}",
                r"      .if {has_lower}",
                r"        add_part {lower_a}, {lower_b}, \j, 0, \block",
                r"      .endif",
                r"      .if {has_upper}",
                r"        add_part {upper_a}, {upper_b}, \j, {n}, \block",
                r"      .endif",
                r"    .endif",
                r"  .endr",
                r".endr",
                r".purgem add_part",
                r".purgem add_product",
                columns = const N, n = const N / T::BLOCKS, first = const FIRST, has_lower = const T::LOWER as u8, has_upper = const T::UPPER as u8, square = const T::SQUARE as u8,
                lower_a = in(reg) lower[0], lower_b = in(reg) lower[1],
                upper_a = in(reg) upper[0], upper_b = in(reg) upper[1],
                $(inout($high) sums[$k % N].high, inout($low) sums[$k % N].low,)+
                inout("ymm6") lower[1][FIRST] => _, in("ymm9") upper[1][1], in("ymm7") scale, out("ymm8") _,
                options(readonly, nostack),
            )
        };
    }
    // SAFETY: the instructions are AVX and FMA. They read limbs below `N` of each factor, and write only the operands.
    unsafe {
        if const { N == 5 } {
            run!(0 "ymm0" "ymm10", 1 "ymm1" "ymm11", 2 "ymm2" "ymm12", 3 "ymm3" "ymm13", 4 "ymm4" "ymm14");
        } else {
            run!(0 "ymm0" "ymm10", 1 "ymm1" "ymm11", 2 "ymm2" "ymm12", 3 "ymm3" "ymm13", 4 "ymm4" "ymm14", 5 "ymm5" "ymm15");
        }
    }
    sums
}

#[inline]
#[target_feature(enable = "fma")]
pub fn first_product(start: &Start, a: __m256i, b: __m256i) -> Column<__m256i> {
    let (high, low);
    // SAFETY: the instructions are AVX and FMA. They read the two vectors of `start`, and write only the operands.
    unsafe {
        asm!(
            "vmovapd {high}, [{start}]",
            "vfmadd231pd {high}, {a}, {b}",
            "vsubpd {low}, {high}, [{start} + 32]",
            "vfmsub231pd {low}, {a}, {b}",
            start = in(reg) start, a = in(ymm_reg) a, b = in(ymm_reg) b, high = out(ymm_reg) high, low = out(ymm_reg) low,
            options(readonly, nostack),
        );
    }
    Column { high, low }
}

#[inline]
#[target_feature(enable = "fma")]
pub fn add_product(Column { mut high, mut low }: Column<__m256i>, a: __m256i, b: __m256i) -> Column<__m256i> {
    // SAFETY: the instructions are AVX and FMA, and touch only the operands.
    unsafe {
        asm!(
            "vmovapd {rest}, {high}",
            "vfmadd231pd {high}, {a}, {b}",
            "vsubpd {rest}, {rest}, {high}",
            "vfmadd231pd {rest}, {a}, {b}",
            "vaddpd {low}, {low}, {rest}",
            a = in(ymm_reg) a, b = in(ymm_reg) b, high = inout(ymm_reg) high, low = inout(ymm_reg) low, rest = out(ymm_reg) _,
            options(nomem, nostack),
        );
    }
    Column { high, low }
}

#[inline]
#[target_feature(enable = "avx")]
pub fn round(start: &Start, mut low: __m256i) -> Column<__m256i> {
    let high;
    // SAFETY: the instructions are AVX. They read the first vector of `start`, and write only the operands.
    unsafe {
        asm!(
            "vaddpd {high}, {low}, [{start}]",
            "vsubpd {high}, {high}, [{start}]",
            "vsubpd {low}, {low}, {high}",
            start = in(reg) start, high = out(ymm_reg) high, low = inout(ymm_reg) low,
            options(readonly, nostack),
        );
    }
    Column { high, low }
}
