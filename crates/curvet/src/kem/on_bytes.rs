//! The calls on bytes, for curvet's own front ends. No key passes through the caller's frame, and a call that is refused
//! writes nothing. This module may change in any release.

use super::Kem;
use crate::bytes::sealed::Zeros;
use crate::bytes::write;
use crate::kem::system::Kernels;
use crate::{Error, Random};
use arith::cpu::{Depth, guarded};

/// One key needs far less stack than a batch.
pub(super) fn depth_for_keys<K: Kem>(count: usize) -> Depth {
    if count <= 1 { K::Kernels::STACK.base } else { K::Kernels::STACK.batch }
}

/// Fills `out` with a whole number of secrets, or with zeros if `rng` fails.
pub fn generate<K: Kem>(out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
    let count = Error::count_items(out, K::SECRET_BYTES)?;
    guarded(depth_for_keys::<K>(count), |cpu| K::Kernels::generate(cpu, out, rng).inspect_err(|_| out.fill(0)))
}

pub fn public_keys<K: Kem>(out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
    let count = Error::count_items(secrets, K::SECRET_BYTES)?;
    Error::check_length(count.saturating_mul(K::PUBLIC_BYTES), out.len())?;
    guarded(depth_for_keys::<K>(count), |cpu| {
        secrets.chunks_exact(K::SECRET_BYTES).try_for_each(K::Kernels::check_secret)?;
        K::Kernels::public_keys(cpu, out, secrets);
        Ok(())
    })
}

pub fn encapsulate<K: Kem>(
    ciphertext: &mut [u8],
    key: &mut [u8],
    public: &[u8],
    rng: &mut dyn Random,
) -> Result<(), Error> {
    Error::check_length(K::SHARED_BYTES, key.len())?;
    Error::check_length(K::PUBLIC_BYTES, public.len())?;
    K::Kernels::check_public(public)?;
    guarded(K::Kernels::STACK.single, |cpu| {
        let mut made = K::CiphertextBytes::ZEROS;
        let mut shared = K::SharedBytes::ZEROS;
        K::Kernels::encapsulate(cpu, made.as_mut(), shared.as_mut(), public, rng)?;
        write(ciphertext, made.as_ref())?;
        write(key, shared.as_ref())
    })
}

pub fn decapsulate<K: Kem>(key: &mut [u8], secret: &[u8], ciphertext: &[u8]) -> Result<(), Error> {
    Error::check_length(K::SECRET_BYTES, secret.len())?;
    guarded(K::Kernels::STACK.single, |cpu| {
        K::Kernels::check_secret(secret)?;
        Error::check_length(K::CIPHERTEXT_BYTES, ciphertext.len())?;
        K::Kernels::check_ciphertext(ciphertext)?;
        let mut shared = K::SharedBytes::ZEROS;
        K::Kernels::decapsulate(cpu, shared.as_mut(), secret, ciphertext)?;
        write(key, shared.as_ref())
    })
}
