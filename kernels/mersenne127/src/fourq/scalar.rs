//! Turns a scalar into digits, with or without the endomorphisms. Everything here is constant-time.

use super::curve::{Curve, ORDER};
use arith::cpu::{Portable, secret};
use arith::curve::comb::Edwards;
use arith::curve::digits::{Digits, from_planes};
use arith::curve::windows::{Shape, odd_digits};
use arith::field::Words;
use arith::field::words::{hex, mul_wide};

/// A short basis of the parts that stand for zero.
const BASIS: [[i64; 4]; 4] = [
    [0x0906ff27e0a0a196, -0x1363e862c22a2da0, 0x07426031ecc8030f, -0x084f739986b9e651],
    [0x1d495bea84fcc2d4, -1, 1, 0x25dbc5bc8dd167d0],
    [0x17abad1d231f0302, 0x02c4211ae388da51, -0x2e4d21c98927c49f, 0x0a9e6f44c02ecd97],
    [0x136e340a9108c83f, 0x3122df2dc3e0ff32, -0x068a49f02aa8a9b5, -0x18d5087896de0aea],
];

/// 2^256 times the coordinates of (1, 0, 0, 0) in that basis, rounded to nearest.
const COORDINATES: [[u64; 4]; 4] = [
    hex("7fc5bb5c5ea2be5dff75682ace6a6bd66259686e09d1a7d4f"),
    hex("38fd4b04caa6c0f8a2bd235580f468d8dd1ba1d84dd627afb"),
    hex("0d038bf8d0bffbaf6c42bd6c965dca9029b291a33678c203c"),
    hex("31b073877a22d841081cbdc3714983d8212e5666b77e7fdc0"),
];

/// The multiples of the basis that make every part positive.
const OFFSET: [i64; 4] = [0, 5, -3, 2];

/// Proposition 5: the multipliers of P, φ(P), ψ(P) and ψ(φ(P)). The first is odd.
///
/// They fit 64 bits, so only the low word of anything else matters.
pub fn decompose(scalar: &[u64; 4]) -> [u64; 4] {
    let add_multiple = |parts: [u64; 4], multiple: u64, vector: &[i64; 4]| {
        core::array::from_fn(|j| parts[j].wrapping_add(multiple.wrapping_mul(vector[j] as u64)))
    };
    let mut parts = [scalar[0], 0, 0, 0];
    for i in 0..4 {
        let [_, [rounded, ..]] = mul_wide(Portable, scalar, &COORDINATES[i]);
        parts = add_multiple(parts, (OFFSET[i] as u64).wrapping_sub(rounded), &BASIS[i]);
    }
    add_multiple(parts, secret::opaque(!parts[0] & 1), &BASIS[3])
}

pub const ALIGNED: Shape = Shape { digits: 65, doublings: 1 };

/// Algorithm 1: the first part becomes 65 signs, and each other part is a sum of some of them.
pub fn recode_aligned([first, rest @ ..]: [u64; 4]) -> Digits {
    let negative = u128::from(!(first >> 1));
    // Bits b stand for (b ^ negative) - negative, so the whole loop of the paper is one addition.
    let [a, b, c] = rest.map(|part| (u128::from(part) + negative) ^ negative);
    from_planes([a, b, c, negative])
}

pub const ODD: Shape = Shape::odd(Curve::SCALAR_BITS);

pub fn recode_odd(scalar: &[u64; 4]) -> Digits {
    odd_digits(ORDER.reduce(scalar).made_odd(&ORDER.value), ODD)
}
