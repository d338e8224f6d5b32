//! A key agreement system behind a vtable.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;

use super::{AnyKeys, AnySystem};
use crate::agreement::{Agreement, on_bytes};
use crate::{Error, Random, batch};
use arith::system::Status;

/// `agree_prepared` with the peer bound: it takes the output and the secret.
#[cfg(feature = "alloc")]
pub type BoundPeer = Box<dyn Fn(&mut [u8], &[u8]) -> Result<(), Error> + Send + Sync>;

pub trait AnyAgreement: AnyKeys {
    fn shared_bytes(&self) -> usize;
    fn agree(&self, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error>;
    fn agree_into(&self, out: &mut [u8], status: &mut Status, secrets: &[u8], peers: &[u8]) -> Result<(), Error>;
    fn agree_many_into(&self, out: &mut [u8], status: &mut Status, secret: &[u8], peers: &[u8]) -> Result<(), Error>;
    #[cfg(feature = "alloc")]
    fn prepare(&self, peer: &[u8]) -> Result<BoundPeer, Error>;
}

struct Erased<A>(PhantomData<A>);

pub const fn system<A: Agreement>() -> AnySystem {
    AnySystem::Agreement(&Erased::<A>(PhantomData))
}

impl<A: Agreement> AnyKeys for Erased<A> {
    fn name(&self) -> &'static str {
        A::NAME
    }

    fn secret_bytes(&self) -> usize {
        A::SECRET_BYTES
    }

    fn public_bytes(&self) -> usize {
        A::PUBLIC_BYTES
    }

    fn generate_secrets(&self, out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        on_bytes::generate::<A>(out, rng)
    }

    fn public_key(&self, out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
        on_bytes::public_key::<A>(out, secret)
    }

    fn public_keys_into(&self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
        batch::public_keys_into::<A>(out, secrets)
    }
}

impl<A: Agreement> AnyAgreement for Erased<A> {
    fn shared_bytes(&self) -> usize {
        A::SHARED_BYTES
    }

    fn agree(&self, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
        on_bytes::agree::<A>(out, secret, peer)
    }

    fn agree_into(&self, out: &mut [u8], status: &mut Status, secrets: &[u8], peers: &[u8]) -> Result<(), Error> {
        batch::agree_into::<A>(out, status, secrets, peers)
    }

    fn agree_many_into(&self, out: &mut [u8], status: &mut Status, secret: &[u8], peers: &[u8]) -> Result<(), Error> {
        on_bytes::agree_many::<A>(out, status, secret, peers)
    }

    #[cfg(feature = "alloc")]
    fn prepare(&self, peer: &[u8]) -> Result<BoundPeer, Error> {
        let peer = crate::agreement::PublicKey::<A>::try_from(peer)?.prepare()?;
        Ok(Box::new(move |out, secret| on_bytes::agree_prepared(out, secret, &peer)))
    }
}
