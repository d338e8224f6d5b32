//! Where a batch's answers go, and the count of its refusals.

use super::answer::Answerer;
use super::lines::Block;
use super::preamble::Held;
use crate::failure::{Failure, Outcome};
use crate::output::Output;
use crate::progress::Progress;

const REFUSALS_TOLD: u64 = 20;
const NO_KEY: &str = "not a key in hex or base64, and no key follows it";

pub struct Sink {
    /// The input's.
    pub name: String,
    output: Output,
    pub progress: Progress,
    /// `None` once a block has failed, so that nothing follows the gap.
    pub next_line: Option<u64>,
    refused: u64,
}

impl Sink {
    pub fn new(name: String, output: Output, progress: Progress) -> Self {
        Self { name, output, progress, next_line: Some(1), refused: 0 }
    }

    /// Answers the lines above the first key. The `header` is `None` if no key came, and then words are refused.
    pub fn write_preamble(&mut self, lines: impl Iterator<Item = (u64, Held)>, header: Option<&str>) -> Outcome {
        let (mut text, mut lines) = (String::new(), lines.peekable());
        while let Some((number, held)) = lines.next() {
            match (held, header) {
                (Held::Blank, _) | (Held::Title, Some(_)) => {}
                (Held::Header, Some(header)) => text.push_str(header),
                (Held::Title | Held::Header, None) => {
                    text.extend(["error: ", NO_KEY]);
                    self.refuse(number, NO_KEY);
                }
            }
            text.push('\n');
            // Any number of blank lines may have been held back.
            if text.len() >= 64 << 10 || lines.peek().is_none() {
                self.output.write(std::mem::take(&mut text).as_bytes())?;
            }
            self.next_line = Some(number + 1);
        }
        Ok(())
    }

    pub fn write(&mut self, block: &Block, answers: &Answerer) -> Outcome {
        self.output.write(&answers.text)?;
        for (number, cause) in &answers.refusals {
            self.refuse(*number, cause);
        }
        if let Some(number) = answers.conflicting_header {
            let cause = format!("line {number} is a header with other columns than were taken, so the run ends there");
            return Err(Failure::about(&self.name, cause));
        }
        let next_line = block.first_line + block.len() as u64;
        self.next_line = Some(next_line);
        self.progress.update(block.bytes_read, format_args!("{} lines", next_line - 1));
        Ok(())
    }

    fn refuse(&mut self, number: u64, cause: &str) {
        if self.refused < REFUSALS_TOLD {
            self.progress.tell(format_args!("{}: line {number}: {cause}", self.name));
        }
        self.refused += 1;
    }

    pub fn verdict(&self) -> Outcome {
        let (refused, lines) = (self.refused, self.next_line.map_or(0, |next| next - 1));
        if refused == 0 {
            Ok(())
        } else {
            Err(Failure::about(&self.name, format!("refused {refused} of {lines} lines")))
        }
    }
}
