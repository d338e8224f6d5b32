//! X448, over the field of 2^448 - 2^224 - 1.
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
pub mod field;

use curve::Curve;

rfc7748_system!(X448, "x448", 56, stack: Depths { base: Depth::kib(8, 20), single: Depth::kib(8, 10), batch: Depth::kib(28, 56) });
