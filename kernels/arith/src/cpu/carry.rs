//! Sums and differences of up to eight words, each as one chain of carries.
//!
//! On x86-64 only the intrinsics reliably become a chain. On AArch64 the compiler passes carries through registers, and
//! then may turn the sum of a word and a carry into a branch: so there the chain is assembly.

#[cfg(all(target_arch = "aarch64", not(miri)))]
pub use aarch64::*;
#[cfg(any(miri, not(target_arch = "aarch64")))]
pub use plain::*;

#[cfg(any(test, miri, not(target_arch = "aarch64")))]
mod plain {
    /// Adds as many words of `addend`, and a carry. Returns the carry out.
    #[inline(always)]
    pub fn carrying_add(sum: &mut [u64], addend: &[u64], mut carry: bool) -> bool {
        unroll!(i in 8 => {
            if i < sum.len() {
                #[cfg(target_arch = "x86_64")]
                { carry = core::arch::x86_64::_addcarry_u64(carry.into(), sum[i], addend[i], &mut sum[i]) != 0 }
                #[cfg(not(target_arch = "x86_64"))]
                { (sum[i], carry) = sum[i].carrying_add(addend[i], carry) }
            }
        });
        carry
    }

    /// Subtracts as many words of `subtrahend`, and a borrow. Returns the borrow out.
    #[inline(always)]
    pub fn borrowing_sub(rest: &mut [u64], subtrahend: &[u64], mut borrow: bool) -> bool {
        unroll!(i in 8 => {
            if i < rest.len() {
                #[cfg(target_arch = "x86_64")]
                { borrow = core::arch::x86_64::_subborrow_u64(borrow.into(), rest[i], subtrahend[i], &mut rest[i]) != 0 }
                #[cfg(not(target_arch = "x86_64"))]
                { (rest[i], borrow) = rest[i].borrowing_sub(subtrahend[i], borrow) }
            }
        });
        borrow
    }

    /// Returns the carry out.
    #[inline(always)]
    pub fn add(sum: &mut [u64], addend: &[u64]) -> bool {
        carrying_add(sum, addend, false)
    }

    /// Returns the borrow out.
    #[inline(always)]
    pub fn sub(rest: &mut [u64], subtrahend: &[u64]) -> bool {
        borrowing_sub(rest, subtrahend, false)
    }

    /// Drops the carry out.
    #[inline(always)]
    pub fn wrapping_add(sum: &mut [u64], addend: &[u64]) {
        carrying_add(sum, addend, false);
    }
}

#[cfg(all(target_arch = "aarch64", not(miri)))]
mod aarch64 {
    /// Runs `$first` on the lowest words of `$a` and `$b` and `$step` on each higher pair, between two more lines.
    macro_rules! chain {
        ($a:ident, $b:ident: $before:literal, $first:literal, $step:literal, $after:literal; $($operands:tt)*) => {
            chain!(@each $a $b [$before $first $step $after] [$($operands)*] [] 1 a1 b1 2 a2 b2 3 a3 b3 4 a4 b4 5 a5 b5 6 a6 b6 7 a7 b7)
        };
        (@each $a:ident $b:ident $lines:tt $operands:tt [$($done:tt)*] $($i:literal $x:ident $y:ident $($rest:tt)*)?) => {{
            chain!(@one $a $b $lines $operands $($done)*);
            chain!(@next $a $b $lines $operands [$($done)*] $($i $x $y $($rest)*)?);
        }};
        (@next $a:ident $b:ident $lines:tt $operands:tt $done:tt) => {};
        (@next $a:ident $b:ident $lines:tt $operands:tt [$($done:tt)*] $i:literal $x:ident $y:ident $($rest:tt)*) => {
            chain!(@each $a $b $lines $operands [$($done)* $i $x $y] $($rest)*)
        };
        (@one $a:ident $b:ident [$before:literal $first:literal $step:literal $after:literal] [$($operands:tt)*]
            $($i:literal $x:ident $y:ident)*) => {
            if $a.len() == [0, $($i),*].len() {
                // SAFETY: the block touches only its operands.
                unsafe {
                    core::arch::asm!(
                        $before,
                        concat!($first, " {a0}, {a0}, {b0}"),
                        $(concat!($step, " {", stringify!($x), "}, {", stringify!($x), "}, {", stringify!($y), "}"),)*
                        $after,
                        a0 = inout(reg) $a[0], b0 = in(reg) $b[0], $($x = inout(reg) $a[$i], $y = in(reg) $b[$i],)*
                        $($operands)* options(pure, nomem, nostack),
                    );
                }
            }
        };
    }

    /// Takes what `cset` gave. Knowing that it is 0 or 1, the compiler makes no comparison of it.
    #[inline(always)]
    fn is_set(flag: u64) -> bool {
        // SAFETY: each caller passes 0, or the result of `cset`.
        unsafe { core::hint::assert_unchecked(flag <= 1) };
        flag != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn carrying_add(a: &mut [u64], b: &[u64], carry: bool) -> bool {
        let mut flag = u64::from(carry);
        chain!(a, b: "cmp {flag}, #1", "adcs", "adcs", "cset {flag}, cs"; flag = inout(reg) flag,);
        is_set(flag)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn borrowing_sub(a: &mut [u64], b: &[u64], borrow: bool) -> bool {
        let mut flag = u64::from(borrow);
        chain!(a, b: "cmp xzr, {flag}", "sbcs", "sbcs", "cset {flag}, cc"; flag = inout(reg) flag,);
        is_set(flag)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(a: &mut [u64], b: &[u64]) -> bool {
        let mut flag = 0;
        chain!(a, b: "", "adds", "adcs", "cset {flag}, cs"; flag = lateout(reg) flag,);
        is_set(flag)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sub(a: &mut [u64], b: &[u64]) -> bool {
        let mut flag = 0;
        chain!(a, b: "", "subs", "sbcs", "cset {flag}, cc"; flag = lateout(reg) flag,);
        is_set(flag)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn wrapping_add(a: &mut [u64], b: &[u64]) {
        chain!(a, b: "", "adds", "adcs", "";);
    }

    #[test]
    fn the_assembly_gives_the_same() {
        let mut rng = crate::testing::Seeded::new(64);
        for (length, flag) in (0..4000).map(|round| (1 + round % 8, round % 3 == 0)) {
            let (a, b): ([u64; 8], [u64; 8]) = (rng.edge_words(), rng.edge_words());
            macro_rules! compare {
                ($($name:ident($($flag:ident)?)),*) => {$(
                    let [mut ours, mut plain] = [a; 2];
                    let flags = [$name(&mut ours[..length], &b $(, $flag)?), super::plain::$name(&mut plain[..length], &b $(, $flag)?)];
                    assert_eq!((ours, flags[0]), (plain, flags[1]), stringify!($name));
                )*};
            }
            compare!(carrying_add(flag), borrowing_sub(flag), add(), sub(), wrapping_add());
        }
    }
}

/// Subtracts as many words of `subtrahend`, unless that would borrow.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sub_if_no_less(rest: &mut [u64], subtrahend: &[u64]) {
    /// Conditional moves take a third of the instructions that masks do.
    #[cfg(target_arch = "x86_64")]
    macro_rules! with_moves {
        ($len:literal: $($step:ident $i:literal $word:ident $new:ident),*) => {
            if !cfg!(miri) && rest.len() == $len && subtrahend.len() == $len {
                // SAFETY: the block reads the words of `subtrahend`, and writes only its operands.
                return unsafe {
                    core::arch::asm!(
                        $(concat!("mov {", stringify!($new), "}, {", stringify!($word), "}"),)*
                        $(concat!(stringify!($step), " {", stringify!($new), "}, [{subtrahend} + 8 * ", $i, "]"),)*
                        $(concat!("cmovnc {", stringify!($word), "}, {", stringify!($new), "}"),)*
                        $($word = inout(reg) rest[$i], $new = out(reg) _,)*
                        subtrahend = in(reg) subtrahend.as_ptr(), options(pure, readonly, nostack),
                    )
                };
            }
        };
    }
    #[cfg(target_arch = "x86_64")]
    {
        with_moves!(4: sub 0 a0 b0, sbb 1 a1 b1, sbb 2 a2 b2, sbb 3 a3 b3);
        with_moves!(6: sub 0 a0 b0, sbb 1 a1 b1, sbb 2 a2 b2, sbb 3 a3 b3, sbb 4 a4 b4, sbb 5 a5 b5);
    }
    let difference = &mut [0; 8][..rest.len()];
    difference.copy_from_slice(rest);
    let was_less = super::secret::mask(sub(difference, subtrahend));
    rest.iter_mut().zip(difference).for_each(|(word, new)| *word = *new ^ (was_less & (*new ^ *word)));
}
