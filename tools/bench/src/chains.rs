//! The x-line paper's own comparison: its two-dimensional chain against a plain ladder on the same curve.
//!
//! The C interface has neither, so both come from the Rust crate, which is built here as the rivals are.

use curvet_rust::xline::hazmat::{self, Multiscalar};

use crate::contestant::{Contestant, Row, array, put};

pub fn add_to(curvet: Contestant) -> Contestant {
    let call = |chain: fn(&Multiscalar, &[u8; 32]) -> Result<[u8; 32], curvet_rust::Error>| {
        move |out: &mut [u8], secret: &[u8], peer: &[u8]| {
            chain(&Multiscalar::from_secret(array(secret)), array(peer)).is_ok_and(|shared| put(out, &shared))
        }
    };
    curvet.with(Row::Djb, call(hazmat::djb)).with(Row::Ladder, call(hazmat::ladder))
}
