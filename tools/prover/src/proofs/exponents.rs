//! Chains of products, by their exponents. Each element holds its exponent in place of its limbs.

use std::cell::RefCell;

use anyhow::{Result, bail, ensure};
use num_bigint::BigInt;

use super::fields::Representation;
use super::pairings::Prime;
use super::{Build, Plan, Subject};
use crate::algebra::{Polynomial, constant, two_to};
use crate::ir::matches;
use crate::machine::Argument::{Number, Value};
use crate::machine::{Call, Machine};
use crate::words::{Byte, Bytes, View};

pub fn plan(plan: &mut Plan) {
    plan.each("curve25519::powers_for_roots::<*, *>", for_25519);
    plan.each("<mersenne127::InverseRoots as Kernel<*>>::run::<*>", |build, subject| in_kernel(build, subject, 125));
    plan.each("<curve41417::Lift as Kernel<*>>::run::<*>", |build, subject| in_kernel(build, subject, 410));
    plan.each("<Fp<*>>::inverse_roots::<*>", for_pairing);
}

/// An element whose exponent is this. An exponent may be longer than the element, so it is a word's polynomial.
fn power(machine: &mut Machine, exponent: Polynomial, length: usize) -> Bytes {
    machine.words.write(exponent, length)
}

/// The exponent of each base is an unknown of its own.
fn bases(machine: &mut Machine, count: usize, length: usize) -> (Vec<Polynomial>, Bytes) {
    let exponents = Vec::from_iter((0..count).map(|_| machine.words.algebra.unknown()));
    let bytes = exponents.iter().flat_map(|exponent| power(machine, exponent.clone(), length)).collect();
    (exponents, bytes)
}

fn exponent(machine: &mut Machine, call: &Call, index: usize, length: usize) -> Result<Polynomial> {
    let bytes = machine.argument(call, index, length)?;
    machine.words.read(&bytes, View::Any)
}

fn prove_powers(machine: &mut Machine, bases: &[Polynomial], powers: &[Byte], wanted: &BigInt) -> Result<()> {
    for (base, power) in bases.iter().zip(powers.chunks(powers.len() / bases.len())) {
        ensure!(
            machine.words.read(power, View::Any)? == base * constant(wanted.clone()),
            "the exponent is not {wanted:#x}"
        );
    }
    Ok(())
}

/// What a field's operation does to exponents.
fn on_field(machine: &mut Machine, call: &Call, length: usize) -> Result<Option<Bytes>> {
    let Some(parts) = matches("<* as Field>::*", &call.function.title) else { return Ok(None) };
    let result = match parts[1] {
        "mul" | "low_latency_product::<false>" | "low_latency_product::<true>" => {
            exponent(machine, call, 0, length)? + exponent(machine, call, 1, length)?
        }
        "square" => &exponent(machine, call, 0, length)? << 1,
        "to_operand" => exponent(machine, call, 0, length)?,
        "lanes" => return Ok(None),
        other => bail!("a chain takes {other}"),
    };
    Ok(Some(power(machine, result, length)))
}

/// The exponent is (p - 5)/8.
fn for_25519(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, length) = (build.machine(), Representation::of(wildcards[0], build)?.length);
    let (exponents, bytes) = bases(&mut machine, wildcards[1].parse()?, length);
    let result = machine.call(function, &mut [Value(&bytes)], &|machine, call| on_field(machine, call, length))?;
    prove_powers(&mut machine, &exponents, &result, &(two_to(252) - 3))
}

/// The kernel runs on zeros, but for its chain, whose exponent must be so many ones.
fn in_kernel(build: &Build, (function, wildcards): Subject, ones: u32) -> Result<()> {
    let (mut machine, length) = (build.machine(), Representation::of(wildcards[1], build)?.length);
    let outcome = RefCell::new(None);
    let at_chain = |machine: &mut Machine, call: &Call| {
        if matches("powers_of_ones::<*>", &call.function.title).is_none() {
            return Ok(None);
        }
        let (exponents, bytes) = bases(machine, 1, length);
        let place = machine.number(call, 0)?;
        machine.memory.store(place, &bytes)?;
        let result = machine.proceed(call, &|machine, call| on_field(machine, call, length))?;
        outcome.replace(Some(prove_powers(machine, &exponents, &result, &(two_to(ones) - 1))));
        Ok(Some(vec![Byte::ZERO; length]))
    };
    machine.call(function, &mut [Value(&[Byte::ZERO; 64]), Number(1)], &at_chain)?;
    outcome.take().unwrap_or_else(|| bail!("the kernel has no chain"))
}

/// The exponent is (p - 3)/4. Runs of squarings have a proof of their own.
fn for_pairing(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, prime, count) = (build.machine(), Prime::of(wildcards[0])?, wildcards[1].parse()?);
    let length = prime.length;
    let one = machine.words.write(constant(prime.radix() % &prime.value), length);
    let on_element = |machine: &mut Machine, call: &Call| {
        if matches("<Fp<*>>::mul", &call.function.title).is_some() {
            let sum = exponent(machine, call, 0, length)? + exponent(machine, call, 1, length)?;
            return Ok(Some(power(machine, sum, length)));
        } else if matches("<Fp<*>>::square_and_multiply::<*>", &call.function.title).is_none() {
            return Ok(None);
        }
        let (place, squarings) = (machine.number(call, 0)?, machine.number(call, 1)? as u32);
        let (powers, factors) =
            (machine.argument(call, 0, count * length)?, machine.argument(call, 2, count * length)?);
        for ((own, factor), place) in powers.chunks(length).zip(factors.chunks(length)).zip((place..).step_by(length)) {
            let added = if factor == one { Polynomial::ZERO } else { machine.words.read(factor, View::Any)? };
            let sum = (&machine.words.read(own, View::Any)? << squarings) + added;
            let bytes = power(machine, sum, length);
            machine.memory.store(place, &bytes)?;
        }
        Ok(Some(Vec::new()))
    };
    let (exponents, bytes) = bases(&mut machine, count, length);
    let result = machine.call(function, &mut [Value(&bytes)], &on_element)?;
    prove_powers(&mut machine, &exponents, &result, &((&prime.value - 3) / 4))
}
