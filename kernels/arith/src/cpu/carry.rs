//! Sums and differences of up to eight words, each as one chain of carries.
//!
//! On x86-64 only the intrinsics reliably become a chain. On AArch64 the compiler passes carries through registers, and
//! then may turn the sum of a word and a carry into a branch: so there the chain is assembly.

#[cfg(all(target_arch = "aarch64", not(miri)))]
pub use aarch64::{add, sub};
#[cfg(any(miri, not(target_arch = "aarch64")))]
pub use plain::{add, sub};

#[cfg(any(test, miri, not(target_arch = "aarch64")))]
mod plain {
    /// Adds as many words of `addend`, and a carry. Returns the carry out.
    #[inline(always)]
    pub fn add(sum: &mut [u64], addend: &[u64], mut carry: bool) -> bool {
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
    pub fn sub(rest: &mut [u64], subtrahend: &[u64], mut borrow: bool) -> bool {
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
}

#[cfg(all(target_arch = "aarch64", not(miri)))]
mod aarch64 {
    /// A function like its namesake in `plain`, from the instructions that take the flag in, step, and give it out.
    macro_rules! chain {
        ($name:ident: $first:literal, $step:literal, $last:literal) => {
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn $name(a: &mut [u64], b: &[u64], flag: bool) -> bool {
                let mut flag = u64::from(flag);
                chain!(@each a b flag $first $step $last [] 0 a0 b0 1 a1 b1 2 a2 b2 3 a3 b3 4 a4 b4 5 a5 b5 6 a6 b6 7 a7 b7);
                // SAFETY: the last instruction gives 0 or 1. Knowing that, the compiler makes no comparison of it.
                unsafe { core::hint::assert_unchecked(flag <= 1) };
                flag != 0
            }
        };
        (@each $a:ident $b:ident $flag:ident $first:literal $step:literal $last:literal [$($done:tt)*]) => {};
        (@each $a:ident $b:ident $flag:ident $first:literal $step:literal $last:literal [$($i:literal $x:ident $y:ident)*]
            $j:literal $u:ident $v:ident $($rest:tt)*) => {
            if $a.len() == $j + 1 {
                // SAFETY: the block touches only its operands.
                unsafe {
                    core::arch::asm!(
                        $first,
                        $(concat!($step, " {", stringify!($x), "}, {", stringify!($x), "}, {", stringify!($y), "}"),)*
                        concat!($step, " {", stringify!($u), "}, {", stringify!($u), "}, {", stringify!($v), "}"),
                        $last,
                        $($x = inout(reg) $a[$i], $y = in(reg) $b[$i],)* $u = inout(reg) $a[$j], $v = in(reg) $b[$j],
                        flag = inlateout(reg) $flag, options(pure, nomem, nostack),
                    );
                }
            }
            chain!(@each $a $b $flag $first $step $last [$($i $x $y)* $j $u $v] $($rest)*);
        };
    }

    chain!(add: "cmp {flag}, #1", "adcs", "cset {flag}, cs");
    chain!(sub: "cmp xzr, {flag}", "sbcs", "cset {flag}, cc");

    #[test]
    fn the_assembly_gives_the_same() {
        let mut rng = crate::testing::Seeded::new(64);
        for (length, flag) in (0..4000).map(|round| (1 + round % 8, round % 3 == 0)) {
            let (a, b): ([u64; 8], [u64; 8]) = (rng.edge_words(), rng.edge_words());
            let result =
                |chain: fn(&mut [u64], &[u64], bool) -> bool, mut a: [u64; 8]| (chain(&mut a[..length], &b, flag), a);
            assert_eq!([result(add, a), result(sub, a)], [result(super::plain::add, a), result(super::plain::sub, a)]);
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
    let was_less = super::secret::mask(sub(difference, subtrahend, false));
    rest.iter_mut().zip(difference).for_each(|(word, new)| *word = *new ^ (was_less & (*new ^ *word)));
}
