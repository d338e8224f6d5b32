//! Faults put here on purpose. A check that misses one of them proves nothing, and fails.

use std::hint::black_box;

use crate::Operation;

/// Branches on one bit of the secret.
pub fn branch() -> Operation {
    Operation::new("planted.branch".into(), 1, 32, |out, secret| {
        if secret[17] & 4 != 0 {
            out[0] = black_box(secret[0]);
        }
        Ok(())
    })
}

/// Reads a table at an index that is one bit of the secret, with no branch in between.
pub fn look_up() -> Operation {
    Operation::new("planted.look_up".into(), 1, 32, |out, secret| {
        out[0] = black_box(&[3, 5])[usize::from(secret[17] >> 2 & 1)];
        Ok(())
    })
}

/// Divides the secret.
pub fn division() -> Operation {
    Operation::new("planted.division".into(), 1, 32, |out, secret| {
        out[0] = divide(secret[17].into(), black_box(3)).to_le_bytes()[0];
        Ok(())
    })
}

/// Holds a division instruction.
#[inline(never)]
pub fn divide(dividend: u32, divisor: u32) -> u32 {
    dividend / divisor
}

/// Calls the compiler's routine for long division.
#[inline(never)]
pub fn divide_wide(dividend: u128, divisor: u128) -> u128 {
    dividend / divisor
}

/// Uses an intrinsic outside a function with its target feature, where it cannot be inlined.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
#[allow(unsafe_code)]
pub fn call_intrinsic(vector: &mut std::arch::x86_64::__m256i) {
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        *vector = unsafe { std::arch::x86_64::_mm256_mul_epu32(*vector, *vector) };
    }
}

/// Holds a division that is in no library's file, but only in a program that instantiates it.
#[inline(never)]
pub fn divide_generic<T: std::ops::Div<Output = T>>(dividend: T, divisor: T) -> T {
    dividend / divisor
}

/// Faults in code for AVX-512, which must be found where no processor can run it.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
pub mod avx512 {
    use std::arch::x86_64::{__m512i, _mm512_i64gather_epi64, _mm512_test_epi64_mask};
    use std::hint::black_box;

    /// Branches on the lanes of a vector.
    ///
    /// # Safety
    /// The processor has AVX-512 F.
    #[target_feature(enable = "avx512f")]
    pub unsafe fn branch_on_lanes(vector: &__m512i) {
        if _mm512_test_epi64_mask(*vector, *vector) != 0 {
            black_box(vector);
        }
    }

    /// Reads a table at the indices in a vector.
    ///
    /// # Safety
    /// The processor has AVX-512 F, and each index is within the table.
    #[target_feature(enable = "avx512f")]
    pub unsafe fn gather(indices: &mut __m512i, table: &[i64]) {
        // SAFETY: the caller's promise.
        *indices = unsafe { _mm512_i64gather_epi64::<8>(*indices, table.as_ptr()) };
    }
}

/// Makes the linker keep the faults that only a search of the disassembly finds. None of them runs.
#[inline(always)]
pub fn link_static_faults() {
    black_box([divide as *const (), divide_wide as *const (), divide_generic::<u16> as *const ()]);
    #[cfg(target_arch = "x86_64")]
    black_box([call_intrinsic as *const (), avx512::branch_on_lanes as *const (), avx512::gather as *const ()]);
}
