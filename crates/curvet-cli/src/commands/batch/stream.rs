//! Threads that each take a block of lines, answer it, and write the answers in their turn.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use curvet::keyfile::front_end::{Digits, LineReader};

use super::answer::{Answerer, Job, Settled};
use super::lines::{Block, Lines};
use crate::arguments::{AlgorithmFlag, LineFormat};
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::keys::{Choice, assumption};
use crate::output::Output;
use crate::progress::Progress;

pub const LINE_HELP: &str = "\
Keys are in hex or base64. Line n of the output answers line n of the input: a blank or
comment line by an empty line, and a bad line by `error: <cause>`, with exit status 1 at the end.";

/// Each thread's buffers stay near 1 MiB at worst, so this bounds the memory.
const MAX_THREADS: usize = 32;
const REFUSALS_TOLD: u64 = 20;

#[derive(clap::Args)]
pub struct Stream {
    /// The lines; '-' is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[command(flatten)]
    pub algorithm: AlgorithmFlag,
    /// How many threads to use, of which at most 32 start [default: one for each processor]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The form of the output
    #[arg(long, default_value = "hex")]
    format: LineFormat,
}

impl Stream {
    /// With no `choice`, the first key whose length tells decides the algorithm.
    pub fn run(&self, job: Job, choice: Option<Choice>) -> Outcome {
        let (input, output) = (Input::open(&self.file)?, Output::standard()?);
        let progress = Progress::new(input.size(), output.is_terminal() || input.file.is_terminal());
        let owes_note = choice.as_ref().is_none_or(Choice::is_assumed);
        let sink = Sink { name: input.name.clone(), output, progress, owes_note, next_line: Some(1), refused: 0 };
        let settled = choice.map(|choice| Settled { algorithm: choice.algorithm, from_line: 1 });
        let source = Source { lines: Lines::new(input), reader: job.line_reader(), settled, fault: None };
        let digits = self.format.into();
        let run = Arc::new(Run { job, digits, source: source.into(), sink: sink.into(), turn: Condvar::new() });

        let threads = self.threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let ended = run.on_threads(threads.min(MAX_THREADS));
        let mut sink = lock(&run.sink);
        sink.progress.clear();
        ended?;
        lock(&run.source).fault.take().map_or_else(|| sink.verdict(), Err)
    }
}

struct Run {
    job: Job,
    digits: Digits,
    source: Mutex<Source>,
    sink: Mutex<Sink>,
    turn: Condvar,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Run {
    /// Returns at the first failure without waiting for the other threads, since one may be waiting for input.
    fn on_threads(self: &Arc<Self>, threads: usize) -> Outcome {
        let (sender, outcomes) = mpsc::channel();
        let start = |_: &usize| {
            let (run, sender) = (Arc::clone(self), sender.clone());
            let work = move || {
                let outcome = run.work();
                // The main thread must be the last owner, or the process could end before the input is wiped.
                drop(run);
                sender.send(outcome)
            };
            thread::Builder::new().spawn(work).is_ok()
        };
        let started = if threads > 1 { (0..threads).take_while(start).count() } else { 0 };
        drop(sender);
        if started == 0 {
            return self.work();
        }
        (0..started)
            .try_for_each(|_| outcomes.recv().unwrap_or_else(|_| Err(Failure::about("batch", "a thread failed"))))
    }

    fn work(&self) -> Outcome {
        let (mut block, mut answerer) = (Block::default(), Answerer::new(&self.job, self.digits));
        loop {
            let Some(settled) = lock(&self.source).next_block(&mut block) else { return Ok(()) };
            let answered = answerer.answer(&block, settled);
            let is_early = |sink: &mut Sink| sink.next_line.is_some_and(|next| next != block.first_line);
            let mut sink = self.turn.wait_while(lock(&self.sink), is_early).unwrap_or_else(PoisonError::into_inner);
            if sink.next_line.take().is_none() {
                return Ok(());
            }
            self.turn.notify_all();
            answered?;
            sink.write(&block, &answerer, settled)?;
        }
    }
}

struct Source {
    lines: Lines,
    reader: LineReader,
    settled: Option<Settled>,
    /// What ended the input early. It is told once the lines before it are answered.
    fault: Option<Failure>,
}

impl Source {
    /// `None` at the end; otherwise the algorithm, if any line so far has settled it.
    fn next_block(&mut self, block: &mut Block) -> Option<Option<Settled>> {
        if self.fault.is_some() || !self.lines.next_block(block).map_err(|fault| self.fault = Some(fault)).ok()? {
            return None;
        }
        if self.settled.is_none() {
            self.settled = block.lines().zip(block.first_line..).find_map(|(line, from_line)| {
                Some(Settled { algorithm: self.reader.assumed_algorithm(line)?, from_line })
            });
        }
        Some(self.settled)
    }
}

struct Sink {
    /// The input's.
    name: String,
    output: Output,
    progress: Progress,
    /// Whether the user is yet to hear that the algorithm is assumed.
    owes_note: bool,
    /// `None` once a block has failed, so that nothing follows the gap.
    next_line: Option<u64>,
    refused: u64,
}

impl Sink {
    fn write(&mut self, block: &Block, answers: &Answerer, settled: Option<Settled>) -> Outcome {
        self.output.write(&answers.text)?;
        if let Some(settled) = settled.filter(|_| self.owes_note) {
            self.owes_note = false;
            self.progress.tell(assumption(settled.algorithm));
        }
        for (number, cause) in answers.refusals.iter().take(REFUSALS_TOLD.saturating_sub(self.refused) as usize) {
            self.progress.tell(format_args!("{}: line {number}: {cause}", self.name));
        }
        self.refused += answers.refusals.len() as u64;
        let next_line = block.first_line + block.len() as u64;
        self.next_line = Some(next_line);
        self.progress.update(block.bytes_read, format_args!("{} lines", next_line - 1));
        Ok(())
    }

    fn verdict(&self) -> Outcome {
        let (refused, lines) = (self.refused, self.next_line.map_or(0, |next| next - 1));
        let cure = if self.owes_note { "; no key told the algorithm, which --alg names" } else { "" };
        if refused == 0 {
            Ok(())
        } else {
            Err(Failure::about(&self.name, format!("refused {refused} of {lines} lines{cure}")))
        }
    }
}
