//! Curve41417, over the field of 2^414 - 17.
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

pub mod curve;
pub mod exchange;
pub mod field;
pub mod multiply;

const BYTES: usize = 52;

/// Names the kernels of the key agreement.
#[derive(Clone, Copy)]
pub enum Curve41417 {}
