//! A signature scheme behind a vtable.

use core::marker::PhantomData;

use super::{AnyKeys, AnySystem};
use crate::sign::{Message, Scheme, on_bytes};
use crate::{Error, Random};

pub trait AnyScheme: AnyKeys {
    fn signature_bytes(&self) -> usize;
    fn sign(&self, out: &mut [u8], secret: &[u8], message: &mut dyn Message) -> Result<(), Error>;
    fn verify(&self, public: &[u8], message: &mut dyn Message, signature: &[u8]) -> Result<(), Error>;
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
        on_bytes::generate::<S>(out, rng)
    }

    fn public_key(&self, out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
        on_bytes::public_key::<S>(out, secret)
    }

    fn public_keys_into(&self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
        on_bytes::public_keys::<S>(out, secrets)
    }
}

impl<S: Scheme> AnyScheme for Erased<S> {
    fn signature_bytes(&self) -> usize {
        S::SIGNATURE_BYTES
    }

    fn sign(&self, out: &mut [u8], secret: &[u8], message: &mut dyn Message) -> Result<(), Error> {
        on_bytes::sign::<S>(out, secret, message)
    }

    fn verify(&self, public: &[u8], message: &mut dyn Message, signature: &[u8]) -> Result<(), Error> {
        on_bytes::verify::<S>(public, message, signature)
    }
}
