//! Answering one block of lines. Once its buffers have grown, a good line allocates nothing.

use curvet::keyfile::front_end::{Digits, LineReader, Role, column_roles, is_words};
use curvet::{Algorithm, Error, keyfile};

use super::lines::Block;
use super::memory::{Wiped, append, reserve};
use crate::failure::Outcome;
use crate::keys;

/// What is computed for each line.
pub enum Job {
    PublicKeys,
    Agree,
    AgreeMany { secret: Wiped },
}

impl Job {
    /// The roles of a line's fields, unless a header gives another order.
    pub fn roles(&self) -> &'static [Role] {
        match self {
            Self::PublicKeys => &[Role::Secret],
            Self::Agree => &[Role::Secret, Role::Public],
            Self::AgreeMany { .. } => &[Role::Public],
        }
    }

    /// The roles that a header has `named`, if they are this job's in some order.
    pub fn in_order(&self, named: &[Role]) -> Option<&'static [Role]> {
        let reversed = matches!(self, Self::Agree).then_some(&[Role::Public, Role::Secret][..]);
        [self.roles()].into_iter().chain(reversed).find(|&roles| roles == named)
    }

    /// The answer to a header.
    pub fn output_name(&self) -> &'static str {
        if matches!(self, Self::PublicKeys) { "public" } else { "shared" }
    }
}

/// What holds for every line from the first key on.
pub struct Plan {
    pub job: Job,
    pub algorithm: Algorithm,
    /// Those of a line's fields, in order.
    pub roles: &'static [Role],
    pub digits: Digits,
}

/// One thread's buffers.
pub struct Answerer<'a> {
    plan: &'a Plan,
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
    /// A header that contradicts the plan, as where two tables are joined. The lines from it on are not answered, since
    /// a secret and a public key that changed places give a wrong result and no error.
    pub conflicting_header: Option<u64>,
}

impl<'a> Answerer<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let [secrets, peers, results, text] = Default::default();
        let (lines, status, refusals) = Default::default();
        let reader = LineReader::new(plan.roles);
        Self { plan, reader, lines, secrets, peers, status, results, text, refusals, conflicting_header: None }
    }

    pub fn answer(&mut self, block: &Block) -> Outcome {
        self.read(block);
        let result_bytes = self.compute()?;
        self.write(block.first_line, result_bytes);
        Ok(())
    }

    fn read(&mut self, block: &Block) {
        self.lines.clear();
        self.status.clear();
        self.secrets.clear();
        self.peers.clear();
        let Plan { algorithm, roles, .. } = *self.plan;
        for (line, number) in block.lines().zip(block.first_line..) {
            let (secrets_before, peers_before) = (self.secrets.len(), self.peers.len());
            let holds_item = self.reader.read(line, algorithm, |role, key| {
                append(if role == Role::Secret { &mut self.secrets } else { &mut self.peers }, key);
            });
            if holds_item.is_err() {
                self.secrets.truncate(secrets_before);
                self.peers.truncate(peers_before);
                if is_words(line) && column_roles(line, roles.len()).is_some_and(|named| named != roles) {
                    self.conflicting_header = Some(number);
                    return;
                }
            }
            self.status.extend(matches!(holds_item, Ok(true)).then_some(Ok(())));
            self.lines.push(holds_item);
        }
    }

    /// Returns the length of one result.
    fn compute(&mut self) -> Outcome<usize> {
        let algorithm = self.plan.algorithm;
        let size = match &self.plan.job {
            Job::PublicKeys => algorithm.public_bytes(),
            Job::Agree | Job::AgreeMany { .. } => algorithm.shared_bytes().unwrap_or_default(),
        };
        self.results.clear();
        reserve(&mut self.results, self.status.len() * size);
        self.results.resize(self.status.len() * size, 0);
        let (out, status) = (&mut self.results[..], &mut self.status[..]);
        let verdict = match &self.plan.job {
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
                        reserve(&mut self.text, self.plan.digits.length(result_bytes));
                        self.plan.digits.append(&mut self.text, result);
                    }
                    status.err().map(|error| keys::refusal(self.plan.algorithm, error))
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
