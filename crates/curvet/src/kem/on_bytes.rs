//! The calls on bytes, for curvet's own front ends. No key passes through the caller's frame, and a single call that is refused
//! writes nothing. This module may change in any release.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;

use super::{Kem, SecretKey};
use crate::bytes::sealed::Zeros;
use crate::bytes::write;
use crate::kem::system::{Expanded, Kernels};
use crate::{Error, Random};
pub use arith::Coins;
use arith::cpu::secret::declassify;
use arith::cpu::{Cpu, Depth, guarded, try_guarded};

/// Of a call that has one key's expansion on the stack above a call of that depth.
pub(crate) const fn holding_a_key<K: Kem>(depth: Depth) -> Depth {
    depth.beneath(size_of::<Expanded<K>>())
}

/// One key needs far less stack than a batch.
pub(super) fn depth_for_keys<K: Kem>(count: usize) -> Depth {
    if count <= 1 { holding_a_key::<K>(K::Kernels::STACK.base) } else { K::Kernels::STACK.batch }
}

/// Runs `body` on the expansion of a secret that has been checked. The caller holds the guard.
#[inline(never)]
fn with_expanded<K: Kem, R>(cpu: Cpu, secret: &[u8], body: impl FnOnce(&Expanded<K>) -> R) -> R {
    let mut expanded = Default::default();
    K::Kernels::expand(cpu, &mut expanded, secret);
    body(&expanded)
}

/// The public keys of secrets that have been checked, within [`depth_for_keys`].
pub(super) fn derive_public_keys<K: Kem>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    if secrets.len() == K::SECRET_BYTES {
        with_expanded::<K, _>(cpu, secrets, |expanded| K::Kernels::public_key(cpu, out, secrets, expanded));
    } else if !secrets.is_empty() {
        K::Kernels::public_keys(cpu, out, secrets);
    }
}

/// Fills `out` with a whole number of secrets, or with zeros if `rng` fails.
pub fn generate<K: Kem>(out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
    let count = Error::count_items(out, K::SECRET_BYTES)?;
    try_guarded(depth_for_keys::<K>(count), |cpu| K::Kernels::generate(cpu, out, rng).inspect_err(|_| out.fill(0)))
}

pub fn public_keys<K: Kem>(out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
    let count = Error::count_items(secrets, K::SECRET_BYTES)?;
    Error::check_length(count.saturating_mul(K::PUBLIC_BYTES), out.len())?;
    try_guarded(depth_for_keys::<K>(count), |cpu| {
        secrets.chunks_exact(K::SECRET_BYTES).try_for_each(K::Kernels::check_secret)?;
        derive_public_keys::<K>(cpu, out, secrets);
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
    try_guarded(K::Kernels::STACK.single, |cpu| {
        let mut made = K::CiphertextBytes::ZEROS;
        let mut shared = K::SharedBytes::ZEROS;
        K::Kernels::encapsulate(cpu, made.as_mut(), shared.as_mut(), public, rng)?;
        write(ciphertext, made.as_ref())?;
        write(key, shared.as_ref())
    })
}

/// How many bytes an encapsulation draws, if the KEM's standard says what it does with them.
pub const fn coins_bytes<K: Kem>() -> Option<usize> {
    K::Kernels::COINS_BYTES
}

pub fn decapsulate<K: Kem>(key: &mut [u8], secret: &[u8], ciphertext: &[u8]) -> Result<(), Error> {
    Error::check_length(K::SECRET_BYTES, secret.len())?;
    try_guarded(holding_a_key::<K>(K::Kernels::STACK.single), |cpu| {
        K::Kernels::check_secret(secret)?;
        with_expanded::<K, _>(cpu, secret, |expanded| open::<K>(cpu, key, secret, expanded, ciphertext))
    })
}

pub fn decapsulate_prepared<K: Kem>(key: &mut [u8], secret: &SecretKey<K>, ciphertext: &[u8]) -> Result<(), Error> {
    try_guarded(K::Kernels::STACK.single, |cpu| {
        open::<K>(cpu, key, secret.as_bytes().as_ref(), &secret.expanded, ciphertext)
    })
}

fn open<K: Kem>(
    cpu: Cpu,
    key: &mut [u8],
    secret: &[u8],
    expanded: &Expanded<K>,
    ciphertext: &[u8],
) -> Result<(), Error> {
    Error::check_length(K::CIPHERTEXT_BYTES, ciphertext.len())?;
    K::Kernels::check_ciphertext(ciphertext)?;
    let mut shared = K::SharedBytes::ZEROS;
    K::Kernels::decapsulate(cpu, shared.as_mut(), secret, expanded, ciphertext)?;
    write(key, shared.as_ref())
}

/// The key with these bytes, made in its place on the heap.
#[cfg(feature = "alloc")]
pub fn prepare_secret<K: Kem>(secret: &[u8]) -> Result<Box<SecretKey<K>>, Error> {
    let mut key = SecretKey::boxed_zeros();
    try_guarded(K::Kernels::EXPANDING, |cpu| key.set(cpu, secret))?;
    Ok(key)
}

/// A fresh key, made likewise.
#[cfg(feature = "alloc")]
pub fn generate_prepared<K: Kem>(rng: &mut dyn Random) -> Result<Box<SecretKey<K>>, Error> {
    let mut key = SecretKey::boxed_zeros();
    try_guarded(K::Kernels::STACK.base, |cpu| key.draw(cpu, rng))?;
    Ok(key)
}

pub fn public_key_of<K: Kem>(out: &mut [u8], secret: &SecretKey<K>) -> Result<(), Error> {
    Error::check_length(K::PUBLIC_BYTES, out.len())?;
    guarded(K::Kernels::PUBLISHING, |cpu| {
        K::Kernels::public_key(cpu, out, secret.as_bytes().as_ref(), &secret.expanded)
    });
    Ok(())
}

/// Whether `claimed` is the long form that the KEM's standard gives this key. The answer is public: a file that fails is refused.
pub fn has_standard_form<K: Kem>(secret: &SecretKey<K>, claimed: &[u8]) -> bool {
    guarded(K::Kernels::EXPANDING, |cpu| declassify(K::Kernels::standard_form_mask(cpu, &secret.expanded, claimed)))
}
