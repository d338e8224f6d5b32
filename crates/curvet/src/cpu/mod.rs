//! The processor: what it offers, tokens that prove it, and lane types.
//!
//! All of the library's `unsafe` is here and in files of inline assembly. A token is made only after its features
//! are detected, so the code above this module is safe.
#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub mod arm;
#[cfg(any(target_arch = "aarch64", test))]
mod beside;
pub mod carry;
#[cfg(any(target_arch = "x86_64", test))]
pub mod convolution;
mod detect;
#[cfg(target_arch = "aarch64")]
mod dit;
mod guard;
mod lanes;
mod narrow;
#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
mod plain_shorts;
mod scalar;
pub mod secret;
mod short;
mod stack;
#[cfg(test)]
pub mod twin;
pub mod wide;
#[cfg(target_arch = "x86_64")]
pub mod x86;
#[cfg(any(target_arch = "x86_64", test))]
mod x86_lanes;

#[cfg(any(target_arch = "aarch64", test))]
pub use beside::Beside;
#[cfg(any(target_arch = "x86_64", test))]
pub use convolution::{Column, Convolution, Start, Terms};
#[cfg(feature = "std")]
pub use detect::backend_cap_is_known;
pub use detect::{Cpu, at_other_width, backend, force_backend};
pub use guard::{guarded, leaving_no_copies};
pub use lanes::{Lanes, MAX_LANES, QuadLanes, Row, order};
pub use narrow::NarrowLanes;
#[cfg(test)]
pub use plain_shorts::PlainShorts;
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub use plain_shorts::PlainShorts as PortableShorts;
pub use scalar::{Portable, Scalar};
pub(crate) use short::with_shorts;
pub use short::{Doubled, Reduction, ShortArithmetic, ShortLanes};
pub use stack::{Depth, Depths};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use x86::sse2::Sse2 as PortableShorts;
#[cfg(any(target_arch = "x86_64", test))]
pub use x86_lanes::{FloatLanes, IfmaLanes, OctLanes, PairedLanes};
