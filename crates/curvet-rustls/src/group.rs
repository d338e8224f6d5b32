//! A Diffie–Hellman group.

use std::fmt;

use curvet::Algorithm;
use curvet::agreement::Agreement;
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved};

use crate::pair::Pair;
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
        let algorithm = A::NAME.parse().expect("each system is registered under its name");
        let pair = self.pool.and_then(pool::take).map_or_else(|| Pair::generate(algorithm), Ok);
        Ok(Box::new(Active { name: self.name, algorithm, pair: pair.or(Err(Error::FailedToGetRandomBytes))? }))
    }

    // The default would link the tables of the finite-field groups.
    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn name(&self) -> NamedGroup {
        self.name
    }
}

struct Active {
    name: NamedGroup,
    algorithm: Algorithm,
    pair: Pair,
}

impl ActiveKeyExchange for Active {
    fn complete(self: Box<Self>, peer: &[u8]) -> Result<SharedSecret, Error> {
        self.pair.agree(self.algorithm, peer).or(Err(INVALID_KEY_SHARE))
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
