//! What a KEM supplies to the generic key types.

use core::panic::{RefUnwindSafe, UnwindSafe};

use super::Status;
use crate::cpu::{Cpu, Depth, Depths};
use crate::packed::{nth, nth_mut};
use crate::{Error, Random};

/// One non-generic function for each operation, so that kernels compile once, in the system's crate.
///
/// Callers have checked every length, made each `check` and hold the [guard](crate::cpu::guarded). After an error they
/// discard the outputs. In a batch they put the verdicts of those checks in `status`, and discard what a refused item gets.
pub trait System: 'static {
    const NAME: &'static str;
    const SECRET_BYTES: usize;
    const PUBLIC_BYTES: usize;
    const CIPHERTEXT_BYTES: usize;
    const SHARED_BYTES: usize;
    /// How many bytes `encapsulate` draws, if a standard says what it does with them.
    const COINS_BYTES: Option<usize> = None;
    /// How much stack the guard wipes after each kind of call. A single call goes at least as deep as `expand`.
    const STACK: Depths;
    /// The depth of `check_secret` and `expand`.
    const EXPANDING: Depth = Depth::for_values_of(Self::SECRET_BYTES);
    /// The depth of `public_key`.
    const PUBLISHING: Depth =
        if size_of::<Self::Expanded>() > 0 { Depth::for_values_of(0) } else { Self::STACK.single };

    /// What a secret key holds beside its bytes, so that a decapsulation need not work it out. It wipes itself on drop.
    type Expanded: Clone + Default + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe;

    /// Fills a whole number of secret keys, for which any bytes may do.
    fn generate(_: Cpu, secrets: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        Ok(rng.fill(secrets)?)
    }

    /// Turns the default value into the secret's.
    fn expand(_: Cpu, _: &mut Self::Expanded, _secret: &[u8]) {}

    /// An expansion holds the public key, so a KEM that has one only copies it.
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8], _: &Self::Expanded) {
        Self::public_keys(cpu, out, secret);
    }

    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]);

    fn encapsulate(
        cpu: Cpu,
        ciphertext: &mut [u8],
        key: &mut [u8],
        public: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error>;

    /// It fails as a whole only if `rng` does.
    fn encapsulate_batch(
        cpu: Cpu,
        ciphertexts: &mut [u8],
        keys: &mut [u8],
        status: &mut Status,
        publics: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        for (item, status) in status.iter_mut().enumerate().filter(|(_, status)| status.is_ok()) {
            let ciphertext = nth_mut(ciphertexts, Self::CIPHERTEXT_BYTES, item);
            let key = nth_mut(keys, Self::SHARED_BYTES, item);
            *status = Self::encapsulate(cpu, ciphertext, key, nth(publics, Self::PUBLIC_BYTES, item), rng);
            if let Err(Error::Random(_)) = status {
                return *status;
            }
        }
        Ok(())
    }

    fn decapsulate(
        cpu: Cpu,
        key: &mut [u8],
        secret: &[u8],
        expanded: &Self::Expanded,
        ciphertext: &[u8],
    ) -> Result<(), Error>;

    fn decapsulate_many(
        cpu: Cpu,
        keys: &mut [u8],
        status: &mut Status,
        secret: &[u8],
        expanded: &Self::Expanded,
        ciphertexts: &[u8],
    ) {
        for (item, status) in status.iter_mut().enumerate().filter(|(_, status)| status.is_ok()) {
            let key = nth_mut(keys, Self::SHARED_BYTES, item);
            *status = Self::decapsulate(cpu, key, secret, expanded, nth(ciphertexts, Self::CIPHERTEXT_BYTES, item));
        }
    }

    fn check_secret(_secret: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn check_public(_public: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn check_ciphertext(_ciphertext: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// All ones if `claimed` is the long form that a standard gives this key, which some files store beside a seed.
    fn standard_form_mask(_: Cpu, _: &Self::Expanded, _claimed: &[u8]) -> u64 {
        0
    }
}
