//! Arithmetic on `mulx` and `btr`, in two thirds of the instructions that the compiler takes. The methods of `Fp` are their test.
#![allow(unsafe_code)]

use core::arch::asm;

use arith::cpu::x86::Adx;

/// `r0:r3 = x * y`, but for the two middle products.
macro_rules! outer {
    ($x0:literal $x1:literal * $y0:literal $y1:literal) => {
        concat!(
            "mov rdx, ",
            $x0,
            "\n mulx {r1}, {r0}, ",
            $y0,
            "\n",
            "mov rdx, ",
            $x1,
            "\n mulx {r3}, {r2}, ",
            $y1,
            "\n"
        )
    };
}

/// `r1:r3 += rdx * $y`.
macro_rules! middle {
    ($y:literal) => {
        concat!("mulx {high}, {low}, ", $y, "\n add {r1}, {low}\n adc {r2}, {high}\n adc {r3}, 0\n")
    };
}

/// `r0:r1 = r0:r3`, which is at most 2p², reduced to at most p. Each `btr` moves a bit of weight 2^127 to the carry.
macro_rules! reduce {
    () => {
        concat!(
            "btr {r1}, 63\n adc {r2}, {r2}\n adc {r3}, {r3}\n",
            "btr {r3}, 63\n adc {r0}, {r2}\n adc {r1}, {r3}\n",
            "btr {r1}, 63\n adc {r0}, 0\n adc {r1}, 0\n",
        )
    };
}

/// `x * y`, where both are at most p.
#[inline(always)]
pub fn mul(_: Adx, x: [u64; 2], y: [u64; 2]) -> [u64; 2] {
    let (r0, r1);
    // SAFETY: the token proves BMI2, and the block touches only its operands.
    unsafe {
        asm!(
            outer!("{x0}" "{x1}" * "{y0}" "{y1}"),
            middle!("{y0}"),
            "mov rdx, {x0}",
            middle!("{y1}"),
            reduce!(),
            x0 = in(reg) x[0], x1 = in(reg) x[1], y0 = in(reg) y[0], y1 = in(reg) y[1],
            r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) _, r3 = out(reg) _, low = out(reg) _, high = out(reg) _, out("rdx") _,
            options(pure, nomem, nostack),
        );
    }
    [r0, r1]
}

/// `x * x`, where `x <= p`.
#[inline(always)]
pub fn square(_: Adx, x: [u64; 2]) -> [u64; 2] {
    let (r0, r1);
    // SAFETY: the token proves BMI2, and the block touches only its operands.
    unsafe {
        asm!(
            outer!("{x0}" "{x1}" * "{x0}" "{x1}"),
            "add rdx, rdx",
            middle!("{x0}"),
            // A square is below 2^254, so it needs one fold fewer.
            "btr {r1}, 63\n adc {r2}, {r2}\n adc {r3}, {r3}",
            "add {r0}, {r2}\n adc {r1}, {r3}",
            "btr {r1}, 63\n adc {r0}, 0\n adc {r1}, 0",
            x0 = in(reg) x[0], x1 = in(reg) x[1],
            r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) _, r3 = out(reg) _, low = out(reg) _, high = out(reg) _, out("rdx") _,
            options(pure, nomem, nostack),
        );
    }
    [r0, r1]
}

/// `x * y[0] + z * y[1]`, where all are at most p.
#[inline(always)]
pub fn dot(_: Adx, x: [u64; 2], z: [u64; 2], y: &[[u64; 2]; 2]) -> [u64; 2] {
    let (r0, r1);
    // SAFETY: the token proves BMI2. The block reads the four words of `y`, and writes only its operands.
    unsafe {
        asm!(
            outer!("{x0}" "{x1}" * "[{y}]" "[{y} + 8]"),
            middle!("[{y}]"),
            "mov rdx, {x0}",
            middle!("[{y} + 8]"),
            "mov rdx, {z0}",
            middle!("[{y} + 24]"),
            "mulx {high}, {low}, [{y} + 16]\n add {r0}, {low}\n adc {r1}, {high}",
            "mov rdx, {z1}",
            "mulx {high}, {low}, [{y} + 24]\n adc {r2}, {low}\n adc {r3}, {high}",
            middle!("[{y} + 16]"),
            reduce!(),
            x0 = in(reg) x[0], x1 = in(reg) x[1], z0 = in(reg) z[0], z1 = in(reg) z[1], y = in(reg) y,
            r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) _, r3 = out(reg) _, low = out(reg) _, high = out(reg) _, out("rdx") _,
            options(pure, readonly, nostack),
        );
    }
    [r0, r1]
}

/// `x + y`, where both are at most p.
#[inline(always)]
pub fn add(_: Adx, [mut r0, mut r1]: [u64; 2], y: [u64; 2]) -> [u64; 2] {
    // SAFETY: the block touches only its operands.
    unsafe {
        asm!(
            "add {r0}, {y0}\n adc {r1}, {y1}",
            "btr {r1}, 63\n adc {r0}, 0\n adc {r1}, 0",
            r0 = inout(reg) r0, r1 = inout(reg) r1, y0 = in(reg) y[0], y1 = in(reg) y[1],
            options(pure, nomem, nostack),
        );
    }
    [r0, r1]
}

/// `x - y`, where both are at most p.
#[inline(always)]
pub fn sub(_: Adx, [mut r0, mut r1]: [u64; 2], y: [u64; 2]) -> [u64; 2] {
    // SAFETY: the block touches only its operands.
    unsafe {
        asm!(
            "sub {r0}, {y0}\n sbb {r1}, {y1}",
            "btr {r1}, 63\n sbb {r0}, 0\n sbb {r1}, 0",
            r0 = inout(reg) r0, r1 = inout(reg) r1, y0 = in(reg) y[0], y1 = in(reg) y[1],
            options(pure, nomem, nostack),
        );
    }
    [r0, r1]
}
