//! Runs a batch on all cores, without the interpreter's lock. No thread outlives a call, so a fork strands none.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use curvet::Error;
use pyo3::prelude::*;

use crate::errors::{raise, raise_for_item};

/// What a thread takes at a time: whole inversions of the library, and far more work than starting a thread.
const CHUNK: usize = 128;
/// Each thread's share between two looks for Ctrl-C.
const CHUNKS_IN_A_ROUND: usize = 128;
const MAX_THREADS: usize = 256;

pub type Status = [Result<(), Error>];

pub struct Batch<'a> {
    /// Results of `size` bytes.
    pub out: &'a mut [u8],
    pub size: usize,
    /// Without it, a refused item raises.
    pub ok: Option<&'a mut [u8]>,
    pub threads: Option<NonZeroUsize>,
}

impl Batch<'_> {
    /// `work` fills the results and the verdicts of a range of items.
    pub fn run(
        self,
        py: Python<'_>,
        work: impl Fn(Range<usize>, &mut [u8], &mut Status) -> Result<(), Error> + Sync,
    ) -> PyResult<()> {
        let Self { out, size, mut ok, threads } = self;
        let most = (out.len() / size).div_ceil(CHUNK).clamp(1, MAX_THREADS);
        // Counting the cores takes system calls, which a small batch would feel.
        let cores = || if most > 1 { thread::available_parallelism().ok() } else { None };
        let threads = threads.or_else(cores).map_or(1, usize::from).min(most);

        let (round, mut refused) = (threads * CHUNKS_IN_A_ROUND * CHUNK, None);
        for (first, out) in (0..).step_by(round).zip(out.chunks_mut(round * size)) {
            let mut status = vec![Ok(()); out.len() / size];
            let chunks = (first..).step_by(CHUNK).zip(out.chunks_mut(CHUNK * size).zip(status.chunks_mut(CHUNK)));
            let one = |(first, (out, status)): (usize, (&mut [u8], &mut Status))| match work(
                first..first + status.len(),
                out,
                status,
            ) {
                Err(Error::SomeRefused) => Ok(()),
                outcome => outcome,
            };
            py.detach(|| share(threads, chunks, one)).map_err(raise)?;
            refused =
                refused.or_else(|| (first..).zip(&status).find_map(|(index, verdict)| Some((index, verdict.err()?))));
            if let Some(ok) = &mut ok {
                ok[first..].iter_mut().zip(&status).for_each(|(flag, verdict)| *flag = verdict.is_ok().into());
            }
            py.check_signals()?;
        }
        refused.filter(|_| ok.is_none()).map_or(Ok(()), |(index, error)| Err(raise_for_item(index, error)))
    }
}

fn share<T>(
    threads: usize,
    jobs: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let jobs = Mutex::new(jobs);
    let drain =
        || std::iter::from_fn(|| jobs.lock().unwrap_or_else(PoisonError::into_inner).next()).try_for_each(&work);
    thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let helpers =
            Vec::from_iter((1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, drain).ok()));
        let own = drain();
        helpers
            .into_iter()
            .try_for_each(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .and(own)
    })
}

/// The bytes of a range of packed items.
pub fn part<'a>(packed: &'a [u8], size: usize, items: &Range<usize>) -> &'a [u8] {
    &packed[items.start * size..items.end * size]
}
