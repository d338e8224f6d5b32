//! The affine additions of a long sum, which share one inversion: in words, and with one in each lane of IFMA.

use std::cell::RefCell;

use anyhow::{Result, ensure};

use super::run::{Run, Values};
use super::slots::{self, slots};
use super::{Prime, complex};
use crate::algebra::Polynomial;
use crate::ir::{Function, matches};
use crate::machine::Argument::{Mutable, Number, Value};
use crate::machine::{Call, Machine};
use crate::proofs::fields::Representation;
use crate::proofs::{Build, Plan, Subject};
use crate::words::{Byte, Bytes, bytes_of};

/// They fill one vector and begin another, so they take every step that a longer list does.
const CHORDS: usize = 9;

pub fn plan(plan: &mut Plan) {
    plan.each("pairing::add_in_words_vartime::<*<*>>", in_words);
    plan.each("pairing::add_in_lanes_vartime::<*, Fp<*>>", in_lanes);
}

fn in_words(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Run::each(build, wildcards[1], if wildcards[0] == "Fp" { 1 } else { 2 }, |run| prove(run, function, None))
}

fn in_lanes(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let field = slots(wildcards)?;
    Run::each(build, wildcards[1], 1, |run| prove(run, function, Some(&field)))
}

/// Each sum is the third point of the line that has its slope, reflected.
///
/// An inverse is an unknown here, and its product with the element stands where 1 should.
fn prove(run: &mut Run, function: &'static Function, lanes: Option<&Representation>) -> Result<()> {
    let (word, element) = (run.machine.program.pointer_bytes(), run.degree * run.prime.length);
    let ((coordinates, mut points), (slopes, _), mut chords) = (run.any(4 * CHORDS), run.any(CHORDS), Bytes::new());
    for (number, slope) in slopes.iter().enumerate() {
        let (values, bytes) = run.any(1);
        chords.extend([run.element(&(slope * &values[0])), bytes].concat());
        chords.extend([2 * number, number].into_iter().flat_map(|place| bytes_of(place as u128, word)));
    }
    let (inverses, inverse_bytes) = run.any(CHORDS);
    let (prime, degree, ones) = (Prime::clone(&run.prime), run.degree, RefCell::new(Values::new()));
    let hook = |machine: &mut Machine, call: &Call| {
        if matches("pairing::invert_all::<*>", &call.function.title).is_none() {
            return lanes.map_or(Ok(None), |field| slots::by_contract(field, machine, call));
        }
        let (place, length) = (machine.number(call, 0)?, machine.number(call, 1)? * element);
        let given = machine.argument(call, 0, length)?;
        let elements = prime.reduced_elements(&mut machine.words, &given)?;
        ones.replace(elements.chunks(degree).zip(&inverses).map(|(parts, inverse)| complex(parts) * inverse).collect());
        machine.memory.store(place, &inverse_bytes[..length])?;
        Ok(Some(Bytes::new()))
    };
    // An empty `Vec` has no capacity, an aligned address and no length.
    let scratch = [vec![Byte::ZERO; word], bytes_of(8, word), vec![Byte::ZERO; word]].concat();
    let mut arguments = vec![Mutable(&mut points), Number(2 * CHORDS), Value(&chords), Number(CHORDS)];
    arguments.extend(lanes.is_none().then_some(Value(&scratch)));
    run.call_with(function, &mut arguments, &hook)?;

    let ones = ones.take();
    ensure!(!ones.is_empty(), "nothing is inverted");
    let sums = coordinates.chunks(4).zip(&slopes).zip(ones.iter().cycle()).flat_map(|((both, slope), one)| {
        let slope: Polynomial = slope * one;
        let x = &slope * &slope - &both[0] - &both[2];
        [x.clone(), slope * (&both[0] - x) - &both[1]]
    });
    run.prove(&points[..2 * CHORDS * element], &Vec::from_iter(sums))
}
