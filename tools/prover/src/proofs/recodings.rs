//! Scalars as signs and digits, which must add up to them again.

use anyhow::{Context, Result};

use super::{Build, Plan, Subject};
use crate::algebra::{Interval, Polynomial, constant, two_to};
use crate::machine::Argument::{Number, Value};
use crate::machine::{Machine, NO_HOOK};
use crate::words::{Byte, Bytes, View};

pub fn plan(plan: &mut Plan) {
    plan.each("recode::<*, [u64; *]>", comb);
    plan.each("odd_digits::<[u64; *]>", windows);
    plan.each("fourq::recode_aligned", aligned);
}

/// The comb's signs add up to the scalar if it is odd, and otherwise to its sum with the order, whatever odd number that is.
fn comb(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let length = 8 * wildcards[1].parse::<usize>()?;
    let signs_of = |machine: &mut Machine, scalar: &Polynomial, order: &Polynomial| {
        let [scalar, order] = [scalar, order].map(|number| machine.words.write(number.clone(), length));
        let signs = machine.call(function, &mut [Value(&scalar), Value(&order)], NO_HOOK)?;
        machine.words.read(&signs, View::Unsigned)
    };
    // The top sign is always positive, and for the scalar 1 no other is.
    let top = signs_of(&mut build.machine(), &constant(1), &constant(1))?;
    let count = top.as_constant().context("the signs of 1 are unknown")?.bits() as u32;
    for parity in 0..2 {
        let mut machine = build.machine();
        let halves = Interval::unsigned(count.min(8 * length as u32) - 2);
        let [scalar, order] =
            [parity, 1].map(|bit| (&machine.words.algebra.input(halves.clone()) << 1) + constant(bit));
        let signs = signs_of(&mut machine, &scalar, &order)?;
        let odd = if parity == 1 { scalar } else { scalar + order };
        machine.words.algebra.prove_equal(&((&signs << 1) - constant(two_to(count) - 1)), &odd)?;
        machine.words.algebra.prove_within(&signs, &Interval::unsigned(count))?;
    }
    Ok(())
}

/// A number of so many bits, each an atom of its own, and its words.
fn in_bits(machine: &mut Machine, bits: u32, is_odd: bool, length: usize) -> (Polynomial, Bytes) {
    let (mut number, mut bytes) = (Polynomial::ZERO, Bytes::new());
    for start in (0..8 * length as u32).step_by(64) {
        let mut bit =
            |k| if is_odd && k == 0 { constant(1) } else { machine.words.algebra.input(Interval::unsigned(1)) };
        let word: Polynomial = (start..bits.min(start + 64)).map(|k| &bit(k) << (k - start)).sum();
        number = number + (&word << start);
        bytes.extend(machine.words.write(word, 8));
    }
    (number, bytes)
}

/// The first digits of four planes: for each, three bits of an index and a sign of 1 or -1.
fn digits(machine: &mut Machine, planes: &[Byte], count: u32) -> Result<Vec<[Polynomial; 4]>> {
    let words = planes.chunks(8).map(|word| machine.words.read(word, View::Unsigned)).collect::<Result<Vec<_>>>()?;
    let digit = |k: u32| {
        let [a, b, c, is_negative] = [0, 2, 4, 6]
            .map(|plane| machine.words.algebra.bit_field(&words[plane + k as usize / 64], k % 64, k % 64 + 1));
        [a, b, c, constant(1) - (&is_negative << 1)]
    };
    Ok((0..count).map(digit).collect())
}

/// An odd scalar is the sum of its digits ±(2 index + 1) times the powers of 16. FourQ takes 62 digits and Curve41417 103.
fn windows(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, length) = (build.machine(), 8 * wildcards[0].parse::<usize>()?);
    let count = if length == 32 { 62 } else { 103 };
    let (scalar, bytes) = in_bits(&mut machine, 4 * count, true, length);
    let planes = machine.call(function, &mut [Value(&bytes), Number(count as usize), Number(4)], NO_HOOK)?;
    let value = |([a, b, c, sign], k): (&[Polynomial; 4], u32)| {
        &(sign * (constant(1) + (a << 1) + (b << 2) + (c << 3))) << (4 * k)
    };
    let sum = digits(&mut machine, &planes, count)?.iter().zip(0..).map(value).sum();
    machine.words.algebra.prove_equal(&sum, &scalar)
}

/// FourQ's odd first part is the sum of 65 signs times the powers of 2, and each other part is the sum of those that its bits pick.
fn aligned(build: &Build, (function, _): Subject) -> Result<()> {
    let mut machine = build.machine();
    let parts = [true, false, false, false].map(|is_odd| in_bits(&mut machine, 64, is_odd, 8));
    let planes =
        machine.call(function, &mut [Value(&parts.each_ref().map(|(_, bytes)| &bytes[..]).concat())], NO_HOOK)?;
    let digits = digits(&mut machine, &planes, 65)?;
    for (number, (part, _)) in parts.iter().enumerate() {
        let picked =
            |digit: &[Polynomial; 4]| if number == 0 { digit[3].clone() } else { &digit[3] * &digit[number - 1] };
        let sum = digits.iter().zip(0..).map(|(digit, k)| &picked(digit) << k).sum();
        machine.words.algebra.prove_equal(&sum, part)?;
    }
    Ok(())
}
