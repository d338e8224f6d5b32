//! Answering one block of lines. Once its buffers have grown, a good line allocates nothing.

use curvet::keyfile::front_end::{Digits, LineReader, Role};
use curvet::{Algorithm, Error, keyfile};

use super::lines::Block;
use super::{Wiped, append, reserve};
use crate::failure::Outcome;

/// What is computed for each line.
pub enum Job {
    PublicKeys,
    Agree,
    AgreeMany { secret: Wiped },
}

impl Job {
    pub fn line_reader(&self) -> LineReader {
        LineReader::new(match self {
            Self::PublicKeys => &[Role::Secret],
            Self::Agree => &[Role::Secret, Role::Public],
            Self::AgreeMany { .. } => &[Role::Public],
        })
    }
}

/// The algorithm of a run, and the number of the first line that it holds for.
#[derive(Clone, Copy)]
pub struct Settled {
    pub algorithm: Algorithm,
    pub from_line: u64,
}

/// One thread's buffers.
pub struct Answerer<'a> {
    job: &'a Job,
    digits: Digits,
    reader: LineReader,
    /// For each line, whether it holds an item. The items are packed in the buffers that follow.
    lines: Vec<Result<bool, keyfile::Error>>,
    secrets: Wiped,
    peers: Wiped,
    status: Vec<Result<(), Error>>,
    results: Wiped,
    /// A line for each line of the last block.
    pub text: Wiped,
    /// The number and the cause of each line that was refused.
    pub refusals: Vec<(u64, String)>,
}

impl<'a> Answerer<'a> {
    pub fn new(job: &'a Job, digits: Digits) -> Self {
        let [secrets, peers, results, text] = Default::default();
        let (lines, status, refusals) = Default::default();
        Self { job, digits, reader: job.line_reader(), lines, secrets, peers, status, results, text, refusals }
    }

    pub fn answer(&mut self, block: &Block, settled: Option<Settled>) -> Outcome {
        self.read(block, settled);
        let result_bytes = settled.map_or(Ok(0), |settled| self.compute(settled.algorithm))?;
        self.write(block.first_line, result_bytes);
        Ok(())
    }

    fn read(&mut self, block: &Block, settled: Option<Settled>) {
        self.lines.clear();
        self.status.clear();
        self.secrets.clear();
        self.peers.clear();
        for (line, number) in block.lines().zip(block.first_line..) {
            let algorithm = settled.filter(|settled| number >= settled.from_line).map(|settled| settled.algorithm);
            let secrets_before = self.secrets.len();
            let holds_item = self.reader.read(line, algorithm, |role, key| {
                append(if role == Role::Secret { &mut self.secrets } else { &mut self.peers }, key);
            });
            match holds_item {
                Ok(true) => self.status.push(Ok(())),
                _ => self.secrets.truncate(secrets_before),
            }
            self.lines.push(holds_item);
        }
    }

    /// Returns the length of one result.
    fn compute(&mut self, algorithm: Algorithm) -> Outcome<usize> {
        let size = match self.job {
            Job::PublicKeys => algorithm.public_bytes(),
            Job::Agree | Job::AgreeMany { .. } => algorithm.shared_bytes().unwrap_or_default(),
        };
        self.results.clear();
        reserve(&mut self.results, self.status.len() * size);
        self.results.resize(self.status.len() * size, 0);
        let (out, status) = (&mut self.results[..], &mut self.status[..]);
        let verdict = match self.job {
            // If a secret is refused, single calls find which.
            Job::PublicKeys => algorithm.public_keys_into(out, &self.secrets).map_err(|_| {
                let items = out.chunks_exact_mut(size).zip(self.secrets.chunks_exact(algorithm.secret_bytes()));
                for (status, (out, secret)) in status.iter_mut().zip(items) {
                    *status = algorithm.public_key(out, secret);
                }
                Error::SomeRefused
            }),
            Job::Agree => algorithm.agree_into(out, status, &self.secrets, &self.peers),
            Job::AgreeMany { secret } => algorithm.agree_many_into(out, status, secret, &self.peers),
        };
        match verdict {
            Ok(()) => Ok(size),
            Err(Error::SomeRefused) if status.iter().any(Result::is_err) => Ok(size),
            Err(error) => Err(error.into()),
        }
    }

    fn write(&mut self, first_line: u64, result_bytes: usize) {
        self.text.clear();
        self.refusals.clear();
        let mut item = 0;
        for (line, number) in self.lines.iter().zip(first_line..) {
            let refusal = match line {
                Ok(false) => None,
                Ok(true) => {
                    let (status, result) = (self.status[item], &self.results[item * result_bytes..][..result_bytes]);
                    item += 1;
                    if status.is_ok() {
                        reserve(&mut self.text, self.digits.length(result_bytes));
                        self.digits.append(&mut self.text, result);
                    }
                    status.err().map(|error| error.to_string())
                }
                Err(error) => Some(error.to_string()),
            };
            if let Some(cause) = refusal {
                append(&mut self.text, b"error: ");
                append(&mut self.text, cause.as_bytes());
                self.refusals.push((number, cause));
            }
            append(&mut self.text, b"\n");
        }
    }
}
