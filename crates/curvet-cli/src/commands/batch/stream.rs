//! What `batch pubkey` and `batch derive` share: their flags, and the run up to its first key.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use curvet::Algorithm;
use curvet::keyfile::front_end::LineReader;

use super::answer::{Job, Plan};
use super::lines::{Block, Lines};
use super::memory::{BUFFER_BYTES, check_room};
use super::preamble::Preamble;
use super::sink::Sink;
use super::threads::answer_all;
use crate::arguments::{AlgorithmFlag, LineFormat};
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::output::Output;
use crate::progress::Progress;

pub const LINE_HELP: &str = "\
Keys are in hex or base64. Line n of the output answers line n of the input: a blank, comment
or title line by an empty line, a header row by the output's name, and a bad line by
`error: <cause>`, with exit status 1 at the end.";

/// Each thread's buffers stay near 1 MiB at worst, so this bounds the memory.
const MAX_THREADS: usize = 32;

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
    /// With no `algorithm`, the length of the first key must tell it.
    pub fn run(&self, job: Job, algorithm: Option<Algorithm>) -> Outcome {
        // The input has buffers of its own, beside those of one thread.
        check_room(2 * BUFFER_BYTES)?;
        let (input, output) = (Input::open(&self.file)?, Output::standard()?);
        let output = if matches!(job, Job::PublicKeys) { output } else { output.for_secret() };
        let progress = Progress::new(input.size(), output.is_terminal() || input.file.is_terminal());
        let mut sink = Sink::new(input.name.clone(), output, progress);
        let (mut lines, mut preamble) = (Lines::new(input), Preamble::new(&job));

        let first = match find_keys(&mut lines, &mut preamble, &mut sink) {
            Ok(Some(first)) => first,
            ended => {
                sink.write_preamble(preamble.release(), None)?;
                return ended.and_then(|_| sink.verdict());
            }
        };
        let roles = preamble.roles(&job).map_err(|cause| Failure::about(&sink.name, cause))?;
        let by_length = || LineReader::new(roles).algorithm_by_length(first.lines().next()?);
        let Some(algorithm) = algorithm.or_else(by_length) else {
            let cause = format!("line {} does not tell the algorithm; name it with --alg", first.first_line);
            return Err(Failure::about(&sink.name, cause));
        };
        sink.write_preamble(preamble.release(), Some(job.output_name()))?;

        let threads = self.threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let plan = Plan { job, algorithm, roles, digits: self.format.into() };
        answer_all(plan, first, lines, sink, threads.min(MAX_THREADS))
    }
}

/// The block that starts with the first key; `None` if the input ends before one.
fn find_keys(lines: &mut Lines, preamble: &mut Preamble, sink: &mut Sink) -> Outcome<Option<Block>> {
    let mut block = Block::default();
    while lines.next_block(&mut block)? {
        let taken = block.lines().take_while(|line| preamble.takes(line)).count();
        if taken < block.len() {
            block.skip_lines(taken);
            return Ok(Some(block));
        }
        if !preamble.has_words() {
            sink.write_preamble(preamble.release(), None)?;
        }
    }
    Ok(None)
}
