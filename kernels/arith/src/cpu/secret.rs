//! Where values become opaque to the optimiser, and where they become public.

/// `value`, of which the optimiser then knows nothing, so that it cannot turn a mask into a branch.
#[inline(always)]
pub fn opaque(value: u64) -> u64 {
    if cfg!(target_pointer_width = "64") {
        opaque_register(value as usize) as u64
    } else {
        (opaque_register((value >> 32) as usize) as u64) << 32 | opaque_register(value as u32 as usize) as u64
    }
}

#[inline(always)]
#[allow(unreachable_code, unused_mut)]
fn opaque_register(mut value: usize) -> usize {
    #[cfg(not(miri))]
    #[cfg(any(
        target_arch = "x86_64",
        target_arch = "x86",
        target_arch = "aarch64",
        target_arch = "arm",
        target_arch = "riscv32",
        target_arch = "riscv64",
        target_arch = "loongarch64",
        target_arch = "s390x"
    ))]
    {
        // SAFETY: the block is a comment.
        unsafe { core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags)) };
        return value;
    }
    // The other architectures have no stable inline assembly, and Miri runs none.
    core::hint::black_box(value)
}

/// All ones if `bit` is set, else zero.
#[inline(always)]
pub fn mask(bit: bool) -> u64 {
    opaque(u64::from(bit).wrapping_neg())
}

/// All ones if two strings of one length are equal.
#[inline]
pub fn equal_mask(a: &[u8], b: &[u8]) -> u64 {
    mask(opaque(a.iter().zip(b).fold(0, |any, (a, b)| any | (a ^ b)).into()) == 0)
}

/// Overwrites with stores that are not optimised away. They are whole vectors, where `zeroize` writes an item at a time.
#[inline(always)]
pub fn wipe<T: Copy>(items: &mut [T], zero: T) {
    items.fill(zero);
    zeroize::optimization_barrier(items);
}

/// Whether `mask` is set. This is the only branch on a value derived from a secret, and the only place that the
/// constant-time check excuses: each caller says why the answer is public.
#[inline(never)]
pub fn declassify(mask: u64) -> bool {
    // The barrier keeps this a real branch, after which valgrind sees the answer as a constant.
    mask != 0 && core::hint::black_box(true)
}
