//! MXCSR, the register that controls floating point. A caller in C may have changed it, and on some of Intel's cores it
//! also affects the time of integer multiplications.
#![cfg_attr(not(target_feature = "sse2"), allow(dead_code, reason = "such a target runs no vector kernel"))]

use core::{arch::asm, hint::black_box, marker::PhantomData};

/// Round to nearest, with every exception masked and every flag already raised. It is the value that Intel's "MXCSR
/// Configuration Dependent Timing" asks for, and it rounds as Rust assumes.
const FOR_SECRETS: u32 = 0x1fbf;

#[inline(always)]
fn read() -> u32 {
    let mut value = 0;
    // SAFETY: the block writes only `value`.
    unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut value, options(nostack, preserves_flags)) };
    value
}

/// # Safety
/// `value` is `FOR_SECRETS`, or the value with which the call began.
#[inline(always)]
unsafe fn write(value: &u32) {
    // SAFETY: the caller's promise.
    unsafe { asm!("ldmxcsr [{}]", in(reg) value, options(nostack)) };
}

/// No later instruction starts until all earlier ones have finished.
#[inline(always)]
fn fence() {
    // SAFETY: the instruction changes no state.
    unsafe { asm!("lfence", options(nostack, preserves_flags)) };
}

/// Runs a kernel on doubles, whose products are exact only if they round to nearest.
#[inline(always)]
pub fn with_default_rounding<R>(body: impl FnOnce() -> R) -> R {
    let saved = read();
    // SAFETY: this is the first of the two values.
    unsafe { write(&FOR_SECRETS) };
    // The barriers pin the arithmetic between the two writes.
    let result = black_box(black_box(body)());
    // SAFETY: this is the second.
    unsafe { write(&saved) };
    result
}

/// While this lives, `pmuludq`, `pmullw`, `pmulhw`, `pmaddwd`, `vpmadd52` and their kin take the same time for any
/// operands. It restores the register when it is dropped, on the thread that set it.
pub struct SteadyMultipliers(u32, PhantomData<*const ()>);

impl SteadyMultipliers {
    /// Does nothing if the caller has done it.
    #[inline]
    pub fn set() -> Option<Self> {
        let saved = read();
        (saved != FOR_SECRETS).then(|| {
            // SAFETY: this is the first of the two values.
            unsafe { write(&FOR_SECRETS) };
            fence();
            Self(saved, PhantomData)
        })
    }
}

impl Drop for SteadyMultipliers {
    #[inline]
    fn drop(&mut self) {
        fence();
        // SAFETY: this is the value with which the call began.
        unsafe { write(&self.0) };
    }
}

#[test]
fn the_outermost_caller_sets_and_restores_the_register() {
    let before = read();
    let outer = SteadyMultipliers::set();
    drop(SteadyMultipliers::set());
    assert_eq!([read(), with_default_rounding(read), read()], [FOR_SECRETS; 3]);
    drop(outer);
    assert_eq!(read(), before);
    assert_ne!(before, FOR_SECRETS);
}
