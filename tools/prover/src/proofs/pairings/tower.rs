//! Fp2, Fp6, Fp12 and the curves' formulas in general registers, on the contracts of the prime field. So each proof also shows that
//! no sum of products leaves its range.

use anyhow::Result;

use super::run::{Run, Values};
use super::{curve, textbook};
use crate::algebra::{I, Interval, Polynomial, constant};
use crate::machine::Argument::{Mutable, Number, Value};
use crate::proofs::{Build, Plan, Subject};
use crate::words::{Byte, Bytes, bytes_of};

/// The power of w of each coefficient of an element of Fp12, in the order that they are stored.
const STORED: [usize; 6] = [0, 2, 4, 1, 3, 5];

/// An element of Fp12 in the order of the powers of w, from that in which it is stored.
fn by_power(stored: &[Polynomial]) -> Values {
    (0..6).map(|power| stored[power % 2 * 3 + power / 2].clone()).collect()
}

fn as_stored(f: &[Polynomial]) -> Values {
    STORED.iter().map(|&power| f[power].clone()).collect()
}

/// A function whose arguments each have so many coefficients, and what it should give. Without a result, it replaces the first.
type Formula = (&'static str, &'static [usize], fn(&[Values]) -> Values);

#[rustfmt::skip]
const FORMULAS: [Formula; 13] = [
    ("<Fp<*>>::mul", &[1, 1], |it| vec![&it[0][0] * &it[1][0]]),
    ("<Fp<*>>::square", &[1], |it| vec![&it[0][0] * &it[0][0]]),
    ("<Fp<*>>::negate", &[1], |it| vec![-&it[0][0]]),
    ("<pairing::Fp2<*> as pairing::Coordinate>::add", &[1, 1], |it| vec![&it[0][0] + &it[1][0]]),
    ("<pairing::Fp2<*> as pairing::Coordinate>::sub", &[1, 1], |it| vec![&it[0][0] - &it[1][0]]),
    ("<pairing::Fp2<*> as pairing::Coordinate>::mul", &[1, 1], |it| vec![&it[0][0] * &it[1][0]]),
    ("<pairing::Fp2<*> as pairing::Coordinate>::square", &[1], |it| vec![&it[0][0] * &it[0][0]]),
    ("<pairing::Fp2<*>>::mul_by_xi", &[1], |it| vec![&it[0][0] * (constant(1) + Polynomial::from(I))]),
    ("<pairing::Fp6<*>>::mul", &[3, 3], |it| textbook::product(&it[0], &it[1])),
    ("<pairing::Fp12<*>>::mul", &[6, 6], |it| as_stored(&textbook::product(&by_power(&it[0]), &by_power(&it[1])))),
    ("<pairing::Fp12<*>>::set_square", &[6], |it| as_stored(&textbook::product(&by_power(&it[0]), &by_power(&it[0])))),
    ("<pairing::Fp12<*>>::square_cyclotomic", &[6], |it| as_stored(&textbook::cyclotomic_square(&by_power(&it[0]), &constant(1)))),
    ("<pairing::Fp12<*>>::conjugate", &[6], |it| [it[0][..3].to_vec(), it[0][3..].iter().map(|part| -part).collect()].concat()),
];

pub fn plan(plan: &mut Plan) {
    for formula in &FORMULAS {
        plan.each(formula.0, |build, subject| in_a_field(build, subject, formula));
    }
    plan.each("<Fp<*>>::from_number", into_montgomery_form);
    plan.each("<Fp<*>>::number", out_of_montgomery_form);
    plan.each("<pairing::Fp12<*>>::multiply_by_line", by_line);
    for name in ["add_assign", "add_affine", "double_once", "double_jacobian"] {
        plan.each(&format!("<pairing::Point<*>>::{name}"), move |build, subject| on_a_curve(build, subject, name));
    }
}

fn in_a_field(build: &Build, (function, wildcards): Subject, &(pattern, counts, wanted): &Formula) -> Result<()> {
    Run::each(build, wildcards[0], if pattern.starts_with("<Fp<") { 1 } else { 2 }, |run| {
        let (values, mut bytes): (Vec<_>, Vec<_>) = counts.iter().map(|&count| run.any(count)).unzip();
        let result = run.call(function, &mut Vec::from_iter(bytes.iter_mut().map(Mutable)))?;
        run.prove(if result.is_empty() { &bytes[0] } else { &result }, &wanted(&values))
    })
}

/// It takes any number of the length.
fn into_montgomery_form(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Run::each(build, wildcards[0], 1, |run| {
        let (number, bytes) = run.machine.words.input(Interval::below(run.prime.radix()), run.prime.length);
        let result = run.call(function, &mut [Value(&bytes)])?;
        run.prove(&result, &[number])
    })
}

/// It gives the least residue.
fn out_of_montgomery_form(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Run::each(build, wildcards[0], 1, |run| {
        let (values, bytes) = run.any(1);
        let result = run.call(function, &mut [Value(&bytes)])?;
        run.prime.prove_reduced(&mut run.machine.words, &result, values)
    })
}

/// A `Line` whose y is the element at this address, or 1.
pub fn line(y: Option<usize>, x_and_c: &[Byte]) -> Bytes {
    [x_and_c, &bytes_of(y.unwrap_or(0) as u128, 8)].concat()
}

fn by_line(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Run::each(build, wildcards[0], 2, |run| {
        for (is_divisive, has_y) in [(true, true), (true, false), (false, true), (false, false)] {
            let ((f, mut bytes), (y, y_bytes), (rest, rest_bytes)) = (run.any(6), run.any(1), run.any(2));
            let y_address = has_y.then(|| run.machine.place(&y_bytes));
            let line = line(y_address, &rest_bytes);
            run.call(function, &mut [Mutable(&mut bytes), Number((!is_divisive).into()), Value(&line)])?;
            let terms = [if has_y { y[0].clone() } else { constant(1) }, rest[0].clone(), rest[1].clone()];
            run.prove(&bytes, &as_stored(&textbook::product(&by_power(&f), &textbook::line(terms, is_divisive))))?;
        }
        Ok(())
    })
}

fn on_a_curve(build: &Build, (function, wildcards): Subject, name: &str) -> Result<()> {
    let (degree, b) = curve(wildcards[0])?;
    Run::each(build, wildcards[0], degree, |run| {
        let ((p, mut bytes), (q, other)) = (run.any(3), run.any(3));
        let [p, mut q] = [p, q].map(|point| textbook::Point::try_from(point).expect("it has three coordinates"));
        if name.starts_with("add") {
            run.call(function, &mut [Mutable(&mut bytes), Value(&other)])?;
        } else {
            run.call(function, &mut [Mutable(&mut bytes)])?;
        }
        if name == "add_affine" {
            q[2] = constant(1);
        }
        let wanted = match name {
            "double_once" => textbook::double(&p, &b),
            // It is scaled by a half.
            "double_jacobian" => {
                let [x, y, z] = textbook::double_jacobian(&p);
                [(x, 4), (y, 8), (z, 2)].map(|(coordinate, scale)| coordinate * run.prime.over(&scale.into()))
            }
            _ => textbook::sum(&p, &q, &b),
        };
        run.prove(&bytes, &wanted)
    })
}
