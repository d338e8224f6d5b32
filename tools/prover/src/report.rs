//! Runs checks on every core, and counts them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::{Result, anyhow};

/// Definitions are put in by recursion, as deep as the longest chain of carries.
const STACK_BYTES: usize = 256 << 20;

pub struct Check<'a> {
    name: String,
    run: Box<dyn Fn() -> Result<()> + Send + 'a>,
}

impl<'a> Check<'a> {
    pub fn new(name: String, run: impl Fn() -> Result<()> + Send + 'a) -> Self {
        Self { name, run: Box::new(run) }
    }
}

pub struct Report<'a> {
    /// If there are any, a check runs only if its name contains one, and each that runs is listed.
    only: &'a [String],
    passed: usize,
    failed: usize,
}

impl<'a> Report<'a> {
    pub fn new(only: &'a [String]) -> Self {
        Self { only, passed: 0, failed: 0 }
    }

    pub fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| name.contains(part))
    }

    /// A check that panics has failed.
    pub fn run<'c>(&mut self, kind: &str, checks: impl Iterator<Item = Check<'c>>) {
        let checks = Vec::from_iter(checks.filter(|check| self.wants(&check.name)));
        let (count, start, queue) = (checks.len(), Instant::now(), Mutex::new(checks.into_iter()));
        let next = || queue.lock().expect("no holder panics").next();
        let has_passed = |check: &Check| {
            let start = Instant::now();
            let outcome =
                catch_unwind(AssertUnwindSafe(&check.run)).unwrap_or_else(|_| Err(anyhow!("the prover panicked")));
            match &outcome {
                Err(error) => println!("FAILED {}\n       {error:#}", check.name),
                Ok(()) if !self.only.is_empty() => {
                    println!("ok {:5.2} s {}", start.elapsed().as_secs_f64(), check.name)
                }
                Ok(()) => {}
            }
            outcome.is_ok()
        };
        let passed: usize = thread::scope(|scope| {
            let work = || std::iter::from_fn(next).filter(has_passed).count();
            let spawn =
                |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).expect("a thread starts");
            let workers = Vec::from_iter((0..thread::available_parallelism().map_or(1, usize::from)).map(spawn));
            workers.into_iter().map(|worker| worker.join().expect("a worker catches panics")).sum()
        });
        if count > 0 {
            println!("{passed:5} of {count:5} {kind}, in {:.0} s", start.elapsed().as_secs_f64());
        }
        self.passed += passed;
        self.failed += count - passed;
    }

    /// Whether anything ran, and all of it passed.
    pub fn finish(self) -> bool {
        println!("{} passed, {} failed", self.passed, self.failed);
        self.passed > 0 && self.failed == 0
    }
}
