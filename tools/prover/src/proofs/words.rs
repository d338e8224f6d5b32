//! Arithmetic on whole numbers in words of 64 bits, and the look-up of a word in a row.

use anyhow::{Result, ensure};

use super::fields::Vector;
use super::{Build, Plan, Subject};
use crate::algebra::{Interval, Polynomial};
use crate::machine::Argument::{Mutable, Number, Value};
use crate::machine::NO_HOOK;
use crate::words::{View, bytes_of};

pub fn plan(plan: &mut Plan) {
    plan.each("mul_wide::<*, *>", |build, subject| product(build, subject, 2));
    plan.each("square_wide::<*, *>", |build, subject| product(build, subject, 1));
    for name in ["add", "sub", "carrying_add", "borrowing_sub", "wrapping_add"] {
        plan.each(name, |build, (function, _)| (1..=8).try_for_each(|length| chain(build, (function, &[]), length)));
    }
    plan.each("<* as Gpr>::mul_word::<*>", |build, subject| row(build, subject, false));
    plan.each("<* as Gpr>::add_mul_word::<*>", |build, subject| row(build, subject, true));
    plan.each("<* as Lanes>::pick", pick);
}

fn product(build: &Build, (function, wildcards): Subject, factors: usize) -> Result<()> {
    let (mut machine, length) = (build.machine(), 8 * wildcards[1].parse::<usize>()?);
    let inputs =
        Vec::from_iter((0..factors).map(|_| machine.words.input(Interval::unsigned(8 * length as u32), length)));
    let result = machine.call(function, &mut Vec::from_iter(inputs.iter().map(|(_, bytes)| Value(bytes))), NO_HOOK)?;
    let result = machine.words.read(&result, View::Unsigned)?;
    machine.words.algebra.prove_equal(&result, &(&inputs[0].0 * &inputs[factors - 1].0))
}

/// A number times a word, plus another number if it `adds`.
fn row(build: &Build, (function, wildcards): Subject, adds: bool) -> Result<()> {
    let (mut machine, length) = (build.machine(), 8 * wildcards[1].parse::<usize>()?);
    let [sum, a, b] =
        [length, length, 8].map(|length| machine.words.input(Interval::unsigned(8 * length as u32), length));
    let result =
        machine.call(function, &mut [Value(&sum.1), Value(&a.1), Value(&b.1)][usize::from(!adds)..], NO_HOOK)?;
    let result = machine.words.read(&result, View::Unsigned)?;
    machine.words.algebra.prove_equal(&result, &(a.0 * b.0 + if adds { sum.0 } else { Polynomial::ZERO }))
}

/// A sum or a difference of so many words, with any carry in and out.
fn chain(build: &Build, (function, _): Subject, length: usize) -> Result<()> {
    let (mut machine, bits) = (build.machine(), 64 * length as u32);
    let [(a, mut target), (b, other)] = [(); 2].map(|()| machine.words.input(Interval::unsigned(bits), 8 * length));
    let (carry, carry_byte) = machine.words.input(Interval::unsigned(1), 1);
    let mut arguments = vec![Mutable(&mut target), Number(length), Value(&other), Number(length)];
    let takes_carry = function.code()?.parameters.len() > arguments.len();
    arguments.extend(takes_carry.then_some(Value(&carry_byte)));
    let flag = machine.call(function, &mut arguments, NO_HOOK)?;

    let words = &mut machine.words;
    let addend = b + if takes_carry { carry } else { Polynomial::ZERO };
    let subtracts = function.title.ends_with("sub");
    let exact = if subtracts { a - addend } else { a + addend };
    let carry = if flag.is_empty() {
        words.algebra.split(&exact, bits)[0].clone()
    } else {
        words.read(&flag, View::Unsigned)?
    };
    let result = words.read(&target, View::Unsigned)? + (&if subtracts { -&carry } else { carry } << bits);
    words.algebra.prove_equal(&result, &exact)
}

/// Each lane takes each index in turn, from any row.
fn pick(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, vector) = (build.machine(), Vector::of(wildcards[0])?);
    let make_index = build.program.find(&format!("<{} as Lanes>::index", wildcards[0]))?;
    let row = Vec::from_iter((0..16).map(|_| machine.words.input(Interval::unsigned(64), 8).1));
    for first in 0..16 {
        let entry = |lane: usize| (first + 5 * lane) % 16;
        // Only the low four bits count.
        let indices = vector.with_words(|lane| bytes_of(entry(lane) as u128 | 0xabc0, 8));
        let index = machine.call(make_index, &mut [Value(&indices)], NO_HOOK)?;
        let picked = machine.call(function, &mut [Value(&index), Value(&row.concat())], NO_HOOK)?;
        for (lane, places) in vector.lanes.iter().enumerate() {
            ensure!(
                places.iter().all(|&place| picked[place..][..8] == row[entry(lane)]),
                "lane {lane} takes another entry"
            );
        }
    }
    Ok(())
}
