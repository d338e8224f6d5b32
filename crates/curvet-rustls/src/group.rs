//! A Diffie–Hellman group.

use std::fmt;
use std::marker::PhantomData;

use curvet::SystemRandom;
use curvet::agreement::{Agreement, on_bytes};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup};

use crate::outcome::{shared_secret, to_rustls};
use crate::pair::Pair;
use crate::pool::{self, Pool};

pub struct Group<A: Agreement> {
    pub name: NamedGroup,
    pub pool: Option<&'static Pool<A>>,
}

impl<A: Agreement> fmt::Debug for Group<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "curvet::{:?}", self.name)
    }
}

impl<A: Agreement> SupportedKxGroup for Group<A> {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let pair = self.pool.and_then(pool::take).map_or_else(Pair::generate::<A>, Ok).map_err(to_rustls)?;
        Ok(Box::new(Active::<A> { name: self.name, pair, system: PhantomData }))
    }

    /// Without a pool, the public key and the agreement are one call, and share an inversion.
    fn start_and_complete(&self, peer: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (pub_key, secret) = match self.pool.and_then(pool::take) {
            Some(pair) => {
                let secret = agree::<A>(&pair, peer)?;
                (pair.public, secret)
            }
            None => {
                let mut public = vec![0; A::PUBLIC_BYTES];
                let exchange = |out: &mut [u8]| on_bytes::exchange::<A>(&mut public, out, peer, &mut SystemRandom);
                let secret = shared_secret(A::SHARED_BYTES, exchange)?;
                (public, secret)
            }
        };
        Ok(CompletedKeyExchange { group: self.name, pub_key, secret })
    }

    // The default would link the tables of the finite-field groups.
    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn name(&self) -> NamedGroup {
        self.name
    }
}

fn agree<A: Agreement>(pair: &Pair, peer: &[u8]) -> Result<SharedSecret, Error> {
    shared_secret(A::SHARED_BYTES, |out| on_bytes::agree::<A>(out, &pair.secret, peer))
}

struct Active<A> {
    name: NamedGroup,
    pair: Pair,
    system: PhantomData<fn() -> A>,
}

impl<A: Agreement> ActiveKeyExchange for Active<A> {
    fn complete(self: Box<Self>, peer: &[u8]) -> Result<SharedSecret, Error> {
        agree::<A>(&self.pair, peer)
    }

    fn pub_key(&self) -> &[u8] {
        &self.pair.public
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn group(&self) -> NamedGroup {
        self.name
    }
}
