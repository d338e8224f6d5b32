//! ristretto255 against dalek. Each call goes from bytes to bytes, but for the sum, whose points are already decoded.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use curvet_rust::group::{Group, Scalar as _};
use curvet_rust::ristretto255::{Point, Scalar, mul_many_into};

use super::{Library, compare};
use crate::contestant::{BATCH, Call, Row, array, put};
use crate::results::Results;
use crate::rivals::linked::locked_version;

pub const NAME: &str = "ristretto255";

const LIBRARIES: [Library<Inputs>; 2] = [
    ("curvet", String::new, curvet),
    ("dalek", || format!("dalek (curve25519-dalek {})", locked_version("curve25519-dalek")), dalek),
];

/// Encodings, of which there are as many as any row takes.
struct Inputs {
    points: Vec<[u8; 32]>,
    scalars: Vec<[u8; 32]>,
}

pub fn measure(duration: Duration) -> Result<Results> {
    let count = BATCH.max(Row::ShortSum.items());
    let inputs = Inputs {
        points: (0..count).map(|_| Ok(Point::random()?.to_bytes())).collect::<Result<_>>()?,
        scalars: (0..count).map(|_| Ok(Scalar::random()?.to_bytes())).collect::<Result<_>>()?,
    };
    let rows =
        [(Row::MulBase, 32), (Row::Mul, 32), (Row::MulMany, 32 * BATCH), (Row::FromUniform, 32), (Row::ShortSum, 32)];
    compare(NAME, &LIBRARIES, &inputs, &rows, duration / 5)
}

fn curvet(inputs: &Inputs, row: Row) -> Call {
    let encoded = inputs.points.clone();
    let point = |bytes: &[u8; 32]| Point::from_bytes(bytes).expect("it is a point");
    let scalars = Vec::from_iter(inputs.scalars.iter().map(|bytes| Scalar::from_bytes(bytes).expect("it is reduced")));
    let points = Vec::from_iter(encoded.iter().map(point));
    Rc::new(move |out, _, _| match row {
        Row::MulBase => put(out, &Point::mul_base(&scalars[0]).to_bytes()),
        Row::Mul => put(out, &(point(&encoded[0]) * scalars[0]).to_bytes()),
        Row::MulMany => mul_many_into(out, &mut [Ok(()); BATCH], &scalars[0], encoded[..BATCH].as_flattened()).is_ok(),
        Row::FromUniform => put(out, &Point::from_uniform_bytes(array(encoded[..2].as_flattened())).to_bytes()),
        _ => Point::multi_mul_vartime(&points, &scalars).is_ok_and(|sum| put(out, &sum.to_bytes())),
    })
}

fn dalek(inputs: &Inputs, row: Row) -> Call {
    use curve25519_dalek::ristretto::{CompressedRistretto, RistrettoPoint};
    use curve25519_dalek::{Scalar, traits::VartimeMultiscalarMul};

    let encoded = inputs.points.clone();
    let point = |bytes: &[u8; 32]| CompressedRistretto(*bytes).decompress().expect("it is a point");
    let write = |out: &mut [u8], point: RistrettoPoint| put(out, point.compress().as_bytes());
    let scalars = Vec::from_iter(inputs.scalars.iter().map(|&bytes| Scalar::from_bytes_mod_order(bytes)));
    let points = Vec::from_iter(encoded.iter().map(point));
    let half = scalars[0] * Scalar::from(2u8).invert();
    Rc::new(move |out, _, _| match row {
        Row::MulBase => write(out, RistrettoPoint::mul_base(&scalars[0])),
        Row::Mul => write(out, point(&encoded[0]) * scalars[0]),
        Row::MulMany => {
            // Its one batch of encodings is of doubles.
            let halves = Vec::from_iter(encoded[..BATCH].iter().map(|bytes| point(bytes) * half));
            let doubles = RistrettoPoint::double_and_compress_batch(&halves);
            out.chunks_mut(32).zip(doubles).all(|(out, double)| put(out, double.as_bytes()))
        }
        Row::FromUniform => write(out, RistrettoPoint::from_uniform_bytes(array(encoded[..2].as_flattened()))),
        _ => write(out, RistrettoPoint::vartime_multiscalar_mul(&scalars, &points)),
    })
}
