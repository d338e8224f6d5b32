//! The public criteria for a curve, and where its constants came from (thesis, chapter 5).

mod checks;
mod counting;
mod description;
mod experiments;
mod named;
mod openssl;
mod pari;
mod provenance;
mod validation;
mod weierstrass;

use std::time::Duration;

use serde::Serialize;

pub use checks::{Check, Checks, Evidence};
pub use description::{Description, Form, Number, read};
pub use experiments::{Forgery, Survey, estimated_share, forge, survey};
pub use named::{all, by_name};
pub use provenance::{Procedure, Provenance, Seed, Walk};

use crate::factor::Factors;
use crate::{Result, Watch};

/// In order of gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The criterion is met.
    Pass,
    /// A number could not be factored.
    Unknown,
    /// The criterion is not met.
    Fail,
}

impl Verdict {
    fn of(passes: bool) -> Self {
        if passes { Self::Pass } else { Self::Fail }
    }
}

/// How hard an audit tries to factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// It finds every prime below 2^32, and then looks for larger ones for so long.
    Extra(Duration),
    /// All of that stops after so long.
    Limit(Duration),
}

/// One curve's time for factoring, which its numbers share.
struct Budget {
    small_primes: Watch,
    effort: Effort,
}

impl Budget {
    fn new(effort: Effort) -> Self {
        let limit = if let Effort::Limit(limit) = effort { Some(limit) } else { None };
        Self { small_primes: Watch::new(limit), effort }
    }

    fn search(&self, factors: &mut Factors) {
        match self.effort {
            Effort::Extra(time) => factors.search(&Watch::new(Some(time))),
            Effort::Limit(_) => factors.search(&self.small_primes),
        }
    }
}

/// What an audit found.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// Valid input, with the order and the large primes that were found.
    pub curve: Description,
    /// Each criterion.
    pub checks: Checks,
    /// If the curve has a seed.
    pub provenance: Option<Provenance>,
    /// The gravest of them all.
    pub verdict: Verdict,
}

/// Refuses what is not a curve with the claimed order and base point, and judges the rest.
pub fn audit(description: &Description, effort: Effort) -> Result<Report> {
    let (mut curve, [r, h]) = validation::validate(description, effort)?;
    let p = curve.p.0.magnitude();
    let provenance = curve.seed.as_ref().zip(curve.b.as_ref());
    let provenance = provenance.map(|(seed, b)| seed.check(p, [&curve.a, b].map(|number| number.0.magnitude())));
    let known = Vec::from_iter(curve.primes.iter().map(|prime| prime.0.magnitude().clone()));
    let checks = Checks::new(p, &r, &h, &known, &Budget::new(effort));
    curve.primes = checks.large_primes();
    let verdicts = checks.named().map(|(_, check)| check.verdict).into_iter();
    let verdict = verdicts.chain(provenance.map(|provenance| provenance.verdict)).fold(Verdict::Pass, Ord::max);
    Ok(Report { curve, checks, provenance, verdict })
}

/// Audits each in turn. The watch shows progress, and its time limit does not apply.
pub fn audit_all(curves: &[Description], effort: Effort, watch: &Watch) -> Result<Vec<Report>> {
    watch.set_total(if curves.len() > 1 { curves.len() as u64 } else { 0 });
    let one = |(place, curve)| match audit(curve, effort) {
        Err(error) if curves.len() > 1 => Err(refusal!("curve {place}: {error}")),
        result => result.inspect(|_| drop(watch.advance(1))),
    };
    (1..).zip(curves).map(one).collect()
}
