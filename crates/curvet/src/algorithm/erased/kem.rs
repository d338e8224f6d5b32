//! A KEM behind a vtable.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;

use super::{AnyKeys, AnySystem};
use crate::kem::{Kem, on_bytes};
use crate::{Error, Random, batch};
use arith::system::Status;

/// A KEM's secret key, whose calls work on bytes.
#[cfg(feature = "alloc")]
pub trait PreparedSecret: Send + Sync {
    /// Writes its public key.
    fn public_key(&self, out: &mut [u8]) -> Result<(), Error>;
    /// Writes the key that a ciphertext holds.
    fn decapsulate(&self, key: &mut [u8], ciphertext: &[u8]) -> Result<(), Error>;
    /// The same for packed ciphertexts, with a verdict for each.
    fn decapsulate_many_into(&self, keys: &mut [u8], status: &mut Status, ciphertexts: &[u8]) -> Result<(), Error>;
    /// Whether `claimed` is the long form that the KEM's standard gives this key.
    fn has_standard_form(&self, claimed: &[u8]) -> bool;
}

#[cfg(feature = "alloc")]
impl<K: Kem> PreparedSecret for crate::kem::SecretKey<K> {
    fn public_key(&self, out: &mut [u8]) -> Result<(), Error> {
        on_bytes::public_key_of(out, self)
    }

    fn decapsulate(&self, key: &mut [u8], ciphertext: &[u8]) -> Result<(), Error> {
        on_bytes::decapsulate_prepared(key, self, ciphertext)
    }

    fn decapsulate_many_into(&self, keys: &mut [u8], status: &mut Status, ciphertexts: &[u8]) -> Result<(), Error> {
        batch::decapsulate_many_into(keys, status, self, ciphertexts)
    }

    fn has_standard_form(&self, claimed: &[u8]) -> bool {
        on_bytes::has_standard_form(self, claimed)
    }
}

pub trait AnyKem: AnyKeys {
    fn shared_bytes(&self) -> usize;
    fn ciphertext_bytes(&self) -> usize;
    fn encapsulate(
        &self,
        ciphertext: &mut [u8],
        key: &mut [u8],
        public: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error>;
    fn decapsulate(&self, key: &mut [u8], secret: &[u8], ciphertext: &[u8]) -> Result<(), Error>;
    fn encapsulate_into(
        &self,
        ciphertexts: &mut [u8],
        keys: &mut [u8],
        status: &mut Status,
        publics: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error>;
    fn coins_bytes(&self) -> Option<usize>;
    #[cfg(feature = "alloc")]
    fn prepare_secret(&self, secret: &[u8]) -> Result<Box<dyn PreparedSecret>, Error>;
}

struct Erased<K>(PhantomData<K>);

pub const fn system<K: Kem>() -> AnySystem {
    AnySystem::Kem(&Erased::<K>(PhantomData))
}

impl<K: Kem> AnyKeys for Erased<K> {
    fn name(&self) -> &'static str {
        K::NAME
    }

    fn secret_bytes(&self) -> usize {
        K::SECRET_BYTES
    }

    fn public_bytes(&self) -> usize {
        K::PUBLIC_BYTES
    }

    fn generate_secrets(&self, out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        on_bytes::generate::<K>(out, rng)
    }

    fn public_key(&self, out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
        Error::check_length(K::SECRET_BYTES, secret.len())?;
        on_bytes::public_keys::<K>(out, secret)
    }

    fn public_keys_into(&self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
        on_bytes::public_keys::<K>(out, secrets)
    }
}

impl<K: Kem> AnyKem for Erased<K> {
    fn shared_bytes(&self) -> usize {
        K::SHARED_BYTES
    }

    fn ciphertext_bytes(&self) -> usize {
        K::CIPHERTEXT_BYTES
    }

    fn encapsulate(
        &self,
        ciphertext: &mut [u8],
        key: &mut [u8],
        public: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        on_bytes::encapsulate::<K>(ciphertext, key, public, rng)
    }

    fn decapsulate(&self, key: &mut [u8], secret: &[u8], ciphertext: &[u8]) -> Result<(), Error> {
        on_bytes::decapsulate::<K>(key, secret, ciphertext)
    }

    fn encapsulate_into(
        &self,
        ciphertexts: &mut [u8],
        keys: &mut [u8],
        status: &mut Status,
        publics: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        batch::encapsulate_into_with::<K>(ciphertexts, keys, status, publics, rng)
    }

    fn coins_bytes(&self) -> Option<usize> {
        on_bytes::coins_bytes::<K>()
    }

    #[cfg(feature = "alloc")]
    fn prepare_secret(&self, secret: &[u8]) -> Result<Box<dyn PreparedSecret>, Error> {
        Ok(on_bytes::prepare_secret::<K>(secret)?)
    }
}
