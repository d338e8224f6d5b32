//! The operations of Fp and of its sums of products. Each has one contract, which is proved here and then stands in for it.
//!
//! A value here is the number that is stored, which is the element times R.

use std::cell::Cell;

use anyhow::{Result, ensure};

use super::Prime;
use crate::algebra::{Interval, Polynomial};
use crate::ir::{Function, matches};
use crate::machine::Argument::{Mutable, Number, Value};
use crate::machine::{Call, Machine, NO_HOOK};
use crate::proofs::{Build, Plan, Subject};
use crate::words::{Bytes, View, bytes_of};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// From 0 to p - 1.
    Reduced,
    /// From 0 to p.
    AtMostPrime,
    /// From 0 to R - 1.
    Number,
    /// A sum of products, of less than pR in magnitude.
    Sum,
    /// One from 0 to pR - 1.
    PositiveSum,
    /// Any number of one length, or of two. A result is exact modulo the length, so a later use must show that it has not wrapped.
    Wrapping(usize),
}
use Kind::{AtMostPrime, PositiveSum, Reduced, Sum, Wrapping};

impl Kind {
    fn length(self, prime: &Prime) -> usize {
        prime.length * if matches!(self, Sum | PositiveSum | Wrapping(2)) { 2 } else { 1 }
    }

    fn interval(self, prime: &Prime) -> Interval {
        match self {
            Reduced => Interval::below(prime.value.clone()),
            AtMostPrime => Interval::below(&prime.value + 1),
            Sum => Interval::magnitude(&prime.value * prime.radix() - 1),
            PositiveSum => Interval::below(&prime.value * prime.radix()),
            Self::Number | Wrapping(_) => Interval::unsigned(8 * self.length(prime) as u32),
        }
    }
}

struct Contract {
    pattern: &'static str,
    inputs: &'static [Kind],
    output: Kind,
    /// It takes the inputs. The result is congruent to this, modulo p or else modulo its length.
    value: fn(&Prime, &[Polynomial]) -> Polynomial,
}

const SHIFT_DOWN: &str = "<Modulus<*>>::shift_down::<*>";

#[rustfmt::skip]
const CONTRACTS: [Contract; 8] = [
    Contract { pattern: "<Fp<*>>::add", inputs: &[Reduced; 2], output: Reduced, value: |_, it| &it[0] + &it[1] },
    Contract { pattern: "<Fp<*>>::sub", inputs: &[Reduced; 2], output: Reduced, value: |_, it| &it[0] - &it[1] },
    Contract { pattern: "<Fp<*>>::half", inputs: &[Reduced], output: Reduced, value: |p, it| &it[0] * p.over(&2.into()) },
    Contract { pattern: "<Fp<*>>::add_unreduced", inputs: &[Wrapping(1); 2], output: Wrapping(1), value: |_, it| &it[0] + &it[1] },
    Contract { pattern: "<Wide<*>>::add", inputs: &[Wrapping(2); 2], output: Wrapping(2), value: |_, it| &it[0] + &it[1] },
    Contract { pattern: "<Wide<*>>::sub", inputs: &[Wrapping(2); 2], output: Wrapping(2), value: |_, it| &it[0] - &it[1] },
    Contract { pattern: "<Wide<*>>::lifted", inputs: &[Sum], output: PositiveSum, value: |_, it| it[0].clone() },
    Contract { pattern: "<Wide<*>>::reduce_positive_on::<*>", inputs: &[PositiveSum], output: Reduced, value: |p, it| &it[0] * p.over(&p.radix()) },
];

pub fn plan(plan: &mut Plan) {
    for contract in &CONTRACTS {
        plan.each(contract.pattern, |build, subject| prove_contract(build, subject, contract));
    }
    plan.each("<Fp<*>>::square_and_multiply::<*>", squarings);
}

/// The result of an operation, once it is shown to be of this kind and to have this value.
fn prove_result(machine: &mut Machine, prime: &Prime, result: &Bytes, kind: Kind, value: &Polynomial) -> Result<()> {
    let (found, algebra) = (machine.words.read(result, View::Unsigned)?, &mut machine.words.algebra);
    if let Wrapping(_) = kind {
        let wanted = algebra.unsigned(value, 8 * result.len() as u32);
        return algebra.prove_equal(&found, &wanted);
    }
    algebra.prove_congruent(&found, value, &prime.value)?;
    algebra.prove_within(&found, &kind.interval(prime))
}

/// Any value of this kind that is congruent to the one given.
fn result(machine: &mut Machine, prime: &Prime, kind: Kind, mut value: Polynomial) -> Bytes {
    if !matches!(kind, Wrapping(_)) {
        let residue = machine.words.algebra.residue(&value, &prime.value);
        value = machine.words.algebra.congruent_to(residue, kind.interval(prime));
    }
    machine.words.write(value, kind.length(prime))
}

/// An argument's true value, once it is shown to be of this kind.
fn argument(machine: &mut Machine, prime: &Prime, call: &Call, index: usize, kind: Kind) -> Result<Polynomial> {
    let bytes = machine.argument(call, index, kind.length(prime))?;
    let value = machine.words.read(&bytes, View::Any)?;
    if !matches!(kind, Wrapping(_)) {
        machine.words.algebra.prove_within(&value, &kind.interval(prime))?;
    }
    Ok(value)
}

/// Montgomery's rows are proved where they run, and then forgotten: what follows needs only their result's bound.
pub fn after_rows(machine: &mut Machine, prime: &Prime, call: &Call) -> Result<Option<Bytes>> {
    if matches(SHIFT_DOWN, &call.function.title).is_none() {
        return Ok(None);
    }
    let low = machine.argument(call, 1, prime.length)?;
    let value = machine.words.read(&low, View::Unsigned)? * prime.over(&prime.radix());
    let found = machine.proceed(call, NO_HOOK)?;
    prove_result(machine, prime, &found, AtMostPrime, &value)?;
    Ok(Some(result(machine, prime, AtMostPrime, value)))
}

fn prove_contract(build: &Build, (function, wildcards): Subject, contract: &Contract) -> Result<()> {
    let (mut machine, prime) = (build.machine(), Prime::of(wildcards[0])?);
    let inputs = contract.inputs.iter().map(|kind| machine.words.input(kind.interval(&prime), kind.length(&prime)));
    let (values, bytes): (Vec<_>, Vec<_>) = inputs.unzip();
    let mut arguments = Vec::from_iter(bytes.iter().map(|bytes| Value(bytes)));
    let found = machine.call(function, &mut arguments, &|machine, call| after_rows(machine, &prime, call))?;
    prove_result(&mut machine, &prime, &found, contract.output, &(contract.value)(&prime, &values))
}

/// Stands in for each operation of the prime field.
pub fn by_contract(machine: &mut Machine, prime: &Prime, has_adx: bool, call: &Call) -> Result<Option<Bytes>> {
    let Function { title, .. } = call.function;
    if title == "<Cpu>::chosen" {
        return Ok(Some(bytes_of(has_adx.into(), 2)));
    }
    let product = [("square_wide::<*>", 0), ("mul_wide::<*>", 1)]
        .into_iter()
        .find(|(pattern, _)| matches(pattern, title).is_some());
    if let Some((_, last)) = product {
        let (a, b) =
            (argument(machine, prime, call, 0, Kind::Number)?, argument(machine, prime, call, last, Kind::Number)?);
        let product = machine.words.algebra.product(&a, &b);
        return Ok(Some(result(machine, prime, Wrapping(2), product)));
    }
    let Some(contract) = CONTRACTS.iter().find(|contract| matches(contract.pattern, title).is_some()) else {
        return Ok(None);
    };
    let inputs = contract.inputs.iter().enumerate().map(|(index, &kind)| argument(machine, prime, call, index, kind));
    let value = (contract.value)(prime, &inputs.collect::<Result<Vec<_>>>()?);
    Ok(Some(result(machine, prime, contract.output, value)))
}

/// A run of squarings keeps each power below 2p, and the product that ends it is reduced. One squaring stands for all.
fn squarings(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (prime, count) = (Prime::of(wildcards[0])?, wildcards[1].parse()?);
    let lazy = Interval::below(&prime.value * 2);
    for has_adx in build.multipliers() {
        let mut machine = build.machine();
        let mut inputs = |interval: &Interval| -> (Vec<_>, Vec<_>) {
            (0..count).map(|_| machine.words.input(interval.clone(), prime.length)).unzip()
        };
        let ((powers, bytes), (factors, factor_bytes)) = (inputs(&lazy), inputs(&Reduced.interval(&prime)));
        let (mut bytes, checked) = (bytes.concat(), Cell::new(0));
        let hook = |machine: &mut Machine, call: &Call| {
            if matches("mul_wide::<*>", &call.function.title).is_some() {
                let (place, square) = (machine.number(call, 0)?, &powers[checked.replace(checked.get() + 1)]);
                let value = square * square * prime.over(&prime.radix());
                let found = machine.argument(call, 0, prime.length)?;
                let found = machine.words.read(&found, View::Unsigned)?;
                machine.words.algebra.prove_congruent(&found, &value, &prime.value)?;
                machine.words.algebra.prove_within(&found, &lazy)?;
                let fresh = machine.words.algebra.congruent_to(value, lazy.clone());
                let fresh = machine.words.write(fresh, prime.length);
                machine.memory.store(place, &fresh)?;
            }
            after_rows(machine, &prime, call)?
                .map_or_else(|| by_contract(machine, &prime, has_adx, call), |result| Ok(Some(result)))
        };
        machine.call(function, &mut [Mutable(&mut bytes), Number(1), Value(&factor_bytes.concat())], &hook)?;
        ensure!(checked.get() == count, "a power is not multiplied");
        for ((found, power), factor) in bytes.chunks(prime.length).zip(&powers).zip(&factors) {
            let value = power * power * factor * prime.over(&(prime.radix() * prime.radix()));
            prove_result(&mut machine, &prime, &found.to_vec(), Reduced, &value)?;
        }
    }
    Ok(())
}
