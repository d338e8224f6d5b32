//! Solves linear equations within intervals, in exact rationals, by the method of Dutertre and de Moura ("A fast linear-arithmetic
//! solver for DPLL(T)").
//!
//! The search is not trusted. Where it finds no solution it must name a sum of the equations that cannot be zero.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::Interval;

/// Unknowns by their numbers, with coefficients. The terms add up to zero.
pub type Equation = Vec<(usize, BigInt)>;

/// Terms that add up to zero, of which only that of `basic` is in no other row.
struct Row {
    basic: usize,
    terms: BTreeMap<usize, BigInt>,
}

impl Row {
    /// The value of the basic unknown. Every other stands at an end of its interval.
    fn value(&self, values: &[BigInt]) -> (BigInt, BigInt) {
        let others = self.terms.iter().filter(|(unknown, _)| **unknown != self.basic);
        let sum: BigInt = others.map(|(&unknown, factor)| factor * &values[unknown]).sum();
        let factor = &self.terms[&self.basic];
        (-sum * factor.signum(), factor.abs())
    }

    /// Takes away the multiple of `pivot` that removes its basic unknown.
    fn eliminate(&mut self, pivot: &Self) {
        let Some(ours) = self.terms.get(&pivot.basic) else { return };
        let theirs = &pivot.terms[&pivot.basic];
        let divisor = ours.gcd(theirs);
        let (ours, theirs) = (ours / &divisor, theirs / &divisor);
        self.terms.values_mut().for_each(|factor| *factor *= &theirs);
        for (&unknown, factor) in &pivot.terms {
            *self.terms.entry(unknown).or_default() -= factor * &ours;
        }
        self.terms.retain(|_, factor| !factor.is_zero());
        let mut content = BigInt::ZERO;
        if !self.terms.values().any(|factor| {
            content = content.gcd(factor);
            content.is_one()
        }) {
            self.terms.values_mut().for_each(|factor| *factor /= &content);
        }
    }
}

/// Whether the sum of these multiples of the equations is never zero within the intervals.
fn is_contradiction(equations: &[&Equation], multipliers: &[BigInt], intervals: &[Interval]) -> bool {
    let mut coefficients = vec![BigInt::ZERO; intervals.len()];
    for (equation, multiplier) in equations.iter().zip(multipliers) {
        equation.iter().for_each(|(unknown, factor)| coefficients[*unknown] += factor * multiplier);
    }
    let mut sum = Interval::point(0);
    coefficients.iter().zip(intervals).for_each(|(factor, interval)| sum.add_multiple(factor, interval));
    !sum.contains(&Interval::point(0))
}

pub enum Outcome {
    Solution(Vec<BigRational>),
    Contradiction,
    OutOfBudget,
}

/// No interval is empty. Each round takes one from the budget.
pub fn solve(equations: &[&Equation], intervals: &[Interval], budget: &mut usize) -> Outcome {
    // Each equation gets an unknown that must be zero. Its coefficient in a row says how often the row holds that equation.
    let count = intervals.len();
    let zero = Interval::point(0);
    let interval = |unknown: usize| intervals.get(unknown).unwrap_or(&zero);
    let mut values = Vec::from_iter((0..count + equations.len()).map(|unknown| interval(unknown).min.clone()));
    let mut rows = Vec::from_iter(equations.iter().zip(count..).map(|(equation, basic)| Row {
        basic,
        terms: equation.iter().cloned().chain([(basic, BigInt::one())]).collect(),
    }));
    loop {
        let Some(rest) = budget.checked_sub(1) else { return Outcome::OutOfBudget };
        *budget = rest;
        // Always taking the lowest unknown is Bland's rule, under which the search ends.
        rows.sort_by_key(|row| row.basic);
        let violation = rows.iter().enumerate().find_map(|(place, row)| {
            let ((numerator, denominator), Interval { min, max }) = (row.value(&values), interval(row.basic));
            let is_low = numerator < min * &denominator;
            (is_low || numerator > max * &denominator).then_some((place, is_low))
        });
        let Some((place, is_low)) = violation else { break };
        let mut row = rows.swap_remove(place);
        let is_basic_negative = row.terms[&row.basic].is_negative();
        let can_help = |&(&unknown, factor): &(&usize, &BigInt)| {
            let must_rise = is_low == (factor.is_negative() != is_basic_negative);
            let Interval { min, max } = interval(unknown);
            unknown != row.basic && values[unknown] != *if must_rise { max } else { min }
        };
        let Some((&entering, _)) = row.terms.iter().find(can_help) else {
            let multipliers = (count..values.len()).map(|unknown| row.terms.get(&unknown).cloned().unwrap_or_default());
            assert!(is_contradiction(equations, &Vec::from_iter(multipliers), intervals), "the certificate is wrong");
            return Outcome::Contradiction;
        };
        let Interval { min, max } = interval(row.basic);
        values[row.basic] = if is_low { min } else { max }.clone();
        row.basic = entering;
        rows.iter_mut().for_each(|other| other.eliminate(&row));
        rows.push(row);
    }
    let mut solution = Vec::from_iter(values.iter().cloned().map(BigRational::from));
    for row in &rows {
        solution[row.basic] = row.value(&values).into();
    }
    Outcome::Solution(solution)
}
