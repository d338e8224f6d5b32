//! Scalar multiplication, for any field.

pub mod comb;
#[cfg(feature = "alloc")]
pub mod comb_table;
pub mod digits;
pub mod driver;
pub mod edwards;
pub mod edwards_quad;
#[cfg(any(feature = "bn254", feature = "bls12381", feature = "ristretto255", feature = "hash_to_curve"))]
pub mod expand;
pub mod ladder;
#[cfg(any(target_arch = "x86_64", test))]
mod ladder_oct;
pub mod montgomery;
pub mod precomputed_ladder;
pub mod sums;
pub mod tables;
#[cfg(any(feature = "bn254", feature = "bls12381"))]
pub mod weierstrass;
pub mod windows;
