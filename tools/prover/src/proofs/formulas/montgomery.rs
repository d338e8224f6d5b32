//! Montgomery's formulas on the u-line ("Speeding the Pollard and elliptic curve methods of factorization"). A point is (x, z).

use anyhow::{Result, bail, ensure};

use super::{Formulas, Role, either};
use crate::algebra::{I, Interval, Polynomial, constant, inverse};
use crate::ir::Function;
use crate::machine::Argument::{Mutable, Number, Value};
use crate::proofs::fields::{Class, Representation};
use crate::proofs::{Build, Plan, Subject, hex};

pub type Point = [Polynomial; 2];

/// The sum or the difference of x and z.
const MIXED: Role = Role("mixed", Class::Operand);
const COORDINATE: Role = Role("coordinate", Class::Converted);
const LOADED: Role = Role("loaded", Class::Operand);

pub fn plan(plan: &mut Plan) {
    plan.each("<Mixed<*>>::double::<*>", doubling);
    plan.each("<Mixed<*>>::add", addition);
    plan.each("precomputed_step::<*>", precomputed_step);
    plan.each("xline::step_in_lanes::<*>", chain_step);
}

/// The curve is v² = u³ + Au² + u. Each field has one.
fn coefficient(field: &Representation) -> Result<Polynomial> {
    Ok(match (field.prime.bits(), field.degree()) {
        (255, 1) => constant(486662),
        (448, 1) => constant(156326),
        (127, 2) => constant(hex("21f121de6943b0d632a5e974b240146d")) + constant(hex("8fffdffc")) * Polynomial::from(I),
        _ => bail!("this curve has no proof"),
    })
}

fn double(field: &Representation, [x, z]: &Point) -> Result<Point> {
    let difference = x * x - z * z;
    Ok([&difference * &difference, constant(4) * x * z * (x * x + coefficient(field)? * x * z + z * z)])
}

/// The sum of two points, given their difference.
fn sum([x1, z1]: &Point, [x2, z2]: &Point, [x, z]: &Point) -> Point {
    let (straight, crossed) = (x1 * x2 - z1 * z2, x1 * z2 - x2 * z1);
    [z * &straight * &straight, x * &crossed * &crossed]
}

fn mixed([x, z]: &Point) -> Point {
    [x + z, x - z]
}

/// Any two points of a ladder, and the u-coordinate of their difference.
pub struct Rung {
    pub points: [Point; 2],
    pub difference: Polynomial,
}

impl Rung {
    pub fn any(formulas: &mut Formulas) -> Self {
        let [x2, z2, x3, z3, difference] = formulas.unknowns(1).remove(0);
        Self { points: [[x2, z2], [x3, z3]], difference }
    }

    /// Twice the point that the bit names, and the sum.
    pub fn next(&self, field: &Representation, bit: &Polynomial) -> Result<[Point; 2]> {
        let [p, q] = &self.points;
        Ok([either(bit, double(field, p)?, double(field, q)?), sum(p, q, &[self.difference.clone(), constant(1)])])
    }

    /// (z2, x2, z3, x3).
    fn in_lanes(&self) -> [Polynomial; 4] {
        let [[x2, z2], [x3, z3]] = self.points.clone();
        [z2, x2, z3, x3]
    }

    fn prove_lanes(&self, formulas: &mut Formulas, bit: &Polynomial, lanes: &[Polynomial]) -> Result<()> {
        let mut points = lanes.chunks(2).zip(self.next(formulas.field, bit)?);
        points.try_for_each(|(found, [x, z])| formulas.prove_point(found, &[z, x], &[]))
    }
}

pub fn across(formulas: &mut Formulas, step: &'static Function) -> Result<()> {
    let field = formulas.field;
    let rungs = Vec::from_iter(field.lanes.iter().map(|_| Rung::any(formulas)));
    let mut state = Vec::new();
    for point in 0..2 {
        state.extend(formulas.elements(MIXED, rungs.iter().map(|rung| mixed(&rung.points[point])))?);
    }
    let difference = formulas.elements(LOADED, rungs.iter().map(|rung| [rung.difference.clone()]))?;
    state.extend(&difference);
    let (bits, second) = field.vector.with_any_bits(&mut formulas.machine, false);
    formulas.call(step, &mut [Mutable(&mut state), Value(&second)])?;

    ensure!(state.split_off(4 * field.length) == difference, "the step changes the difference");
    for ((found, rung), bit) in formulas.results(&[MIXED], &state)?.iter().zip(&rungs).zip(&bits) {
        let mut points = found.chunks(2).zip(rung.next(field, bit)?);
        points.try_for_each(|(found, wanted)| formulas.prove_point(found, &mixed(&wanted), &[]))?;
    }
    Ok(())
}

pub fn in_four_lanes(formulas: &mut Formulas, step: &'static Function) -> Result<()> {
    let (field, rung) = (formulas.field, Rung::any(formulas));
    let lanes = [formulas.unknown(), formulas.unknown(), rung.difference.clone(), constant(1)];
    let difference = formulas.element(Role("difference", Class::Converted), &lanes)?;
    let mut state = [formulas.element(COORDINATE, &rung.in_lanes())?, difference.clone()].concat();
    let (bits, second) = field.vector.with_any_bits(&mut formulas.machine, true);
    formulas.call(step, &mut [Mutable(&mut state), Value(&second)])?;

    ensure!(state.split_off(field.length) == difference, "the step changes the difference");
    let found = formulas.result(&[COORDINATE], &state)?;
    rung.prove_lanes(formulas, &bits[0], &found)
}

/// The upper four lanes are the difference times the lower four, before and after.
pub fn in_eight_lanes(formulas: &mut Formulas, step: &'static Function) -> Result<()> {
    let (field, rung) = (formulas.field, Rung::any(formulas));
    let both_halves =
        |lower: &[Polynomial]| [lower.to_vec(), lower.iter().map(|lane| lane * &rung.difference).collect()].concat();
    let mut state = formulas.element(COORDINATE, &both_halves(&rung.in_lanes()))?;
    let (bits, second) = field.vector.with_any_bits(&mut formulas.machine, true);
    formulas.call(step, &mut [Mutable(&mut state), Value(&second)])?;

    let found = formulas.result(&[COORDINATE], &state)?;
    formulas.prove_point(&found, &both_halves(&found[..4]), &[])?;
    rung.prove_lanes(formulas, &bits[0], &found[..4])
}

fn doubling(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Formulas::prove(build, &Representation::of(wildcards[0], build)?, |formulas| {
        let points = formulas.unknowns(formulas.field.lanes.len());
        let point = formulas.elements(MIXED, points.iter().map(mixed))?;
        let result = formulas.call(function, &mut [Value(&point)])?;
        let mut lanes = formulas.results(&[MIXED], &result)?.into_iter().zip(&points);
        lanes.try_for_each(|(found, point)| formulas.prove_point(&found, &mixed(&double(formulas.field, point)?), &[]))
    })
}

/// The difference may be affine or not.
fn addition(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Formulas::prove(build, &Representation::of(wildcards[0], build)?, |formulas| {
        for is_affine in [true, false] {
            let [first, second, mut differences] = [(); 3].map(|()| formulas.unknowns(formulas.field.lanes.len()));
            if is_affine {
                differences.iter_mut().for_each(|[_, z]| *z = constant(1));
            }
            let mut target = formulas.elements(MIXED, first.iter().map(mixed))?;
            let other = formulas.elements(MIXED, second.iter().map(mixed))?;
            let difference = formulas.elements(LOADED, differences.clone())?;
            let (x, z) = difference.split_at(formulas.field.length);
            formulas.call(
                function,
                &mut [Mutable(&mut target), Value(&other), Value(x), if is_affine { Number(0) } else { Value(z) }],
            )?;
            for (lane, found) in formulas.results(&[MIXED], &target)?.iter().enumerate() {
                formulas.prove_point(found, &mixed(&sum(&first[lane], &second[lane], &differences[lane])), &[])?;
            }
        }
        Ok(())
    })
}

/// It adds the point whose μ is (u + 1)/(u - 1), which is (μ + 1 : μ - 1).
fn precomputed_step(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Formulas::prove(build, &Representation::of(wildcards[0], build)?, |formulas| {
        let count = formulas.field.lanes.len();
        let (sums, rests, mus) = (formulas.unknowns(count), formulas.unknowns(count), formulas.unknowns::<1>(count));
        let (own, rest) = (formulas.elements(COORDINATE, sums.clone())?, formulas.elements(COORDINATE, rests.clone())?);
        let mu = formulas.elements(LOADED, mus.clone())?;
        let result = formulas.call(function, &mut [Value(&own), Value(&rest), Value(&mu)])?;
        for (lane, found) in formulas.results(&[COORDINATE], &result)?.iter().enumerate() {
            let tabled = mixed(&[mus[lane][0].clone(), constant(1)]);
            formulas.prove_point(found, &sum(&sums[lane], &tabled, &rests[lane]), &[])?;
        }
        Ok(())
    })
}

/// A step of the x-line's two-dimensional chain in four lanes, for each of its sixteen choices. Its own docs name them.
fn chain_step(build: &Build, (function, wildcards): Subject) -> Result<()> {
    Formulas::prove(build, &Representation::of(wildcards[0], build)?, |formulas| {
        let field = formulas.field;
        for choices in 0..16 {
            let flags @ [crossed, doubles_mixed, with_odd, by_p] = [0, 1, 2, 3].map(|k| choices >> k & 1);
            let [odd, mixed, even] = [(); 3].map(|()| formulas.unknowns::<2>(1).remove(0));
            let [p, q, plus, minus] = formulas.unknowns(1).remove(0);
            let lanes = |[x1, z1]: &Point, [x2, z2]: &Point| [z1, x1, z2, x2].map(Clone::clone);
            let mut state = [
                formulas.element(COORDINATE, &lanes(&odd, &mixed))?,
                formulas.element(COORDINATE, &lanes(&even, &even))?,
            ]
            .concat();
            let differences = [[&plus, &plus, &q, &q], [&minus, &minus, &p, &p]];
            let differences = formulas.elements(LOADED, (0..4).map(|lane| differences.map(|it| it[lane].clone())))?;
            let a24 = (coefficient(field)? + constant(2)) * constant(inverse(&4.into(), &field.prime));
            let a24 = formulas.element(Role("constant", Class::Converted), &vec![a24; 4])?;
            let mut bits = Vec::new();
            for flag in flags {
                let rest = formulas.machine.words.algebra.input(Interval::unsigned(63));
                let word = formulas.machine.words.write((&rest << 1) + constant(flag), 8);
                bits.extend(field.vector.with_words(|_| word.clone()));
            }
            formulas.call(function, &mut [Mutable(&mut state), Value(&differences), Value(&a24), Value(&bits)])?;

            let partner = if with_odd == 1 { &odd } else { &even };
            let new_odd = sum(&odd, &even, &[if crossed == 1 { minus } else { plus }, constant(1)]);
            let new_mixed = sum(&mixed, partner, &[if by_p == 1 { p } else { q }, constant(1)]);
            let new_even = double(field, if doubles_mixed == 1 { &mixed } else { partner })?;
            let (first, second) = state.split_at(field.length);
            let found = [formulas.result(&[COORDINATE], first)?, formulas.result(&[COORDINATE], second)?].concat();
            let mut points = found.chunks(2).zip([new_odd, new_mixed, new_even.clone(), new_even]);
            points.try_for_each(|(found, [x, z])| formulas.prove_point(found, &[z, x], &[]))?;
        }
        Ok(())
    })
}
