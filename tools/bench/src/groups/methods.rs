//! The methods of a sum against each other, from which each group's `CROSSOVERS` come.

use std::hint::black_box;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use curvet_rust::group::{Group, Method, Scalar, fourq};
use curvet_rust::{bls12_381, bn254, ristretto255};

use crate::contestant::Call;
use crate::race::{Runner, race};
use crate::results::figure;
use crate::workload::Case;

pub const NAME: &str = "sums";
const COUNTS: [usize; 9] = [4, 8, 16, 32, 64, 128, 256, 512, 1024];
const METHODS: [Method; 3] = [Method::StrausVartime, Method::BosCosterVartime, Method::PippengerVartime];

pub fn report(duration: Duration) -> Result<String> {
    let rows = [
        row::<ristretto255::Point>("ristretto255", duration)?,
        row::<fourq::Point>("FourQ", duration)?,
        row::<bls12_381::G1>("BLS12-381 G1", duration)?,
        row::<bls12_381::G2>("BLS12-381 G2", duration)?,
        row::<bls12_381::Gt>("BLS12-381 GT", duration)?,
        row::<bn254::G1>("BN254 G1", duration)?,
        row::<bn254::G2>("BN254 G2", duration)?,
        row::<bn254::Gt>("BN254 GT", duration)?,
    ];
    Ok(format!(
        "Microseconds per term by Straus / Bos–Coster / Pippenger.\n\n| terms |{}\n|---|{}\n{}\n{}",
        COUNTS.map(|count| format!(" {count} |")).concat(),
        "--:|".repeat(COUNTS.len()),
        rows.concat(),
        engines(duration)?
    ))
}

fn row<G: Group>(name: &str, duration: Duration) -> Result<String> {
    let mut text = format!("| {name} |");
    for count in COUNTS {
        let points: Vec<G> = (0..count).map(|_| G::random()).collect::<Result<_, _>>()?;
        let terms = Rc::new((points, (0..count).map(|_| Scalar::random()).collect::<Result<Vec<_>, _>>()?));
        let calls = METHODS.map(|method| {
            let terms = terms.clone();
            Rc::new(move |_: &mut [u8], _: &[u8], _: &[u8]| G::multi_mul_by(method, &terms.0, &terms.1).is_ok()) as Call
        });
        let case = || vec![Case { inputs: [&[], &[]], answer: &[] }];
        let runners = calls.each_ref().map(|call| Runner { call, cases: case(), items_per_call: count });
        let micros = race(&runners, duration / 2 / COUNTS.len() as u32);
        text += &format!(" {} |", Vec::from_iter(micros.into_iter().map(figure)).join(" / "));
    }
    Ok(text + "\n")
}

/// The two engines of windows on secret scalars: `mul_many` gives each point a lane, and the other two are sums of multiples.
fn engines(duration: Duration) -> Result<String> {
    type Point = ristretto255::Point;
    const POINTS: usize = 64;
    let (point, scalar) = (Point::random()?, ristretto255::Scalar::random()?);
    let works: [Box<dyn Fn()>; 3] = [
        Box::new(move || Point::mul_many(black_box(&mut [point; POINTS]), &scalar)),
        Box::new(move || (0..POINTS).for_each(|_| _ = black_box(black_box(point) * scalar))),
        Box::new(move || _ = black_box(Point::multi_mul(&[point; POINTS], &[scalar; POINTS]))),
    ];
    let calls = works.map(|work| {
        Rc::new(move |_: &mut [u8], _: &[u8], _: &[u8]| {
            work();
            true
        }) as Call
    });
    let case = || vec![Case { inputs: [&[], &[]], answer: &[] }];
    let runners = calls.each_ref().map(|call| Runner { call, cases: case(), items_per_call: POINTS });
    let micros = Vec::from_iter(race(&runners, duration / 2).into_iter().map(figure));
    Ok(format!(
        "For each of {POINTS} points of ristretto255, by `mul_many` / `*` / `multi_mul`: {}\n",
        micros.join(" / ")
    ))
}
