//! What the KEMs of Streamlined NTRU Prime share (Bernstein, Chuengsatiansup, Lange and van Vredendaal, "NTRU Prime").
//!
//! A polynomial is *small* if its coefficients are -1, 0 and 1, and *short* if exactly `WEIGHT` of them are not zero. A
//! secret key is a short f and 1/g modulo 3, for a small g; its public key is h = g/3f modulo q.

mod keys;
pub mod ring;
mod sample;
pub mod small;
mod sort;

pub use keys::{Key, generate};
pub use ring::{Parameters, Poly, Ring};
pub use sample::Stream;

use crate::cpu::{secret, with_shorts};

pub trait Cryptosystem: Parameters {
    const WEIGHT: usize;
    /// The length of a small polynomial's encoding.
    const SMALL_BYTES: usize = Self::P.div_ceil(4);

    /// A mask that is clear for most small polynomials that are not units, and for no unit.
    fn may_be_unit(_: &Poly) -> u64 {
        u64::MAX
    }
}

impl<C: Cryptosystem> Ring<C> {
    /// hr, rounded to multiples of 3, as digits from 0 to (q - 1)/3.
    pub fn encrypt(&self, r: &Poly, h: &Poly) -> Poly {
        let mut digits = self.mul(h, r);
        self.round(&mut digits, C::HALF / 3);
        digits
    }

    /// The r that gave these digits, if any did; and a mask that is set if it is short. The key's halves are as encoded.
    pub fn decrypt(&self, mut digits: Poly, f: &[u8], g_inverse: &[u8]) -> (Poly, u64) {
        let (f, mut g_inverse) = (small::decode(self, f), small::decode(self, g_inverse));
        // Three times the rounded product, since the key is 3f. It is at most 29,484 before the offset.
        self.map_affine(&mut digits, 9, -3 * C::HALF);
        let mut gr = self.mul(&digits, &f);
        self.reduce_3(&mut gr);
        self.reduce_3(&mut g_inverse);
        let r = self.mul_3(&gr, &g_inverse);
        let weight: u16 = with_shorts!(self.cpu, |_lanes| r
            .iter()
            .map(|&coefficient| coefficient as u16 & 1)
            .fold(0, u16::wrapping_add));
        (r, secret::mask(usize::from(weight) == C::WEIGHT))
    }
}

/// All ones if two strings of one length are equal.
pub fn equal_mask(a: &[u8], b: &[u8]) -> u64 {
    secret::mask(secret::opaque(a.iter().zip(b).fold(0, |any, (a, b)| any | (a ^ b)).into()) == 0)
}
