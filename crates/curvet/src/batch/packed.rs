//! Batches on packed bytes: lengths are checked here, once.

use crate::Error;
use crate::agreement::system::Kernels;
use crate::agreement::{Agreement, SecretKey};
use arith::cpu::guarded;
use arith::system::agreement::Secrets;

/// Where a batch whose lengths are right is run.
pub(crate) trait Runner {
    fn public_keys<A: Agreement>(out: &mut [u8], secrets: &[u8]);
    fn agree<A: Agreement>(out: &mut [u8], status: &mut [Result<(), Error>], secrets: Secrets, peers: &[u8]);
}

pub(crate) struct ThisThread;

impl Runner for ThisThread {
    fn public_keys<A: Agreement>(out: &mut [u8], secrets: &[u8]) {
        guarded(A::Kernels::STACK.batch, |cpu| A::Kernels::public_keys(cpu, out, secrets));
    }

    fn agree<A: Agreement>(out: &mut [u8], status: &mut [Result<(), Error>], secrets: Secrets, peers: &[u8]) {
        guarded(A::Kernels::STACK.batch, |cpu| A::Kernels::agree_batch(cpu, out, status, secrets, peers));
    }
}

/// Writes the public key of each packed secret to `out`.
///
/// # Errors
/// If `secrets` is not a whole number of keys, or `out` is not as many. Nothing is written then.
pub fn public_keys_into<A: Agreement>(out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
    checked_public_keys::<A, ThisThread>(out, secrets)
}

/// Writes the secret shared by each packed secret and peer to `out`, and the verdict on each to `status`.
///
/// # Errors
/// [`Error::SomeRefused`] if an item is refused: its output is zeros, and the others are good. Any other error
/// means that the four lengths do not fit together, and nothing is written.
pub fn agree_into<A: Agreement>(
    out: &mut [u8],
    status: &mut [Result<(), Error>],
    secrets: &[u8],
    peers: &[u8],
) -> Result<(), Error> {
    checked_agree::<A, ThisThread>(out, status, Secrets::Each(secrets), peers)
}

/// Like [`agree_into`], with one secret for all peers.
pub fn agree_many_into<A: Agreement>(
    out: &mut [u8],
    status: &mut [Result<(), Error>],
    secret: &SecretKey<A>,
    peers: &[u8],
) -> Result<(), Error> {
    checked_agree::<A, ThisThread>(out, status, Secrets::One(secret.as_bytes().as_ref()), peers)
}

pub(super) fn checked_public_keys<A: Agreement, R: Runner>(out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
    let items = Error::count_items(secrets, A::SECRET_BYTES)?;
    Error::check_length(items.saturating_mul(A::PUBLIC_BYTES), out.len())?;
    R::public_keys::<A>(out, secrets);
    Ok(())
}

pub(crate) fn checked_agree<A: Agreement, R: Runner>(
    out: &mut [u8],
    status: &mut [Result<(), Error>],
    secrets: Secrets,
    peers: &[u8],
) -> Result<(), Error> {
    let items = Error::count_items(peers, A::PUBLIC_BYTES)?;
    if let Secrets::Each(secrets) = secrets {
        Error::check_length(items.saturating_mul(A::SECRET_BYTES), secrets.len())?;
    }
    Error::check_length(items.saturating_mul(A::SHARED_BYTES), out.len())?;
    Error::of_batch(items, status, |status| R::agree::<A>(out, status, secrets, peers))
}
