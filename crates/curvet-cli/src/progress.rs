//! A progress bar on standard error, for runs that turn out to be long.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::failure::tell;

const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    bar: ProgressBar,
    /// When the bar is due; `None` if it never is, or is already drawn.
    due: Option<Instant>,
}

impl Progress {
    /// `total` is in any unit. Results or typed input on the same terminal would tear the bar, so then there is none.
    pub fn new(total: Option<u64>, terminal_is_busy: bool) -> Self {
        let template =
            if total.is_some() { "{wide_bar} {percent:>3}%  {msg}  {eta} left" } else { "{spinner} {msg}  {elapsed}" };
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, due: (io::stderr().is_terminal() && !terminal_is_busy).then(|| Instant::now() + DELAY) }
    }

    pub fn update(&mut self, position: u64, message: std::fmt::Arguments<'_>) {
        let is_due = self.due.take_if(|due| Instant::now() >= *due).is_some();
        if is_due || !self.bar.is_hidden() {
            self.bar.set_message(message.to_string());
            self.bar.set_position(position);
        }
        if is_due {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }

    pub fn tell(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| tell(message));
    }

    pub fn clear(&mut self) {
        self.due = None;
        self.bar.finish_and_clear();
    }
}
