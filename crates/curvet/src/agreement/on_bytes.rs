//! The single calls on bytes, for curvet's own front ends. No key or result passes through the caller's frame, and a call
//! that fails writes nothing. This module may change in any release.

use super::Agreement;
use crate::agreement::system::Kernels;
use crate::bytes::sealed::Zeros;
use crate::bytes::write;
use crate::random::DRAWING;
use crate::{Error, Random};
use arith::cpu::{guarded, try_guarded};
use arith::system::agreement::Secrets;

/// Fills `out` with a whole number of secrets, or with zeros if `rng` fails.
pub fn generate<A: Agreement>(out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
    Error::count_items(out, A::SECRET_BYTES)?;
    try_guarded(DRAWING, |_| A::Kernels::generate(out, rng).inspect_err(|_| out.fill(0)))
}

pub fn public_key<A: Agreement>(out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
    Error::check_length(A::SECRET_BYTES, secret.len())?;
    Error::check_length(A::PUBLIC_BYTES, out.len())?;
    guarded(A::Kernels::STACK.base, |cpu| A::Kernels::public_key(cpu, out, secret));
    Ok(())
}

pub fn agree<A: Agreement>(out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
    Error::check_length(A::SECRET_BYTES, secret.len())?;
    Error::check_length(A::PUBLIC_BYTES, peer.len())?;
    try_guarded(A::Kernels::STACK.single, |cpu| {
        let mut shared = A::SharedBytes::ZEROS;
        A::Kernels::agree(cpu, shared.as_mut(), secret, peer)?;
        write(out, shared.as_ref())
    })
}

/// An ephemeral exchange: draws a secret, writes its public key and its agreement with `peer`, and forgets it.
pub fn exchange<A: Agreement>(
    public: &mut [u8],
    shared: &mut [u8],
    peer: &[u8],
    rng: &mut dyn Random,
) -> Result<(), Error> {
    Error::check_length(A::PUBLIC_BYTES, public.len())?;
    Error::check_length(A::PUBLIC_BYTES, peer.len())?;
    try_guarded(A::Kernels::EXCHANGING, |cpu| {
        let mut secret = A::SecretBytes::ZEROS;
        let mut ours = A::PublicBytes::ZEROS;
        let mut agreed = A::SharedBytes::ZEROS;
        A::Kernels::generate(secret.as_mut(), rng)?;
        A::Kernels::exchange(cpu, ours.as_mut(), agreed.as_mut(), secret.as_ref(), peer)?;
        write(shared, agreed.as_ref())?;
        write(public, ours.as_ref())
    })
}

#[cfg(feature = "alloc")]
pub fn agree_prepared<A: Agreement>(out: &mut [u8], secret: &[u8], peer: &super::PreparedPeer<A>) -> Result<(), Error> {
    Error::check_length(A::SECRET_BYTES, secret.len())?;
    try_guarded(A::Kernels::STACK.base, |cpu| write(out, peer.agree(cpu, secret)?.raw_bytes().as_ref()))
}

/// See [`agree_many_into`](crate::batch::agree_many_into).
pub fn agree_many<A: Agreement>(
    out: &mut [u8],
    status: &mut [Result<(), Error>],
    secret: &[u8],
    peers: &[u8],
) -> Result<(), Error> {
    Error::check_length(A::SECRET_BYTES, secret.len())?;
    crate::batch::checked_agree::<A, crate::batch::ThisThread>(out, status, Secrets::One(secret), peers)
}
