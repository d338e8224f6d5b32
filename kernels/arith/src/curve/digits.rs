//! Secret digits of four bits, as kernels read them.

use crate::cpu::Lanes;

/// Four numbers of 128 bits, the *planes*. Digit `i` is bit `i` of each.
pub type Digits = [u64; 8];

pub fn from_planes(planes: [u128; 4]) -> Digits {
    core::array::from_fn(|i| (planes[i / 2] >> (i % 2 * 64)) as u64)
}

/// A digit of each lane, in the low bits of four vectors. `planes` is the lanes' `Digits`, transposed.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn bits<L: Lanes>(lanes: L, planes: &[L::Vector], digit: u32) -> [L::Vector; 4] {
    let mut bits = [planes[0]; 4];
    unroll!(plane in 4 => { bits[plane] = lanes.shift_right(planes[2 * plane + digit as usize / 64], digit % 64) });
    bits
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn masks<L: Lanes>(lanes: L, planes: &[L::Vector], digit: u32) -> [L::Mask; 4] {
    let [a, b, c, d] = bits(lanes, planes, digit);
    [lanes.mask(a, 0), lanes.mask(b, 0), lanes.mask(c, 0), lanes.mask(d, 0)]
}
