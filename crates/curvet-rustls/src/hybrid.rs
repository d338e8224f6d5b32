//! X25519MLKEM768. ML-KEM comes first, in both shares and in the secret.

use std::fmt;

use curvet::agreement::Agreement;
use curvet::kem::{Kem, on_bytes};
use curvet::xwing::tls::{self, X25519MlKem768};
use curvet::{SystemRandom, mlkem768::MlKem768, x25519::X25519};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, ProtocolVersion};

use crate::outcome::{shared_secret, to_rustls};

pub struct Hybrid;

impl fmt::Debug for Hybrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "curvet::{:?}", self.name())
    }
}

impl SupportedKxGroup for Hybrid {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let secret: Box<tls::SecretKey> = on_bytes::generate_prepared(&mut SystemRandom).map_err(to_rustls)?;
        Ok(Box::new(Active { share: secret.public_key(), secret }))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let mut pub_key = vec![0; X25519MlKem768::CIPHERTEXT_BYTES];
        let secret = shared_secret(X25519MlKem768::SHARED_BYTES, |out| {
            on_bytes::encapsulate::<X25519MlKem768>(&mut pub_key, out, share, &mut SystemRandom)
        })?;
        Ok(CompletedKeyExchange { group: self.name(), pub_key, secret })
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X25519MLKEM768
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }
}

struct Active {
    secret: Box<tls::SecretKey>,
    share: tls::PublicKey,
}

impl ActiveKeyExchange for Active {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        shared_secret(X25519MlKem768::SHARED_BYTES, |out| on_bytes::decapsulate_prepared(out, &self.secret, share))
    }

    /// A client offers this half too, which spares a round trip with a server that lacks the hybrid.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((NamedGroup::X25519, &self.pub_key()[MlKem768::PUBLIC_BYTES..]))
    }

    fn complete_hybrid_component(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        shared_secret(X25519::SHARED_BYTES, |out| tls::agree(out, &self.secret, share))
    }

    fn pub_key(&self) -> &[u8] {
        self.share.as_ref()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X25519MLKEM768
    }
}
