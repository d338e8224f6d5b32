//! The sum of two divisors on the Kummer surface's Jacobian, by Cantor's method ("Computing in the Jacobian of a hyperelliptic
//! curve"), for the general case: the quadratics share no root, and the cubic has degree 3.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use num_bigint::BigInt;

use super::{Formulas, Role};
use crate::algebra::{Polynomial, constant};
use crate::machine::Argument::Value;
use crate::proofs::fields::{Class, Representation};
use crate::proofs::{Plan, hex};

/// The curve is y² = x(x - 1)(x - λ)(x - μ)(x - ν), with these three.
const ROOTS: [&str; 3] =
    ["15555555555555555555555555555552", "38594c0403db3a92a7e041df4ac9ce92", "167fafe4bc53bebe86f50845f35bdb7b"];

const COEFFICIENT: Role = Role("coefficient", Class::Converted);

pub fn plan(plan: &mut Plan) {
    let fields =
        BTreeSet::from_iter(plan.instances("<kummer::Divisor<*>>::sum").into_iter().map(|(_, wildcards)| wildcards[0]));
    for field in fields {
        plan.add(format!("kummer::Divisor<{field}>"), move |build| {
            Formulas::prove(build, &Representation::of(field, build)?, sums)
        });
    }
}

/// u1, u0, v1 and v0 of the Mumford pair x² + u1 x + u0, v1 x + v0.
type Mumford = [Polynomial; 4];

/// The sum's four coefficients and their denominator, and a factor that all five have.
fn sum([u1, u0, v1, v0]: &Mumford, [w1, w0, y1, y0]: &Mumford) -> ([Polynomial; 5], Polynomial) {
    // Modulo the second quadratic, the first is z1 x + z0, and its inverse is (e - z1 x)/r.
    let (z1, z0, m1, m0) = (u1 - w1, u0 - w0, y1 - v1, y0 - v0);
    let e = &z0 - &z1 * w1;
    let r = &z0 * &e + &z1 * &z1 * w0;
    let (s1, s0) = (&m1 * &e - &m0 * &z1 + &m1 * &z1 * w1, m0 * e + m1 * z1 * w0);
    // The cubic l = v + u (s1 x + s0)/r meets both divisors. These are r times its coefficients.
    let (l2, l1, l0) = (&s0 + &s1 * u1, &s0 * u1 + &s1 * u0 + &r * v1, s0 * u0 + &r * v0);
    // The quotient of r² (l² - f) by both quadratics is dx² + ax + b.
    let f4 = constant(-ROOTS.map(hex).iter().sum::<BigInt>() - 1);
    let (d, q3, q2) = (&s1 * &s1, u1 + w1, u0 + w0 + u1 * w1);
    let a = constant(2) * &s1 * &l2 - &r * &r - &d * &q3;
    let b = &l2 * &l2 + constant(2) * &s1 * &l1 - &r * &r * f4 - &d * q2 - &a * q3;
    // The line is minus the cubic, modulo that quotient.
    let c = l2 * &d - &s1 * &a;
    let (slope, intercept) = (&c * &a + &s1 * &b * &d - l1 * &d * &d, c * &b - l0 * &d * &d);
    ([a * &r * &d, b * &r * &d, slope, intercept, r * &d * d], s1)
}

fn sums(formulas: &mut Formulas) -> Result<()> {
    for (name, is_affine) in [("add_affine", true), ("add", false)] {
        let Some(function) = formulas.find(&format!("<kummer::Divisor<{{F}}>>::{name}")) else { continue };
        // With the differences as unknowns, the polynomials stay short.
        let unknowns = formulas.unknowns(formulas.field.lanes.len());
        let lanes = Vec::from_iter(unknowns.into_iter().map(|[w1, w0, v1, v0, z1, z0, m1, m0, z, other_z]| {
            let first = [&w1 + z1, &w0 + z0, v1.clone(), v0.clone()];
            ([first, [w1, w0, v1 + m1, v0 + m0]], [z, if is_affine { constant(1) } else { other_z }])
        }));
        let [first, second] = [0, 1].map(|k| {
            let over_z = |(divisors, scales): &([Mumford; 2], [Polynomial; 2])| {
                std::array::from_fn::<_, 5, _>(|part| divisors[k].get(part).unwrap_or(&constant(1)) * &scales[k])
            };
            formulas.elements(COEFFICIENT, lanes.iter().map(over_z))
        });
        let result = formulas.call(function, &mut [Value(&first?), Value(&second?)])?;
        for (found, ([first, second], scales)) in formulas.results(&[COEFFICIENT], &result)?.iter().zip(&lanes) {
            let (wanted, factor) = sum(first, second);
            let found = Vec::from_iter(found.iter().map(|part| part * &factor));
            formulas.prove_point(&found, &wanted, scales).with_context(|| format!("in {name}"))?;
        }
    }
    Ok(())
}
