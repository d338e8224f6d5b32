//! The tower and the curves in eight lanes of IFMA. Sums of products have a contract, and all else runs as it is.
//!
//! A lane's value here is the number that it holds. A sum of products is divided by S.

use anyhow::{Context, Result, ensure};

use super::{Prime, complex, curve, textbook};
use crate::algebra::{Interval, Polynomial, constant, inverse, two_to};
use crate::ir::{Function, matches};
use crate::machine::Argument::{self, Mutable, Number, Value};
use crate::machine::{Call, Machine, NO_HOOK};
use crate::proofs::fields::{Class, Representation};
use crate::proofs::formulas::{Formulas, Role};
use crate::proofs::{Build, Plan, Subject};
use crate::words::{Byte, Bytes, View, known};

/// The numbers of terms for which a sum of products is proved.
const TERMS: [usize; 6] = [1, 2, 3, 4, 6, 12];
const DOT: &str = "<pairing::Slots<*, *>>::dot_inline";

/// A result of a reduction.
const REDUCED: Role = Role("reduced", Class::Product);
/// A point that may be negated, and any point.
const PLAIN: Role = Role("plain", Class::Product);
const SIGNED: Role = Role("signed", Class::Product);

pub fn plan(plan: &mut Plan) {
    plan.each(DOT, dot);
    plan.each("<pairing::Slots<*, *>>::from_numbers", load);
    plan.each("<pairing::Slots<*, *>>::elements::<*>", store);
    plan.each("<pairing::InLanes<*, *> as Law>::add", on_a_curve);
    plan.each("<pairing::Fp12Lanes<*, *>>::multiply", multiply);
    plan.each("<pairing::Fp12Lanes<*, *>>::square_cyclotomic", square_cyclotomic);
    plan.each("<pairing::Fp12Lanes<*, *>>::multiply_by_line", by_line);
}

fn slots(wildcards: &[&str]) -> Result<Representation> {
    Representation::slots(Prime::of(wildcards[1])?.value, wildcards[0])
}

fn over_s(field: &Representation) -> Polynomial {
    constant(inverse(&two_to(52 * field.lanes[0].len() as u32), &field.prime))
}

/// Each lane's sum of the products of the pairs, over S.
fn sums(field: &Representation, factors: &[Vec<Polynomial>]) -> Vec<Polynomial> {
    (0..8)
        .map(|lane| factors.chunks(2).map(|pair| &pair[0][lane] * &pair[1][lane]).sum::<Polynomial>() * over_s(field))
        .collect()
}

fn dot(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let field = slots(wildcards)?;
    for count in TERMS {
        let mut machine = build.machine();
        let factors = (0..2 * count).map(|_| field.any(&mut machine.words, &field.bounds(Class::Operand)));
        let (values, bytes): (Vec<_>, Vec<_>) = factors.collect::<Result<_>>()?;
        let terms = machine.place_each(bytes.iter().map(Vec::as_slice));
        let result = machine.call(function, &mut [Value(&terms), Number(count)], NO_HOOK)?;
        field.prove_element(&mut machine.words, &result, &sums(&field, &values), Class::Product, true)?;
    }
    Ok(())
}

fn by_contract(field: &Representation, machine: &mut Machine, call: &Call) -> Result<Option<Bytes>> {
    if matches(DOT, &call.function.title).is_none() {
        return Ok(None);
    }
    let (count, mut factors) = (machine.number(call, 1)?, Vec::new());
    ensure!(TERMS.contains(&count), "a sum of {count} products has no proof");
    for address in machine.argument(call, 0, 16 * count)?.chunks(8) {
        let element =
            machine.memory.at(known(address).context("an address is unknown")? as usize, field.length)?.to_vec();
        let (residues, bounds) = field.examine(&mut machine.words, &element)?;
        let is_operand = field.bounds(Class::Operand).iter().zip(&bounds).all(|(stated, found)| stated.contains(found));
        ensure!(is_operand, "a factor may be too large");
        factors.push(residues);
    }
    field.congruent_to(&mut machine.words, &sums(field, &factors), &field.bounds(Class::Product)).map(Some)
}

fn call(formulas: &mut Formulas, function: &'static Function, arguments: &mut [Argument]) -> Result<Bytes> {
    let field = formulas.field;
    formulas.machine.call(function, arguments, &|machine, call| by_contract(field, machine, call))
}

/// Reduced numbers enter the lanes as they are.
fn load(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, field, prime) = (build.machine(), slots(wildcards)?, Prime::of(wildcards[1])?);
    let (values, bytes): (Vec<_>, Vec<_>) =
        (0..8).map(|_| machine.words.input(Interval::below(prime.value.clone()), prime.length)).unzip();
    let result = machine.call(function, &mut [Value(&bytes.concat()), Number(8)], NO_HOOK)?;
    field.prove_element(&mut machine.words, &result, &values, Class::Product, true).map(drop)
}

/// Carried numbers below 2p leave the lanes reduced.
fn store(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, field, prime) = (build.machine(), slots(wildcards)?, Prime::of(wildcards[1])?);
    let values = Vec::from_iter((0..8).map(|_| machine.words.algebra.input(Interval::below(&prime.value * 2))));
    let mut bytes = vec![Byte::UNDEFINED; field.length];
    for (limbs, value) in field.lanes.iter().zip(&values) {
        for (limb, k) in limbs.iter().zip(0..) {
            let bits = machine.words.algebra.bit_field(value, 52 * k, 52 * k + 52);
            bytes[limb.places[0]..][..8].copy_from_slice(&machine.words.write(bits, 8));
        }
    }
    let result = machine.call(function, &mut [Value(&bytes)], NO_HOOK)?;
    for (number, value) in result.chunks(prime.length).zip(&values) {
        let found = machine.words.read(number, View::Unsigned)?;
        machine.words.algebra.prove_congruent(&found, value, &prime.value)?;
        machine.words.algebra.prove_within(&found, &Interval::below(prime.value.clone()))?;
    }
    Ok(())
}

/// Any element of this role, and its lanes.
fn any(formulas: &mut Formulas, role: Role) -> Result<([Polynomial; 8], Bytes)> {
    let lanes = formulas.unknowns(1).remove(0);
    let bytes = formulas.element(role, &lanes)?;
    Ok((lanes, bytes))
}

/// The points in the first three slots. Over Fp the real lanes hold one, and the imaginary lanes another.
fn points(lanes: &[Polynomial], degree: usize) -> Vec<textbook::Point> {
    (0..3 - degree).map(|point| [0, 2, 4].map(|slot| complex(&lanes[slot + point..][..degree]))).collect()
}

/// The addition, the doubling and the negation, in any order in which a negative is not negated again.
fn on_a_curve(build: &Build, (add, wildcards): Subject) -> Result<()> {
    let (degree, b) = curve(wildcards[1])?;
    let [double, negate] =
        ["double", "negate"].map(|name| build.program.find(&add.title.replace("::add", &format!("::{name}"))));
    let (double, negate) = (double?, negate?);
    Formulas::prove(build, &slots(wildcards)?, |formulas| {
        let check =
            |formulas: &mut Formulas, roles: &[Role], result: &[Byte], wanted: &dyn Fn(usize) -> textbook::Point| {
                let found = points(&formulas.result(roles, result)?, degree);
                found.iter().enumerate().try_for_each(|(k, found)| formulas.prove_point(found, &wanted(k), &[]))
            };
        let (lanes, mut bytes) = any(formulas, SIGNED)?;
        call(formulas, double, &mut [Mutable(&mut bytes), Number(1)])?;
        check(formulas, &[PLAIN, SIGNED], &bytes, &|k| textbook::double(&points(&lanes, degree)[k], &b))?;

        let (lanes, bytes) = any(formulas, PLAIN)?;
        let result = call(formulas, negate, &mut [Value(&bytes)])?;
        let negative = |[x, y, z]: &textbook::Point| [x.clone(), -y, z.clone()];
        check(formulas, &[SIGNED], &result, &|k| negative(&points(&lanes, degree)[k]))?;

        let ((first, mut bytes), (second, other)) = (any(formulas, SIGNED)?, any(formulas, SIGNED)?);
        call(formulas, add, &mut [Mutable(&mut bytes), Value(&other)])?;
        let [first, second] = [first, second].map(|lanes| points(&lanes, degree));
        check(formulas, &[PLAIN, SIGNED], &bytes, &|k| textbook::sum(&first[k], &second[k], &b))
    })
}

/// The coefficients of the powers of w, from the lanes of both halves.
fn coefficients(halves: [&[Polynomial]; 2]) -> Vec<Polynomial> {
    (0..6).map(|power| complex(&halves[power % 2][power / 2 * 2..][..2])).collect()
}

fn any_fp12(formulas: &mut Formulas) -> Result<(Vec<Polynomial>, Bytes)> {
    let ((even, first), (odd, second)) = (any(formulas, REDUCED)?, any(formulas, REDUCED)?);
    Ok((coefficients([&even, &odd]), [first, second].concat()))
}

fn prove_fp12(formulas: &mut Formulas, bytes: &[Byte], wanted: &[Polynomial]) -> Result<()> {
    let (field, (first, second)) = (formulas.field, bytes.split_at(formulas.field.length));
    let found = coefficients([&formulas.result(&[REDUCED], first)?, &formulas.result(&[REDUCED], second)?]);
    let algebra = &mut formulas.machine.words.algebra;
    found
        .iter()
        .zip(wanted)
        .try_for_each(|(found, wanted)| algebra.prove_congruent(found, &(wanted * over_s(field)), &field.prime))
}

fn multiply(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Formulas::prove(build, &slots(wildcards)?, |formulas| {
        let ((a, mut bytes), (b, other)) = (any_fp12(formulas)?, any_fp12(formulas)?);
        call(formulas, function, &mut [Mutable(&mut bytes), Value(&other)])?;
        prove_fp12(formulas, &bytes, &textbook::product(&a, &b))
    })
}

fn square_cyclotomic(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Formulas::prove(build, &slots(wildcards)?, |formulas| {
        let ((f, mut bytes), one) = (any_fp12(formulas)?, formulas.unknown());
        let two = formulas.element(REDUCED, &vec![&one << 1; 8])?;
        call(formulas, function, &mut [Mutable(&mut bytes), Value(&two)])?;
        prove_fp12(formulas, &bytes, &textbook::cyclotomic_square(&f, &one))
    })
}

fn by_line(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let prime = Prime::of(wildcards[1])?;
    Formulas::prove(build, &slots(wildcards)?, |formulas| {
        for (is_divisive, has_y) in [(true, true), (true, false), (false, true), (false, false)] {
            let ((f, mut bytes), machine) = (any_fp12(formulas)?, &mut formulas.machine);
            let (parts, numbers): (Vec<_>, Vec<_>) =
                (0..6).map(|_| machine.words.input(Interval::below(prime.value.clone()), prime.length)).unzip();
            let y_address = has_y.then(|| machine.place(&numbers[..2].concat()));
            let line = super::tower::line(y_address, &numbers[2..].concat());
            call(formulas, function, &mut [Mutable(&mut bytes), Number((!is_divisive).into()), Value(&line)])?;
            let y = if has_y { complex(&parts[..2]) } else { constant(prime.radix()) };
            let line = textbook::line([y, complex(&parts[2..4]), complex(&parts[4..])], is_divisive);
            prove_fp12(formulas, &bytes, &textbook::product(&f, &line))?;
        }
        Ok(())
    })
}
