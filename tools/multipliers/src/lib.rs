//! Each way to multiply in the fields of Curve41417 and X448, and in NTRU Prime's ring, on each multiplier.

#[macro_use]
extern crate arith;

mod contest;
mod rings;
mod rivals;
mod toom;

pub use contest::{Entry, entries};
pub use rings::ring_entries;
