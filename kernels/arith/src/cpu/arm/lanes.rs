//! Two lanes in each of one or two 128-bit registers.
//!
//! Every `unsafe` block here is sound because the target has NEON, any bits are a valid vector, and each pointer is to a
//! slice that was just cut to the length that is touched.
#![allow(clippy::undocumented_unsafe_blocks, unused_unsafe)]

use core::arch::{aarch64::*, asm};
use core::mem::transmute;

use super::Neon;
use crate::cpu::{HashLanes, I32Lanes, Lanes, MAX_LANES, QuadLanes, Row};

#[derive(Clone, Copy)]
pub struct NeonLanes<const REGISTERS: usize>(pub Neon);

/// A vector whose register `$r` is `$value`.
macro_rules! each {
    (|$r:ident| $value:expr) => {{
        let $r = 0;
        let first = unsafe { $value };
        let $r = R - 1;
        registers::<R>([first, if const { R == 2 } { unsafe { $value } } else { first }])
    }};
}

/// The first `R`. An array made as `[first; R]` is a loop to the optimiser, and a kernel with thousands of them takes
/// minutes to compile.
#[inline(always)]
fn registers<const R: usize>(both: [uint64x2_t; 2]) -> [uint64x2_t; R] {
    const { assert!(R == 1 || R == 2) };
    // SAFETY: the result is no longer than `both`.
    unsafe { (&raw const both).cast::<[uint64x2_t; R]>().read() }
}

/// One widening multiplication, of the low or the high two lanes.
macro_rules! multiply {
    ($name:literal, $r:ident, $kind:ident(vreg) $result:ident, $a:ident, $b:ident) => {
        if $r == 0 {
            asm!(concat!($name, " {:v}.2d, {:v}.2s, {:v}.2s"), $kind(vreg) $result, in(vreg) $a, in(vreg) $b,
                options(pure, nomem, nostack, preserves_flags))
        } else {
            asm!(concat!($name, "2 {:v}.2d, {:v}.4s, {:v}.4s"), $kind(vreg) $result, in(vreg) $a, in(vreg) $b,
                options(pure, nomem, nostack, preserves_flags))
        }
    };
}

#[inline(always)]
fn opaque(mut a: uint64x2_t) -> uint64x2_t {
    unsafe { asm!("/* {:v} */", inout(vreg) a, options(pure, nomem, nostack, preserves_flags)) };
    a
}

#[inline(always)]
fn signed(a: uint64x2_t) -> int64x2_t {
    unsafe { vreinterpretq_s64_u64(a) }
}

#[inline(always)]
fn halves(a: uint64x2_t) -> int32x4_t {
    unsafe { vreinterpretq_s32_u64(a) }
}

#[rustfmt::skip]
impl<const R: usize> Lanes for NeonLanes<R> {
    const COUNT: usize = 2 * R;
    type Vector = [uint64x2_t; R];
    type Mask = [uint64x2_t; R];
    /// The positions in a row of each lane's eight bytes.
    type Index = [uint64x2_t; R];

    #[inline(never)]
    fn outline<A: ?Sized, B: ?Sized, T>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> T) -> T { body(a, b) }

    #[inline(always)] fn splat(self, constant: u64) -> Self::Vector { each!(|_r| vdupq_n_u64(constant)) }
    #[inline(always)] fn load(self, words: [u64; MAX_LANES]) -> Self::Vector { each!(|r| transmute::<[u64; 2], uint64x2_t>([words[2 * r], words[2 * r + 1]])) }
    #[inline(always)] fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| vaddq_u64(a[r], b[r])) }
    #[inline(always)] fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| vsubq_u64(a[r], b[r])) }
    #[inline(always)] fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| vandq_u64(a[r], b[r])) }
    #[inline(always)] fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| vorrq_u64(a[r], b[r])) }
    #[inline(always)] fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| veorq_u64(a[r], b[r])) }
    #[inline(always)] fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector { each!(|r| vshlq_u64(a[r], vdupq_n_s64(bits.into()))) }
    #[inline(always)] fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector { each!(|r| vshlq_u64(a[r], vdupq_n_s64(-i64::from(bits)))) }
    #[inline(always)] fn mask(self, a: Self::Vector, bit: u32) -> Self::Mask { each!(|r| opaque(vtstq_u64(a[r], vdupq_n_u64(1 << bit)))) }

    /// The compiler would merge a sum of shifts into a 64-bit product, which NEON lacks.
    #[inline(always)] fn hidden(self, a: Self::Vector) -> Self::Vector { each!(|r| opaque(a[r])) }

    #[inline(always)]
    fn store(self, a: Self::Vector) -> [u64; MAX_LANES] {
        core::array::from_fn(|lane| unsafe { transmute::<uint64x2_t, [u64; 2]>(a[lane / 2 % R]) }[lane % 2])
    }

    #[inline(always)]
    fn select(self, mask: Self::Mask, if_clear: Self::Vector, if_set: Self::Vector) -> Self::Vector {
        each!(|r| vbslq_u64(mask[r], if_set[r], if_clear[r]))
    }

    #[inline(always)]
    fn index(self, a: Self::Vector) -> Self::Index {
        let firsts = self.shift_left(self.and(a, self.splat(15)), 3);
        let spread = unsafe { transmute::<[u64; 2], uint8x16_t>([0, 0x0808_0808_0808_0808]) };
        let repeated = each!(|r| vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(firsts[r]), spread)));
        self.add(repeated, self.splat(0x0706_0504_0302_0100))
    }

    /// A look-up in four registers gives zero for a position past them.
    #[inline(always)]
    fn pick(self, index: &Self::Index, row: &Row) -> Self::Vector {
        let [lower, upper] = unsafe { transmute::<[u64; 16], [uint8x16x4_t; 2]>(row.0) };
        each!(|r| {
            let positions = vreinterpretq_u8_u64(index[r]);
            vreinterpretq_u64_u8(vorrq_u8(vqtbl4q_u8(lower, positions), vqtbl4q_u8(upper, veorq_u8(positions, vdupq_n_u8(64)))))
        })
    }
}

impl HashLanes for NeonLanes<1> {
    #[inline(always)]
    fn read_words(self, bytes: &[u8]) -> Self::Vector {
        unsafe { [vreinterpretq_u64_u8(vld1q_u8(bytes[..16].as_ptr()))] }
    }

    #[inline(always)]
    fn write_words(self, [a]: Self::Vector, out: &mut [u8]) {
        unsafe { vst1q_u8(out[..16].as_mut_ptr(), vreinterpretq_u8_u64(a)) }
    }

    #[inline(always)]
    fn transpose(self, [[a], [b], ..]: &mut [Self::Vector; MAX_LANES]) {
        unsafe { (*a, *b) = (vzip1q_u64(*a, *b), vzip2q_u64(*a, *b)) }
    }
}

impl NeonLanes<2> {
    /// Lanes are numbered from those of `a` on to those of `b`. With constants, this folds to one move for each register.
    #[inline(always)]
    fn gather(self, a: [uint64x2_t; 2], b: [uint64x2_t; 2], from: [i32; 4]) -> [uint64x2_t; 2] {
        let words = unsafe { transmute::<[[uint64x2_t; 2]; 2], [u64; 8]>([a, b]) };
        self.repeat([
            words[from[0] as usize],
            words[from[1] as usize],
            words[from[2] as usize],
            words[from[3] as usize],
        ])
    }
}

impl QuadLanes for NeonLanes<2> {
    #[inline(always)]
    fn swap_neighbours(self, [a, b]: Self::Vector) -> Self::Vector {
        unsafe { [vextq_u64::<1>(a, a), vextq_u64::<1>(b, b)] }
    }

    #[inline(always)]
    fn swap_halves(self, [a, b]: Self::Vector) -> Self::Vector {
        [b, a]
    }

    #[inline(always)]
    fn permute<const ORDER: i32>(self, a: Self::Vector) -> Self::Vector {
        self.gather(a, a, [ORDER & 3, ORDER >> 2 & 3, ORDER >> 4 & 3, ORDER >> 6 & 3])
    }

    #[inline(always)]
    fn blend<const FROM_B: i32>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.gather(a, b, [FROM_B << 2 & 4, FROM_B << 1 & 4 | 1, FROM_B & 4 | 2, FROM_B >> 1 & 4 | 3])
    }
}

#[rustfmt::skip]
impl<const R: usize> I32Lanes for NeonLanes<R> {
    /// A limb has four lanes of 32 bits. Where a vector is one register, the upper two are unused.
    type Limb = int32x4_t;

    #[inline(always)] fn add_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| vreinterpretq_u64_s32(vaddq_s32(halves(a[r]), halves(b[r])))) }
    #[inline(always)] fn sub_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector { each!(|r| vreinterpretq_u64_s32(vsubq_s32(halves(a[r]), halves(b[r])))) }
    #[inline(always)] fn add_limbs(self, a: int32x4_t, b: int32x4_t) -> int32x4_t { unsafe { vaddq_s32(a, b) } }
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
            multiply!("smull", r, lateout(vreg) product, a, b);
            product
        })
    }

    #[inline(always)]
    fn add_limb_product(self, sum: Self::Vector, a: int32x4_t, b: int32x4_t) -> Self::Vector {
        each!(|r| {
            let mut sum = sum[r];
            multiply!("smlal", r, inlateout(vreg) sum, a, b);
            sum
        })
    }
}
