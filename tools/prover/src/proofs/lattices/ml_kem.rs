//! The arithmetic of FIPS 203, with the bounds that the library states.

use anyhow::{Context, Result, ensure};

use super::{EVERY_LANE_VALUE, any_lanes, linear_form, on_every_input, powers, read_lanes};
use crate::algebra::{Interval, Polynomial, constant};
use crate::machine::Argument::{Mutable, Number, Value};
use crate::machine::{Call, Machine, NO_HOOK};
use crate::proofs::{Build, Plan, Subject};
use crate::words::{Byte, View};

const Q: i64 = 3329;
const N: usize = 256;
/// The bound of a multiplier's coefficients.
const MULTIPLIER: i64 = 2700;

pub fn plan(plan: &mut Plan) {
    plan.each("mlkem::reduce::<*>", |build, (function, _)| {
        on_every_input(build, function, EVERY_LANE_VALUE, |a, result| (a - result) % Q == 0 && result.abs() <= 2187)
    });
    plan.each("mlkem::canonical::<*>", |build, (function, _)| {
        on_every_input(build, function, EVERY_LANE_VALUE, |a, result| result == a.rem_euclid(Q))
    });
    plan.each("mlkem::compress::<*, *>", |build, (function, wildcards)| {
        let range = 1 << wildcards[1].parse::<u32>()?;
        on_every_input(build, function, EVERY_LANE_VALUE, |a, result| {
            result == nearest(a.rem_euclid(Q) * range, Q) % range
        })
    });
    plan.each("mlkem::decompress::<*, *>", |build, (function, wildcards)| {
        let range = 1 << wildcards[1].parse::<u32>()?;
        on_every_input(build, function, 0..=range - 1, |a, result| result == nearest(a * Q, range))
    });
    plan.each("mlkem::forward::<*>", |build, subject| {
        transform(build, subject, [Q, 18_500], |from, to| root(to, from / 2))
    });
    // The inverse leaves out its division by 128.
    plan.each("mlkem::inverse::<*>", |build, subject| {
        transform(build, subject, [4095, 6700], |from, to| root(from, N - to / 2))
    });
    plan.each("<mlkem::Multiplier>::set::<*>", multiplier);
    plan.each("mlkem::sum_of_products::<*, *, *>", sum_of_products);
    plan.each("mlkem::unpack::<*, *>", unpack);
    plan.each("mlkem::pack::<*, *>", pack);
}

/// A half rounds up.
fn nearest(numerator: i64, denominator: i64) -> i64 {
    (2 * numerator + denominator) / (2 * denominator)
}

/// A power of the γ of the quadratic x² - γ to which a coefficient of a transform belongs.
fn root(place: usize, exponent: usize) -> i64 {
    static POWERS: std::sync::LazyLock<Vec<i64>> = std::sync::LazyLock::new(|| powers(17, N, Q));
    POWERS[(usize::from(((place / 2) as u8).reverse_bits()) + 1) * exponent % N]
}

/// The transform takes the first bound to the second, and is the matrix that has these entries between places of one parity.
fn transform(build: &Build, (function, _): Subject, bounds: [i64; 2], entry: fn(usize, usize) -> i64) -> Result<()> {
    let mut machine = build.machine();
    let (inputs, mut bytes) = any_lanes(&mut machine, N, &Interval::magnitude(bounds[0]));
    machine.call(function, &mut [Mutable(&mut bytes)], NO_HOOK)?;
    for (to, output) in read_lanes(&mut machine, &bytes, bounds[1])?.iter().enumerate() {
        let wanted = Vec::from_iter((to % 2..N).step_by(2).map(|from| (from, entry(from, to))));
        ensure!(linear_form(&mut machine, output, &inputs, Q)? == wanted, "coefficient {to} is not the standard's");
    }
    Ok(())
}

/// From the pairs (b0, b1) of any transform it makes (b0, γb1) and (b1, b0), times 2^16, or for an inverse transform 2^16/128.
fn multiplier(build: &Build, (function, _): Subject) -> Result<()> {
    for (name, scale) in [("TO_KEEP", 1 << 16), ("TO_INVERT", 1 << 9)] {
        let (mut machine, (module, symbol)) = (build.machine(), build.program.statics(name)?[0]);
        let ((inputs, bytes), factors) =
            (any_lanes(&mut machine, N, &Interval::magnitude(18_500)), machine.address_of(module, symbol)?);
        let mut both = vec![Byte::UNDEFINED; 4 * N];
        machine.call(function, &mut [Mutable(&mut both), Value(&bytes), Number(factors)], NO_HOOK)?;
        for (place, output) in read_lanes(&mut machine, &both, MULTIPLIER)?.iter().enumerate() {
            let wanted =
                if place < N { (place, scale * root(place, place % 2) % Q) } else { ((place - N) ^ 1, scale % Q) };
            ensure!(linear_form(&mut machine, output, &inputs, Q)? == [wanted], "number {place} is wrong");
        }
    }
    Ok(())
}

/// Each lane is the sum of the dot products of its pairs with those of the multipliers, over 2^16. It tries the last place.
fn sum_of_products(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, code, terms) = (build.machine(), function.code()?, wildcards[1].parse::<usize>()?);
    let count = code.indirect_result.context("it gives no vector")? / 2;
    let (a, a_bytes) = any_lanes(&mut machine, terms * count, &Interval::unsigned(12));
    let (b, b_bytes) = any_lanes(&mut machine, terms * 2 * N, &Interval::magnitude(MULTIPLIER));
    // The closure that gives each term is replaced, so what it captures does not matter.
    let term = |machine: &mut Machine, call: &Call| {
        let is_closure = call.function.title.replace("::<", "<") == wildcards[2];
        is_closure.then(|| Ok(a_bytes[2 * count * machine.number(call, 1)?..][..2 * count].to_vec())).transpose()
    };
    let mut arguments = Vec::from_iter((3..code.parameters.len()).map(|_| Value(&[Byte::ZERO; 64])));
    arguments.extend([Value(&b_bytes), Number(N - count)]);
    let result = machine.call(function, &mut arguments, &term)?;
    for (lane, output) in read_lanes(&mut machine, &result, 3100)?.iter().enumerate() {
        let product = |k: usize, own: usize| &a[k * count + own] * &b[(2 * k + lane % 2) * N + N - count + own];
        let wanted: Polynomial = (0..terms).map(|k| product(k, lane) + product(k, lane ^ 1)).sum();
        machine.words.algebra.prove_congruent(&(output * constant(1 << 16)), &wanted, &Q.into())?;
    }
    Ok(())
}

/// Any bits, as so many numbers of this width and as the bytes that they fill.
fn packed(machine: &mut Machine, count: usize, width: usize) -> [Vec<Polynomial>; 2] {
    let bits = Vec::from_iter((0..count * width).map(|_| machine.words.algebra.input(Interval::unsigned(1))));
    [width, 8].map(|width| bits.chunks(width).map(|bits| bits.iter().zip(0..).map(|(bit, k)| bit << k).sum()).collect())
}

fn written(machine: &mut Machine, values: &[Polynomial], length: usize) -> Vec<Byte> {
    values.iter().flat_map(|value| machine.words.write(value.clone(), length)).collect()
}

fn prove_all(machine: &mut Machine, bytes: &[Byte], wanted: &[Polynomial], length: usize) -> Result<()> {
    bytes.chunks(length).zip(wanted).try_for_each(|(bytes, wanted)| {
        let found = machine.words.read(bytes, View::Unsigned)?;
        machine.words.algebra.prove_equal(&found, wanted)
    })
}

/// The numbers that are packed and unpacked. A vector's bytes are at the end of these, or far enough from it for the quick path.
const PACKED: usize = 160;

fn unpack(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, count) = (build.machine(), function.code()?.indirect_result.context("it gives no vector")? / 2);
    let [numbers, bytes] = packed(&mut machine, PACKED, wildcards[1].parse()?);
    let bytes = written(&mut machine, &bytes, 1);
    for place in [0, PACKED - count] {
        let result = machine.call(function, &mut [Value(&bytes), Number(bytes.len()), Number(place)], NO_HOOK)?;
        prove_all(&mut machine, &result, &numbers[place..], 2)?;
    }
    Ok(())
}

fn pack(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, width) = (build.machine(), wildcards[1].parse()?);
    let count = if wildcards[0].starts_with("I16x32") { 32 } else { 16 };
    let [numbers, bytes] = packed(&mut machine, PACKED, width);
    for place in [0, PACKED - count] {
        let (vector, mut out) =
            (written(&mut machine, &numbers[place..][..count], 2), vec![Byte::UNDEFINED; bytes.len()]);
        machine.call(
            function,
            &mut [Mutable(&mut out), Number(bytes.len()), Number(place), Value(&vector)],
            NO_HOOK,
        )?;
        prove_all(&mut machine, &out[place / 8 * width..][..count / 8 * width], &bytes[place / 8 * width..], 1)?;
    }
    Ok(())
}
