//! The graph, without its large numbers.
//!
//! After a halvings and b divisions by 3, every value is q = ⌊n/2^a 3^b⌋ plus a small offset. Where a step takes that
//! offset depends only on q modulo the base, so one finite automaton serves every position of every scalar.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::graph::{CLASSES, class};
use super::{Chain, Graph, MAX_BYTES, Step, Vector, too_large};
use crate::Result;

/// The cost of what cannot be reached. Any chain's may be added to it.
pub const NEVER: i64 = i64::MAX / 4;

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub cost: u32,
    pub digit: Vector,
}

pub struct Offsets {
    /// The first is 0, where a search begins.
    set: IndexSet<Vector, RandomState>,
    /// By base, and by the class of q.
    edges: [[Vec<Edge>; CLASSES]; 2],
    /// Where q is 0, an offset is a value. This is the least cost from it to a start, with the first edge and its base.
    finishes: Vec<(i64, Option<(Edge, u8)>)>,
}

impl Offsets {
    pub fn new(graph: &Graph) -> Result<Self> {
        let (mut set, mut edges) = (IndexSet::from_iter([[0, 0]]), <[[Vec<_>; CLASSES]; 2]>::default());
        let (mut from, mut count) = (0, 0);
        while let Some(&offset) = set.get_index(from) {
            for &base in graph.bases {
                for residues in (0..base.pow(graph.scalars as u32)).map(|both| [both % base, both / base]) {
                    let value = [0, 1].map(|k| i64::from(offset[k]) + i64::from(residues[k]));
                    for &(step, cost) in graph.steps_to(value, base) {
                        let (to, _) = set.insert_full(step.undo(value).map(|part| part as i16));
                        let edge = Edge { from: from as u32, to: to as u32, cost: cost.0 as u32, digit: step.digit };
                        edges[usize::from(base - 2)][usize::from(class(residues))].push(edge);
                        count += 1;
                    }
                }
            }
            if count * size_of::<Edge>() > MAX_BYTES / 8 {
                return Err(too_large());
            }
            from += 1;
        }
        let finishes = set.iter().map(|value| (if graph.starts.contains(value) { 0 } else { NEVER }, None)).collect();
        let mut offsets = Self { set, edges, finishes };
        while offsets.improve_finishes() {}
        Ok(offsets)
    }

    /// A round of Bellman and Ford, since small values lie on cycles.
    fn improve_finishes(&mut self) -> bool {
        let mut has_changed = false;
        for (base, by_class) in (2..).zip(&self.edges) {
            for &edge in &by_class[0] {
                let cost = self.finishes[edge.to as usize].0 + i64::from(edge.cost);
                if cost < self.finishes[edge.from as usize].0 {
                    (self.finishes[edge.from as usize], has_changed) = ((cost, Some((edge, base))), true);
                }
            }
        }
        has_changed
    }

    pub fn len(&self) -> usize {
        self.set.len()
    }

    pub fn index_of(&self, offset: Vector) -> Option<usize> {
        self.set.get_index_of(&offset)
    }

    pub fn edges(&self, base: u8, class: u8) -> &[Edge] {
        &self.edges[usize::from(base - 2)][usize::from(class)]
    }

    pub fn finishing_cost(&self, index: usize) -> i64 {
        self.finishes[index].0
    }

    /// The cheapest chain for an offset that has one.
    pub fn finish(&self, mut index: usize) -> Chain {
        let mut steps = Vec::new();
        while let Some((edge, base)) = self.finishes[index].1 {
            steps.insert(0, Step { base, digit: edge.digit });
            index = edge.to as usize;
        }
        Chain { start: self.set[index], steps }
    }
}
