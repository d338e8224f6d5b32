//! Small polynomials as bytes: two bits of each coefficient plus one, low bits first.

use crate::ring::PADDED;
use crate::{Cryptosystem, Poly, Ring};
use arith::cpu::with_i16_lanes;

/// An encoding, and after it zeros.
pub type Encoded = [u8; PADDED / 4];

/// Encodes a polynomial whose coefficients are from -1 to 2.
#[inline(never)]
pub fn encode<C: Cryptosystem>(ring: &Ring<C>, poly: &Poly) -> Encoded {
    let mut bytes = [0; size_of::<Encoded>()];
    with_i16_lanes!(ring.cpu, |_lanes| {
        for (byte, &[a, b, c, d]) in bytes.iter_mut().zip(poly.as_chunks().0) {
            *byte = a.wrapping_add(b << 2).wrapping_add(c << 4).wrapping_add(d << 6).wrapping_add(0b0101_0101) as u8;
        }
    });
    bytes[C::P / 4] &= (1 << (C::P % 4 * 2)) - 1;
    bytes[C::SMALL_BYTES..].fill(0);
    bytes
}

/// Reads the start of `bytes`. Coefficients are from -1 to 2, and spare bits are ignored.
#[inline(never)]
pub fn decode_into<C: Cryptosystem>(ring: &Ring<C>, poly: &mut Poly, bytes: &[u8]) {
    let mut padded = [0; size_of::<Encoded>()];
    padded[..C::SMALL_BYTES].copy_from_slice(&bytes[..C::SMALL_BYTES]);
    with_i16_lanes!(ring.cpu, |_lanes| {
        for (four, &byte) in poly.as_chunks_mut::<4>().0.iter_mut().zip(&padded) {
            unroll!(k in 4 => { four[k] = (i16::from(byte) >> (2 * k) & 3).wrapping_sub(1) });
        }
    });
    poly[C::P..].fill(0);
}

pub fn decode<C: Cryptosystem>(ring: &Ring<C>, bytes: &[u8]) -> Poly {
    let mut poly = Poly::ZERO;
    decode_into(ring, &mut poly, bytes);
    poly
}
