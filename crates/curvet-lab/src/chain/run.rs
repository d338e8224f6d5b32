//! Runs chains on real curves modulo 2^255 - 19, which is also how the cost models are counted.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::digits::{negative, size};
use super::{Chain, Cost, Costs, Search, Step, Vector};
use crate::formulas::edwards::{self, Edwards, Extended};
use crate::formulas::hessian::{self, Hessian};
use crate::formulas::{Count, Element, Field, Point};

/// A curve, and the formulas that run on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Curve {
    /// Ed25519's.
    Edwards,
    /// 2x³ + y³ + 1 = xy.
    Hessian,
    /// The same, with the tripling that takes products by a cube root of 1 as free.
    HessianOmega,
}

impl Curve {
    /// P and Q.
    pub(super) fn points(self, field: &Field) -> [[Element<'_>; 2]; 2] {
        let points = match self {
            Self::Edwards => [
                ["68febfd42613608ef448af58b1ef28311c0d964bdd30bc07fef6e61f01ae05e2", "3"],
                ["39e8de022843ea4143492000186c743038946464dfed44d42df3860bf9a45a2e", "4"],
            ],
            Self::Hessian | Self::HessianOmega => [
                ["5", "1cc4f108f397c232c05a8d5b7bb009f0533d57ec0ca25ec30046b8b395f2177a"],
                ["8", "7017df6824dac524766ba1b711a9329f565e576c94f07de4129322ab8f823c22"],
            ],
        };
        let element = |hex: &str| field.element(BigUint::parse_bytes(hex.as_bytes(), 16).expect("it is hex"));
        points.map(|point| point.map(element))
    }
}

/// What a chain computed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// x and y.
    pub point: [BigUint; 2],
    /// For the table and the chain, without the last inversion.
    pub count: Count,
}

/// A point of the table, to be added or subtracted.
#[derive(Clone, Copy)]
struct Addend<E> {
    entry: E,
    is_affine: bool,
    is_negated: bool,
}

/// The operations that a cost model prices.
trait Law<'f> {
    type Entry: Copy;

    fn affine(&self, x: Element<'f>, y: Element<'f>) -> Self::Entry;
    fn signed(&self, addend: Addend<Self::Entry>) -> Self::Entry;
    fn point(&self, entry: Self::Entry) -> Point<'f>;
    fn double_entry(&self, entry: Addend<Self::Entry>) -> Self::Entry;
    /// If one is affine, the second is.
    fn add_entries(&self, first: Addend<Self::Entry>, second: Addend<Self::Entry>) -> Self::Entry;
    fn step(&self, point: Point<'f>, base: u8, addend: Option<Addend<Self::Entry>>) -> Point<'f>;
}

impl<'f> Edwards<'f> {
    fn plus(self, point: Extended<'f>, addend: Addend<Extended<'f>>) -> edwards::Completed<'f> {
        if addend.is_affine { self.add_mixed(point, self.signed(addend)) } else { self.add(point, self.signed(addend)) }
    }
}

impl<'f> Law<'f> for Edwards<'f> {
    type Entry = Extended<'f>;

    fn affine(&self, x: Element<'f>, y: Element<'f>) -> Extended<'f> {
        Extended::affine(x, y)
    }

    fn signed(&self, addend: Addend<Extended<'f>>) -> Extended<'f> {
        if addend.is_negated { addend.entry.negate() } else { addend.entry }
    }

    fn point(&self, entry: Extended<'f>) -> Point<'f> {
        entry.point
    }

    fn double_entry(&self, entry: Addend<Extended<'f>>) -> Extended<'f> {
        let signed = self.signed(entry);
        if entry.is_affine { signed.double_affine() } else { edwards::double(signed.point).extended() }
    }

    fn add_entries(&self, first: Addend<Extended<'f>>, second: Addend<Extended<'f>>) -> Extended<'f> {
        let point = self.signed(first);
        if first.is_affine { point.add_affine(self.signed(second)) } else { self.plus(point, second).extended() }
    }

    fn step(&self, point: Point<'f>, base: u8, addend: Option<Addend<Extended<'f>>>) -> Point<'f> {
        match (base, addend) {
            (2, None) => edwards::double(point).projective(),
            (_, None) => edwards::triple(point),
            (2, Some(addend)) => self.plus(edwards::double(point).extended(), addend).projective(),
            (_, Some(addend)) => self.plus(edwards::triple_extended(point), addend).projective(),
        }
    }
}

struct HessianLaw<'f> {
    curve: Hessian<'f>,
    uses_omega: bool,
}

impl<'f> HessianLaw<'f> {
    /// It subtracts as -(-R + P), which leaves an affine P affine.
    fn plus(&self, point: Point<'f>, Addend { entry, is_affine, is_negated }: Addend<Point<'f>>) -> Point<'f> {
        let flip = |point| if is_negated { hessian::negate(point) } else { point };
        flip(if is_affine { self.curve.add_mixed(flip(point), entry) } else { self.curve.add(flip(point), entry) })
    }
}

impl<'f> Law<'f> for HessianLaw<'f> {
    type Entry = Point<'f>;

    fn affine(&self, x: Element<'f>, y: Element<'f>) -> Point<'f> {
        [x, y, x.field().small(1)]
    }

    fn signed(&self, addend: Addend<Point<'f>>) -> Point<'f> {
        if addend.is_negated { hessian::negate(addend.entry) } else { addend.entry }
    }

    fn point(&self, entry: Point<'f>) -> Point<'f> {
        entry
    }

    fn double_entry(&self, entry: Addend<Point<'f>>) -> Point<'f> {
        self.curve.double(self.signed(entry))
    }

    fn add_entries(&self, first: Addend<Point<'f>>, second: Addend<Point<'f>>) -> Point<'f> {
        self.plus(self.signed(first), second)
    }

    fn step(&self, point: Point<'f>, base: u8, addend: Option<Addend<Point<'f>>>) -> Point<'f> {
        let multiple = match base {
            2 => self.curve.double(point),
            _ if self.uses_omega => self.curve.triple_omega(point).expect("2^255 - 19 is 1 modulo 3"),
            _ => self.curve.triple(point),
        };
        addend.map_or(multiple, |addend| self.plus(multiple, addend))
    }
}

/// A law with its table, whatever its coordinates.
trait Machine<'f> {
    fn make_sum(&mut self, inputs: [Vector; 2]);
    fn start(&self, digit: Vector) -> Point<'f>;
    fn step(&self, point: Point<'f>, step: Step) -> Point<'f>;
}

struct WithTable<'f, L: Law<'f>>(L, HashMap<Vector, L::Entry>);

impl<'f, L: Law<'f>> WithTable<'f, L> {
    fn new(law: L, points: [[Element<'f>; 2]; 2]) -> Self {
        let table = [[1, 0], [0, 1]].into_iter().zip(points.map(|[x, y]| law.affine(x, y))).collect();
        Self(law, table)
    }

    fn addend(&self, digit: Vector) -> Addend<L::Entry> {
        let is_negated = !self.1.contains_key(&digit);
        let entry = self.1[&if is_negated { negative(digit) } else { digit }];
        Addend { entry, is_affine: size(digit) == 1, is_negated }
    }
}

impl<'f, L: Law<'f>> Machine<'f> for WithTable<'f, L> {
    fn make_sum(&mut self, [u, w]: [Vector; 2]) {
        let [first, second] = if size(u) == 1 { [w, u] } else { [u, w] }.map(|input| self.addend(input));
        let sum = if u == w { self.0.double_entry(first) } else { self.0.add_entries(first, second) };
        self.1.insert([u[0] + w[0], u[1] + w[1]], sum);
    }

    fn start(&self, digit: Vector) -> Point<'f> {
        self.0.point(self.0.signed(self.addend(digit)))
    }

    fn step(&self, point: Point<'f>, Step { base, digit }: Step) -> Point<'f> {
        self.0.step(point, base, (size(digit) > 0).then(|| self.addend(digit)))
    }
}

fn machine<'f>(curve: Curve, field: &'f Field) -> Box<dyn Machine<'f> + 'f> {
    if curve == Curve::Edwards {
        return Box::new(WithTable::new(Edwards::ed25519(field), curve.points(field)));
    }
    let law = HessianLaw { curve: Hessian::example(field), uses_omega: curve == Curve::HessianOmega };
    Box::new(WithTable::new(law, curve.points(field)))
}

impl Costs {
    /// Runs each operation once, and prices a squaring at `squaring`.
    pub fn counted(curve: Curve, squaring: Cost) -> Self {
        let field = Field::p25519();
        let mut machine = machine(curve, &field);
        let mut sum = |inputs| Cost::of(field.count(|| machine.make_sum(inputs)).1, squaring);
        let [double_affine, double] = [[1, 0], [2, 0]].map(|input| sum([input; 2]));
        let table_add = [[[4, 0], [2, 0]], [[2, 0], [0, 1]], [[1, 0], [0, 1]]].map(sum);
        let step = |step| Cost::of(field.count(|| machine.step(machine.start([1, 0]), step)).1, squaring);
        let steps = [2, 3].map(|base| [0, 1, 2].map(|c| step(Step { base, digit: [c, 0] })));
        Self { steps, table_double: [double, double_affine], table_add }
    }
}

impl Search {
    /// Builds the table, and runs a chain that this search found.
    pub fn run(&self, curve: Curve, chain: &Chain) -> Run {
        let field = Field::p25519();
        let mut machine = machine(curve, &field);
        let ([x, y, z], count) = field.count(|| {
            self.table.sums().for_each(|(_, inputs)| machine.make_sum(inputs));
            chain.steps.iter().fold(machine.start(chain.start), |point, &step| machine.step(point, step))
        });
        // Both curves are complete, and have no point at infinity.
        Run { point: [x, y].map(|coordinate| (coordinate * z.inverse()).value()), count }
    }
}
