//! Gaudry's formulas on the Kummer surface ("Fast genus 2 arithmetic based on Theta functions"), in squared form.

use anyhow::{Result, ensure};
use num_bigint::BigInt;

use super::{Formulas, Role, either};
use crate::algebra::{Polynomial, constant, inverse};
use crate::ir::Function;
use crate::machine::Argument::{Mutable, Value};
use crate::proofs::fields::Class;

type Point = [Polynomial; 4];

/// That of Gaudry and Schost's surface.
const IDENTITY: [i32; 4] = [11, -22, -19, -3];

const FIRST: Role = Role("first", Class::Converted);
const SECOND: Role = Role("second", Class::Converted);
const RATIO: Role = Role("ratio", Class::Operand);

fn hadamard([x, y, z, t]: &Point) -> Point {
    [x + y + z + t, x + y - z - t, x - y + z - t, x - y - z + t]
}

fn times(a: &Point, b: &Point) -> Point {
    std::array::from_fn(|k| &a[k] * &b[k])
}

/// Twice the point that the bit names, and the sum. The ratios are x, over each coordinate, of the points' difference.
fn next(prime: &BigInt, bit: &Polynomial, [p, q]: &[Point; 2], ratios: &Point) -> [Point; 2] {
    let reciprocals = |point: Point| point.map(|coordinate| constant(inverse(&coordinate.constant_term(), prime)));
    let identity = IDENTITY.map(constant);
    let dual = reciprocals(hadamard(&identity));
    let combine = |a: &Point, b: &Point, last: &Point| {
        let root = hadamard(&times(&times(&hadamard(a), &hadamard(b)), &dual));
        times(&times(&root, &root), last)
    };
    let identity = reciprocals(identity);
    [either(bit, combine(p, p, &identity), combine(q, q, &identity)), combine(p, q, ratios)]
}

fn any_rung(formulas: &mut Formulas) -> ([Point; 2], Point) {
    let [b, c, d] = formulas.unknowns(1).remove(0);
    ([(); 2].map(|()| formulas.unknowns(1).remove(0)), [constant(1), b, c, d])
}

pub fn across(formulas: &mut Formulas, step: &'static Function) -> Result<()> {
    let field = formulas.field;
    let rungs = Vec::from_iter(field.lanes.iter().map(|_| any_rung(formulas)));
    let first = formulas.elements(FIRST, rungs.iter().map(|(points, _)| points[0].clone()))?;
    let second = formulas.elements(SECOND, rungs.iter().map(|(points, _)| points[1].clone()))?;
    let ratios = formulas.elements(RATIO, rungs.iter().map(|(_, [_, ratios @ ..])| ratios.clone()))?;
    let mut state = [first, second, ratios.clone()].concat();
    let (bits, vector) = field.vector.with_any_bits(&mut formulas.machine, false);
    formulas.call(step, &mut [Mutable(&mut state), Value(&vector)])?;

    ensure!(state.split_off(8 * field.length) == ratios, "the step changes the ratios");
    let (first, second) = state.split_at(4 * field.length);
    let found = [formulas.results(&[FIRST], first)?, formulas.results(&[SECOND], second)?];
    for (lane, (points, ratios)) in rungs.iter().enumerate() {
        let mut points = found.iter().zip(next(&field.prime, &bits[lane], points, ratios));
        points.try_for_each(|(found, wanted)| formulas.prove_point(&found[lane], &wanted, &[]))?;
    }
    Ok(())
}

/// The lanes hold (t, z, y, x).
pub fn in_four_lanes(formulas: &mut Formulas, step: &'static Function) -> Result<()> {
    let (field, (points, ratios)) = (formulas.field, any_rung(formulas));
    let reversed = |[x, y, z, t]: &Point| [t, z, y, x].map(Clone::clone);
    let kept = formulas.element(RATIO, &reversed(&ratios))?;
    let (first, second) =
        (formulas.element(FIRST, &reversed(&points[0]))?, formulas.element(SECOND, &reversed(&points[1]))?);
    let mut state = [kept.clone(), first, second].concat();
    let (bits, vector) = field.vector.with_any_bits(&mut formulas.machine, true);
    formulas.call(step, &mut [Mutable(&mut state), Value(&vector)])?;

    ensure!(state.starts_with(&kept), "the step changes the ratios");
    let wanted = next(&field.prime, &bits[0], &points, &ratios);
    for ((element, role), wanted) in state.chunks(field.length).skip(1).zip([FIRST, SECOND]).zip(wanted) {
        let found = formulas.result(&[role], element)?;
        formulas.prove_point(&found, &reversed(&wanted), &[])?;
    }
    Ok(())
}
