//! The pairings' numbers in eight lanes of IFMA: the ways in and out, and the sum of products. The last two have contracts, which
//! stand in for them in every formula.
//!
//! A lane's value here is the number that it holds. A sum of products is divided by S.

use anyhow::{Context, Result, ensure};
use num_bigint::BigInt;

use super::Prime;
use crate::algebra::{Interval, Polynomial, constant, inverse, two_to};
use crate::ir::matches;
use crate::machine::Argument::{Number, Value};
use crate::machine::{Call, Machine, NO_HOOK};
use crate::proofs::fields::{Class, Representation};
use crate::proofs::{Build, Plan, Subject};
use crate::words::{Byte, Bytes, Words, known};

const LIMB_BITS: u32 = 52;
/// The numbers of terms for which a sum of products is proved.
const TERMS: [usize; 7] = [1, 2, 3, 4, 6, 8, 12];
const DOT: &str = "<pairing::Slots<*, *>>::dot_inline";
const ELEMENTS: &str = "<pairing::Slots<*, *>>::elements::<*>";

pub fn plan(plan: &mut Plan) {
    plan.each(DOT, dot);
    plan.each(ELEMENTS, elements);
    plan.each("<pairing::Slots<*, *>>::from_numbers", from_numbers);
    plan.each("<pairing::Slots<*, *>>::store::<*>", store);
}

/// It takes the names of the lanes and of the curve.
pub fn slots(wildcards: &[&str]) -> Result<Representation> {
    Representation::slots(Prime::of(wildcards[1])?.value, wildcards[0])
}

/// S is 2 to this power.
fn bits(field: &Representation) -> u32 {
    LIMB_BITS * field.lanes[0].len() as u32
}

pub fn over_s(field: &Representation) -> Polynomial {
    constant(inverse(&two_to(bits(field)), &field.prime))
}

/// Each lane's sum of the products of the pairs.
fn sums(factors: &[Vec<Polynomial>]) -> Vec<Polynomial> {
    (0..8).map(|lane| factors.chunks(2).map(|pair| &pair[0][lane] * &pair[1][lane]).sum()).collect()
}

/// The most that the reduction adds to a sum: less than Sp in its two steps of Montgomery's, and 2^-52 times that in its folds.
fn most_added(field: &Representation) -> BigInt {
    (two_to(bits(field)) + two_to(bits(field) - LIMB_BITS)) * &field.prime
}

/// The carried limbs of these numbers.
fn carried(field: &Representation, words: &mut Words, numbers: &[Polynomial]) -> Bytes {
    let mut bytes = vec![Byte::UNDEFINED; field.length];
    for (limbs, number) in field.lanes.iter().zip(numbers) {
        for (limb, start) in limbs.iter().zip((0..).step_by(LIMB_BITS as usize)) {
            let value = words.algebra.bit_field(number, start, start + LIMB_BITS);
            bytes[limb.places[0]..][..8].copy_from_slice(&words.write(value, 8));
        }
    }
    bytes
}

/// The number in each lane, once its limbs are shown to be those of an operand.
fn operand(field: &Representation, words: &mut Words, bytes: &[Byte]) -> Result<Vec<Polynomial>> {
    let limbs = field.read(words, bytes)?;
    let mut bounds = limbs.iter().zip(field.bounds(Class::Operand));
    ensure!(bounds.all(|(limb, stated)| stated.contains(&words.algebra.interval(limb))), "a number may be too large");
    Ok(field.values(&limbs))
}

/// The result is carried, and is the sum over S once a multiple of p is added.
fn dot(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let field = slots(wildcards)?;
    for count in TERMS {
        let mut machine = build.machine();
        let factors = (0..2 * count).map(|_| field.any(&mut machine.words, &field.bounds(Class::Operand)));
        let (values, bytes): (Vec<_>, Vec<_>) = factors.collect::<Result<_>>()?;
        let terms = machine.place_each(bytes.iter().map(Vec::as_slice));
        let result = machine.call(function, &mut [Value(&terms), Number(count)], NO_HOOK)?;
        for (found, sum) in operand(&field, &mut machine.words, &result)?.iter().zip(sums(&values)) {
            let (added, algebra) = ((found << bits(&field)) - sum, &mut machine.words.algebra);
            algebra.prove_congruent(&added, &Polynomial::ZERO, &field.prime)?;
            algebra.prove_within(&added, &Interval::new(0, most_added(&field)))?;
        }
    }
    Ok(())
}

fn any_dot(field: &Representation, machine: &mut Machine, call: &Call) -> Result<Bytes> {
    let (count, mut residues, mut maxima) = (machine.number(call, 1)?, Vec::new(), Vec::new());
    ensure!(TERMS.contains(&count), "a sum of {count} products has no proof");
    for address in machine.argument(call, 0, 16 * count)?.chunks(8) {
        let bytes =
            machine.memory.at(known(address).context("an address is unknown")? as usize, field.length)?.to_vec();
        let (values, algebra) = (operand(field, &mut machine.words, &bytes)?, &mut machine.words.algebra);
        maxima
            .push(Vec::from_iter(values.iter().map(|value| constant(algebra.interval_by_substitution(value, 64).max))));
        residues.push(Vec::from_iter(values.iter().map(|value| algebra.residue(value, &field.prime))));
    }
    let numbers = Vec::from_iter(sums(&residues).into_iter().zip(sums(&maxima)).map(|(sum, most)| {
        let most = (most.constant_term() + most_added(field)) >> bits(field);
        machine.words.algebra.congruent_to(sum * over_s(field), Interval::new(0, most))
    }));
    Ok(carried(field, &mut machine.words, &numbers))
}

/// Stands in for a sum of products, and for the way out of the lanes.
pub fn by_contract(field: &Representation, machine: &mut Machine, call: &Call) -> Result<Option<Bytes>> {
    if matches(DOT, &call.function.title).is_some() {
        return any_dot(field, machine, call).map(Some);
    }
    let Some(wildcards) = matches(ELEMENTS, &call.function.title) else { return Ok(None) };
    let (bytes, words, mut result) = (machine.argument(call, 0, field.length)?, &mut machine.words, Bytes::new());
    for number in operand(field, words, &bytes)?.into_iter().take(wildcards[2].parse()?) {
        words.algebra.prove_within(&number, &Interval::below(&field.prime * 2))?;
        let reduced = words.algebra.congruent_to(number, Interval::below(field.prime.clone()));
        result.extend(words.write(reduced, Prime::of(wildcards[1])?.length));
    }
    Ok(Some(result))
}

/// Carried numbers below 2p leave the lanes reduced.
fn elements(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, field, prime) = (build.machine(), slots(wildcards)?, Prime::of(wildcards[1])?);
    let values = Vec::from_iter((0..8).map(|_| machine.words.algebra.input(Interval::below(&prime.value * 2))));
    let bytes = carried(&field, &mut machine.words, &values);
    let result = machine.call(function, &mut [Value(&bytes)], NO_HOOK)?;
    prime.prove_reduced(&mut machine.words, &result, values)
}

/// Reduced numbers enter the lanes as they are.
fn from_numbers(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, field, prime) = (build.machine(), slots(wildcards)?, Prime::of(wildcards[1])?);
    let (values, bytes): (Vec<_>, Vec<_>) =
        (0..8).map(|_| machine.words.input(Interval::below(prime.value.clone()), prime.length)).unzip();
    let result = machine.call(function, &mut [Value(&bytes.concat()), Number(8)], NO_HOOK)?;
    field.prove_element(&mut machine.words, &result, &values, Class::Product, true).map(drop)
}

/// The first three slots of any operand leave the lanes reduced, and times R/S.
fn store(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, field, prime) = (build.machine(), slots(wildcards)?, Prime::of(wildcards[1])?);
    let (values, bytes) = field.any(&mut machine.words, &field.bounds(Class::Operand))?;
    let result = machine.call(function, &mut [Value(&bytes)], &|machine, call| by_contract(&field, machine, call))?;
    let lanes = values.iter().step_by(6 * prime.length / result.len());
    prime.prove_reduced(
        &mut machine.words,
        &result,
        lanes.map(|value| value * constant(prime.radix()) * over_s(&field)),
    )
}
