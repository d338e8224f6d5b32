//! How the digits' points are made from P and Q.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::digits::{negative, size};
use super::{Costs, Digits, Vector};

/// Each point to make, up to sign, with the two earlier ones whose sum it is.
pub struct Table(IndexMap<Vector, [Vector; 2]>);

impl Table {
    /// Digits come in order of size, each by the cheapest one operation on points that are already held.
    pub fn new(digits: &Digits, costs: &Costs) -> Self {
        let ordered = BTreeSet::from_iter(digits.iter().map(|digit| (size(digit), digit.max(negative(digit)))));
        let mut table = Self(IndexMap::new());
        ordered.into_iter().for_each(|(_, digit)| table.build(digit, costs));
        table
    }

    pub fn sums(&self) -> impl Iterator<Item = (Vector, [Vector; 2])> {
        self.0.iter().map(|(&sum, &inputs)| (sum, inputs))
    }

    fn holds(&self, point: Vector) -> bool {
        size(point) == 1 || self.0.contains_key(&point) || self.0.contains_key(&negative(point))
    }

    fn build(&mut self, point @ [c, d]: Vector, costs: &Costs) {
        while !self.holds(point) {
            let held = [[1, 0], [0, 1]].iter().chain(self.0.keys()).flat_map(|&held| [held, negative(held)]);
            let options = held.map(|held| [held, [c - held[0], d - held[1]]]).filter(|[_, rest]| self.holds(*rest));
            if let Some(inputs) = options.min_by_key(|&inputs| (costs.of_entry(inputs), inputs)) {
                self.0.insert(point, inputs);
            } else if c != 0 && d != 0 {
                self.build([c.abs(), 0], costs);
                self.build([0, d.abs()], costs);
            } else {
                self.build(point.map(|part| if part % 2 == 1 { part - 1 } else { part / 2 }), costs);
            }
        }
    }
}
