//! The parameter search of Streamlined NTRU Prime (thesis, sections 9.4 and 9.5). Costs are base-2 logarithms.

mod bkz;
mod estimate;
mod irreducible;

use std::ops::RangeInclusive;

use num_prime::nt_funcs::is_prime64;
use rayon::prelude::*;
use serde::Serialize;

pub use estimate::Hybrid;

use crate::{Result, Watch, threads};
use estimate::Estimator;
use irreducible::Tester;

/// It must go with every estimate that is shown.
pub const NOTE: &str = "Pre-quantum estimates of 2016; later attacks cost far less.";

/// With these, a product of polynomials is exact in floats.
const MAX_P: u64 = 4096;
const MAX_Q: u64 = 100_000;

/// A parameter set, with its estimates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Set {
    /// The degree of x^p - x - 1.
    pub p: u64,
    /// The modulus.
    pub q: u64,
    /// A key has 2t nonzero coefficients.
    pub t: u64,
    /// The cost of meeting in the middle, equation (9.1).
    pub mitm: f64,
    /// The lesser of that and the hybrid attack's dearer phase.
    pub security: f64,
    /// There is none if p is too small for the simulator of BKZ.
    pub hybrid: Option<Hybrid>,
}

fn largest_t(p: u64, q: u64) -> u64 {
    ((q - 1) / 32).min(p / 3)
}

fn check_limits(p: u64, q: u64) -> Result {
    require!(p <= MAX_P && q <= MAX_Q, "p may be at most {MAX_P}, and q at most {MAX_Q}");
    Ok(())
}

/// Judges one set. By default t is the largest that decrypts without failures.
pub fn judge(p: u64, q: u64, t: Option<u64>, watch: &Watch) -> Result<Set> {
    check_limits(p, q)?;
    require!(is_prime64(p), "p = {p} is not prime");
    require!(is_prime64(q), "q = {q} is not prime");
    require!(p < q, "q must be larger than p");
    let largest = largest_t(p, q);
    require!(largest > 0, "no t fits: p must be at least 3, and q at least 33");
    require!(Tester::new(p).is_irreducible(q, watch)?, "x^{p} - x - 1 is reducible modulo {q}");
    let t = t.unwrap_or(largest);
    require!((1..=largest).contains(&t), "t must be from 1 to {largest}");
    Ok(Estimator::new(p).set(q, t))
}

/// Algorithm 9.1: every viable set whose estimate reaches `level`, in order of p and then q. It uses all cores.
pub fn search(ps: RangeInclusive<u64>, qs: RangeInclusive<u64>, level: f64, watch: &Watch) -> Result<Vec<Set>> {
    check_limits(*ps.end(), *qs.end())?;
    let [ps, qs] = [ps, qs].map(|range| Vec::from_iter(range.filter(|&n| is_prime64(n))));
    threads::start_pool()?;
    watch.set_total((ps.len() * qs.len()) as u64);
    let sets_of = |p| {
        let (tester, estimator) = (Tester::new(p), Estimator::new(p));
        qs.par_iter().map(move |&q| {
            watch.advance(1)?;
            let t = largest_t(p, q);
            let is_viable = p < q && t > 0 && estimator.mitm(t) >= level && tester.is_irreducible(q, watch)?;
            Ok(is_viable.then(|| estimator.set(q, t)).filter(|set| set.security >= level))
        })
    };
    ps.into_par_iter().flat_map(sets_of).filter_map(Result::transpose).collect()
}
