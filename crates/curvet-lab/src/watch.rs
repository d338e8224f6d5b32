//! A search's time limit, and its progress.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// Tells a search when to stop, and another thread how far it is. The default has no limit.
///
/// A search looks at it between steps. One step, such as a primality test of thousands of bits, can take seconds.
#[derive(Debug, Default)]
pub struct Watch {
    deadline: Option<Instant>,
    done: AtomicU64,
    total: AtomicU64,
}

impl Watch {
    /// The limit counts from now.
    pub fn new(limit: Option<Duration>) -> Self {
        Self { deadline: limit.and_then(|limit| Instant::now().checked_add(limit)), ..Self::default() }
    }

    /// The units of work that are done, and their total if it is known.
    pub fn progress(&self) -> (u64, Option<u64>) {
        (self.done.load(Relaxed), Some(self.total.load(Relaxed)).filter(|&total| total > 0))
    }

    /// For a part of the search, whose progress is not that of the whole.
    pub(crate) fn part(&self) -> Self {
        Self { deadline: self.deadline, ..Self::default() }
    }

    /// A [part](Self::part) that also ends once `limit` has passed from now.
    pub(crate) fn part_within(&self, limit: Duration) -> Self {
        Self { deadline: self.deadline.into_iter().chain(Self::new(Some(limit)).deadline).min(), ..Self::default() }
    }

    /// The first of so many [parts](Self::part), which share the time that is left equally.
    pub(crate) fn share(&self, parts: usize) -> Self {
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Self::new(left.map(|left| left / u32::try_from(parts).unwrap_or(u32::MAX)))
    }

    pub(crate) fn set_total(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self, units: u64) -> Result {
        self.done.fetch_add(units, Relaxed);
        self.check()
    }

    pub(crate) fn check(&self) -> Result {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(Error::TimeLimit) } else { Ok(()) }
    }
}

#[test]
fn no_part_outlasts_the_whole() {
    let hour = Duration::from_secs(3600);
    let (whole, endless) = (Watch::new(Some(hour)), Watch::default());
    assert_eq!(whole.part_within(Duration::MAX).deadline, whole.deadline);
    assert_eq!(whole.part_within(Duration::ZERO).check(), Err(Error::TimeLimit));
    assert!(whole.share(4).deadline.unwrap() < whole.deadline.unwrap() - hour / 2);
    assert!(endless.share(4).deadline.is_none() && endless.part_within(hour).deadline.is_some());
}
