//! The systems over the field of 2^127 - 1 and its quadratic extension: FourQ, the Kummer surface and the x-line.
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

pub mod field;
#[cfg(feature = "fourq")]
pub mod fourq;
#[cfg(feature = "kummer")]
pub mod kummer;
#[cfg(feature = "xline")]
pub mod xline;
