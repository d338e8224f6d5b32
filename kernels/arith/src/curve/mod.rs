//! Scalar multiplication, for any field.

pub mod comb;
#[cfg(feature = "alloc")]
pub mod comb_table;
pub mod digits;
pub mod driver;
pub mod edwards;
pub mod edwards_quad;
#[cfg(feature = "hashes")]
pub mod expand;
pub mod ladder;
mod ladder_oct;
pub mod montgomery;
pub mod precomputed_ladder;
pub mod rfc7748;
pub mod sums;
pub mod tables;
pub mod windows;
