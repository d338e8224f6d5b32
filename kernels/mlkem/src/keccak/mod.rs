//! The functions of FIPS 202, several at a time.
//!
//! Each sponge keeps its own [`State`] in memory, and a permutation takes any of them into its lanes. So unlike streams share
//! one: a long hash, which cannot be split, takes one lane while short streams fill the rest. On AVX2, sixteen streams share a
//! permutation in `sliced` form.

mod constants;
mod hashes;
mod lanes;
mod permutation;
mod queue;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sliced;

pub use hashes::{Function, Hashes, SHA3_256, SHA3_512, SHAKE128, SHAKE256};
pub(crate) use queue::{Queue, Stream};

/// Twenty-five little-endian words. On x86-64 they start a cache line, so that no vector of 512 bits straddles two.
#[derive(Clone, Copy)]
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
#[cfg_attr(not(target_arch = "x86_64"), repr(align(32)))]
pub struct State(pub [u8; 200]);

impl State {
    pub const ZERO: Self = Self([0; 200]);
}
