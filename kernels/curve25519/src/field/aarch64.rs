//! The parts of `saturated` that are chains of carries, which the compiler would break up. A test there compares them with big integers.
//!
//! As in [`arith::cpu::aarch64_rows`], no block is marked `pure`.
#![allow(unsafe_code)]

use core::arch::asm;

use arith::cpu::aarch64_rows::{add_chain, instruction};

/// `$low:$high = $a * $b`.
macro_rules! product {
    ($a:ident $b:ident => $low:ident $high:ident) => {
        concat!(instruction!("mul" $low $a $b), instruction!("umulh" $high $a $b))
    };
}

/// `$low:$a = 38 * $a`. Three shifts take the place of one product, for the multiplier is what binds.
macro_rules! times_38 {
    ($a:ident $factor:ident => $low:ident $_high:ident) => {
        concat!(
            concat!("add {", stringify!($low), "}, {", stringify!($a), "}, {", stringify!($a), "}, lsl #3\n"),
            concat!("add {", stringify!($low), "}, {", stringify!($a), "}, {", stringify!($low), "}, lsl #1\n"),
            instruction!("add" $low $low $low),
            instruction!("umulh" $a $a $factor),
        )
    };
}

/// Defines `sum + a * factor`, below 2^255 + 2^210. The first two words are multiplied by `$product`.
///
/// Each 2^255 is replaced by 19 before the high words of the products are added, which saves a third chain.
macro_rules! multiply_and_fold {
    ($(#[$doc:meta])* $name:ident by $product:ident) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name([mut r0, mut r1, mut r2, mut r3]: [u64; 4], a: &[u64; 4], factor: u64) -> [u64; 4] {
            // SAFETY: the block touches only its operands.
            unsafe {
                asm!(
                    $product!(a0 factor => l0 a0),
                    $product!(a1 factor => l1 a1),
                    product!(a2 factor => l2 a2),
                    product!(a3 factor => l3 a3),
                    add_chain!(r0 l0, r1 l1, r2 l2, r3 l3; a3),
                    // Move bit 255 into the top word.
                    "lsr {l3}, {r3}, #63",
                    "add {a3}, {l3}, {a3}, lsl #1",
                    "and {r3}, {r3}, #0x7fffffffffffffff",
                    // 19 is 1 + 2 (1 + 8).
                    "add {l3}, {a3}, {a3}, lsl #3",
                    "add {a3}, {a3}, {l3}, lsl #1",
                    "adds {r0}, {r0}, {a3}",
                    "adcs {r1}, {r1}, {a0}",
                    "adcs {r2}, {r2}, {a1}",
                    "adc {r3}, {r3}, {a2}",
                    r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
                    a0 = inout(reg) a[0] => _, a1 = inout(reg) a[1] => _, a2 = inout(reg) a[2] => _, a3 = inout(reg) a[3] => _,
                    l0 = out(reg) _, l1 = out(reg) _, l2 = out(reg) _, l3 = out(reg) _, factor = in(reg) factor,
                    options(nomem, nostack),
                );
            }
            [r0, r1, r2, r3]
        }
    };
}
multiply_and_fold! {
    /// Needs `factor < 2^17`.
    add_multiple by product
}
multiply_and_fold! {
    /// Needs `factor` to be 38.
    reduce by times_38
}

/// Words 1 to 6 of the sum of the products of different words of `a`.
#[inline(always)]
pub fn cross_products(a: &[u64; 4]) -> [u64; 6] {
    let (r1, r2, r3, r4, r5, r6);
    // SAFETY: the block touches only its operands.
    unsafe {
        asm!(
            // These three do not overlap.
            product!(a0 a1 => r1 r2),
            product!(a0 a3 => r3 r4),
            product!(a2 a3 => r5 r6),
            product!(a0 a2 => t2 t3),
            product!(a1 a3 => t4 t5),
            add_chain!(r2 t2, r3 t3, r4 t4, r5 t5; r6),
            product!(a1 a2 => t3 t4),
            "adds {r3}, {r3}, {t3}",
            "adcs {r4}, {r4}, {t4}",
            "adcs {r5}, {r5}, xzr",
            "adc {r6}, {r6}, xzr",
            r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3, r4 = out(reg) r4, r5 = out(reg) r5, r6 = out(reg) r6,
            a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3],
            t2 = out(reg) _, t3 = out(reg) _, t4 = out(reg) _, t5 = out(reg) _,
            options(nomem, nostack),
        );
    }
    [r1, r2, r3, r4, r5, r6]
}

/// The low and high halves of `a * a`, from its [`cross_products`].
#[inline(always)]
pub fn square_wide(a: &[u64; 4], [mut r1, mut r2, mut r3, mut r4, mut r5, mut r6]: [u64; 6]) -> [[u64; 4]; 2] {
    let (r0, r7);
    // SAFETY: the block touches only its operands.
    unsafe {
        asm!(
            product!(a0 a0 => r0 a0),
            product!(a1 a1 => t2 a1),
            product!(a2 a2 => t4 a2),
            product!(a3 a3 => t6 a3),
            add_chain!(r1 r1, r2 r2, r3 r3, r4 r4, r5 r5, r6 r6; a3),
            add_chain!(r1 a0, r2 t2, r3 a1, r4 t4, r5 a2, r6 t6; a3),
            r0 = out(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3, r4 = inout(reg) r4,
            r5 = inout(reg) r5, r6 = inout(reg) r6,
            a0 = inout(reg) a[0] => _, a1 = inout(reg) a[1] => _, a2 = inout(reg) a[2] => _, a3 = inout(reg) a[3] => r7,
            t2 = out(reg) _, t4 = out(reg) _, t6 = out(reg) _,
            options(nomem, nostack),
        );
    }
    [[r0, r1, r2, r3], [r4, r5, r6, r7]]
}

/// A sum or a difference of two products. If it wraps round 2^256 it is corrected by 38, which cannot wrap again.
macro_rules! corrected {
    ($name:ident: $first:literal $next:literal $last:literal, unless $is_right:literal) => {
        #[inline(always)]
        pub fn $name(a: &[u64; 4], b: &[u64; 4]) -> [u64; 4] {
            let (r0, r1, r2, r3);
            // SAFETY: the block touches only its operands.
            unsafe {
                asm!(
                    concat!($first, " {r0}, {a0}, {b0}"),
                    concat!($next, " {r1}, {a1}, {b1}"),
                    concat!($next, " {r2}, {a2}, {b2}"),
                    concat!($next, " {r3}, {a3}, {b3}"),
                    concat!("csel {correction}, xzr, {thirty_eight}, ", $is_right),
                    concat!($first, " {r0}, {r0}, {correction}"),
                    concat!($next, " {r1}, {r1}, xzr"),
                    concat!($next, " {r2}, {r2}, xzr"),
                    concat!($last, " {r3}, {r3}, xzr"),
                    r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3, correction = lateout(reg) _,
                    a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3],
                    b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
                    thirty_eight = in(reg) 38u64,
                    options(nomem, nostack),
                );
            }
            [r0, r1, r2, r3]
        }
    };
}
corrected!(add: "adds" "adcs" "adc", unless "cc");
corrected!(sub: "subs" "sbcs" "sbc", unless "cs");
