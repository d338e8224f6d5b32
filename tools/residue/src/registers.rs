//! A copy of the vector registers, on the two architectures where the library has vector code.

#[repr(align(64))]
pub struct Registers(pub [u8; 4096]);

impl Registers {
    pub const ZEROS: Self = Self([0; 4096]);

    /// It calls nothing, which could change them.
    #[inline(always)]
    pub fn save(&mut self) {
        // SAFETY: these parts of the state, which are the vectors and masks of SSE, AVX and AVX-512, end within 4096 bytes.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::asm!("xsave [{}]", in(reg) &raw mut self.0, in("eax") 0xe6, in("edx") 0, options(nostack));
        }
        // SAFETY: the block writes 512 bytes.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!(
                ".irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31",
                r"str q\i, [{}, #16 * \i]",
                ".endr",
                in(reg) &raw mut self.0,
                options(nostack),
            );
        }
    }
}
