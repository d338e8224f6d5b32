//! A KEM behind a vtable.

use core::marker::PhantomData;

use super::{AnyKeys, AnySystem, write};
use crate::kem::{Ciphertext, Kem, PublicKey, SecretKey, batch};
use crate::{Error, Random, cpu::Cpu};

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
        batch::secrets_into::<K>(out, rng)
    }

    fn public_key(&self, out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
        write(out, SecretKey::<K>::try_from(secret)?.public_key().as_ref())
    }

    fn public_keys_into(&self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
        Error::check_length(Error::count_items(secrets, K::SECRET_BYTES)?.saturating_mul(K::PUBLIC_BYTES), out.len())?;
        secrets.chunks_exact(K::SECRET_BYTES).try_for_each(K::check_secret)?;
        K::public_keys(*Cpu::for_secrets(), out, secrets);
        Ok(())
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
        Error::check_length(K::SHARED_BYTES, key.len())?;
        let (made, shared) = PublicKey::<K>::try_from(public)?.encapsulate_with(rng)?;
        write(ciphertext, made.as_ref())?;
        write(key, shared.as_bytes().as_ref())
    }

    fn decapsulate(&self, key: &mut [u8], secret: &[u8], ciphertext: &[u8]) -> Result<(), Error> {
        write(
            key,
            SecretKey::<K>::try_from(secret)?.decapsulate(&Ciphertext::try_from(ciphertext)?)?.as_bytes().as_ref(),
        )
    }
}
