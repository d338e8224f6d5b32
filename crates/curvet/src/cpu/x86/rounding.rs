//! The floating-point control register, which a caller in C may have changed.

use core::{arch::asm, hint::black_box};

/// Round to nearest, every exception masked, no flag raised.
const DEFAULT: u32 = 0x1f80;

#[inline(always)]
pub fn with_default<R>(body: impl FnOnce() -> R) -> R {
    let mut saved = 0u32;
    // SAFETY: the block writes `saved`, and sets the state that Rust assumes.
    unsafe { asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut saved, in(reg) &DEFAULT, options(nostack)) };
    // The barriers pin the arithmetic between the two blocks.
    let result = black_box(black_box(body)());
    // SAFETY: this is the state in which the call began.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const saved, options(nostack)) };
    result
}
