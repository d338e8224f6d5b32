//! Runs other programs.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Ways to run a command that make its failure an error.
pub trait Run {
    fn run(&mut self) -> Result<()>;

    /// Its standard output.
    fn read(&mut self) -> Result<String>;

    /// The message for when it does not start.
    fn missing(&self) -> String;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| self.missing())?;
        ensure!(status.success(), "`{}` failed ({status})", command_line(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output().with_context(|| self.missing())?;
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        ensure!(output.status.success(), "`{}` failed ({})\n{text}", command_line(self), output.status);
        Ok(text)
    }

    fn missing(&self) -> String {
        format!("cannot start {}", self.get_program().display())
    }
}

fn command_line(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}
