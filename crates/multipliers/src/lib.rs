//! Each way to multiply in the fields of Curve41417 and X448, and in NTRU Prime's ring, on each multiplier.
//!
//! These are private to the library, so this crate compiles their sources itself.

#[macro_use]
#[path = "../../curvet/src/macros.rs"]
mod macros;
#[allow(dead_code, unused_imports)]
#[path = "../../curvet/src/cpu/mod.rs"]
mod cpu;
#[allow(dead_code, unused_imports)]
#[path = "../../curvet/src/field/mod.rs"]
mod field;
#[allow(dead_code)]
#[path = "../../curvet/src/kem/ntru_prime/ring/mod.rs"]
mod ring;

#[cfg(target_arch = "x86_64")]
#[path = "../../curvet/src/cpu/twin/arrays.rs"]
mod arrays;
mod contest;
mod rings;
mod rivals;
mod toom;

pub use contest::{Entry, entries};
pub use rings::ring_entries;
