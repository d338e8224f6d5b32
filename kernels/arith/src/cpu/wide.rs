//! Products of two words. A 32-bit target takes them in halves, because its compiler may otherwise call a library routine,
//! whose time nobody vouches for.

use super::secret::opaque;

#[inline(always)]
pub fn mul(a: u64, b: u64) -> u128 {
    if cfg!(target_pointer_width = "64") { u128::from(a) * u128::from(b) } else { in_halves(a, b) }
}

#[inline(always)]
pub fn mul_signed(a: i64, b: i64) -> i128 {
    if cfg!(target_pointer_width = "64") { i128::from(a) * i128::from(b) } else { signed_in_halves(a, b) }
}

/// `a * b` modulo 2^128.
#[inline(always)]
pub fn wrapping_mul(a: u128, b: u128) -> u128 {
    let middle = (a as u64).wrapping_mul((b >> 64) as u64).wrapping_add(((a >> 64) as u64).wrapping_mul(b as u64));
    mul(a as u64, b as u64).wrapping_add(u128::from(middle) << 64)
}

/// `a * b`, plus any `sum`, modulo 2^64.
#[inline(always)]
pub fn add_product_of_halves(sum: Option<u64>, a: i32, b: i32) -> u64 {
    // Where it knows a factor's sign, the compiler takes the product of 64 bits, which a Neoverse N1 starts a third as often.
    // The blocks are not marked `pure`, so that each stays in its stage of a product.
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: each block touches only its operands.
    return unsafe {
        let result;
        match sum {
            Some(sum) => {
                core::arch::asm!("smaddl {}, {:w}, {:w}, {}", lateout(reg) result, in(reg) a, in(reg) b, in(reg) sum,
                options(nomem, nostack, preserves_flags))
            }
            None => core::arch::asm!("smull {}, {:w}, {:w}", lateout(reg) result, in(reg) a, in(reg) b,
                options(nomem, nostack, preserves_flags)),
        }
        result
    };
    #[cfg(any(miri, not(target_arch = "aarch64")))]
    sum.unwrap_or(0).wrapping_add((i64::from(a) * i64::from(b)) as u64)
}

#[inline(always)]
fn in_halves(a: u64, b: u64) -> u128 {
    let ([a0, a1], [b0, b1]) = ([a & 0xffff_ffff, a >> 32], [b & 0xffff_ffff, b >> 32]);
    // The barrier keeps the compiler from seeing that this is one wide product.
    let low = opaque(a0 * b0);
    let first = a1 * b0 + (low >> 32);
    let second = a0 * b1 + (first & 0xffff_ffff);
    u128::from(a1 * b1 + (first >> 32) + (second >> 32)) << 64 | u128::from(second << 32 | low & 0xffff_ffff)
}

#[inline(always)]
fn signed_in_halves(a: i64, b: i64) -> i128 {
    // Read as unsigned, a negative factor is 2^64 too large.
    let excess = (opaque((a >> 63) as u64) & b as u64).wrapping_add(opaque((b >> 63) as u64) & a as u64);
    in_halves(a as u64, b as u64).wrapping_sub(u128::from(excess) << 64) as i128
}

#[test]
fn halves_give_the_whole_product() {
    let mut rng = crate::testing::Seeded::new(32);
    for _ in 0..5000 {
        let ([a, b], [c, d]): ([u64; 2], [u64; 2]) = (rng.edge_words(), rng.words());
        for (a, b) in [(a, b), (a, c), (c, d)] {
            assert_eq!(in_halves(a, b), u128::from(a) * u128::from(b));
            assert_eq!(signed_in_halves(a as i64, b as i64), i128::from(a as i64) * i128::from(b as i64));
        }
        let (x, y) = (u128::from(a) << 64 | u128::from(c), u128::from(d) << 64 | u128::from(b));
        assert_eq!(wrapping_mul(x, y), x.wrapping_mul(y));
    }
}
