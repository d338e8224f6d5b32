//! Many key pairs of a KEM in one call. [`batch`](crate::batch) has these.

#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};

use super::Kem;
use super::on_bytes::depth_for_keys;
#[cfg(feature = "alloc")]
use super::{PublicKey, SecretKey};
use crate::kem::system::Kernels;
use crate::{Error, Random};
use arith::cpu::guarded;

/// Fills `secrets` with fresh keys of a KEM, from the operating system's generator, and `publics` with their public keys.
///
/// Every 32 keys share their inversions, which are most of the cost of one. Use each key once if it is ephemeral, and keep
/// none across a `fork`.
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
    guarded(depth_for_keys::<K>(count), |cpu| {
        K::Kernels::generate(cpu, secrets, rng)
            .inspect_err(|_| [&mut *secrets, publics].into_iter().for_each(|out| out.fill(0)))?;
        K::Kernels::public_keys(cpu, publics, secrets);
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
    let mut publics = vec![0; block * K::PUBLIC_BYTES];
    while pairs.len() < count {
        let items = block.min(count - pairs.len());
        let (secrets, publics) = (&mut secrets[..items * K::SECRET_BYTES], &mut publics[..items * K::PUBLIC_BYTES]);
        key_pairs_into_with::<K>(publics, secrets, rng)?;
        guarded(arith::cpu::Depth::for_values_of(size_of::<KeyPair<K>>()), |_| {
            let mut packed = secrets.chunks_exact(K::SECRET_BYTES).zip(publics.chunks_exact(K::PUBLIC_BYTES));
            packed.try_for_each(|(secret, public)| {
                pairs.push((secret.try_into()?, public.try_into()?));
                Ok::<_, Error>(())
            })
        })?;
    }
    Ok(pairs)
}
