//! Scalar multiplication, for any field.

pub mod comb;
#[cfg(feature = "alloc")]
pub mod comb_table;
pub mod digits;
pub mod edwards;
pub mod edwards_quad;
pub mod ladder;
pub mod montgomery;
pub mod precomputed_ladder;
pub mod tables;
pub mod windows;
