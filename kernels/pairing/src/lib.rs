//! The pairing curves BLS12-381 and BN254: their tower of fields, their three groups, and BLS signatures.
//!
//! Only the crate `curvet` is for users: anything here may change in any release.
#![no_std]
#![allow(missing_docs, reason = "only curvet uses these items, and many names say all")]

#[cfg(feature = "alloc")]
extern crate alloc;
#[macro_use]
extern crate arith;
#[cfg(test)]
extern crate std;

#[cfg(any(feature = "bls12381", feature = "blsbn254"))]
pub mod bls;
#[cfg(feature = "bls12381")]
pub mod bls12_381;
#[cfg(feature = "bn254")]
pub mod bn254;
pub mod family;
pub mod tower;
pub mod weierstrass;
