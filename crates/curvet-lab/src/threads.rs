//! Starting threads, which fails when memory is short. That must be an error, where the usual calls panic.

use std::error::Error as _;
use std::fmt::Display;
use std::sync::OnceLock;

use crate::{Error, Result};

pub(crate) fn not_started(cause: impl Display) -> Error {
    refusal!("out of memory or of threads: a thread could not start: {cause}")
}

/// Starts the pool of the parallel iterators. It comes before the first of them in every tool.
pub(crate) fn start_pool() -> Result {
    static STARTED: OnceLock<Result> = OnceLock::new();
    let start = || match rayon::ThreadPoolBuilder::new().build_global() {
        // An error without a source says that the program has started the pool itself.
        Err(error) if error.source().is_some() => Err(not_started(error)),
        _ => Ok(()),
    };
    STARTED.get_or_init(start).clone()
}
