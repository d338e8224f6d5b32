//! Runs a batch on all cores, without the interpreter's lock. No thread outlives a call, so a fork strands none.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;

use curvet::Error;
use pyo3::prelude::*;

use crate::errors::{Refusal, raise};

/// What a thread takes at a time: whole inversions of the library, and far more work than starting a thread.
pub const CHUNK: usize = 128;
/// Each thread's share between two looks for Ctrl-C.
const CHUNKS_IN_A_ROUND: usize = 128;
const MAX_THREADS: usize = 256;
/// Far more than a thread's stack of 2 MiB, and more than the 32 MiB that glibc may serve from memory it already holds.
const ROOM_FOR_A_THREAD: usize = 40 << 20;

pub type Status = [Result<(), Error>];

/// Every item has been tried. This is the first that was refused, unless the caller's `ok` has been told of it.
pub type Finished = Option<Refusal>;

pub struct Batch<'a> {
    /// Results of `size` bytes.
    pub out: &'a mut [u8],
    pub size: usize,
    /// Gets 1 or 0 for each item.
    pub ok: Option<&'a mut [u8]>,
    pub threads: Option<NonZeroUsize>,
}

impl Batch<'_> {
    /// `work` fills the results and the verdicts of up to [`CHUNK`] items. No allocation here grows with the batch.
    pub fn run(
        self,
        py: Python<'_>,
        work: impl Fn(Range<usize>, &mut [u8], &mut Status) -> Result<(), Error> + Sync,
    ) -> PyResult<Finished> {
        let Self { out, size, ok, threads } = self;
        let chunk_count = (out.len() / size).div_ceil(CHUNK);
        let most = chunk_count.clamp(1, MAX_THREADS);
        // Counting the cores takes system calls, which a small batch would feel.
        let cores = || if most > 1 { thread::available_parallelism().ok() } else { None };
        let threads = threads.or_else(cores).map_or(1, usize::from).min(most);

        let first_refusal = Mutex::new(None::<Refusal>);
        let run_chunk = |(first, out, ok): (usize, &mut [u8], Option<&mut [u8]>)| {
            let status = &mut [Ok(()); CHUNK][..out.len() / size];
            match work(first..first + status.len(), out, status) {
                Ok(()) | Err(Error::SomeRefused) => {}
                Err(error) => return Err(error),
            }
            if let Some(ok) = ok {
                ok.iter_mut().zip(status).for_each(|(flag, verdict)| *flag = verdict.is_ok().into());
            } else if let Some((index, &mut Err(cause))) = (first..).zip(status).find(|(_, verdict)| verdict.is_err()) {
                let mut known = first_refusal.lock().unwrap_or_else(PoisonError::into_inner);
                *known = known.filter(|known| known.index < index).or(Some(Refusal {
                    index,
                    cause,
                    is_of_ciphertext: false,
                }));
            }
            Ok(())
        };

        let mut flags = ok.map(|ok| ok.chunks_mut(CHUNK));
        let mut chunks = (0..)
            .step_by(CHUNK)
            .zip(out.chunks_mut(CHUNK * size))
            .map(|(first, out)| (first, out, flags.as_mut().and_then(Iterator::next)));
        let round = threads * CHUNKS_IN_A_ROUND;
        for _ in 0..chunk_count.div_ceil(round) {
            py.detach(|| share(threads, chunks.by_ref().take(round), run_chunk)).map_err(raise)?;
            py.check_signals()?;
        }
        Ok(first_refusal.into_inner().unwrap_or_else(PoisonError::into_inner))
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
        let start = |_| has_room_for_a_thread().then(|| thread::Builder::new().spawn_scoped(scope, drain).ok())?;
        let helpers = Vec::from_iter((1..threads).map_while(start));
        let own = drain();
        helpers
            .into_iter()
            .try_for_each(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .and(own)
    })
}

/// A thread that gets its stack but no memory for its own variables aborts the process. The trial touches no memory.
fn has_room_for_a_thread() -> bool {
    let mut trial = Vec::<u8>::new();
    let has_room = trial.try_reserve_exact(ROOM_FOR_A_THREAD).is_ok();
    black_box(trial);
    has_room
}

/// The bytes of a range of packed items.
pub fn part<'a>(packed: &'a [u8], size: usize, items: &Range<usize>) -> &'a [u8] {
    &packed[items.start * size..items.end * size]
}
