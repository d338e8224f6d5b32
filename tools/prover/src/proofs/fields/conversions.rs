//! The ways into and out of a representation, and selection within it.

use anyhow::{Result, ensure};
use num_bigint::BigInt;

use super::{Class, Representation, stated};
use crate::algebra::{I, Interval, Polynomial};
use crate::ir::Function;
use crate::machine::Argument::{Mutable, Number, Value};
use crate::machine::NO_HOOK;
use crate::proofs::{Build, Subject};
use crate::words::{Byte, Bytes, View, Words};

/// The bytes of a number, or of each part of one in the extension.
fn part_length(prime: &BigInt) -> usize {
    8 * prime.bits().div_ceil(64) as usize
}

fn numbers(prime: &BigInt) -> Interval {
    Interval::unsigned(prime.bits() as u32)
}

fn joined(parts: &[Polynomial]) -> Polynomial {
    &parts[0] + parts.get(1).map_or(Polynomial::ZERO, |imaginary| imaginary * Polynomial::from(I))
}

fn any_number(words: &mut Words, prime: &BigInt, degree: usize) -> (Polynomial, Bytes) {
    let (parts, bytes): (Vec<_>, Vec<_>) = (0..degree).map(|_| words.input(numbers(prime), part_length(prime))).unzip();
    (joined(&parts), bytes.concat())
}

/// The bytes are a number of this residue, whose parts lie in the interval.
fn prove_number(
    words: &mut Words,
    bytes: &[Byte],
    residue: &Polynomial,
    prime: &BigInt,
    within: &Interval,
) -> Result<()> {
    let parts =
        bytes.chunks(part_length(prime)).map(|part| words.read(part, View::Unsigned)).collect::<Result<Vec<_>>>()?;
    words.algebra.prove_congruent(&joined(&parts), residue, prime)?;
    parts.iter().try_for_each(|part| words.algebra.prove_within(part, within))
}

/// Any number becomes an operand.
pub fn unpack(build: &Build, field: &Representation, function: &'static Function) -> Result<()> {
    let mut machine = build.machine();
    let (values, bytes): (Vec<_>, Vec<_>) =
        field.lanes.iter().map(|_| any_number(&mut machine.words, &field.prime, field.degree())).unzip();
    let count = bytes[0].len() / 8;
    let vectors =
        Vec::from_iter((0..count).flat_map(|k| field.vector.with_words(|lane| bytes[lane][8 * k..][..8].to_vec())));
    let result = machine.call(function, &mut [Value(&vectors), Number(count)], NO_HOOK)?;
    field.prove_element(&mut machine.words, &result, &values, Class::Operand, true).map(drop)
}

/// Any operand becomes a number.
pub fn pack(build: &Build, field: &Representation, function: &'static Function) -> Result<()> {
    let mut machine = build.machine();
    let (values, element) = field.any(&mut machine.words, &field.bounds(Class::Operand))?;
    let length = field.degree() * part_length(&field.prime);
    let mut out = vec![Byte::UNDEFINED; values.len() * length];
    machine.call(function, &mut [Value(&element), Mutable(&mut out), Number(values.len())], NO_HOOK)?;
    let mut lanes = out.chunks(length).zip(&values);
    lanes.try_for_each(|(number, value)| {
        prove_number(&mut machine.words, number, value, &field.prime, &numbers(&field.prime))
    })
}

/// Any number becomes its least residue.
pub fn canonical(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, prime) = (build.machine(), stated::prime(wildcards[0])?);
    let (value, bytes) = any_number(&mut machine.words, &prime, if wildcards[0].ends_with("Squared") { 2 } else { 1 });
    let result = machine.call(function, &mut [Value(&bytes)], NO_HOOK)?;
    prove_number(&mut machine.words, &result, &value, &prime, &Interval::below(prime.clone()))
}

/// Each lane takes all of its limbs from the element that its own bit names.
pub fn select(build: &Build, field: &Representation, function: &'static Function) -> Result<()> {
    let mut machine = build.machine();
    let (bits, mask) = field.vector.any_mask(&mut machine)?;
    let [first, second] = [(); 2].map(|()| field.any(&mut machine.words, &field.bounds(Class::Sum)));
    let ((if_clear, first), (if_set, second), mut result) = (first?, second?, Bytes::new());
    for (a, b) in first.chunks(field.vector.length).zip(second.chunks(field.vector.length)) {
        result.extend(machine.call(function, &mut [Value(&mask), Value(a), Value(b)], NO_HOOK)?);
    }
    ensure!(result.len() == field.length, "a vector has another length");
    let wanted =
        Vec::from_iter((0..bits.len()).map(|lane| &if_clear[lane] + &bits[lane] * (&if_set[lane] - &if_clear[lane])));
    field.prove_element(&mut machine.words, &result, &wanted, Class::Sum, true).map(drop)
}
