//! Rows of a product on AArch64: a chain of carries for the low words of the products, and one for the high words.
//!
//! No block is marked `pure`, so that they stay in the order of the source. Left to itself, the compiler starts the products of several
//! formulas at once, and spills them.

use core::arch::asm;

/// One instruction, whose operands are named by these words.
#[macro_export]
macro_rules! instruction {
    ($name:literal $first:ident $($rest:tt)*) => { concat!($name, " {", stringify!($first), "}", $($crate::instruction!(@operand $rest),)* "\n") };
    (@operand xzr) => { ", xzr" };
    (@operand $name:ident) => { concat!(", {", stringify!($name), "}") };
}
pub use instruction;

/// Adds each second register to its first, and the last carry to `top`.
#[macro_export]
macro_rules! add_chain {
    ($first:ident $addend:ident $(, $sum:ident $next:ident)*; $top:ident) => {
        concat!(
            $crate::instruction!("adds" $first $first $addend),
            $($crate::instruction!("adcs" $sum $sum $next),)*
            $crate::instruction!("adc" $top $top xzr),
        )
    };
}
pub use add_chain;

/// Defines both functions, given each length's registers: for each word but the last, those of the sum, of `a`, of a product and of the
/// next word of the sum.
macro_rules! rows {
    ($($length:literal: $($i:literal $r:ident $a:ident $t:ident $next:ident),+; $j:literal $last_r:ident $last_a:ident $last_t:ident;)+) => {
        /// See [`Gpr::mul_word`](super::Gpr::mul_word). Needs `N` from 2 to 7.
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub fn mul_word<const N: usize>(a: &[u64; N], b: u64) -> ([u64; N], u64) {
            let (mut product, mut top) = (*a, 0);
            let (words, a) = (product.as_mut_slice(), a.as_slice());
            $(if const { N == $length } {
                // SAFETY: the block touches only its operands.
                unsafe {
                    asm!(
                        $(instruction!("umulh" $t $a b), instruction!("mul" $r $a b),)+
                        instruction!("mul" $last_r $last_a b),
                        instruction!("umulh" top $last_a b),
                        add_chain!($($next $t),+; top),
                        $($r = out(reg) words[$i], $a = in(reg) a[$i], $t = out(reg) _,)+
                        $last_r = out(reg) words[$j], $last_a = in(reg) a[$j], b = in(reg) b, top = out(reg) top,
                        options(nomem, nostack),
                    );
                }
            })+
            (product, top)
        }

        /// See [`Gpr::add_mul_word`](super::Gpr::add_mul_word). Needs `N` from 2 to 7.
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub fn add_mul_word<const N: usize>(mut sum: [u64; N], a: &[u64; N], b: u64) -> ([u64; N], u64) {
            let mut top = 0;
            let (words, a) = (sum.as_mut_slice(), a.as_slice());
            $(if const { N == $length } {
                // SAFETY: the block touches only its operands.
                unsafe {
                    asm!(
                        $(instruction!("mul" $t $a b),)+
                        instruction!("mul" $last_t $last_a b),
                        instruction!("umulh" top $last_a b),
                        add_chain!($($r $t,)+ $last_r $last_t; top),
                        $(instruction!("umulh" $t $a b),)+
                        add_chain!($($next $t),+; top),
                        $($r = inout(reg) words[$i], $a = in(reg) a[$i], $t = out(reg) _,)+
                        $last_r = inout(reg) words[$j], $last_a = in(reg) a[$j], $last_t = out(reg) _,
                        b = in(reg) b, top = out(reg) top,
                        options(nomem, nostack),
                    );
                }
            })+
            (sum, top)
        }
    };
}

rows! {
    2: 0 r0 a0 t0 r1; 1 r1 a1 t1;
    3: 0 r0 a0 t0 r1, 1 r1 a1 t1 r2; 2 r2 a2 t2;
    4: 0 r0 a0 t0 r1, 1 r1 a1 t1 r2, 2 r2 a2 t2 r3; 3 r3 a3 t3;
    5: 0 r0 a0 t0 r1, 1 r1 a1 t1 r2, 2 r2 a2 t2 r3, 3 r3 a3 t3 r4; 4 r4 a4 t4;
    6: 0 r0 a0 t0 r1, 1 r1 a1 t1 r2, 2 r2 a2 t2 r3, 3 r3 a3 t3 r4, 4 r4 a4 t4 r5; 5 r5 a5 t5;
    7: 0 r0 a0 t0 r1, 1 r1 a1 t1 r2, 2 r2 a2 t2 r3, 3 r3 a3 t3 r4, 4 r4 a4 t4 r5, 5 r5 a5 t5 r6; 6 r6 a6 t6;
}

#[test]
fn rows_are_those_of_big_integers() {
    use crate::testing::{Seeded, field::big};

    fn check<const N: usize>() {
        let mut rng = Seeded::new(N as u64);
        let whole = |(words, top): ([u64; N], u64)| big(&words) + (big(&[top]) << (64 * N));
        for _ in 0..1000 {
            let (sum, a, [b]): ([u64; N], [u64; N], [u64; 1]) = (rng.edge_words(), rng.edge_words(), rng.edge_words());
            assert_eq!(whole(mul_word(&a, b)), big(&a) * b);
            assert_eq!(whole(add_mul_word(sum, &a, b)), big(&sum) + big(&a) * b);
        }
    }
    [check::<2>, check::<3>, check::<4>, check::<5>, check::<6>, check::<7>].iter().for_each(|check| check());
}
