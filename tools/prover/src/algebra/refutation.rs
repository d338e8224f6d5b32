//! Shows that no input gives some values, by linear arithmetic on the atoms' definitions. A product is an unknown of its own.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use num_traits::Zero;

use super::simplex::{Equation, Outcome, solve};
use super::{Algebra, Atom, Definition, Interval, Monomial, Polynomial};

/// The numbers of definitions that are tried in turn. Most faults that need refuting lie in the last few chains of carries.
const DEPTHS: [usize; 3] = [16, 40, 100];
/// The most pivots in one search, after which it gives up.
const MOST_PIVOTS: usize = 1500;

#[derive(Default)]
struct System {
    unknowns: BTreeMap<Monomial, usize>,
    intervals: Vec<Interval>,
    equations: Vec<Equation>,
    /// A bit's unknown, and the equation that holds for each of its values.
    choices: Vec<(usize, [Equation; 2])>,
}

impl System {
    fn unknown(&mut self, algebra: &Algebra, monomial: &[Atom]) -> usize {
        *self.unknowns.entry(monomial.into()).or_insert_with(|| {
            self.intervals.push(algebra.interval_of_monomial(monomial));
            self.intervals.len() - 1
        })
    }

    /// The equation that says that the polynomial is zero. Its constant multiplies an unknown whose only value is 1.
    fn equation(&mut self, algebra: &Algebra, zero: &Polynomial) -> Equation {
        zero.terms().iter().map(|(monomial, factor)| (self.unknown(algebra, monomial), factor.clone())).collect()
    }

    /// The assumptions, and so many of the latest definitions on which they rest. It also says whether that is all of them.
    fn new(algebra: &Algebra, assumptions: &[(Polynomial, Interval)], depth: usize) -> (Self, bool) {
        let mut system = Self::default();
        for (value, interval) in assumptions {
            let mut equation = system.equation(algebra, value);
            equation.push((system.intervals.len(), BigInt::from(-1)));
            system.intervals.push(interval.clone());
            system.equations.push(equation);
        }
        let mut done = BTreeSet::new();
        while system.equations.len() + system.choices.len() < depth {
            let lone = system.unknowns.keys().rev().filter(|monomial| monomial.len() == 1).map(|monomial| monomial[0]);
            let mut defined = lone.map(|atom| algebra.home(atom).map_or(atom, |(home, _)| home));
            let Some(atom) = defined.find(|atom| !done.contains(atom)) else { return (system, true) };
            done.insert(atom);
            let own = Polynomial::from(atom);
            let zero = match algebra.definition(atom) {
                Definition::Name(value) => value - own,
                Definition::Quotient(division) => &division.dividend - &division.remainder - (&own << division.bits),
                Definition::Choice(bit, arms) => {
                    let equations = arms.each_ref().map(|arm| system.equation(algebra, &(arm - &own)));
                    let bit = system.unknown(algebra, &[*bit]);
                    system.choices.push((bit, equations));
                    continue;
                }
                _ => continue,
            };
            let equation = system.equation(algebra, &zero);
            system.equations.push(equation);
        }
        (system, false)
    }

    /// Whether no integers within these intervals solve the system. It cuts an interval in two wherever rationals do.
    fn is_unsolvable(&self, intervals: &[Interval], budget: &mut usize) -> bool {
        let decided = self.choices.iter().filter_map(|(bit, equations)| {
            intervals[*bit].as_point().map(|value| &equations[usize::from(!value.is_zero())])
        });
        let solution = match solve(&Vec::from_iter(self.equations.iter().chain(decided)), intervals, budget) {
            Outcome::Solution(solution) => solution,
            Outcome::Contradiction => return true,
            Outcome::OutOfBudget => return false,
        };
        let undecided = self.choices.iter().map(|(bit, _)| *bit).find(|&bit| intervals[bit].is_bit());
        let fractional = (0..intervals.len()).filter(|&unknown| !solution[unknown].is_integer());
        let (unknown, cut) = match (undecided, fractional.min_by_key(|&unknown| intervals[unknown].width())) {
            (Some(bit), _) => (bit, BigInt::ZERO),
            (_, Some(unknown)) => (unknown, solution[unknown].floor().to_integer()),
            _ => return false,
        };
        let Interval { min, max } = intervals[unknown].clone();
        [Interval::new(&cut + 1, max), Interval::new(min, cut)].into_iter().all(|half| {
            let mut intervals = intervals.to_vec();
            intervals[unknown] = half;
            self.is_unsolvable(&intervals, budget)
        })
    }
}

impl Algebra {
    /// Whether it is proved that the polynomials never lie in their intervals all at once.
    pub(super) fn refutes(&self, assumptions: &[(Polynomial, Interval)]) -> bool {
        for depth in DEPTHS {
            let (system, is_whole) = System::new(self, assumptions, depth);
            if system.is_unsolvable(&system.intervals, &mut { MOST_PIVOTS }) {
                return true;
            } else if is_whole {
                break;
            }
        }
        false
    }
}
