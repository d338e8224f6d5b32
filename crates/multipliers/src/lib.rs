//! Each way to multiply in the fields of Curve41417 and X448, on each multiplier.
//!
//! The fields are private to the library, so this crate compiles their sources itself.

#[macro_use]
#[path = "../../curvet/src/macros.rs"]
mod macros;
#[allow(dead_code, unused_imports)]
#[path = "../../curvet/src/cpu/mod.rs"]
mod cpu;
#[allow(dead_code, unused_imports)]
#[path = "../../curvet/src/field/mod.rs"]
mod field;

#[cfg(target_arch = "x86_64")]
#[path = "../../curvet/src/cpu/twin/arrays.rs"]
mod arrays;
mod contest;
mod rivals;
mod words;

pub use contest::{Entry, entries};
