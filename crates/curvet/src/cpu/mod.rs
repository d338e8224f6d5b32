//! The processor: what it offers, tokens that prove it, and lane types.
//!
//! All of the library's `unsafe` is here and in files of inline assembly. A token is made only after its features
//! are detected, so the code above this module is safe.
#![allow(unsafe_code)]

pub mod carry;
pub mod convolution;
mod detect;
mod lanes;
mod scalar;
pub mod secret;
#[cfg(test)]
pub mod twin;
#[cfg(target_arch = "x86_64")]
pub mod x86;

pub use convolution::{Column, Convolution, Start, Terms};
pub use detect::{Cpu, backend, force_backend};
pub use lanes::{FloatLanes, IfmaLanes, Lanes, MAX_LANES, QuadLanes, Row, order};
pub use scalar::{Portable, Scalar};
