//! Two groups of 16-bit lanes, each in a register.
//!
//! Every `unsafe` block here is sound because the target has NEON, any bits are a valid vector, and each pointer is to a
//! slice that was just cut to the length that is touched.
#![allow(clippy::undocumented_unsafe_blocks)]

use core::arch::{aarch64::*, asm};
use core::mem::transmute;

use super::I16x16;
use super::i16_lanes::{TwoRegisters, each};
use crate::cpu::i16_groups::{COMPACTING, GROUP};
use crate::cpu::{Gpr, I16Groups, Portable};

#[inline(always)]
fn pairs(a: int16x8_t) -> int32x4_t {
    unsafe { vreinterpretq_s32_s16(a) }
}

#[inline(always)]
fn singles(a: int32x4_t) -> int16x8_t {
    unsafe { vreinterpretq_s16_s32(a) }
}

#[inline(always)]
fn shuffled(a: int16x8_t, order: [u8; 16]) -> int16x8_t {
    unsafe { vreinterpretq_s16_u8(vqtbl1q_u8(vreinterpretq_u8_s16(a), transmute::<[u8; 16], uint8x16_t>(order))) }
}

#[rustfmt::skip]
impl I16Groups for I16x16 {
    const COUNT: usize = 16;
    /// Each lane has its own product, until the pairs are added at the end.
    type Dots = [[int32x4_t; 2]; 2];

    #[inline(always)] fn outlined<R>(self, body: impl FnOnce() -> R) -> R { Portable.call(&(), &(), #[inline(always)] |_, _| body()) }
    #[inline(always)] fn read(self, numbers: &[i16]) -> TwoRegisters { each!(|r| vld1q_s16(numbers[GROUP * r..][..GROUP].as_ptr())) }
    #[inline(always)] fn write(self, a: TwoRegisters, out: &mut [i16]) { each!(|r| vst1q_s16(out[GROUP * r..][..GROUP].as_mut_ptr(), a[r])); }
    #[inline(always)] fn repeat(self, group: [i16; GROUP]) -> TwoRegisters { unsafe { transmute([group, group]) } }
    #[inline(always)] fn shuffle_bytes(self, a: TwoRegisters, order: [u8; 16]) -> TwoRegisters { [shuffled(a[0], order), shuffled(a[1], order)] }
    #[inline(always)] fn trade<const SPAN: usize>(self, [a, b]: [TwoRegisters; 2]) -> [TwoRegisters; 2] { if SPAN == 16 { [a, b] } else { [[a[0], b[0]], [a[1], b[1]]] } }

    #[inline(always)]
    fn read_groups<const STRIDE: usize>(self, bytes: &[u8]) -> TwoRegisters {
        // Where it sees that some bytes go unused, the compiler loads the others in pieces.
        self.hidden(each!(|r| vreinterpretq_s16_u8(vld1q_u8(bytes[STRIDE * r..][..16].as_ptr()))))
    }

    #[inline(always)]
    fn write_groups<const STRIDE: usize>(self, a: TwoRegisters, out: &mut [u8]) {
        each!(|r| vst1q_u8(out[STRIDE * r..][..16].as_mut_ptr(), vreinterpretq_u8_s16(a[r])));
    }

    #[inline(always)]
    fn hidden(self, [mut first, mut second]: TwoRegisters) -> TwoRegisters {
        unsafe { asm!("/* {:v} {:v} */", inout(vreg) first, inout(vreg) second, options(pure, nomem, nostack, preserves_flags)) };
        [first, second]
    }

    #[inline(always)]
    fn shift_right(self, a: TwoRegisters, bits: u32) -> TwoRegisters {
        each!(|r| vreinterpretq_s16_u16(vshlq_u16(vreinterpretq_u16_s16(a[r]), vdupq_n_s16(-(bits as i16)))))
    }

    #[inline(always)]
    fn zip_pairs(self, [a, b]: [TwoRegisters; 2]) -> [TwoRegisters; 2] {
        [each!(|r| singles(vzip1q_s32(pairs(a[r]), pairs(b[r])))), each!(|r| singles(vzip2q_s32(pairs(a[r]), pairs(b[r]))))]
    }

    #[inline(always)]
    fn unzip_pairs(self, [a, b]: [TwoRegisters; 2]) -> [TwoRegisters; 2] {
        [each!(|r| singles(vuzp1q_s32(pairs(a[r]), pairs(b[r])))), each!(|r| singles(vuzp2q_s32(pairs(a[r]), pairs(b[r]))))]
    }

    #[inline(always)]
    fn dots(self, a: TwoRegisters, b: TwoRegisters) -> Self::Dots {
        each!(|r| [vmull_s16(vget_low_s16(a[r]), vget_low_s16(b[r])), vmull_high_s16(a[r], b[r])])
    }

    #[inline(always)]
    fn add_dots(self, sums: Self::Dots, a: TwoRegisters, b: TwoRegisters) -> Self::Dots {
        each!(|r| [vmlal_s16(sums[r][0], vget_low_s16(a[r]), vget_low_s16(b[r])), vmlal_high_s16(sums[r][1], a[r], b[r])])
    }

    #[inline(always)]
    fn split_dots(self, [even, odd]: [Self::Dots; 2]) -> [TwoRegisters; 2] {
        let even = each!(|r| singles(vpaddq_s32(even[r][0], even[r][1])));
        let odd = each!(|r| singles(vpaddq_s32(odd[r][0], odd[r][1])));
        [each!(|r| vtrn1q_s16(even[r], odd[r])), each!(|r| vtrn2q_s16(even[r], odd[r]))]
    }

    #[inline(always)]
    fn keep_below_vartime(self, a: TwoRegisters, limits: TwoRegisters, out: &mut [i16]) -> usize {
        // Summed over the kept lanes, the low byte is their set and the high byte their number.
        const WEIGHTS: [u16; GROUP] = [0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180];
        let mut count = 0;
        each!(|r| {
            let [set, kept] = vaddvq_u16(vandq_u16(vcltq_s16(a[r], limits[r]), vld1q_u16(WEIGHTS.as_ptr()))).to_le_bytes();
            vst1q_s16(out[count..][..GROUP].as_mut_ptr(), shuffled(a[r], COMPACTING[usize::from(set)]));
            count += usize::from(kept);
        });
        count
    }
}
