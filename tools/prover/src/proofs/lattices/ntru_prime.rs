//! NTRU Prime's reductions, and its product in three stages and a fold.
//!
//! With y = x^16, the stages evaluate both factors at 96 values of y, multiply there modulo x^16 - y, and interpolate. A product
//! has degree below 96 in y, so if the points differ those values fix it.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};

use super::{EVERY_LANE_VALUE, any_lanes, linear_form, on_every_input, powers, read_lanes};
use crate::algebra::{Interval, constant};
use crate::ir::matches;
use crate::machine::Argument::{Mutable, Value};
use crate::machine::{Call, Machine, NO_HOOK};
use crate::proofs::{Build, Plan, Subject};
use crate::words::{Byte, Bytes, View, bytes_of, known};

/// The coefficients of a padded factor.
const PADDED: usize = 768;
const POINTS: usize = 96;
/// The numbers in a polynomial's values, and in a product before its fold.
const VALUES: usize = 16 * POINTS;

pub fn plan(plan: &mut Plan) {
    plan.each("<ntru_prime::Residues<*, *>>::interpolate", interpolate);
    plan.each("<ntru_prime::Residues<*, *>>::multiply_values", multiply_values);
    plan.each("<ntru_prime::Residues<*, *>>::evaluate", evaluate);
    plan.each("ntru_prime::multiply::<*, *>", fold);
    plan.each(CENTRE, |build, (function, wildcards)| {
        let q = Ring::of(wildcards[0])?.q;
        on_every_input(build, function, EVERY_LANE_VALUE, |a, result| (a - result) % q == 0 && result.abs() <= q / 2)
    });
    plan.each("ntru_prime::third::<*>", |build, (function, _)| {
        on_every_input(build, function, 1 - (1 << 14)..=(1 << 14) - 1, |a, result| (a - 3 * result).abs() <= 1)
    });
}

const CENTRE: &str = "<ntru_prime::Residues<*, *>>::centre_on::<*>";

/// Z\[x\]/(x^p - x - 1), modulo q.
struct Ring {
    p: usize,
    q: i64,
}

/// Where the values keep the coefficient of this power of x at a point.
fn place(point: usize, power: usize) -> usize {
    point / 16 * 256 + power * 16 + point % 16
}

fn undefined(numbers: usize) -> Bytes {
    vec![Byte::UNDEFINED; 2 * numbers]
}

impl Ring {
    fn of(name: &str) -> Result<Self> {
        Ok(match name.split("::").next() {
            Some("sntrup739") => Self { p: 739, q: 9829 },
            Some("sntrup761") => Self { p: 761, q: 4591 },
            _ => bail!("the ring of {name} has no proof"),
        })
    }

    fn centred(&self) -> Interval {
        Interval::magnitude(self.q / 2)
    }

    /// The bound of the products at the points: Montgomery's reduction of sixteen terms, one of whose factors is itself reduced so.
    fn most_of_products(&self) -> i64 {
        let reduced = |most: i64| (most >> 16) + self.q / 2 + 2;
        reduced(16 * (self.q / 2) * reduced((self.q / 2).pow(2)))
    }

    /// Stands in for the reduction that centres, which is proved on every input.
    fn centring(&self, machine: &mut Machine, call: &Call) -> Result<Option<Bytes>> {
        if matches(CENTRE, &call.function.title).is_none() {
            return Ok(None);
        }
        let (length, mut result) = (call.function.code()?.indirect_result.context("it gives no vector")?, Bytes::new());
        for lane in machine.argument(call, 0, length)?.chunks(2) {
            let value = machine.words.read(lane, View::Signed)?;
            let centred = machine.words.algebra.congruent_to(value, self.centred());
            result.extend(machine.words.write(centred, 2));
        }
        Ok(Some(result))
    }

    /// The points, as the values of x^16.
    fn points(&self, build: &Build, wildcards: &[&str]) -> Result<Vec<i64>> {
        let function =
            build.program.find(&format!("<ntru_prime::Residues<{}, {}>>::evaluate", wildcards[0], wildcards[1]))?;
        let (y, mut values) =
            (Vec::from_iter((0..PADDED).flat_map(|k| bytes_of((k == 16).into(), 2))), undefined(VALUES));
        build.machine().call(function, &mut [Mutable(&mut values), Value(&undefined(PADDED)), Value(&y)], NO_HOOK)?;
        let point = |k| Some(i64::from(known(&values[2 * place(k, 0)..][..2])? as i16).rem_euclid(self.q));
        let points = (0..POINTS).map(point).collect::<Option<Vec<_>>>().context("a point is undefined")?;
        ensure!(BTreeSet::from_iter(&points).len() == POINTS, "two points are the same");
        Ok(points)
    }
}

fn evaluate(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, ring) = (build.machine(), Ring::of(wildcards[0])?);
    let ((inputs, bytes), mut values) = (any_lanes(&mut machine, PADDED, &ring.centred()), undefined(VALUES));
    let arguments = &mut [Mutable(&mut values), Value(&undefined(PADDED)), Value(&bytes)];
    machine.call(function, arguments, &|machine, call| ring.centring(machine, call))?;
    let outputs = read_lanes(&mut machine, &values, ring.q / 2)?;
    for (point, y) in ring.points(build, wildcards)?.into_iter().enumerate() {
        for power in 0..16 {
            let wanted = Vec::from_iter((power..).step_by(16).zip(powers(y, PADDED / 16, ring.q)));
            ensure!(
                linear_form(&mut machine, &outputs[place(point, power)], &inputs, ring.q)? == wanted,
                "a value is wrong"
            );
        }
    }
    Ok(())
}

/// The products are over 2^16.
fn multiply_values(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, ring) = (build.machine(), Ring::of(wildcards[0])?);
    let [(a, mut bytes), (b, other)] = [(); 2].map(|()| any_lanes(&mut machine, VALUES, &ring.centred()));
    machine.call(function, &mut [Mutable(&mut bytes), Value(&other)], NO_HOOK)?;
    let outputs = read_lanes(&mut machine, &bytes, ring.most_of_products())?;
    for (point, y) in ring.points(build, wildcards)?.into_iter().enumerate() {
        for power in 0..16 {
            let term = |k: usize| {
                &a[place(point, k)] * &b[place(point, (16 + power - k) % 16)] * constant(if k > power { y } else { 1 })
            };
            let found = &outputs[place(point, power)] << 16;
            machine.words.algebra.prove_congruent(&found, &(0..16).map(term).sum(), &ring.q.into())?;
        }
    }
    Ok(())
}

/// Its matrix, times that of the evaluation of a product, is 2^16.
fn interpolate(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, ring) = (build.machine(), Ring::of(wildcards[0])?);
    let (inputs, bytes) = any_lanes(&mut machine, VALUES, &Interval::magnitude(ring.most_of_products()));
    let mut product = undefined(VALUES);
    let arguments = &mut [Mutable(&mut product), Value(&bytes), Value(&undefined(PADDED))];
    machine.call(function, arguments, &|machine, call| ring.centring(machine, call))?;
    let powers = Vec::from_iter(ring.points(build, wildcards)?.into_iter().map(|y| powers(y, POINTS, ring.q)));
    for (degree, output) in read_lanes(&mut machine, &product, ring.q / 2)?.iter().enumerate() {
        let mut composed = [0; POINTS];
        for (from, factor) in linear_form(&mut machine, output, &inputs, ring.q)? {
            ensure!(from / 16 % 16 == degree % 16, "it mixes two powers of x");
            composed
                .iter_mut()
                .zip(&powers[from / 256 * 16 + from % 16])
                .for_each(|(sum, power)| *sum += factor * power);
        }
        let wanted = |k| if k == degree / 16 { 1 << 16 } else { 0 };
        ensure!((0..POINTS).all(|k| (composed[k] - wanted(k)) % ring.q == 0), "coefficient {degree} is wrong");
    }
    Ok(())
}

/// Whatever product of degree below 2p - 1 the stages give, the result is that modulo x^p - x - 1, centred and padded with zeros.
fn fold(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, ring) = (build.machine(), Ring::of(wildcards[0])?);
    let (mut wanted, mut product) = any_lanes(&mut machine, 2 * ring.p - 1, &ring.centred());
    product.resize(2 * VALUES, Byte::ZERO);
    let stages =
        |machine: &mut Machine, call: &Call| match matches("<ntru_prime::Residues<*>>::*", &call.function.title)
            .as_deref()
        {
            Some([_, "evaluate" | "multiply_values"]) => Ok(Some(Vec::new())),
            Some([_, "interpolate"]) => {
                machine.memory.store(machine.number(call, 0)?, &product).map(|()| Some(Vec::new()))
            }
            _ => ring.centring(machine, call),
        };
    let mut result = undefined(PADDED);
    machine.call(
        function,
        &mut [Value(&undefined(2 * VALUES + PADDED)), Mutable(&mut result), Value(&undefined(PADDED))],
        &stages,
    )?;
    for (k, high) in wanted.split_off(ring.p).iter().enumerate() {
        (wanted[k], wanted[k + 1]) = (&wanted[k] + high, &wanted[k + 1] + high);
    }
    ensure!(result.split_off(2 * ring.p).iter().all(|&byte| byte == Byte::ZERO), "the padding is not zero");
    let mut pairs = read_lanes(&mut machine, &result, ring.q / 2)?.into_iter().zip(&wanted);
    pairs.try_for_each(|(found, wanted)| machine.words.algebra.prove_congruent(&found, wanted, &ring.q.into()))
}
