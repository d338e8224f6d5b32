//! Two lanes in each of one or two 128-bit registers.
//!
//! Every `unsafe` block here is sound because the target has NEON, any bits are a valid vector, and each pointer is to a
//! slice that was just cut to the length that is touched.
#![allow(clippy::undocumented_unsafe_blocks, unused_unsafe)]

use core::arch::{aarch64::*, asm};
use core::mem::transmute;

use super::Neon;
use crate::cpu::{HashLanes, Lanes, MAX_LANES, QuadLanes, Row};

#[derive(Clone, Copy)]
pub struct NeonLanes<const REGISTERS: usize>(pub Neon);

/// A vector whose register `$r` is `$value`.
macro_rules! each {
    (|$r:ident| $value:expr) => {{
        let $r = 0;
        let first = unsafe { $value };
        let $r = R - 1;
        $crate::cpu::arm::lanes::registers::<R>([first, if const { R == 2 } { unsafe { $value } } else { first }])
    }};
}
pub(super) use each;

/// The first `R`. An array made as `[first; R]` is a loop to the optimiser, and a kernel with thousands of them takes
/// minutes to compile.
#[inline(always)]
pub(super) fn registers<const R: usize>(both: [uint64x2_t; 2]) -> [uint64x2_t; R] {
    const { assert!(R == 1 || R == 2) };
    // SAFETY: the result is no longer than `both`.
    unsafe { (&raw const both).cast::<[uint64x2_t; R]>().read() }
}

#[inline(always)]
fn opaque(mut a: uint64x2_t) -> uint64x2_t {
    unsafe { asm!("/* {:v} */", inout(vreg) a, options(pure, nomem, nostack, preserves_flags)) };
    a
}

#[inline(always)]
fn in_order(mut a: uint64x2_t) -> uint64x2_t {
    unsafe { asm!("/* {:v} */", inout(vreg) a, options(nomem, nostack, preserves_flags)) };
    a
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
    #[inline(always)] fn in_order(self, a: Self::Vector) -> Self::Vector { each!(|r| in_order(a[r])) }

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

    /// A look-up in four registers gives zero for a position past them. They must be neighbours, which the compiler would arrange
    /// through the stack.
    #[inline(always)]
    fn pick(self, index: &Self::Index, row: &Row) -> Self::Vector {
        let upper_index = self.xor(*index, self.splat(0x4040_4040_4040_4040));
        self.or(look_up(*index, &row.0.as_chunks().0[0]), look_up(upper_index, &row.0.as_chunks().0[1]))
    }
}

/// The bytes of `table` at these positions.
#[inline(always)]
fn look_up<const R: usize>(positions: [uint64x2_t; R], table: &[u64; 8]) -> [uint64x2_t; R] {
    let (first, last);
    // SAFETY: the block reads the 64 bytes of `table`, and writes only its operands.
    unsafe {
        asm!(
            "ld1 {{v16.2d - v19.2d}}, [{table}]",
            "tbl {first:v}.16b, {{v16.16b - v19.16b}}, {first_positions:v}.16b",
            ".if {registers} == 2",
            "tbl {last:v}.16b, {{v16.16b - v19.16b}}, {last_positions:v}.16b",
            ".endif",
            table = in(reg) table, first_positions = in(vreg) positions[0], last_positions = in(vreg) positions[R - 1],
            first = out(vreg) first, last = lateout(vreg) last, registers = const R,
            out("v16") _, out("v17") _, out("v18") _, out("v19") _,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    registers([first, last])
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
