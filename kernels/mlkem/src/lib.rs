//! ML-KEM (FIPS 203), with the seed d ‖ z as the secret key.
//!
//! Keccak takes two thirds of its time, so [`keccak`] runs several hashes in the lanes of each permutation, which no crate
//! offers. `ring` has the arithmetic, `encryption` the standard's K-PKE, and `kem` the KEM around that.
//!
//! Only the crate `curvet` is for users: anything here may change in any release.
#![no_std]
#![allow(missing_docs, reason = "only curvet uses these items, and many names say all")]

#[macro_use]
extern crate arith;
#[cfg(test)]
extern crate std;

mod encryption;
mod expanded;
pub mod keccak;
mod kem;
mod matrix;
mod ring;
mod systems;

pub use expanded::Expanded;
pub use kem::{Decapsulation, Derivation, Encapsulation};
pub use systems::*;
