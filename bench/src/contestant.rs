//! The one shape that every library takes.

use std::rc::Rc;

/// The items of a batch.
pub const BATCH: usize = 1024;

/// A key agreement. Contestants that compute the same one must give the same bytes.
#[derive(Clone, Copy, PartialEq)]
pub struct Function {
    pub name: &'static str,
    pub secret_bytes: usize,
    pub public_bytes: usize,
    pub shared_bytes: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Public,
    Agree,
    AgreePrepared,
    Prepare,
    PublicBatch,
    AgreeBatch,
    AgreeMany,
}

impl Row {
    pub const ALL: [Self; 7] = [
        Self::Public,
        Self::Agree,
        Self::AgreePrepared,
        Self::Prepare,
        Self::PublicBatch,
        Self::AgreeBatch,
        Self::AgreeMany,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Agree => "agree",
            Self::AgreePrepared => "agree_prepared",
            Self::Prepare => "prepare",
            Self::PublicBatch => "public_batch",
            Self::AgreeBatch => "agree_batch",
            Self::AgreeMany => "agree_many",
        }
    }

    /// The call that does the same job, one item at a time.
    pub fn plain(self) -> Self {
        match self {
            Self::PublicBatch => Self::Public,
            Self::AgreePrepared | Self::AgreeBatch | Self::AgreeMany => Self::Agree,
            Self::Public | Self::Agree | Self::Prepare => self,
        }
    }

    pub fn items(self) -> usize {
        if matches!(self, Self::PublicBatch | Self::AgreeBatch | Self::AgreeMany) { BATCH } else { 1 }
    }
}

/// Takes the output, the secrets and the peers, of the lengths that its row needs. Returns false if it refuses.
pub type Call = Rc<dyn Fn(&mut [u8], &[u8], &[u8]) -> bool>;

pub struct Contestant {
    pub name: &'static str,
    /// Empty if the library does not tell.
    pub version: String,
    pub function: Function,
    pub calls: Vec<(Row, Call)>,
}

impl Contestant {
    pub fn new(name: &'static str, version: impl Into<String>, function: Function) -> Self {
        Self { name, version: version.into(), function, calls: Vec::new() }
    }

    pub fn with(mut self, row: Row, call: impl Fn(&mut [u8], &[u8], &[u8]) -> bool + 'static) -> Self {
        self.calls.push((row, Rc::new(call)));
        self
    }

    pub fn call(&self, row: Row) -> Option<&Call> {
        self.calls.iter().find(|(offered, _)| *offered == row).map(|(_, call)| call)
    }
}

pub fn array<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    bytes.try_into().expect("a case has its function's lengths")
}
