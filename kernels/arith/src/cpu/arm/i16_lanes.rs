//! Sixteen short lanes in two registers.
//!
//! Every `unsafe` block here is sound because the target has NEON, and because any bits are a valid vector.
#![allow(clippy::undocumented_unsafe_blocks)]

use core::arch::aarch64::*;
use core::mem::transmute;

use super::Neon;
use crate::cpu::{Gpr, I16Arithmetic, I16Lanes, Portable};

#[derive(Clone, Copy)]
pub struct I16x16(pub Neon);

pub(super) type TwoRegisters = [int16x8_t; 2];

/// The two registers, of which number `$r` is `$value`.
macro_rules! each {
    (|$r:ident| $value:expr) => {
        unsafe {
            [
                {
                    let $r = 0;
                    $value
                },
                {
                    let $r = 1;
                    $value
                },
            ]
        }
    };
}
pub(super) use each;

#[rustfmt::skip]
impl I16Arithmetic for I16x16 {
    type I16s = TwoRegisters;

    #[inline(always)] fn splat(self, number: i16) -> TwoRegisters { unsafe { [vdupq_n_s16(number); 2] } }
    #[inline(always)] fn spread_first(self, a: TwoRegisters) -> TwoRegisters { self.splat(self.store(a)[0]) }
    #[inline(always)] fn add(self, a: TwoRegisters, b: TwoRegisters) -> TwoRegisters { each!(|r| vaddq_s16(a[r], b[r])) }
    #[inline(always)] fn sub(self, a: TwoRegisters, b: TwoRegisters) -> TwoRegisters { each!(|r| vsubq_s16(a[r], b[r])) }
    #[inline(always)] fn mul_low(self, a: TwoRegisters, b: TwoRegisters) -> TwoRegisters { each!(|r| vmulq_s16(a[r], b[r])) }
    #[inline(always)] fn mul_high(self, a: TwoRegisters, b: TwoRegisters) -> TwoRegisters { each!(|r| vshrq_n_s16::<1>(vqdmulhq_s16(a[r], b[r]))) }
    #[inline(always)] fn mul_rounded(self, a: TwoRegisters, b: TwoRegisters) -> TwoRegisters { each!(|r| vqrdmulhq_s16(a[r], b[r])) }
    #[inline(always)] fn and(self, a: TwoRegisters, b: TwoRegisters) -> TwoRegisters { each!(|r| vandq_s16(a[r], b[r])) }
    #[inline(always)] fn and_not(self, a: TwoRegisters, b: TwoRegisters) -> TwoRegisters { each!(|r| vbicq_s16(a[r], b[r])) }
    #[inline(always)] fn xor(self, a: TwoRegisters, b: TwoRegisters) -> TwoRegisters { each!(|r| veorq_s16(a[r], b[r])) }
    #[inline(always)] fn rotate_down(self, a: TwoRegisters) -> TwoRegisters { each!(|r| vextq_s16::<1>(a[r], a[1 - r])) }
}

#[rustfmt::skip]
impl I16Lanes for I16x16 {
    /// The firsts, and the seconds.
    type Pairs = [TwoRegisters; 2];
    type Sums = [[int32x4_t; 2]; 2];

    #[inline(always)] fn enter<R>(self, body: impl FnOnce() -> R) -> R { Portable.call(&(), &(), |_, _| body()) }
    #[inline(always)] fn load(self, numbers: &[i16; 16]) -> TwoRegisters { unsafe { transmute(*numbers) } }
    #[inline(always)] fn store(self, a: TwoRegisters) -> [i16; 16] { unsafe { transmute(a) } }
    #[inline(always)] fn zip_in_halves(self, a: TwoRegisters, b: TwoRegisters) -> [TwoRegisters; 2] { [each!(|r| vzip1q_s16(a[r], b[r])), each!(|r| vzip2q_s16(a[r], b[r]))] }
    #[inline(always)] fn zip_halves(self, a: TwoRegisters, b: TwoRegisters) -> [TwoRegisters; 2] { [[a[0], b[0]], [a[1], b[1]]] }
    #[inline(always)] fn pairs(self, first: TwoRegisters, second: TwoRegisters) -> [TwoRegisters; 2] { [first, second] }
    #[inline(always)] fn splat_pair(self, pair: &[i16; 2]) -> [TwoRegisters; 2] { [self.splat(pair[0]), self.splat(pair[1])] }

    #[inline(always)]
    fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> [TwoRegisters; 2] {
        let mixed = unsafe { transmute::<[[i16; 2]; 16], [TwoRegisters; 2]>(*pairs) };
        [each!(|r| vuzp1q_s16(mixed[r][0], mixed[r][1])), each!(|r| vuzp2q_s16(mixed[r][0], mixed[r][1]))]
    }

    #[inline(always)]
    fn store_pairs(self, [a, b]: [TwoRegisters; 2]) -> [[i16; 2]; 16] {
        let mixed = each!(|r| [vzip1q_s16(a[r], b[r]), vzip2q_s16(a[r], b[r])]);
        unsafe { transmute(mixed) }
    }

    #[inline(always)]
    fn dot(self, a: [TwoRegisters; 2], b: [TwoRegisters; 2]) -> Self::Sums {
        self.add_dot(unsafe { [[vdupq_n_s32(0); 2]; 2] }, a, b)
    }

    #[inline(always)]
    fn add_dot(self, sums: Self::Sums, [a, c]: [TwoRegisters; 2], [b, d]: [TwoRegisters; 2]) -> Self::Sums {
        each!(|r| [
            vmlal_s16(vmlal_s16(sums[r][0], vget_low_s16(a[r]), vget_low_s16(b[r])), vget_low_s16(c[r]), vget_low_s16(d[r])),
            vmlal_high_s16(vmlal_high_s16(sums[r][1], a[r], b[r]), c[r], d[r]),
        ])
    }

    #[inline(always)]
    fn split(self, sums: Self::Sums) -> [TwoRegisters; 2] {
        self.load_pairs(&unsafe { transmute::<Self::Sums, [[i16; 2]; 16]>(sums) })
    }

    #[inline(always)]
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2] {
        let [a, b] = unsafe { transmute::<[[i32; 16]; 2], [Self::Sums; 2]>([a, b]) };
        let least = each!(|r| [vminq_s32(a[r][0], b[r][0]), vminq_s32(a[r][1], b[r][1])]);
        let greatest = each!(|r| [vmaxq_s32(a[r][0], b[r][0]), vmaxq_s32(a[r][1], b[r][1])]);
        unsafe { transmute([least, greatest]) }
    }
}
