//! What a system supplies to the generic key types and batch calls.

use crate::cpu::{Cpu, Depth, Depths};
use crate::packed::{nth, nth_mut};
use crate::{Error, Random};

pub use super::Status;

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
    pub fn get(self, size: usize, item: usize) -> &'a [u8] {
        match self {
            Self::Each(packed) => nth(packed, size, item),
            Self::One(secret) => secret,
        }
    }
}

/// Gives each result that is not yet refused its `verdict`, and zeroes all that are.
#[inline(always)]
pub fn judge_each(out: &mut [u8], size: usize, status: &mut Status, verdict: impl Fn(&[u8]) -> Result<(), Error>) {
    for (status, shared) in status.iter_mut().zip(out.chunks_exact_mut(size)) {
        *status = status.and_then(|()| verdict(shared)).inspect_err(|_| shared.fill(0));
    }
}

/// One non-generic function for each operation, so that kernels compile once, in the system's crate.
///
/// Callers have checked every length, and hold the [guard](crate::cpu::guarded). A refused result is left as zeros.
pub trait System: 'static {
    const NAME: &'static str;
    const SECRET_BYTES: usize;
    const PUBLIC_BYTES: usize;
    const SHARED_BYTES: usize;
    /// How much stack the guard wipes after each kind of call.
    const STACK: Depths;
    /// The depth of `exchange`.
    const EXCHANGING: Depth = Self::STACK.base.max(Self::STACK.single).beneath(1024);

    /// What `prepare` keeps beside a peer's key.
    #[cfg(feature = "alloc")]
    type Table: Send + Sync;

    /// Turns uniformly random bytes into a secret key.
    fn shape_secret(_secret: &mut [u8]) {}

    /// Fills a whole number of secret keys.
    fn generate(secrets: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        rng.fill(secrets)?;
        for item in 0..secrets.len() / Self::SECRET_BYTES {
            Self::shape_secret(nth_mut(secrets, Self::SECRET_BYTES, item));
        }
        Ok(())
    }

    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]);

    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]);

    fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]);

    fn agree(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error>;

    /// `public_key` and `agree` of one secret, as an ephemeral exchange needs them. A system may share work between the two.
    fn exchange(cpu: Cpu, public: &mut [u8], shared: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
        Self::public_key(cpu, public, secret);
        Self::agree(cpu, shared, secret, peer)
    }

    /// Refuses what `agree` would refuse for every secret.
    #[cfg(feature = "alloc")]
    fn prepare_vartime(cpu: Cpu, peer: &[u8]) -> Result<Self::Table, Error>;

    #[cfg(feature = "alloc")]
    fn agree_prepared(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8], _: &Self::Table) -> Result<(), Error> {
        Self::agree(cpu, out, secret, peer)
    }
}
