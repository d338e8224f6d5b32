//! What a 32-bit target has in place of three instructions: the wide product, and sums and differences with a carry.
//!
//! Each is proved once, and every other proof for that target then takes it as one step.

use anyhow::{Result, ensure};

use super::{Build, Plan, Subject};
use crate::algebra::{Interval, Polynomial, constant, two_to};
use crate::machine::Argument::Value;
use crate::machine::{Call, Machine, NO_HOOK};
use crate::words::{Byte, Bytes, View, Words};

const UNSIGNED: &str = "in_halves";
const SIGNED: &str = "signed_in_halves";
const ADD: &str = "<u64>::carrying_add";
const SUB: &str = "<u64>::borrowing_sub";

pub fn plan(plan: &mut Plan) {
    plan.each(UNSIGNED, unsigned_product);
    plan.each(SIGNED, signed_product);
    plan.each(ADD, with_carry);
    plan.each(SUB, with_carry);
}

/// The word, and then the carry.
fn chained(words: &mut Words, title: &str, [a, b, carry]: [&[Byte]; 3]) -> Result<Bytes> {
    let carry = words.read(carry, View::Unsigned)?;
    let (carry, word) =
        if title == ADD { words.add_with_carry(a, b, &carry)? } else { words.sub_with_borrow(a, b, &carry)? };
    let carry = words.algebra.as_bit(carry);
    Ok([word, words.write(carry, 8)].concat())
}

pub fn lemmas(machine: &mut Machine, call: &Call) -> Result<Option<Bytes>> {
    let title = &*call.function.title;
    if ![UNSIGNED, SIGNED, ADD, SUB].contains(&title) {
        return Ok(None);
    }
    let (a, b) = (machine.argument(call, 0, 8)?, machine.argument(call, 1, 8)?);
    if [ADD, SUB].contains(&title) {
        let carry = machine.argument(call, 2, 1)?;
        return chained(&mut machine.words, title, [&a, &b, &carry]).map(Some);
    }
    let product = machine.words.product(&a, &b, if title == SIGNED { View::Signed } else { View::Unsigned })?;
    Ok(Some(machine.words.write(product, 16)))
}

fn unsigned_product(build: &Build, (function, _): Subject) -> Result<()> {
    let mut machine = build.machine();
    let [(a, a_bytes), (b, b_bytes)] = [(); 2].map(|()| machine.words.input(Interval::unsigned(64), 8));
    let result = machine.call(function, &mut [Value(&a_bytes), Value(&b_bytes)], NO_HOOK)?;
    let result = machine.words.read(&result, View::Unsigned)?;
    machine.words.algebra.prove_equal(&result, &(a * b))
}

/// It is right modulo 2^128, for each sign of each factor.
fn signed_product(build: &Build, (function, _): Subject) -> Result<()> {
    for signs in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        let mut machine = build.machine();
        let [(a, a_bytes), (b, b_bytes)] = signs.map(|sign: u8| {
            let (word, bytes) = machine.words.input(Interval::new(two_to(63) * sign, two_to(63) * (sign + 1) - 1), 8);
            (word - constant(two_to(64) * sign), bytes)
        });
        let result = machine.call(function, &mut [Value(&a_bytes), Value(&b_bytes)], NO_HOOK)?;
        let error = machine.words.read(&result, View::Any)? - a * b;
        ensure!(machine.words.algebra.unsigned(&error, 128) == Polynomial::ZERO, "it is not the product");
    }
    Ok(())
}

fn with_carry(build: &Build, (function, _): Subject) -> Result<()> {
    let mut machine = build.machine();
    let [a, b, carry] =
        [64, 64, 1].map(|bits: u32| machine.words.input(Interval::unsigned(bits), bits.div_ceil(8) as usize).1);
    let found = machine.call(function, &mut [Value(&a), Value(&b), Value(&carry)], NO_HOOK)?;
    let wanted = chained(&mut machine.words, &function.title, [&a, &b, &carry])?;
    let (found, wanted) =
        (machine.words.read(&found[..9], View::Unsigned)?, machine.words.read(&wanted, View::Unsigned)?);
    machine.words.algebra.prove_equal(&found, &wanted)
}
