//! Many key pairs of a KEM in one call. [`batch`](crate::batch) has these.

#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};

use super::Kem;
use super::on_bytes::{depth_for_keys, derive_public_keys};
#[cfg(feature = "alloc")]
use super::{PublicKey, SecretKey, on_bytes, system::Expanded};
#[cfg(feature = "alloc")]
use crate::bytes::sealed::Zeros;
use crate::kem::system::Kernels;
use crate::{Error, Random};
use arith::cpu::try_guarded;
#[cfg(feature = "alloc")]
use arith::packed::nth;

/// Fills `secrets` with fresh keys of a KEM, from the operating system's generator, and `publics` with their public keys.
///
/// Every 32 keys of NTRU Prime share their inversions, which are most of the cost of one; those of ML-KEM share their
/// permutations. Use each key once if it is ephemeral, and keep none across a `fork`.
///
/// # Errors
/// If `secrets` is not a whole number of keys, or `publics` is not as many: nothing is written then. If the generator fails,
/// both are zeroed.
#[cfg(feature = "getrandom")]
pub fn key_pairs_into<K: Kem>(publics: &mut [u8], secrets: &mut [u8]) -> Result<(), Error> {
    key_pairs_into_with::<K>(publics, secrets, &mut crate::random::SystemRandom)
}

/// Like `key_pairs_into`, from `rng`.
pub fn key_pairs_into_with<K: Kem>(publics: &mut [u8], secrets: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
    let count = Error::count_items(secrets, K::SECRET_BYTES)?;
    Error::check_length(count.saturating_mul(K::PUBLIC_BYTES), publics.len())?;
    try_guarded(depth_for_keys::<K>(count), |cpu| {
        K::Kernels::generate(cpu, secrets, rng)
            .inspect_err(|_| [&mut *secrets, publics].into_iter().for_each(|out| out.fill(0)))?;
        derive_public_keys::<K>(cpu, publics, secrets);
        Ok(())
    })
}

/// So many fresh key pairs of a KEM. See [`key_pairs_into`]; a count that memory cannot hold gives [`Error::TooMany`].
///
/// ```
/// # #[cfg(feature = "sntrup761")] {
/// let pairs = curvet::batch::key_pairs::<curvet::sntrup761::Sntrup761>(40)?;
/// assert!(pairs.iter().all(|(secret, public)| secret.public_key() == *public));
/// # }
/// # Ok::<(), curvet::Error>(())
/// ```
#[cfg(all(feature = "alloc", feature = "getrandom"))]
pub fn key_pairs<K: Kem>(count: usize) -> Result<Vec<KeyPair<K>>, Error> {
    key_pairs_with(count, &mut crate::random::SystemRandom)
}

#[cfg(feature = "alloc")]
type KeyPair<K> = (SecretKey<K>, PublicKey<K>);

/// Like `key_pairs`, from `rng`.
#[cfg(feature = "alloc")]
pub fn key_pairs_with<K: Kem>(count: usize, rng: &mut dyn Random) -> Result<Vec<KeyPair<K>>, Error> {
    // The vector must never grow, which would leave copies of its secrets behind.
    let mut pairs = Vec::new();
    pairs.try_reserve_exact(count).map_err(|_| Error::TooMany)?;
    let block = count.min(128);
    let mut secrets = zeroize::Zeroizing::new(vec![0; block * K::SECRET_BYTES]);
    // An expanded key holds its public key, which a batch would only compute a second time.
    let is_expanded = size_of::<Expanded<K>>() > 0;
    let mut publics = vec![0; if is_expanded { 0 } else { block * K::PUBLIC_BYTES }];
    while pairs.len() < count {
        let items = block.min(count - pairs.len());
        let secrets = &mut secrets[..items * K::SECRET_BYTES];
        if is_expanded {
            on_bytes::generate::<K>(secrets, rng)?;
        } else {
            key_pairs_into_with::<K>(&mut publics[..items * K::PUBLIC_BYTES], secrets, rng)?;
        }
        try_guarded(SecretKey::<K>::MOVING.beneath(4 * K::PUBLIC_BYTES), |cpu| {
            (0..items).try_for_each(|item| {
                pairs.push((SecretKey::zeros(), PublicKey::made_of(K::PublicBytes::ZEROS.as_ref())));
                let (secret, public) = pairs.last_mut().expect("it was just pushed");
                secret.set(cpu, nth(secrets, K::SECRET_BYTES, item))?;
                *public = if is_expanded {
                    secret.public_key()
                } else {
                    PublicKey::made_of(nth(&publics, K::PUBLIC_BYTES, item))
                };
                Ok::<_, Error>(())
            })
        })?;
    }
    Ok(pairs)
}
