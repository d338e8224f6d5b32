//! What meeting in the middle and the hybrid attack cost (thesis, section 9.4).

use serde::Serialize;

use super::Set;
use super::bkz::{Simulator, bisect};

/// The cheapest hybrid attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hybrid {
    /// The leading coordinates that the reduction leaves out.
    pub w: usize,
    /// The chapter's w′: the trailing ones, which are found by meeting in the middle.
    pub guessed: usize,
    /// BKZ's block size.
    pub block: usize,
    /// BKZ's rounds.
    pub rounds: u32,
    /// The cost of the reduction, equation (9.4).
    pub bkz: f64,
    /// That of the search, equation (9.2).
    pub mitm: f64,
}

impl Hybrid {
    fn cost(&self) -> f64 {
        self.bkz.max(self.mitm)
    }
}

/// For one p.
pub struct Estimator {
    p: usize,
    log_factorials: Vec<f64>,
    simulator: Simulator,
}

impl Estimator {
    pub fn new(p: u64) -> Self {
        let mut log_factorials = vec![0.0];
        (1..=p as usize).for_each(|n| log_factorials.push(log_factorials[n - 1] + (n as f64).log2()));
        Self { p: p as usize, log_factorials, simulator: Simulator::new(2 * p as usize) }
    }

    pub fn set(&self, q: u64, t: u64) -> Set {
        // The first pass leaves nothing out. The second leaves out as many as the first one's reduction cost.
        let first = self.balanced(q, t, 0);
        let hybrid = first.and_then(|first| self.balanced(q, t, (first.bkz.round() as usize).min(self.p))).or(first);
        let mitm = self.mitm(t);
        Set { p: self.p as u64, q, t, mitm, security: hybrid.iter().map(Hybrid::cost).fold(mitm, f64::min), hybrid }
    }

    /// Equation (9.1).
    pub fn mitm(&self, t: u64) -> f64 {
        self.search_cost(t, self.log_binomial(self.p, 2 * t as usize) + 2.0 * t as f64)
    }

    /// The square root of the search space, less the rotations of a key.
    fn search_cost(&self, t: u64, entropy: f64) -> f64 {
        (entropy - (2.0 * (self.p as f64 - t as f64)).log2()) / 2.0
    }

    fn log_binomial(&self, n: usize, k: usize) -> f64 {
        self.log_factorials[n] - self.log_factorials[k] - self.log_factorials[n - k]
    }

    /// That of the guessed coefficients, with the terms of equation (9.2) that have the same weight k gathered.
    fn entropy(&self, t: u64, guessed: usize) -> f64 {
        let (weight, others) = (2 * t as usize, self.p - guessed);
        let term = |k| {
            let surprise = self.log_binomial(self.p, weight) - self.log_binomial(others, weight - k);
            (self.log_binomial(guessed, k) - surprise).exp2() * (k as f64 + surprise)
        };
        (weight.saturating_sub(others)..=weight.min(guessed)).map(term).sum()
    }

    fn attack(&self, q: u64, t: u64, w: usize, guessed: usize) -> Option<Hybrid> {
        let dimension = 2 * self.p - w - guessed;
        // Equation (9.3).
        let factor =
            ((self.p - w) as f64 * (q as f64).log2() / (dimension as f64).powi(2) - 1.0 / dimension as f64).exp2();
        let (block, rounds) = self.simulator.smallest_block(dimension, factor)?;
        let (size, calls) = (block as f64, self.p as f64 * f64::from(rounds));
        let bkz = 0.000784314 * size * size + 0.366078 * size - 6.125 + calls.log2() + 7.0;
        Some(Hybrid { w, guessed, block, rounds, bkz, mitm: self.search_cost(t, self.entropy(t, guessed)) })
    }

    /// The cheaper attack on either side of where the two phases cost the same.
    fn balanced(&self, q: u64, t: u64, w: usize) -> Option<Hybrid> {
        let attack = |guessed| self.attack(q, t, w, guessed);
        let crossing =
            bisect(0, self.p, |guessed| attack(guessed).is_some_and(|it| it.mitm >= it.bkz)).unwrap_or(self.p);
        [crossing.saturating_sub(1), crossing]
            .into_iter()
            .filter_map(attack)
            .min_by(|a, b| a.cost().total_cmp(&b.cost()))
    }
}
