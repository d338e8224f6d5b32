//! A key agreement system behind a vtable.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::marker::PhantomData;

use crate::agreement::{Agreement, PublicKey, SecretKey};
use crate::{Error, Random, batch};

/// `agree_prepared` with the peer bound: it takes the output and the secret.
#[cfg(feature = "alloc")]
pub type BoundPeer = Box<dyn Fn(&mut [u8], &[u8]) -> Result<(), Error> + Send + Sync>;

type Status = [Result<(), Error>];

/// Each method is described at its namesake on `Algorithm`.
pub trait AnyAgreement: Sync {
    /// Of a secret key, a public key and a shared secret.
    fn sizes(&self) -> [usize; 3];
    fn generate_secrets(&self, out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error>;
    fn public_key(&self, out: &mut [u8], secret: &[u8]) -> Result<(), Error>;
    fn agree(&self, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error>;
    fn public_keys_into(&self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error>;
    fn agree_into(&self, out: &mut [u8], status: &mut Status, secrets: &[u8], peers: &[u8]) -> Result<(), Error>;
    fn agree_many_into(&self, out: &mut [u8], status: &mut Status, secret: &[u8], peers: &[u8]) -> Result<(), Error>;
    #[cfg(feature = "alloc")]
    fn prepare(&self, peer: &[u8]) -> Result<BoundPeer, Error>;
}

pub struct Erased<A>(pub PhantomData<A>);

impl<A: Agreement> AnyAgreement for Erased<A> {
    fn sizes(&self) -> [usize; 3] {
        [A::SECRET_BYTES, A::PUBLIC_BYTES, A::SHARED_BYTES]
    }

    fn generate_secrets(&self, out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        Error::check_length(out.len().next_multiple_of(A::SECRET_BYTES), out.len())?;
        rng.fill(out).inspect_err(|_| out.fill(0))?;
        out.chunks_exact_mut(A::SECRET_BYTES).for_each(A::shape_secret);
        Ok(())
    }

    fn public_key(&self, out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
        write(out, SecretKey::<A>::try_from(secret)?.public_key().as_ref())
    }

    fn agree(&self, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
        write(out, SecretKey::<A>::try_from(secret)?.agree(&PublicKey::try_from(peer)?)?.raw_bytes().as_ref())
    }

    fn public_keys_into(&self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
        batch::public_keys_into::<A>(out, secrets)
    }

    fn agree_into(&self, out: &mut [u8], status: &mut Status, secrets: &[u8], peers: &[u8]) -> Result<(), Error> {
        batch::agree_into::<A>(out, status, secrets, peers)
    }

    fn agree_many_into(&self, out: &mut [u8], status: &mut Status, secret: &[u8], peers: &[u8]) -> Result<(), Error> {
        batch::agree_many_into(out, status, &SecretKey::<A>::try_from(secret)?, peers)
    }

    #[cfg(feature = "alloc")]
    fn prepare(&self, peer: &[u8]) -> Result<BoundPeer, Error> {
        let peer = PublicKey::<A>::try_from(peer)?.prepare()?;
        Ok(Box::new(move |out, secret| {
            write(out, SecretKey::<A>::try_from(secret)?.agree_prepared(&peer)?.raw_bytes().as_ref())
        }))
    }
}

fn write(out: &mut [u8], result: &[u8]) -> Result<(), Error> {
    Error::check_length(result.len(), out.len())?;
    out.copy_from_slice(result);
    Ok(())
}
