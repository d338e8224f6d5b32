//! Clearing the registers in which a call may leave its secrets.

use core::arch::asm;

use crate::cpu::Cpu;
use crate::cpu::detect::{AVX_REGISTERS, AVX512_REGISTERS};

/// Zeroes every vector and mask register at its full width, and the general registers that a function need not preserve.
#[inline(always)]
pub fn clear_registers(cpu: Cpu) {
    // SAFETY: each block writes only registers that the System V convention lets a call change, and its bit shows that
    // they exist.
    unsafe {
        if cpu.has_trait(AVX512_REGISTERS) {
            // Writing 128 bits zeroes the rest, and does not lower the clock as an instruction on 512 can.
            asm!(
                ".irp i, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
                r"vpxord xmm\i, xmm\i, xmm\i",
                ".endr",
                ".irp i, 0, 1, 2, 3, 4, 5, 6, 7",
                r"kxorw k\i, k\i, k\i",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack, preserves_flags),
            );
        }
        if cpu.has_trait(AVX_REGISTERS) {
            asm!("vzeroupper", clobber_abi("sysv64"), options(nostack, preserves_flags));
        }
        asm!(
            ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
            r"xorps xmm\i, xmm\i",
            ".endr",
            ".irp register, eax, ecx, edx, esi, edi, r8d, r9d, r10d, r11d",
            r"xor \register, \register",
            ".endr",
            clobber_abi("sysv64"),
            options(nostack),
        );
    }
}
