//! Curves' formulas, on each representation that the build runs them on.
//!
//! A formula's own code runs as it is, with its shuffles and selections. Each operation of the field is replaced by what its
//! proof allows, for the bounds that reach it. The residues that come out are polynomials, and must be the textbook's.
//!
//! Rust lays out a structure's fields by the greatest power of two in their lengths, and then in the order written. The proofs
//! assume that, and fail if it is not so.

mod edwards;
mod jacobian;
mod kummer;
mod montgomery;
mod two_lanes;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use num_bigint::BigInt;

use super::fields::{Bounds, Class, Representation};
use super::{Build, Plan, Subject};
use crate::algebra::{Algebra, Monomial, Polynomial, inverse};
use crate::ir::{Function, TypeName};
use crate::machine::{Argument, Machine};
use crate::words::{Byte, Bytes};

/// Bounds that are still growing after so many rounds are taken to have no limit.
const MOST_ROUNDS: usize = 8;

pub fn plan(plan: &mut Plan) {
    plan.each("<* as Rungs<*>>::step", step);
    montgomery::plan(plan);
    edwards::plan(plan);
    jacobian::plan(plan);
}

fn step(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let step = match TypeName::of(wildcards[0]).0 {
        "Across" => montgomery::across,
        "Within" => montgomery::in_four_lanes,
        "Points" => montgomery::in_eight_lanes,
        "curve25519::Points" => two_lanes::step,
        "kummer::Across" => kummer::across,
        "kummer::Within" => kummer::in_four_lanes,
        _ => bail!("this ladder has no proof"),
    };
    Formulas::prove(build, &Representation::of(wildcards[1], build)?, |formulas| step(formulas, function))
}

/// One value for each lane.
pub type Lanes = Vec<Polynomial>;

/// A kind of element that passes from one step to another, and the class that it starts with.
#[derive(Clone, Copy)]
pub struct Role(pub &'static str, pub Class);

/// One round of the steps that share some roles.
pub struct Formulas<'a> {
    build: &'a Build,
    pub field: &'a Representation,
    pub machine: Machine<'a>,
    /// The bounds of each role so far.
    roles: BTreeMap<&'static str, Bounds>,
    has_grown: bool,
}

impl<'a> Formulas<'a> {
    /// Runs the steps until no role's bounds grow. Then any sequence of them stays within those bounds, and is right.
    pub fn prove(build: &'a Build, field: &'a Representation, steps: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        let mut roles = BTreeMap::new();
        for _ in 0..MOST_ROUNDS {
            let mut round = Self { build, field, machine: build.machine(), roles, has_grown: false };
            steps(&mut round)?;
            if !round.has_grown {
                return Ok(());
            }
            roles = round.roles;
        }
        bail!("the bounds grow with every step")
    }

    pub fn unknown(&mut self) -> Polynomial {
        self.machine.words.algebra.unknown()
    }

    /// So many unknowns for each lane, or for each group of lanes.
    pub fn unknowns<const N: usize>(&mut self, count: usize) -> Vec<[Polynomial; N]> {
        (0..count).map(|_| std::array::from_fn(|_| self.unknown())).collect()
    }

    fn bounds(&mut self, Role(name, class): Role) -> &mut Bounds {
        self.roles.entry(name).or_insert_with(|| self.field.bounds(class))
    }

    /// Any element of this role that has these residues.
    pub fn element(&mut self, role: Role, residues: &[Polynomial]) -> Result<Bytes> {
        let bounds = self.bounds(role).clone();
        self.field.congruent_to(&mut self.machine.words, residues, &bounds)
    }

    /// Elements in a row, given for each lane the residue of each.
    pub fn elements<const N: usize>(
        &mut self,
        role: Role,
        lanes: impl IntoIterator<Item = [Polynomial; N]>,
    ) -> Result<Bytes> {
        let lanes = Vec::from_iter(lanes);
        let elements = (0..N).map(|k| self.element(role, &Vec::from_iter(lanes.iter().map(|lane| lane[k].clone()))));
        Ok(elements.collect::<Result<Vec<_>>>()?.concat())
    }

    /// For each lane, the residues of elements in a row. Each of the roles is widened to hold them.
    pub fn results(&mut self, roles: &[Role], elements: &[Byte]) -> Result<Vec<Lanes>> {
        let mut lanes = vec![Vec::new(); self.field.lanes.len()];
        for element in elements.chunks(self.field.length) {
            let (residues, found) = self.field.examine(&mut self.machine.words, element)?;
            lanes.iter_mut().zip(residues).for_each(|(lane, residue)| lane.push(residue));
            for &role in roles {
                let widened = Vec::from_iter(self.bounds(role).iter().zip(&found).map(|(old, new)| old.hull(new)));
                self.has_grown |= std::mem::replace(self.bounds(role), widened.clone()) != widened;
            }
        }
        Ok(lanes)
    }

    /// The residues in the lanes of one element.
    pub fn result(&mut self, roles: &[Role], element: &[Byte]) -> Result<Lanes> {
        Ok(self.results(roles, element)?.concat())
    }

    pub fn call(&mut self, function: &'static Function, arguments: &mut [Argument]) -> Result<Bytes> {
        self.machine.call(function, arguments, &|machine, call| self.field.stand_in(self.build, machine, call))
    }

    /// The function that fits the pattern once `{F}` is our representation, if the build has one.
    pub fn find(&self, pattern: &str) -> Option<&'static Function> {
        let found = self.build.program.instances(&pattern.replace("{F}", &self.field.name));
        found.first().map(|&(function, _)| function)
    }

    /// See [`prove_proportional`].
    pub fn prove_point(&mut self, found: &[Polynomial], wanted: &[Polynomial], scales: &[Polynomial]) -> Result<()> {
        prove_proportional(&mut self.machine.words.algebra, &self.field.prime, found, wanted, scales)
    }
}

/// Proves that two lists are the same projective point. Their ratio is a constant that is not zero, times a product of `scales`,
/// which are unknowns that are never zero.
pub fn prove_proportional(
    algebra: &mut Algebra,
    prime: &BigInt,
    found: &[Polynomial],
    wanted: &[Polynomial],
    scales: &[Polynomial],
) -> Result<()> {
    const WRONG: &str = "the result is not the textbook's";
    let first = algebra.residue(&found[0], prime);
    let (monomial, coefficient) = first.terms().last().context(WRONG)?;
    let (scale, rest): (Monomial, Monomial) = monomial.iter().copied().partition(|&atom| scales.contains(&atom.into()));
    let divisor = algebra.residue(&wanted[0], prime).coefficient(&rest);
    ensure!(found.len() == wanted.len() && divisor != BigInt::ZERO, WRONG);
    let ratio = Polynomial::from_iter([(scale, coefficient * inverse(&divisor, prime))]);
    for (found, wanted) in found.iter().zip(wanted) {
        ensure!(algebra.residue(&(found - wanted * &ratio), prime) == Polynomial::ZERO, WRONG);
    }
    Ok(())
}

/// The first if the bit is zero, and otherwise the second.
fn either<const N: usize>(bit: &Polynomial, first: [Polynomial; N], second: [Polynomial; N]) -> [Polynomial; N] {
    std::array::from_fn(|k| &first[k] + bit * (&second[k] - &first[k]))
}
