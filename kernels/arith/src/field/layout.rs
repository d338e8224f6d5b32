//! Where the bits of a prime fall in `K` limbs of nearly equal width.

use super::Prime;

/// The bit at which limb `k` begins.
pub const fn offset<P: Prime, const K: usize>(k: usize) -> u32 {
    (k as u32 * P::BITS).div_ceil(K as u32)
}

pub const fn width<P: Prime, const K: usize>(k: usize) -> u32 {
    offset::<P, K>(k + 1) - offset::<P, K>(k)
}

/// How often the product of limbs `i` and `j` is doubled in its column. Two offsets that were rounded up may add up to
/// one more than their column's, and a square takes each pair of different limbs once, with `i < j`.
#[inline(always)]
pub const fn doublings<P: Prime, const K: usize, const SQUARE: bool>(i: usize, j: usize) -> u32 {
    offset::<P, K>(i) + offset::<P, K>(j) - offset::<P, K>(i + j) + (SQUARE && i < j) as u32
}
