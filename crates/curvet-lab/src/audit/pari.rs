//! One PARI/GP process, which answers one line at a time.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use num_bigint::BigInt;

use crate::error::quoted;
use crate::{Result, Watch, threads};

const POLL: Duration = Duration::from_millis(20);

pub struct Pari {
    process: Child,
    lines: Receiver<String>,
}

impl Pari {
    pub fn start() -> Result<Self> {
        // `--fast` skips the user's start-up file, which could change what is printed.
        let mut process = Command::new("gp")
            .args(["--quiet", "--fast", "--default", "parisizemax=4000M", "--default", "breakloop=0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| refusal!("counting points needs PARI/GP, as `gp` on the PATH: {error}"))?;
        let (output, (sender, lines)) = (process.stdout.take().expect("it is piped"), mpsc::channel());
        // From here on, dropping it ends the process.
        let pari = Self { process, lines };
        let relay =
            move || BufReader::new(output).lines().map_while(|line| line.ok()).try_for_each(|line| sender.send(line));
        std::thread::Builder::new().spawn(relay).map_err(threads::not_started)?;
        Ok(pari)
    }

    /// `expression` is the project's own text and decimal integers. Its value is an integer.
    pub fn evaluate(&mut self, expression: &str, watch: &Watch) -> Result<BigInt> {
        let (input, stopped) = (self.process.stdin.as_mut().expect("it is piped"), || refusal!("PARI/GP stopped"));
        input
            .write_all(format!("print(iferr({expression}, fault, errname(fault)))\n").as_bytes())
            .map_err(|_| stopped())?;
        loop {
            match self.lines.recv_timeout(POLL) {
                Ok(line) => return line.trim().parse().map_err(|_| refusal!("PARI/GP failed with {}", quoted(&line))),
                Err(RecvTimeoutError::Timeout) => watch.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(stopped()),
            }
        }
    }
}

impl Drop for Pari {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
