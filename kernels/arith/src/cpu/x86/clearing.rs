//! Clearing the registers and the stack in which a call may leave its secrets.

use core::arch::asm;
use core::mem::MaybeUninit;

use crate::cpu::Cpu;
use crate::cpu::detect::{AVX_REGISTERS, AVX512_REGISTERS};
use crate::cpu::stack::Block;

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

/// Zeroes the blocks if the processor has AVX, and says whether it did. At these lengths glibc's `memset` takes `rep stosb`,
/// which on a Zen 3 is half as fast.
#[inline(always)]
pub fn zero_with_avx<const KIB: usize>(cpu: Cpu, blocks: &mut MaybeUninit<[Block; KIB]>) -> bool {
    const { assert!(KIB > 0) };
    if !cpu.has_trait(AVX_REGISTERS) {
        return false;
    }
    // SAFETY: the bit shows that AVX exists. The stores are aligned as a block is, and cover exactly the blocks.
    unsafe {
        asm!(
            "vxorps xmm0, xmm0, xmm0",
            "2:",
            ".irp offset, 32, 64, 96, 128",
            r"vmovaps [rdi + rsi - \offset], ymm0",
            ".endr",
            "sub rsi, 128",
            "jnz 2b",
            "vzeroupper",
            in("rdi") blocks.as_mut_ptr(),
            inout("rsi") size_of::<[Block; KIB]>() => _,
            clobber_abi("sysv64"),
            options(nostack),
        );
    }
    true
}
