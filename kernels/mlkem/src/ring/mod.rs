//! Polynomials modulo x^256 + 1 and q, over any groups of 16-bit lanes.
//!
//! A coefficient is any signed number of its class, and is reduced only where a lane would overflow. The tests prove the bounds
//! that the comments give. A function that takes a *place* works on the vector of coefficients that starts there.

pub mod noise;
pub mod packing;
pub mod product;
pub mod residue;
#[cfg(test)]
mod tests;
pub mod transform;

use arith::cpu::I16Groups;

pub const Q: i16 = 3329;
/// The number of coefficients.
pub const N: usize = 256;
/// The length of a polynomial of 12-bit numbers.
pub const POLY_BYTES: usize = N / 8 * 12;

#[derive(Clone)]
#[repr(align(64))]
pub struct Poly(pub [i16; N]);

impl Poly {
    pub const ZERO: Self = Self([0; N]);

    #[inline(always)]
    pub fn get<L: I16Groups>(&self, lanes: L, place: usize) -> L::I16s {
        lanes.read(&self.0[place..])
    }

    #[inline(always)]
    pub fn set<L: I16Groups>(&mut self, lanes: L, place: usize, vector: L::I16s) {
        lanes.write(vector, &mut self.0[place..]);
    }
}

/// The place of each vector of a polynomial.
#[inline(always)]
pub fn places<L: I16Groups>(_: L) -> impl Iterator<Item = usize> {
    (0..N / L::COUNT).map(|vector| vector * L::COUNT)
}
