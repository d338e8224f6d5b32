//! BLS12-381's pairing and its sums in G1, against blst and arkworks.
//!
//! The C interface has neither, so they come from the Rust crate, which is built here as the rivals are. Each library
//! gets its inputs already decoded.

mod libraries;
pub mod methods;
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

fn answer(call: &Call, row: Row) -> Vec<u8> {
    let mut out = vec![0; if row == Row::Pairing { 576 } else { 48 }];
    call(&mut out, &[], &[]);
    out
}

pub fn measure(duration: Duration) -> Result<Results> {
    eprintln!("{NAME}: checking and timing 3 libraries");
    let (rows, inputs) = ([Row::Pairing, Row::ShortSum, Row::LongSum], Inputs::random(Row::LongSum.items())?);
    let mut times = libraries::ALL.map(|(name, release, _)| Times { name, release: release(), micros: Vec::new() });
    // One race for each row, since a slice is as long as the slowest call.
    for row in rows {
        let calls = libraries::ALL.map(|(.., call)| call(&inputs, row));
        let answers = calls.each_ref().map(|call| answer(call, row));
        ensure!(answers.iter().all(|answer| *answer == answers[0]), "the libraries disagree about {}", row.name());
        let runners = calls.each_ref().map(|call| Runner {
            call,
            cases: vec![Case { inputs: [&[], &[]], answer: &answers[0] }],
            items_per_call: row.items(),
        });
        times.iter_mut().zip(race(&runners, duration / 2)).for_each(|(times, micros)| times.micros.push((row, micros)));
    }
    let [curvet, rivals @ ..] = times;
    Ok(Results { system: NAME, against: NAME, curvet, rivals: rivals.into() })
}
