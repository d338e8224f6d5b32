//! The fields of a pairing: Fp2 = Fp\[i\]/(i² + 1), Fp6 = Fp2\[v\]/(v³ - ξ) with ξ = 1 + i, and Fp12 = Fp6\[w\]/(w² - v).
//! Everything here is constant-time.
//!
//! Reduction is lazy (Aranha, Karabina, Longa, Gebotys and López, "Faster explicit formulas for computing pairings over
//! ordinary curves"): products are summed at double length. Those sums are exact integers, so Karatsuba's terms cancel
//! and only the true value needs a bound. Comments give bounds in units of p², of which a `Wide` holds ±6.

mod coordinate;
mod cyclotomic;
mod fp12;
mod fp2;
mod fp6;
pub mod lanes;
#[cfg(test)]
mod tests;

pub use coordinate::{Coordinate, Unreduced, invert_all};
pub use fp2::Fp2;
pub use fp12::{Fp12, Line, Twist};

use arith::field::residue::{Characteristic, Fp};

/// A prime that is 3 mod 8 and below R/6.
pub trait Tower: Characteristic {
    /// w^(p - 1), which is ξ^((p - 1)/6), and its powers up to the fifth.
    const FROBENIUS: [Fp2<Self>; 5];
    const ROOT_OF_MINUS_TWO: Fp<Self>;
}
