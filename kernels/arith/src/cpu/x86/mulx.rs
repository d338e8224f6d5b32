//! Rows of a product on `mulx`, with two carry chains at once.

use core::arch::asm;

use super::{Adx, Token};
use crate::cpu::{Gpr, Portable};

/// `$low:$high += rdx * $source`. Low halves ride the carry flag, high halves the overflow flag.
#[macro_export]
macro_rules! accumulate {
    ($($source:expr),+ => $low:ident $high:ident) => {
        concat!(
            "mulx {high}, {low}, ", $($source,)+ "\n",
            "adcx {", stringify!($low), "}, {low}\n",
            "adox {", stringify!($high), "}, {high}\n",
        )
    };
}
pub use accumulate;

/// Adds `$a * $b` to the listed words of `$sum`, and gives the top word.
macro_rules! row {
    ($sum:ident, $a:ident, $b:ident: $($i:literal $word:ident $next:ident),+; $top:ident) => {{
        let top;
        // SAFETY: the token proves ADX and BMI2. The block reads the listed words of `a`, which has that many.
        unsafe {
            asm!(
                concat!("xor {", stringify!($top), ":e}, {", stringify!($top), ":e}"), // clears both flags
                $(accumulate!("[{a} + 8 * ", $i, "]" => $word $next),)+
                concat!("adc {", stringify!($top), "}, 0"),
                $($word = inout(reg) $sum[$i],)+
                $top = out(reg) top,
                a = in(reg) $a,
                low = out(reg) _,
                high = out(reg) _,
                in("rdx") $b,
                options(pure, readonly, nostack),
            );
        }
        top
    }};
}

impl Gpr for Adx {
    #[inline(always)]
    fn call<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
        Token::call(self, a, b, body)
    }

    #[inline(always)]
    fn adx(self) -> Option<Self> {
        Some(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_mul_word<const N: usize>(self, mut sum: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
        let words = sum.as_mut_slice();
        let top = match N {
            2 => row!(words, a, b: 0 r0 r1, 1 r1 r2; r2),
            3 => row!(words, a, b: 0 r0 r1, 1 r1 r2, 2 r2 r3; r3),
            4 => row!(words, a, b: 0 r0 r1, 1 r1 r2, 2 r2 r3, 3 r3 r4; r4),
            5 => row!(words, a, b: 0 r0 r1, 1 r1 r2, 2 r2 r3, 3 r3 r4, 4 r4 r5; r5),
            6 => row!(words, a, b: 0 r0 r1, 1 r1 r2, 2 r2 r3, 3 r3 r4, 4 r4 r5, 5 r5 r6; r6),
            7 => row!(words, a, b: 0 r0 r1, 1 r1 r2, 2 r2 r3, 3 r3 r4, 4 r4 r5, 5 r5 r6, 6 r6 r7; r7),
            _ => return Portable.add_mul_word(sum, a, b),
        };
        (sum, top)
    }
}
