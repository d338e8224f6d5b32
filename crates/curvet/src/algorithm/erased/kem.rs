//! A KEM behind a vtable.

use core::marker::PhantomData;

use super::{AnyKeys, AnySystem};
use crate::kem::{Kem, on_bytes};
use crate::{Error, Random};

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
}
