//! The parts of `saturated` that gain from two carry chains. Its portable code is their test.
#![allow(unsafe_code)]

use core::arch::asm;

use arith::cpu::x86::{Adx, accumulate};

/// `low + 38 * high`, with each 2^255 then replaced by 19.
#[inline(always)]
pub fn reduce(_: Adx, [mut r0, mut r1, mut r2, mut r3]: [u64; 4], high: [u64; 4]) -> [u64; 4] {
    // SAFETY: the token proves ADX and BMI2, and the block touches only its operands.
    unsafe {
        asm!(
            "xor {low:e}, {low:e}", // clears both flags
            accumulate!("{h0}" => r0 r1),
            accumulate!("{h1}" => r1 r2),
            accumulate!("{h2}" => r2 r3),
            "mulx {high}, {low}, {h3}",
            "mov edx, 0",
            "adcx {r3}, {low}",
            "adox {high}, rdx",
            "adc {high}, rdx",
            // Move bit 255 into the top word, which is at most 38.
            "lea {low}, [{r3} + {r3}]",
            "shr {r3}, 63",
            "lea {high}, [{r3} + 2 * {high}]",
            "shr {low}, 1",
            "imul {high}, {high}, 19",
            "add {r0}, {high}",
            "adc {r1}, rdx",
            "adc {r2}, rdx",
            "adc {low}, rdx",
            r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3 => _,
            h0 = in(reg) high[0], h1 = in(reg) high[1], h2 = in(reg) high[2], h3 = in(reg) high[3],
            low = out(reg) r3, high = out(reg) _, inout("rdx") 38u64 => _,
            options(pure, nomem, nostack),
        );
    }
    [r0, r1, r2, r3]
}

/// `$low:$high = 2 * $low:$high + a[$i]^2`. Doubling rides the carry flag, the squares the overflow flag.
macro_rules! double_and_add_square {
    ($i:literal => $low:ident $high:ident) => {
        concat!(
            "mov rdx, [{a} + 8 * ",
            $i,
            "]\n",
            "mulx {high}, {low}, rdx\n",
            "adcx {",
            stringify!($low),
            "}, {",
            stringify!($low),
            "}\n",
            "adox {",
            stringify!($low),
            "}, {low}\n",
            "adcx {",
            stringify!($high),
            "}, {",
            stringify!($high),
            "}\n",
            "adox {",
            stringify!($high),
            "}, {high}\n",
        )
    };
}

/// The low and high halves of `a * a`.
#[inline(always)]
pub fn square_wide(_: Adx, a: &[u64; 4]) -> [[u64; 4]; 2] {
    let (r0, r1, r2, r3, r4, r5, r6, r7);
    // SAFETY: the token proves ADX and BMI2. The block reads the four words of `a` and writes only its operands.
    unsafe {
        asm!(
            // Products of different words. Three of them do not overlap.
            "mov rdx, [{a}]",
            "mulx {r2}, {r1}, [{a} + 8]",
            "mulx {r4}, {r3}, [{a} + 24]",
            "mov rdx, [{a} + 16]",
            "mulx {r6}, {r5}, [{a} + 24]",
            "xor {r7:e}, {r7:e}", // clears both flags
            accumulate!("[{a}]" => r2 r3),
            accumulate!("[{a} + 8]" => r3 r4),
            "mov rdx, [{a} + 24]",
            accumulate!("[{a} + 8]" => r4 r5),
            "adcx {r5}, {r7}",
            "adox {r6}, {r7}",
            "adc {r6}, {r7}",
            "mov rdx, [{a}]",
            "mulx {high}, {r0}, rdx",
            "xor {low:e}, {low:e}",
            "adcx {r1}, {r1}",
            "adox {r1}, {high}",
            double_and_add_square!(1 => r2 r3),
            double_and_add_square!(2 => r4 r5),
            double_and_add_square!(3 => r6 r7),
            a = in(reg) a, low = out(reg) _, high = out(reg) _, out("rdx") _,
            r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3,
            r4 = out(reg) r4, r5 = out(reg) r5, r6 = out(reg) r6, r7 = out(reg) r7,
            options(pure, readonly, nostack),
        );
    }
    [[r0, r1, r2, r3], [r4, r5, r6, r7]]
}
