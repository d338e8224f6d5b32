//! What a system supplies to the generic key types and batch calls.

use crate::{Error, cpu::Cpu};

/// The secret keys of a batch of agreements.
#[derive(Clone, Copy)]
pub enum Secrets<'a> {
    /// One for each peer, packed.
    Each(&'a [u8]),
    /// One for all peers.
    One(&'a [u8]),
}

impl<'a> Secrets<'a> {
    /// The key for `item`, where keys are `size` bytes long.
    pub fn get(self, item: usize, size: usize) -> &'a [u8] {
        match self {
            Self::Each(packed) => &packed[item * size..][..size],
            Self::One(secret) => secret,
        }
    }
}

/// One non-generic function for each operation, so that kernels compile once, in this crate.
///
/// Callers have checked every length. A refused result is left as zeros.
pub trait System {
    /// What `prepare` keeps of a peer.
    #[cfg(feature = "alloc")]
    type Prepared: Send + Sync;

    /// Turns uniformly random bytes into a secret key.
    fn shape_secret(secret: &mut [u8]);

    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]);

    fn agree(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error>;

    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]);

    fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut [Result<(), Error>], secrets: Secrets, peers: &[u8]);

    #[cfg(feature = "alloc")]
    fn prepare(cpu: Cpu, peer: &[u8]) -> Result<Self::Prepared, Error>;

    #[cfg(feature = "alloc")]
    fn agree_prepared(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &Self::Prepared) -> Result<(), Error>;
}
