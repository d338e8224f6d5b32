//! ML-KEM and NTRU Prime, on each type of 16-bit lanes, and Keccak.

mod keccak;
mod ml_kem;
mod ntru_prime;
mod sliced_keccak;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use num_traits::ToPrimitive;

use super::{Build, Plan, Subject};
use crate::algebra::{Atom, Function, Interval, Polynomial};
use crate::machine::Argument::Value;
use crate::machine::{Machine, NO_HOOK};
use crate::words::{Byte, Bytes, View};

const EVERY_LANE_VALUE: RangeInclusive<i64> = i16::MIN as i64..=i16::MAX as i64;

pub fn plan(plan: &mut Plan) {
    ntru_prime::plan(plan);
    ml_kem::plan(plan);
    plan.each("add_dot", fused_dot);
    plan.each("mlkem::in_lanes::<*, *>", keccak::permutation);
    plan.each("<mlkem::Slicer>::permute", sliced_keccak::permutation);
}

/// VNNI's sum of products, on which only NTRU Prime's inversion runs.
fn fused_dot(build: &Build, (function, _): Subject) -> Result<()> {
    let mut machine = build.machine();
    let (sums, bytes): (Vec<_>, Vec<_>) = (0..16).map(|_| machine.words.input(Interval::signed(30), 4)).unzip();
    let [(a, a_bytes), (b, b_bytes)] = [(); 2].map(|()| any_lanes(&mut machine, 32, &Interval::signed(15)));
    let result = machine.call(function, &mut [Value(&bytes.concat()), Value(&a_bytes), Value(&b_bytes)], NO_HOOK)?;
    for (k, lane) in result.chunks(4).enumerate() {
        let found = machine.words.read(lane, View::Signed)?;
        machine
            .words
            .algebra
            .prove_equal(&found, &(&sums[k] + &a[2 * k] * &b[2 * k] + &a[2 * k + 1] * &b[2 * k + 1]))?;
    }
    Ok(())
}

/// So many lanes of any values in the interval.
fn any_lanes(machine: &mut Machine, count: usize, interval: &Interval) -> (Vec<Polynomial>, Bytes) {
    let (values, bytes): (Vec<_>, Vec<_>) = (0..count).map(|_| machine.words.input(interval.clone(), 2)).unzip();
    (values, bytes.concat())
}

/// Each lane's value, which must be at most so much in magnitude.
fn read_lanes(machine: &mut Machine, bytes: &[Byte], most: i64) -> Result<Vec<Polynomial>> {
    let read = |lane| {
        let value = machine.words.read(lane, View::Signed)?;
        machine.words.algebra.prove_within(&value, &Interval::magnitude(most))?;
        Ok(value)
    };
    bytes.chunks(2).map(read).collect()
}

fn atom(input: &Polynomial) -> Atom {
    input.as_affine().expect("an input is an atom").0
}

/// Proves that a function of one vector treats each lane on its own, and tries each lane's function on every input.
fn on_every_input(
    build: &Build,
    function: &'static crate::ir::Function,
    inputs: RangeInclusive<i64>,
    is_right: impl Fn(i64, i64) -> bool,
) -> Result<()> {
    let (mut machine, length) = (build.machine(), function.code()?.indirect_result.context("it gives no vector")?);
    let (lanes, bytes) = any_lanes(&mut machine, length / 2, &Interval::new(*inputs.start(), *inputs.end()));
    let result = machine.call(function, &mut [Value(&bytes)], NO_HOOK)?;
    let mut tried = HashSet::new();
    for (output, lane) in result.chunks(2).zip(&lanes) {
        let output = machine.words.read(output, View::Signed)?;
        let compiled = Function::new(&machine.words.algebra, &output, atom(lane))?;
        if tried.insert(compiled.clone()) {
            let wrong = inputs.clone().find(|&input| !is_right(input, compiled.at(input)));
            ensure!(wrong.is_none(), "it is wrong for {}", wrong.unwrap_or_default());
        }
    }
    Ok(())
}

/// A value modulo q as a sum of multiples of these inputs, which were made one after another: each one's place and factor.
fn linear_form(machine: &mut Machine, value: &Polynomial, inputs: &[Polynomial], q: i64) -> Result<Vec<(usize, i64)>> {
    let (first, residue) = (atom(&inputs[0]).0, machine.words.algebra.residue(value, &q.into()));
    let terms = residue.terms().iter().map(|(monomial, factor)| match monomial[..] {
        [atom] => Some((
            atom.0.checked_sub(first).filter(|&place| (place as usize) < inputs.len())? as usize,
            factor.to_i64()?,
        )),
        _ => None,
    });
    terms.collect::<Option<_>>().context("a lane may overflow, or the map is not linear")
}

/// `count` powers of the base modulo q, from 1 on.
fn powers(base: i64, count: usize, q: i64) -> Vec<i64> {
    std::iter::successors(Some(1), |power| Some(power * base % q)).take(count).collect()
}
