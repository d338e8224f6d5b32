//! The processor: what it offers, tokens that prove it, and lane types.
//!
//! All of the library's `unsafe` is here and in files of inline assembly. A token is made only after its features
//! are detected, so the code above this module is safe.
#![allow(unsafe_code)]

#[cfg(all(target_arch = "aarch64", not(miri)))]
pub mod aarch64_rows;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub mod arm;
mod beside;
#[cfg(feature = "testing")]
pub mod bounds_model;
pub mod carry;
pub mod convolution;
mod core_kind;
mod detect;
#[cfg(target_arch = "aarch64")]
mod dit;
mod gpr;
mod guard;
mod hash_lanes;
pub mod i16_groups;
mod i16_lanes;
mod i32_lanes;
mod lanes;
mod plain_i16;
mod plain_i16_groups;
pub mod quad;
pub mod secret;
mod stack;
mod two_lanes;
pub mod wide;
#[cfg(target_arch = "x86_64")]
pub mod x86;
mod x86_lanes;

pub use beside::Beside;
pub use convolution::{Column, Convolution, Start, Terms};
pub use core_kind::Core;
#[cfg(target_arch = "x86_64")]
pub use detect::as_if_on_ifma;
#[cfg(feature = "std")]
pub use detect::backend_cap_is_known;
pub use detect::{Cpu, at_other_width, backend, force_backend, force_traits};
pub use gpr::{Gpr, Portable};
pub use guard::{Rebuild, guarded, leaving_no_copies, try_guarded};
pub use hash_lanes::HashLanes;
pub use i16_groups::{I16Groups, with_i16_groups};
pub use i16_lanes::with_i16_lanes;
pub use i16_lanes::{Doubled, I16Arithmetic, I16Lanes, Reduction};
pub use i32_lanes::I32Lanes;
pub use lanes::{Lanes, MAX_LANES, Row};
pub use plain_i16::PlainI16;
pub use quad::{QuadLanes, order};
pub use stack::{Depth, Depths};
pub use two_lanes::{Couple, TwoLanes};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub use x86::sse2::Sse2 as PortableI16x16;
pub use x86_lanes::{FloatLanes, IfmaLanes, OctLanes, PairedLanes, Stored};

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[allow(non_upper_case_globals, reason = "on other targets it is a unit struct")]
pub const PortableI16x16: PlainI16<16> = PlainI16;
