//! A search's time limit, and its progress.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// Tells a search when to stop, and another thread how far it is. The default has no limit.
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
