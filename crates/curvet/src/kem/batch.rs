//! Many encapsulations or decapsulations in one call. [`batch`](crate::batch) has these.

#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};

#[cfg(feature = "alloc")]
use super::{Ciphertext, PublicKey, SharedKey};
use super::{Kem, SecretKey};
#[cfg(feature = "alloc")]
use crate::batch::Outcomes;
use crate::kem::system::Kernels;
use crate::{Error, Random};
use arith::cpu::{guarded, try_guarded};
use arith::packed::{nth, nth_mut};

/// Zeroes what each refused item has of `out`.
fn discard_refused(out: &mut [u8], size: usize, status: &[Result<(), Error>]) {
    status
        .iter()
        .enumerate()
        .filter(|(_, status)| status.is_err())
        .for_each(|(item, _)| nth_mut(out, size, item).fill(0));
}

/// For each packed public key of a KEM, writes a ciphertext, a fresh shared key from the operating system's generator, and
/// the verdict.
///
/// # Errors
/// [`Error::SomeRefused`] if a key is refused: its outputs are zeros, and the others are good. If the generator fails, all
/// outputs are zeros. Any other error means that the four lengths do not fit together, and nothing is written.
#[cfg(feature = "getrandom")]
pub fn encapsulate_into<K: Kem>(
    ciphertexts: &mut [u8],
    keys: &mut [u8],
    status: &mut [Result<(), Error>],
    publics: &[u8],
) -> Result<(), Error> {
    encapsulate_into_with::<K>(ciphertexts, keys, status, publics, &mut crate::random::SystemRandom)
}

/// Like `encapsulate_into`, from `rng`.
pub fn encapsulate_into_with<K: Kem>(
    ciphertexts: &mut [u8],
    keys: &mut [u8],
    status: &mut [Result<(), Error>],
    publics: &[u8],
    rng: &mut dyn Random,
) -> Result<(), Error> {
    let items = Error::count_items(publics, K::PUBLIC_BYTES)?;
    Error::check_length(items.saturating_mul(K::CIPHERTEXT_BYTES), ciphertexts.len())?;
    Error::check_length(items.saturating_mul(K::SHARED_BYTES), keys.len())?;
    let mut drawn = Ok(());
    let verdict = Error::of_batch(items, status, |status| {
        for (item, status) in status.iter_mut().enumerate() {
            *status = K::Kernels::check_public(nth(publics, K::PUBLIC_BYTES, item));
        }
        drawn = try_guarded(K::Kernels::STACK.batch, |cpu| {
            K::Kernels::encapsulate_batch(cpu, ciphertexts, keys, status, publics, rng)
        });
        if drawn.is_err() {
            status.fill(drawn);
        }
        discard_refused(ciphertexts, K::CIPHERTEXT_BYTES, status);
        discard_refused(keys, K::SHARED_BYTES, status);
    });
    drawn.and(verdict)
}

/// Writes the key that each packed ciphertext gives to `keys`, and the verdict on each to `status`. As in
/// [`decapsulate`](SecretKey::decapsulate), success does not show that a ciphertext is genuine.
///
/// # Errors
/// [`Error::SomeRefused`] if a ciphertext is refused: its key is zeros, and the others are good. Any other error means that
/// the three lengths do not fit together, and nothing is written.
pub fn decapsulate_many_into<K: Kem>(
    keys: &mut [u8],
    status: &mut [Result<(), Error>],
    secret: &SecretKey<K>,
    ciphertexts: &[u8],
) -> Result<(), Error> {
    let items = Error::count_items(ciphertexts, K::CIPHERTEXT_BYTES)?;
    Error::check_length(items.saturating_mul(K::SHARED_BYTES), keys.len())?;
    Error::of_batch(items, status, |status| {
        for (item, status) in status.iter_mut().enumerate() {
            *status = K::Kernels::check_ciphertext(nth(ciphertexts, K::CIPHERTEXT_BYTES, item));
        }
        guarded(K::Kernels::STACK.batch, |cpu| {
            K::Kernels::decapsulate_many(cpu, keys, status, secret.as_bytes().as_ref(), &secret.expanded, ciphertexts)
        });
        discard_refused(keys, K::SHARED_BYTES, status);
    })
}

#[cfg(feature = "alloc")]
type Encapsulations<K> = Outcomes<(Ciphertext<K>, SharedKey<K>)>;

/// A ciphertext and a fresh shared key for each public key, in order.
///
/// ```
/// # #[cfg(feature = "xwing")] {
/// let pairs = curvet::batch::key_pairs::<curvet::xwing::XWing>(10)?;
/// let results = curvet::batch::encapsulate(pairs.iter().map(|(_, public)| public))?;
/// for (result, (secret, _)) in results.iter().zip(&pairs) {
///     let (ciphertext, key) = result?;
///     assert_eq!(secret.decapsulate(ciphertext)?, *key);
/// }
/// # }
/// # Ok::<(), curvet::Error>(())
/// ```
///
/// # Errors
/// If the operating system's generator fails.
#[cfg(all(feature = "alloc", feature = "getrandom"))]
pub fn encapsulate<'a, K: Kem>(
    publics: impl IntoIterator<Item = &'a PublicKey<K>>,
) -> Result<Encapsulations<K>, Error> {
    encapsulate_with(publics, &mut crate::random::SystemRandom)
}

/// Like `encapsulate`, from `rng`.
#[cfg(feature = "alloc")]
pub fn encapsulate_with<'a, K: Kem>(
    publics: impl IntoIterator<Item = &'a PublicKey<K>>,
    rng: &mut dyn Random,
) -> Result<Encapsulations<K>, Error> {
    in_blocks::<K, _, _>(
        publics,
        K::CIPHERTEXT_BYTES,
        &mut |ciphertexts, keys, status, publics| encapsulate_into_with::<K>(ciphertexts, keys, status, publics, rng),
        |ciphertext, key| (Ciphertext::made_of(ciphertext), key),
    )
}

/// The key that each ciphertext gives, in order.
#[cfg(feature = "alloc")]
pub fn decapsulate_many<'a, K: Kem>(
    secret: &SecretKey<K>,
    ciphertexts: impl IntoIterator<Item = &'a Ciphertext<K>>,
) -> Outcomes<SharedKey<K>> {
    let run: Run = &mut |_, keys, status, ciphertexts| decapsulate_many_into(keys, status, secret, ciphertexts);
    in_blocks::<K, _, _>(ciphertexts, 0, run, |_, key| key).expect("the lengths fit, and nothing is drawn")
}

/// A batch on packed bytes. It takes the ciphertexts and the keys to write, the verdicts, and the inputs.
#[cfg(feature = "alloc")]
type Run<'a> = &'a mut dyn FnMut(&mut [u8], &mut [u8], &mut [Result<(), Error>], &[u8]) -> Result<(), Error>;

/// Packs the inputs a block at a time for `run`, and lets `join` make each item's result.
#[cfg(feature = "alloc")]
fn in_blocks<'a, K: Kem, Input: AsRef<[u8]> + 'a, T>(
    inputs: impl IntoIterator<Item = &'a Input>,
    ciphertext_bytes: usize,
    run: Run,
    join: impl Fn(&[u8], SharedKey<K>) -> T,
) -> Result<Outcomes<T>, Error> {
    const BLOCK: usize = 128;
    let inputs = Vec::from_iter(inputs.into_iter().map(AsRef::as_ref));
    let mut outcomes = Outcomes::with_capacity(inputs.len());
    for block in inputs.chunks(BLOCK) {
        let mut ciphertexts = vec![0; block.len() * ciphertext_bytes];
        let mut keys = zeroize::Zeroizing::new(vec![0; block.len() * K::SHARED_BYTES]);
        let mut status = vec![Ok(()); block.len()];
        match run(&mut ciphertexts, &mut keys, &mut status, &block.concat()) {
            Ok(()) | Err(Error::SomeRefused) => {}
            Err(error) => return Err(error),
        }
        let result = |item| {
            join(nth(&ciphertexts, ciphertext_bytes, item), SharedKey::made_of(nth(&keys, K::SHARED_BYTES, item)))
        };
        guarded(arith::cpu::Depth::for_values_of(size_of::<T>() + 256), |_| outcomes.extend(&status, result));
    }
    Ok(outcomes)
}
