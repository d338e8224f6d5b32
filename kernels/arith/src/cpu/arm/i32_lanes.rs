//! NEON's multiplier of 32 bits.
//!
//! Every `unsafe` block here is sound because the target has NEON, any bits are a valid vector, and assembly touches only its
//! operands.
#![allow(clippy::undocumented_unsafe_blocks, unused_unsafe)]

use core::arch::{aarch64::*, asm};
use core::mem::transmute;

use super::NeonLanes;
use super::lanes::{each, registers};
use crate::cpu::{I32Lanes, Lanes, Portable, TwoLanes, secret};

/// One widening multiplication, of the low or the high two lanes. Unless it is `pure`, it keeps its place among others.
macro_rules! multiply {
    ($name:literal, $r:ident, $kind:ident(vreg) $result:ident, $a:ident, $b:ident $(, $pure:ident)?) => {
        if $r == 0 {
            asm!(concat!($name, " {:v}.2d, {:v}.2s, {:v}.2s"), $kind(vreg) $result, in(vreg) $a, in(vreg) $b,
                options($($pure,)? nomem, nostack, preserves_flags))
        } else {
            asm!(concat!($name, "2 {:v}.2d, {:v}.4s, {:v}.4s"), $kind(vreg) $result, in(vreg) $a, in(vreg) $b,
                options($($pure,)? nomem, nostack, preserves_flags))
        }
    };
}

/// One instruction on couples. Like their products it is not marked `pure`, so that it stays in its [stage](crate::field::stages).
macro_rules! in_order {
    ($template:literal, $($operand:expr),+) => {{
        let result;
        asm!($template, lateout(vreg) result, $(in(vreg) $operand,)+ options(nomem, nostack, preserves_flags));
        result
    }};
}

#[inline(always)]
fn signed(a: uint64x2_t) -> int64x2_t {
    unsafe { vreinterpretq_s64_u64(a) }
}

#[inline(always)]
fn halves(a: uint64x2_t) -> int32x4_t {
    unsafe { vreinterpretq_s32_u64(a) }
}

#[inline(always)]
fn whole(a: int32x4_t) -> uint64x2_t {
    unsafe { vreinterpretq_u64_s32(a) }
}

#[rustfmt::skip]
impl<const R: usize> I32Lanes for NeonLanes<R> {
    /// A limb has four lanes of 32 bits. Where a vector is one register, the upper two are unused.
    type Limb = int32x4_t;
    /// The low limbs of all lanes, and then the high limbs.
    type Couple = Self::Vector;

    #[inline(always)] fn add_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| vreinterpretq_u64_s32(vaddq_s32(halves(a[r]), halves(b[r])))) }
    #[inline(always)] fn sub_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| vreinterpretq_u64_s32(vsubq_s32(halves(a[r]), halves(b[r])))) }
    #[inline(always)] fn add_limbs(self, a: int32x4_t, b: int32x4_t) -> int32x4_t { unsafe { vaddq_s32(a, b) } }
    #[inline(always)] fn sub_limbs(self, a: int32x4_t, b: int32x4_t) -> int32x4_t { unsafe { vsubq_s32(a, b) } }
    #[inline(always)] fn scale_limb(self, a: int32x4_t, factor: i32) -> int32x4_t { unsafe { vmulq_n_s32(a, factor) } }
    #[inline(always)] fn truncate(self, a: Self::Vector) -> int32x4_t { unsafe { vuzp1q_s32(halves(a[0]), halves(a[R - 1])) } }
    #[inline(always)] fn limbs(self, constants: [i32; 4]) -> int32x4_t { unsafe { transmute::<[i32; 4], int32x4_t>(constants) } }

    #[inline(always)]
    fn split(self, pairs: Self::Vector) -> [int32x4_t; 2] {
        // The compiler would otherwise split while loading, into neighbouring registers that it then spills as a unit.
        let pairs = self.hidden(pairs);
        let (first, last) = (halves(pairs[0]), halves(pairs[R - 1]));
        unsafe { [vuzp1q_s32(first, last), vuzp2q_s32(first, last)] }
    }

    #[inline(always)]
    fn pair(self, low: int32x4_t, high: int32x4_t) -> Self::Vector {
        each!(|r| vreinterpretq_u64_s32(if r == 0 { vzip1q_s32(low, high) } else { vzip2q_s32(low, high) }))
    }

    #[inline(always)]
    fn widen(self, a: int32x4_t) -> Self::Vector {
        each!(|r| vreinterpretq_u64_s64(if r == 0 { vmovl_s32(vget_low_s32(a)) } else { vmovl_high_s32(a) }))
    }

    #[inline(always)]
    fn remainder(self, a: Self::Vector, bits: u32) -> int32x4_t {
        let spare = 32 - bits as i32;
        unsafe { vshlq_s32(vshlq_s32(self.truncate(a), vdupq_n_s32(spare)), vdupq_n_s32(-spare)) }
    }

    /// The instruction takes its count as a constant, or else from a register, and then cannot add as well.
    #[inline(always)]
    fn quotient(self, a: Self::Vector, bits: u32) -> Self::Vector {
        each!(|r| vreinterpretq_u64_s64(match bits {
            25 => vrshrq_n_s64::<25>(signed(a[r])),
            26 => vrshrq_n_s64::<26>(signed(a[r])),
            28 => vrshrq_n_s64::<28>(signed(a[r])),
            _ => vrshlq_s64(signed(a[r]), vdupq_n_s64(-i64::from(bits))),
        }))
    }

    /// With intrinsics, the compiler keeps a limb's low half as a second value, and runs out of registers.
    #[inline(always)]
    fn limb_product(self, a: int32x4_t, b: int32x4_t) -> Self::Vector {
        each!(|r| {
            let product;
            multiply!("smull", r, lateout(vreg) product, a, b, pure);
            product
        })
    }

    #[inline(always)]
    fn add_limb_product(self, sum: Self::Vector, a: int32x4_t, b: int32x4_t) -> Self::Vector {
        each!(|r| {
            let mut sum = sum[r];
            multiply!("smlal", r, inlateout(vreg) sum, a, b, pure);
            sum
        })
    }

    #[inline(always)]
    fn floor(self, a: Self::Vector, bits: u32) -> Self::Vector {
        each!(|r| vreinterpretq_u64_s64(vshlq_s64(signed(a[r]), vdupq_n_s64(-i64::from(bits)))))
    }

    #[inline(always)]
    fn couple(self, low: int32x4_t, high: int32x4_t) -> Self::Couple {
        let (low, high) = (whole(low), whole(high));
        registers(if R == 1 { [unsafe { vzip1q_u64(low, high) }; 2] } else { [low, high] })
    }

    #[inline(always)]
    fn side(self, couple: Self::Couple, side: usize) -> int32x4_t {
        halves(if side < R { couple[side] } else { unsafe { vextq_u64::<1>(couple[0], couple[0]) } })
    }

    #[inline(always)] fn stow(self, a: Self::Couple) -> Self::Vector { if R == 1 { a } else { self.to_pairs(a) } }
    #[inline(always)] fn unstow(self, a: Self::Vector) -> Self::Couple { if R == 1 { a } else { self.to_couple(a) } }

    #[inline(always)]
    fn select_stowed(self, mask: Self::Mask, if_clear: Self::Vector, if_set: Self::Vector) -> Self::Vector {
        self.select(if R == 1 { each!(|_r| whole(self.truncate(mask))) } else { mask }, if_clear, if_set)
    }

    #[inline(always)] fn add_couples(self, a: Self::Couple, b: Self::Couple) -> Self::Couple { each!(|r| in_order!("add {:v}.4s, {:v}.4s, {:v}.4s", a[r], b[r])) }
    #[inline(always)] fn sub_couples(self, a: Self::Couple, b: Self::Couple) -> Self::Couple { self.sub_pairs(a, b) }
    #[inline(always)] fn scale_couple(self, a: Self::Couple, factor: i32) -> Self::Couple { each!(|r| in_order!("mul {:v}.4s, {:v}.4s, {:v}.4s", a[r], vdupq_n_s32(factor))) }

    #[inline(always)]
    fn swap_limbs(self, a: Self::Couple) -> Self::Couple {
        if R == 1 { each!(|r| in_order!("ext {:v}.16b, {1:v}.16b, {1:v}.16b, #8", a[r])) } else { registers([a[R - 1], a[0]]) }
    }

    #[inline(always)]
    fn couple_product(self, sum: Option<Self::Vector>, a: Self::Couple, b: Self::Couple, side: usize) -> Self::Vector {
        // The limbs of one side are a half of the one register, or the whole of one of two.
        let (a, b) = (a[side % R], b[side % R]);
        each!(|r| {
            let half = if R == 1 { side } else { r };
            let mut result;
            if let Some(sum) = sum {
                result = sum[r];
                multiply!("smlal", half, inlateout(vreg) result, a, b);
            } else {
                multiply!("smull", half, lateout(vreg) result, a, b);
            }
            result
        })
    }

    #[inline(always)]
    fn low_bits(self, [low, high]: [Self::Vector; 2], bits: [u32; 2]) -> Self::Couple {
        let limbs = if R == 1 { registers([whole(unsafe { vuzp1q_s32(halves(low[0]), halves(high[0])) }); 2]) } else { self.couple(self.truncate(low), self.truncate(high)) };
        let masks = self.constant_couple([(u32::MAX >> (32 - bits[0])) as i32, (u32::MAX >> (32 - bits[1])) as i32]);
        each!(|r| in_order!("and {:v}.16b, {:v}.16b, {:v}.16b", limbs[r], masks[r]))
    }
}

impl TwoLanes for NeonLanes<1> {
    type One = Portable;

    #[inline(always)]
    fn one(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn swap_lanes(self, [a]: Self::Couple) -> Self::Couple {
        [whole(unsafe { vrev64q_s32(halves(a)) })]
    }

    /// To negate is to complement and add one, and the one joins the offset.
    #[inline(always)]
    fn sum_and_difference(self, a: Self::Couple, [low, high]: [i32; 2]) -> Self::Couple {
        let offset = self.hidden(self.add_pairs(a, [whole(self.limbs([-low, 1, -high, 1]))]));
        self.add_pairs(offset, self.xor(self.swap_lanes(a), [whole(self.limbs([0, -1, 0, -1]))]))
    }

    #[inline(always)]
    fn chosen_lane(self, is_second: Self::Mask, [a]: Self::Couple) -> (i32, i32) {
        let [positions] = self.select(is_second, self.splat(0x0b0a_0908_0302_0100), self.splat(0x0f0e_0d0c_0706_0504));
        let lane =
            unsafe { vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(a), vreinterpretq_u8_u64(positions))) };
        // One move takes both limbs.
        let both = secret::opaque(unsafe { vgetq_lane_u64::<0>(lane) });
        (both as i32, (both >> 32) as i32)
    }

    #[inline(always)]
    fn before_lane<const LANE: usize>(self, (low, high): (i32, i32), [a]: Self::Couple) -> Self::Couple {
        let first: int32x4_t;
        // The compiler would insert the high limb instead, on the multiplier's port of a Neoverse N1.
        unsafe {
            asm!("orr {both}, {low}, {high:x}, lsl #32", "fmov {first:d}, {both}", low = in(reg) u64::from(low as u32), high = in(reg) high,
                both = lateout(reg) _, first = lateout(vreg) first, options(pure, nomem, nostack, preserves_flags));
        }
        let a = halves(a);
        [whole(unsafe { vzip1q_s32(first, if LANE == 0 { vuzp1q_s32(a, a) } else { vuzp2q_s32(a, a) }) })]
    }
}
