//! Curve25519 and its Edwards form, over the field of 2^255 - 19.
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

#[cfg(feature = "ed25519")]
pub mod ed25519;
#[cfg(feature = "ed25519")]
pub mod edwards;
pub mod field;
#[cfg(feature = "ristretto255")]
pub mod ristretto;
pub mod x25519;
