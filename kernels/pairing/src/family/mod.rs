//! What the pairing curves share. A curve's folder holds its constants and the few formulas that are its own.

#[cfg(any(feature = "bls12381", feature = "bn254"))]
mod compile;
pub mod maps;
pub mod miller;
mod points;
pub mod tables;
mod target;

#[cfg(any(feature = "bls12381", feature = "bn254"))]
pub(crate) use compile::{compile_family, compile_group};
pub use target::Target;

use crate::tower::{Fp2, Fp12, Tower, Twist};
use crate::weierstrass::{Affine, Point, Weierstrass};
use arith::field::residue::Fp;
use arith::group::Endian;

/// A curve and its twist. The type also names its prime.
pub trait Family: Tower {
    type G1: Curve<Field = Fp<Self>, Family = Self>;
    type G2: Curve<Field = Fp2<Self>, Family = Self>;
    const ENDIAN: Endian;
    const TWIST: Twist;
    /// The magnitude of the count of Miller's loop, which is negative.
    const LOOP: u128;
    /// Whether lines through ψ(Q) and -ψ²(Q) follow the loop.
    const CLOSES: bool;
    /// The pairing of the generators.
    const TARGET_GENERATOR: Fp12<Self>;
    /// See [`Law`](arith::curve::sums::Law).
    const TARGET_CROSSOVERS: [usize; 2];

    /// The part of the final exponent that follows (p⁶ - 1)(p² + 1).
    fn hard_part(f: &Fp12<Self>) -> Fp12<Self>;
    /// All ones if an element of the cyclotomic subgroup has order r.
    fn target_mask(f: &Fp12<Self>) -> u64;
}

/// G1 or G2.
pub trait Curve: Weierstrass {
    type Family: Family;
    const GENERATOR: Affine<Self>;

    /// See [`base`](crate::weierstrass::base).
    fn table() -> &'static [Affine<Self>];
    /// All ones if a point of the curve has order r.
    fn subgroup_mask(point: &Point<Self>) -> u64;
    /// `map_to_curve` of RFC 9380, of both inputs of a hash, whose exponentiations can overlap.
    fn map(inputs: &[Self::Field; 2]) -> [Point<Self>; 2];
    fn clear_cofactor(point: &Point<Self>) -> Point<Self>;
}
