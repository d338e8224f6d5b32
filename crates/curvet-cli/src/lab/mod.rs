//! What the lab's commands share: limits on time and memory, a progress bar, and a result as text or JSON.

pub mod json;
mod memory;

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use curvet_lab::{Error, Watch};
use serde::Serialize;

use crate::failure::{Failure, Outcome, tell};
use crate::output::Output;
use crate::progress::Progress;

const POLL: Duration = Duration::from_millis(100);
/// How long past its time limit a search may take to end its step and make its report.
const GRACE: Duration = Duration::from_millis(500);
/// Lines of many words are cut at this column.
const WIDTH: usize = 100;

#[derive(clap::Args)]
pub struct Common {
    /// Stop a search after so long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, from 0")
}

impl Common {
    /// Runs `work` under the time limit. If it turns out long, a terminal shows how many `units` are done.
    ///
    /// The process ends with status 1 if memory runs out, or if `work` overruns the limit in a step that cannot be
    /// interrupted, such as a primality test. So `work` must write nothing.
    pub fn watch<T>(&self, units: &str, work: impl FnOnce(&Watch) -> Outcome<T>) -> Outcome<T> {
        memory::exit_when_exhausted();
        let (watch, (running, ended)) = (&Watch::new(self.time_limit), mpsc::channel::<()>());
        let start = Instant::now();
        let supervise = move || {
            let mut bar = None;
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let (done, total) = watch.progress();
                let bar = bar.get_or_insert_with(|| Progress::new(total, false));
                if self.time_limit.is_some_and(|limit| start.elapsed() >= limit.saturating_add(GRACE)) {
                    bar.clear();
                    tell(Error::TimeLimit);
                    std::process::exit(1);
                }
                bar.update(done, format_args!("{done} {units}"));
            }
        };
        thread::scope(|scope| {
            let _running = running;
            let supervisor = thread::Builder::new().spawn_scoped(scope, supervise);
            supervisor
                .map_err(|error| Failure::about("out of memory or of threads: a thread could not start", error))?;
            work(watch)
        })
    }

    /// The result as JSON or as text, whichever was asked for.
    pub fn render<T: Serialize>(&self, result: &T, as_text: impl FnOnce(&T) -> String) -> String {
        if self.json { json::to_text(result) } else { as_text(result) }
    }

    pub fn print<T: Serialize>(&self, result: &T, as_text: impl FnOnce(&T) -> String) -> Outcome {
        Output::standard()?.write(self.render(result, as_text).as_bytes())
    }
}

/// Names the flag whose value is refused.
pub fn flag<T>(name: &str, parsed: curvet_lab::Result<T>) -> Outcome<T> {
    parsed.map_err(|error| Failure::usage(format_args!("--{name}: {error}")))
}

/// A label, and words that go on under one another.
pub fn row(label: &str, words: impl IntoIterator<Item = impl ToString>) -> String {
    let mut lines = vec![format!("{label:<15}")];
    for word in words.into_iter().map(|word| word.to_string()) {
        let last = lines.len() - 1;
        if lines[last].len() > 15 && lines[last].len() + word.len() >= WIDTH {
            lines.push(format!("{:15} {word}", ""));
        } else {
            lines[last] += &format!(" {word}");
        }
    }
    lines.join("\n") + "\n"
}
