//! BLS12-381's pairing and its sums in G1, against blst, arkworks and mcl; and ristretto255, against dalek.
//!
//! The C interface has none of these, so they come from the Rust crate, which is built here as the rivals are.

mod libraries;
pub mod methods;
pub mod ristretto;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::{Result, ensure};
use curvet_rust::bls12_381::{G1, G2, Scalar};
use curvet_rust::group::{Group, Scalar as _};

use crate::contestant::{Call, Row};
use crate::race::{Runner, race};
use crate::results::{Results, Times};
use crate::workload::Case;

pub const NAME: &str = "bls12_381";

pub struct Inputs {
    points: Vec<G1>,
    scalars: Vec<Scalar>,
    other: G2,
}

impl Inputs {
    fn random(count: usize) -> Result<Self> {
        // Decoding leaves a point affine, as the rivals take it.
        let point = |_| G1::from_bytes(&G1::random()?.to_bytes());
        Ok(Self {
            points: (0..count).map(point).collect::<Result<_, _>>()?,
            scalars: (0..count).map(|_| Scalar::random()).collect::<Result<_, _>>()?,
            other: G2::random()?,
        })
    }
}

/// A name, a release, and what makes its call for a row. The call writes curvet's encoding of its result.
type Library<Inputs> = (&'static str, fn() -> String, fn(&Inputs, Row) -> Call);

pub fn measure(duration: Duration) -> Result<Results> {
    let rows = [(Row::Pairing, 576), (Row::ShortSum, 48), (Row::LongSum, 48)];
    compare(NAME, libraries::ALL, &Inputs::random(Row::LongSum.items())?, &rows, duration / 2)
}

/// Checks and times each row, whose answer has so many bytes. The first library is curvet.
fn compare<Inputs>(
    system: &'static str,
    libraries: &[Library<Inputs>],
    inputs: &Inputs,
    rows: &[(Row, usize)],
    each_row: Duration,
) -> Result<Results> {
    eprintln!("{system}: checking and timing {} libraries", libraries.len());
    let mut times = Vec::from_iter(libraries.iter().map(|&(name, release, _)| Times {
        name,
        release: release(),
        micros: Vec::new(),
    }));
    // One race for each row, since a slice is as long as the slowest call.
    for &(row, bytes) in rows {
        let calls = Vec::from_iter(libraries.iter().map(|(.., call)| call(inputs, row)));
        let expected = answer(&calls[0], bytes);
        for (call, Times { name, .. }) in calls.iter().zip(&times) {
            ensure!(answer(call, bytes) == expected, "{name} and curvet disagree about {}", row.name());
        }
        let runners = Vec::from_iter(calls.iter().map(|call| Runner {
            call,
            cases: vec![Case { inputs: [&[], &[]], answer: &expected }],
            items_per_call: row.items(),
        }));
        times.iter_mut().zip(race(&runners, each_row)).for_each(|(times, micros)| times.micros.push((row, micros)));
    }
    Ok(Results { system, against: system, curvet: times.remove(0), rivals: times })
}

fn answer(call: &Call, bytes: usize) -> Vec<u8> {
    let mut out = vec![0; bytes];
    call(&mut out, &[], &[]);
    out
}
