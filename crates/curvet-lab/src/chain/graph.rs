//! The graph that every search walks: an edge leads from v to (v - digit)/base.

use std::collections::BTreeSet;

use super::digits::size;
use super::{Cost, Costs, Digits, Step, Vector};

/// A pair of residues modulo 2 or 3, as an index.
pub fn class([first, second]: [u8; 2]) -> u8 {
    first + 3 * second
}

pub const CLASSES: usize = 9;

pub struct Graph {
    pub scalars: usize,
    pub digits: Digits,
    pub costs: Costs,
    pub bases: &'static [u8],
    pub starts: BTreeSet<Vector>,
    /// By base and class.
    steps: [[Vec<(Step, Cost)>; CLASSES]; 2],
}

impl Graph {
    pub fn new(digits: &Digits, costs: Costs, bases: &'static [u8], from_base: bool) -> Self {
        let mut steps: [[Vec<_>; CLASSES]; 2] = Default::default();
        for &base in bases {
            for digit in [[0, 0]].into_iter().chain(digits.iter()) {
                let (step, residues) = (Step { base, digit }, digit.map(|part| part.rem_euclid(base.into()) as u8));
                steps[usize::from(base - 2)][usize::from(class(residues))].push((step, costs.of_step(step)));
            }
        }
        let starts = digits.iter().filter(|&digit| size(digit) == 1 || !from_base).collect();
        Self { scalars: digits.scalars(), digits: digits.clone(), costs, bases, starts, steps }
    }

    /// The steps that can give a value, which is needed only modulo the base.
    pub fn steps_to(&self, value: [i64; 2], base: u8) -> &[(Step, Cost)] {
        &self.steps[usize::from(base - 2)][usize::from(class(value.map(|part| part.rem_euclid(base.into()) as u8)))]
    }

    /// The start that a value is, if any.
    pub fn start(&self, [c, d]: [Option<i16>; 2]) -> Option<Vector> {
        self.starts.get(&[c?, d?]).copied()
    }
}
