//! The lines above the first key: comments, titles and a header.

use curvet::keyfile::front_end::{LineReader, Role, column_roles, is_words};

use super::answer::Job;

/// So many lines of words may wait for a key. It bounds the memory that they take.
const MAX_WORD_LINES: usize = 1000;

/// Whether a line of words is a header, a title or an error depends on what follows it, so its answer is held back.
pub struct Preamble {
    columns: usize,
    /// The lines that are held back, by number.
    held: std::ops::Range<u64>,
    /// Those of them that are words.
    word_lines: Vec<u64>,
    /// The last line that names the columns, and their roles.
    named: Option<(u64, Vec<Role>)>,
}

impl Preamble {
    pub fn new(job: &Job) -> Self {
        Self { columns: job.roles().len(), held: 1..1, word_lines: Vec::new(), named: None }
    }

    /// Takes the next line, unless it is the first of the keys: a key, a damaged one or stray signs.
    pub fn takes(&mut self, line: &[u8]) -> bool {
        if !LineReader::is_blank(line) {
            if self.word_lines.len() == MAX_WORD_LINES || !is_words(line) {
                return false;
            }
            self.word_lines.push(self.held.end);
            if let Some(roles) = column_roles(line, self.columns) {
                self.named = Some((self.held.end, roles));
            }
        }
        self.held.end += 1;
        true
    }

    pub fn has_words(&self) -> bool {
        !self.word_lines.is_empty()
    }

    /// The roles of the columns, in order.
    pub fn roles(&self, job: &Job) -> Result<&'static [Role], String> {
        let Some((number, named)) = &self.named else { return Ok(job.roles()) };
        job.in_order(named).ok_or_else(|| {
            let [found, needed] = [&named[..], job.roles()].map(|roles| {
                let names =
                    roles.iter().map(|&role| if role == Role::Secret { "a secret key" } else { "a public key" });
                Vec::from_iter(names).join(" and ")
            });
            format!("line {number}: the header names {found}, but each line must hold {needed}")
        })
    }

    /// Gives up the lines that are held back: the number of each, and what it is.
    pub fn release(&mut self) -> impl Iterator<Item = (u64, Held)> + use<> {
        let next = self.held.end;
        let (held, words) = (std::mem::replace(&mut self.held, next..next), std::mem::take(&mut self.word_lines));
        held.map(move |number| match words.binary_search(&number) {
            Ok(place) if place + 1 == words.len() => (number, Held::Header),
            Ok(_) => (number, Held::Title),
            Err(_) => (number, Held::Blank),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Held {
    Blank,
    Title,
    Header,
}
