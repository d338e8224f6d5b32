//! A Diffie–Hellman group.

use std::fmt;

use curvet::agreement::{Agreement, PublicKey, SecretKey};
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved};

use crate::pool::{self, Pool};

pub const INVALID_KEY_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);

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
        let fresh = || SecretKey::generate().map(|secret| (secret.public_key(), secret));
        let pair = self.pool.and_then(pool::take).map_or_else(fresh, Ok);
        let (public, secret) = pair.or(Err(Error::FailedToGetRandomBytes))?;
        Ok(Box::new(Active { name: self.name, secret, public }))
    }

    // The default would link the tables of the finite-field groups.
    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn name(&self) -> NamedGroup {
        self.name
    }
}

struct Active<A: Agreement> {
    name: NamedGroup,
    secret: SecretKey<A>,
    public: PublicKey<A>,
}

impl<A: Agreement> ActiveKeyExchange for Active<A> {
    fn complete(self: Box<Self>, peer: &[u8]) -> Result<SharedSecret, Error> {
        let shared = PublicKey::try_from(peer).and_then(|peer| self.secret.agree(&peer)).or(Err(INVALID_KEY_SHARE))?;
        Ok(shared.raw_bytes().as_ref().into())
    }

    fn pub_key(&self) -> &[u8] {
        self.public.as_ref()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn group(&self) -> NamedGroup {
        self.name
    }
}
