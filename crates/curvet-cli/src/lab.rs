//! What the lab's commands share: a time limit, a progress bar, and a result as text or JSON.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use curvet_lab::Watch;
use serde::Serialize;

use crate::failure::{Failure, Outcome};
use crate::output::Output;
use crate::progress::Progress;

const POLL: Duration = Duration::from_millis(100);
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
    pub fn watch<T>(&self, units: &str, work: impl FnOnce(&Watch) -> T) -> T {
        let (watch, (running, ended)) = (&Watch::new(self.time_limit), mpsc::channel::<()>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut bar = None;
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    let (done, total) = watch.progress();
                    bar.get_or_insert_with(|| Progress::new(total, false)).update(done, format_args!("{done} {units}"));
                }
            });
            let _running = running;
            work(watch)
        })
    }

    pub fn print<T: Serialize>(&self, result: &T, as_text: impl FnOnce(&T) -> String) -> Outcome {
        let as_json = || serde_json::to_string_pretty(result).map_err(|error| Failure::about("JSON", error));
        Output::standard()?.write(if self.json { as_json()? + "\n" } else { as_text(result) }.as_bytes())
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
