//! Double-base chains for nP, or for nP + mQ (thesis, chapters 3 and 4).
//!
//! A chain starts at a digit. Each step multiplies by 2 or 3, and then adds a digit or nothing. The searches go the
//! other way, from the scalar down.

mod average;
mod costs;
mod dag;
mod digits;
mod dot;
mod graph;
mod grid;
mod offsets;
mod run;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use num_bigint::BigUint;

pub use average::{Average, random_scalars};
pub use costs::{Cost, Costs};
pub use digits::{Digits, Vector, spell};
pub use run::{Curve, Run};

use crate::integer::MAX_BITS;
use crate::{Result, Watch};
use graph::Graph;
use grid::Residues;
use offsets::Offsets;
use table::Table;

/// The most memory that one search may need.
const MAX_BYTES: usize = 1 << 30;

/// Multiplies by the base, then adds the digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// 2 or 3.
    pub base: u8,
    /// Zero for no addition.
    pub digit: Vector,
}

impl Step {
    /// As `*2` or `*3-5`.
    pub fn spell(self, scalars: usize) -> String {
        format!("*{}{}", self.base, spell(self.digit, scalars))
    }

    /// The value before this step, from the one after it.
    fn undo(self, value: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|k| (value[k] - i64::from(self.digit[k])) / i64::from(self.base))
    }
}

/// A way from the table to the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    /// A digit.
    pub start: Vector,
    /// In the order that they run.
    pub steps: Vec<Step>,
}

/// The first three give chains of the same, least cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Dijkstra's algorithm on the values (section 4.3).
    Dag,
    /// A sweep over the numbers of doublings and triplings (section 4.4).
    Rectangular,
    /// That sweep without large numbers (section 4.5).
    Reduced,
    /// The cheapest chain without tripling: NAF for the digit 1, and a sliding window for odd digits.
    Window,
    /// The heuristic of algorithm 3.1, for one scalar.
    Tree,
}

enum Engine {
    Dag,
    Grid(Box<Offsets>, Residues),
    Tree,
}

/// A search, set up once for any number of scalars.
pub struct Search {
    graph: Graph,
    table: Table,
    engine: Engine,
}

impl Search {
    /// With `from_base`, a chain starts only at ±P or ±Q.
    pub fn new(digits: &Digits, costs: Costs, method: Method, from_base: bool) -> Result<Self> {
        require!(method != Method::Tree || digits.scalars() == 1, "the tree search takes one scalar only");
        let graph = Graph::new(digits, costs, if method == Method::Window { &[2] } else { &[2, 3] }, from_base);
        let engine = match method {
            Method::Dag => Engine::Dag,
            Method::Rectangular => Engine::Grid(Offsets::new(&graph)?.into(), Residues::OfQuotients),
            Method::Reduced | Method::Window => Engine::Grid(Offsets::new(&graph)?.into(), Residues::OfTwoBits),
            Method::Tree => Engine::Tree,
        };
        Ok(Self { graph, table: Table::new(digits, &costs), engine })
    }

    /// A chain for as many scalars as a digit has parts.
    pub fn find(&self, scalars: &[BigUint], watch: &Watch) -> Result<Chain> {
        let n = self.pair(scalars)?;
        match &self.engine {
            Engine::Dag => dag::search(&self.graph, n, watch),
            Engine::Grid(offsets, residues) => grid::search(&self.graph, offsets, *residues, n, watch),
            Engine::Tree => tree::search(&self.graph, &n[0], watch),
        }
    }

    /// The cost of the table of digits.
    pub fn precomputation(&self) -> Cost {
        self.table.sums().map(|(_, inputs)| self.graph.costs.of_entry(inputs)).sum()
    }

    /// The second of one scalar is 0.
    fn pair(&self, scalars: &[BigUint]) -> Result<[BigUint; 2]> {
        match (scalars.len(), self.graph.scalars) {
            (1, 1) | (2, 2) => {}
            (1, _) => return Err(refusal!("the digits are pairs, but there is one scalar")),
            (2, _) => return Err(refusal!("two scalars need digits that are pairs, such as 1:0,0:1,1:1")),
            _ => return Err(refusal!("give one scalar or two")),
        }
        require!(scalars.iter().all(|n| n.bits() <= MAX_BITS), "a scalar has more than {MAX_BITS} bits");
        require!(scalars.iter().any(|n| n.bits() > 0), "a scalar must be other than 0");
        Ok([0, 1].map(|k| scalars.get(k).cloned().unwrap_or_default()))
    }
}

fn too_large() -> crate::Error {
    refusal!(
        "the search would take more than {} GiB; try smaller digits or scalars, or another method",
        MAX_BYTES >> 30
    )
}
