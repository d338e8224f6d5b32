//! Clearing the registers in which a call may leave its secrets.

use core::arch::asm;

use crate::cpu::Cpu;

/// Zeroes every register that a function need not preserve. Restoring the low halves of `v8` to `v15`, as each function
/// does, has already zeroed their high halves.
#[inline(always)]
pub fn clear_registers(_: Cpu) {
    // SAFETY: the blocks write only registers that the C convention lets a call change.
    unsafe {
        asm!(
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
            r"movi v\i\().2d, #0",
            ".endr",
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17",
            r"mov x\i, xzr",
            ".endr",
            clobber_abi("C"),
            options(nostack, preserves_flags),
        );
        // Most other systems reserve this one, and so never compute in it.
        #[cfg(all(target_os = "linux", not(target_env = "ohos")))]
        asm!("mov x18, xzr", out("x18") _, options(nomem, nostack, preserves_flags));
    }
}
