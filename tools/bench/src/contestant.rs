//! The one shape that every library takes.

use std::rc::Rc;

/// The items of a batch.
pub const BATCH: usize = 1024;
pub const MESSAGE_BYTES: usize = 64;
/// Of a KEM's shared key.
pub const KEY_BYTES: usize = 32;

/// A key agreement, a KEM or a signature scheme. Contestants that compute the same one must give the same bytes.
#[derive(Clone, Copy, PartialEq)]
pub struct Function {
    pub name: &'static str,
    pub secret_bytes: usize,
    pub public_bytes: usize,
    /// Of a shared secret, a ciphertext or a signature.
    pub result_bytes: usize,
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
    Djb,
    Ladder,
    Keypair,
    KeypairBatch,
    Encapsulate,
    EncapsulateBatch,
    Decapsulate,
    Sign,
    SignPrepared,
    Verify,
    VerifyEach,
    MulBase,
    Mul,
    MulMany,
    FromUniform,
    Pairing,
    ShortSum,
    LongSum,
}

impl Row {
    pub const ALL: [Self; 25] = [
        Self::Public,
        Self::Agree,
        Self::AgreePrepared,
        Self::Prepare,
        Self::PublicBatch,
        Self::AgreeBatch,
        Self::AgreeMany,
        Self::Djb,
        Self::Ladder,
        Self::Keypair,
        Self::KeypairBatch,
        Self::Encapsulate,
        Self::EncapsulateBatch,
        Self::Decapsulate,
        Self::Sign,
        Self::SignPrepared,
        Self::Verify,
        Self::VerifyEach,
        Self::MulBase,
        Self::Mul,
        Self::MulMany,
        Self::FromUniform,
        Self::Pairing,
        Self::ShortSum,
        Self::LongSum,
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
            Self::Djb => "hazmat::djb",
            Self::Ladder => "hazmat::ladder",
            Self::Keypair => "keypair",
            Self::KeypairBatch => "keypair_batch",
            Self::Encapsulate => "encapsulate",
            Self::EncapsulateBatch => "encapsulate_batch",
            Self::Decapsulate => "decapsulate",
            Self::Sign => "sign",
            Self::SignPrepared => "sign_prepared",
            Self::Verify => "verify",
            Self::VerifyEach => "verify_each",
            Self::MulBase => "mul_base",
            Self::Mul => "mul",
            Self::MulMany => "mul_many_into",
            Self::FromUniform => "from_uniform_bytes",
            Self::Pairing => "pair",
            Self::ShortSum => "sum of 2^10",
            Self::LongSum => "sum of 2^16",
        }
    }

    /// The call that does the same job, one item at a time.
    pub fn plain(self) -> Self {
        match self {
            Self::PublicBatch => Self::Public,
            Self::AgreePrepared | Self::AgreeBatch | Self::AgreeMany | Self::Djb | Self::Ladder => Self::Agree,
            Self::KeypairBatch => Self::Keypair,
            Self::EncapsulateBatch => Self::Encapsulate,
            Self::SignPrepared => Self::Sign,
            Self::VerifyEach => Self::Verify,
            _ => self,
        }
    }

    pub fn items(self) -> usize {
        match self {
            Self::PublicBatch
            | Self::AgreeBatch
            | Self::AgreeMany
            | Self::KeypairBatch
            | Self::EncapsulateBatch
            | Self::MulMany
            | Self::VerifyEach => BATCH,
            Self::ShortSum => 1 << 10,
            Self::LongSum => 1 << 16,
            _ => 1,
        }
    }
}

/// Takes the output and two inputs, of the lengths that its row needs. Returns false if it refuses.
///
/// The inputs are the secrets and the peers; for `Sign`, the secret and the message; and for `Verify`, the public key
/// followed by the signature, and the message; `VerifyEach` has all the keys, and then all the signatures. A KEM writes public keys and then secret ones, or ciphertexts and then their
/// keys; it encapsulates to its first input, and decapsulates with a secret and a ciphertext.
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

pub fn put(out: &mut [u8], bytes: &[u8]) -> bool {
    out.copy_from_slice(bytes);
    true
}

pub fn array<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    bytes.try_into().expect("a case has its function's lengths")
}
