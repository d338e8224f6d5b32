//! What all of curvet's kernels share: processors and their lanes, the machinery of fields, and formulas for any field.
//!
//! Only the crate `curvet` is for users: anything here may change in any release.
#![no_std]
#![allow(missing_docs, reason = "only curvet uses these items, and many names say all")]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod macros;

pub mod cpu;
pub mod curve;
mod error;
pub mod field;
pub mod group;
mod kind;
mod message;
pub mod packed;
mod random;
#[cfg(feature = "hashes")]
pub mod schnorr;
#[cfg(feature = "hashes")]
pub mod sha512;
pub mod system;
mod tag;
#[cfg(feature = "testing")]
pub mod testing;

// These are the part of curvet's public API that kernels need too.
pub use error::Error;
pub use kind::Kind;
pub use message::Message;
pub use random::{Random, RandomError};
pub use tag::Tag;

pub use random::Coins;
