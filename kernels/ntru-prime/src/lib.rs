//! What the KEMs of Streamlined NTRU Prime share (Bernstein, Chuengsatiansup, Lange and van Vredendaal, "NTRU Prime").
//!
//! A polynomial is *small* if its coefficients are -1, 0 and 1, and *short* if exactly `WEIGHT` of them are not zero. A
//! secret key is a short f and 1/g modulo 3, for a small g; its public key is h = g/3f modulo q.
//!
//! Only the crate `curvet` is for users: anything here may change in any release.
#![no_std]
#![allow(missing_docs, reason = "only curvet uses these items, and many names say all")]

#[macro_use]
extern crate arith;
#[cfg(test)]
extern crate std;

mod keys;
pub mod ring;
mod sample;
pub mod small;
#[cfg(feature = "sntrup739")]
pub mod sntrup739;
#[cfg(feature = "sntrup761")]
pub mod sntrup761;
mod sort;
#[cfg(test)]
mod testing;

pub use keys::{Key, generate};
pub use ring::{Parameters, Poly, Ring};
pub use sample::Stream;

use arith::cpu::{secret, with_i16_lanes};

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
    /// Replaces h by hr, rounded to multiples of 3, as digits from 0 to (q - 1)/3.
    pub fn encrypt(&self, h: &mut Poly, r: &Poly) {
        self.mul_assign(h, r);
        self.round(h, C::HALF / 3);
    }

    /// Replaces digits by the r that gave them, if any did, and returns a mask that is set if it is short. The key's halves
    /// are as encoded.
    pub fn decrypt(&self, poly: &mut Poly, f: &[u8], g_inverse: &[u8]) -> u64 {
        let mut factor = Poly::ZERO;
        // Three times the rounded product, since the key is 3f. It is at most 29,484 before the offset.
        self.map_affine(poly, 9, -3 * C::HALF);
        small::decode_into(self, &mut factor, f);
        self.mul_assign(poly, &factor);
        // Modulo 3 that is gr, and the next product is as in `mul_3`.
        self.reduce_3(poly);
        small::decode_into(self, &mut factor, g_inverse);
        self.reduce_3(&mut factor);
        self.mul_assign(poly, &factor);
        self.reduce_3(poly);
        let weight: u16 = with_i16_lanes!(self.cpu, |_lanes| poly
            .iter()
            .map(|&coefficient| coefficient as u16 & 1)
            .fold(0, u16::wrapping_add));
        secret::mask(usize::from(weight) == C::WEIGHT)
    }
}
