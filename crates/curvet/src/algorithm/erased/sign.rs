//! A signature scheme behind a vtable.

use core::marker::PhantomData;

use super::{AnyKeys, AnySystem, write};
use crate::bytes::{nth, nth_mut};
use crate::sign::{Scheme, SigningKey, VerifyingKey};
use crate::{Error, Random, cpu::Cpu};

pub trait AnyScheme: AnyKeys {
    fn signature_bytes(&self) -> usize;
    fn sign(&self, out: &mut [u8], secret: &[u8], message: &[u8]) -> Result<(), Error>;
    fn verify(&self, public: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error>;
}

struct Erased<S>(PhantomData<S>);

pub const fn system<S: Scheme>() -> AnySystem {
    AnySystem::Signature(&Erased::<S>(PhantomData))
}

impl<S: Scheme> AnyKeys for Erased<S> {
    fn name(&self) -> &'static str {
        S::NAME
    }

    fn secret_bytes(&self) -> usize {
        S::SECRET_BYTES
    }

    fn public_bytes(&self) -> usize {
        S::PUBLIC_BYTES
    }

    fn generate_secrets(&self, out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        let items = Error::count_items(out, S::SECRET_BYTES)?;
        (0..items)
            .try_for_each(|item| S::generate(nth_mut(out, S::SECRET_BYTES, item), rng))
            .inspect_err(|_| out.fill(0))
    }

    fn public_key(&self, out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
        write(out, SigningKey::<S>::try_from(secret)?.verifying_key().as_ref())
    }

    fn public_keys_into(&self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
        let items = Error::count_items(secrets, S::SECRET_BYTES)?;
        Error::check_length(items.saturating_mul(S::PUBLIC_BYTES), out.len())?;
        (0..items).try_for_each(|item| S::check_secret(nth(secrets, S::SECRET_BYTES, item)))?;
        S::public_keys(*Cpu::for_secrets(), out, secrets);
        Ok(())
    }
}

impl<S: Scheme> AnyScheme for Erased<S> {
    fn signature_bytes(&self) -> usize {
        S::SIGNATURE_BYTES
    }

    fn sign(&self, out: &mut [u8], secret: &[u8], message: &[u8]) -> Result<(), Error> {
        write(out, SigningKey::<S>::sign_once(secret, message)?.as_ref())
    }

    fn verify(&self, public: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error> {
        VerifyingKey::<S>::verify_once(public, message, signature)
    }
}
