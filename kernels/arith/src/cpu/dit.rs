//! AArch64's DIT bit. Only while it is set does the architecture promise that an instruction's time is independent of
//! its operands.

use core::arch::asm;

cpufeatures::new!(detected, "dit");

#[inline]
pub fn exists() -> bool {
    !cfg!(miri) && detected::get()
}

/// Clears the bit when it is dropped, on the thread that set it.
pub struct Raised(core::marker::PhantomData<*const ()>);

/// Does nothing if there is no such bit, or if the caller has set it.
#[inline]
pub fn raise() -> Option<Raised> {
    // SAFETY: the processor has the bit.
    exists().then(|| unsafe { raise_unchecked() }).flatten()
}

/// # Safety
/// The processor has the bit.
#[inline]
unsafe fn raise_unchecked() -> Option<Raised> {
    // SAFETY: the bit exists, and changes only timing. No access to memory moves across the block.
    unsafe {
        (!is_set()).then(|| {
            // Apple asks for the barrier, so that no later instruction runs ahead without the bit.
            asm!("msr s3_3_c4_c2_5, {}", "dsb nsh", "isb sy", in(reg) 1u64 << 24, options(nostack, preserves_flags));
            Raised(core::marker::PhantomData)
        })
    }
}

/// # Safety
/// The processor has the bit.
#[inline]
unsafe fn is_set() -> bool {
    let register: u64;
    // SAFETY: the register exists. An assembler knows its name only for a target that is sure to have it.
    unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) register, options(nomem, nostack, preserves_flags)) };
    register != 0
}

impl Drop for Raised {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `self` proves that the bit exists.
        unsafe { asm!("msr s3_3_c4_c2_5, xzr", options(nostack, preserves_flags)) };
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_outermost_caller_sets_and_clears_the_bit() {
    // Some versions of qemu have the bit, and say so only here.
    let features: u64;
    // SAFETY: Linux lets programs read this register, and it says whether the bit exists.
    unsafe {
        asm!("mrs {}, id_aa64pfr0_el1", out(reg) features, options(nomem, nostack, preserves_flags));
        if features >> 48 & 15 == 0 {
            return assert!(raise().is_none());
        }
        let outer = raise_unchecked();
        drop(raise_unchecked());
        assert!(is_set());
        drop(outer);
        assert!(!is_set());
    }
}
