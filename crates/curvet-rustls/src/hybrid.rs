//! X25519MLKEM768. ML-KEM comes first, in both shares and in the secret.

use std::ptr::addr_eq;
use std::sync::{Mutex, PoisonError};

use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, ProtocolVersion};

use crate::AnyGroup;
use crate::group::INVALID_KEY_SHARE;

const CLIENT_ML_KEM_BYTES: usize = 1184;
const SERVER_ML_KEM_BYTES: usize = 1088;

#[derive(Debug)]
pub struct Hybrid {
    pub ml_kem: AnyGroup,
    pub x25519: AnyGroup,
}

impl Hybrid {
    /// rustls wants groups that live for ever, so each pair is made only once.
    pub fn shared(ml_kem: AnyGroup, x25519: AnyGroup) -> AnyGroup {
        static MADE: Mutex<Vec<&Hybrid>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        // Groups of no size can share an address, and then differ in their tables of methods.
        let is_same = |old: &&Hybrid| std::ptr::eq(old.ml_kem, ml_kem) && addr_eq(old.x25519, x25519);
        made.iter().copied().find(is_same).unwrap_or_else(|| {
            let new = &*Box::leak(Box::new(Self { ml_kem, x25519 }));
            made.push(new);
            new
        })
    }
}

/// X25519 checks the length of the rest.
fn split(share: &[u8], ml_kem_bytes: usize) -> Result<(&[u8], &[u8]), Error> {
    share.split_at_checked(ml_kem_bytes).ok_or(INVALID_KEY_SHARE)
}

fn join(ml_kem: SharedSecret, x25519: SharedSecret) -> SharedSecret {
    [ml_kem.secret_bytes(), x25519.secret_bytes()].concat().into()
}

impl SupportedKxGroup for Hybrid {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let (ml_kem, x25519) = (self.ml_kem.start()?, self.x25519.start()?);
        Ok(Box::new(Active { share: [ml_kem.pub_key(), x25519.pub_key()].concat(), ml_kem, x25519 }))
    }

    fn start_and_complete(&self, share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let (for_ml_kem, for_x25519) = split(share, CLIENT_ML_KEM_BYTES)?;
        let (x25519, ml_kem) =
            (self.x25519.start_and_complete(for_x25519)?, self.ml_kem.start_and_complete(for_ml_kem)?);
        let pub_key = [ml_kem.pub_key, x25519.pub_key].concat();
        Ok(CompletedKeyExchange { group: self.name(), pub_key, secret: join(ml_kem.secret, x25519.secret) })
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
    ml_kem: Box<dyn ActiveKeyExchange>,
    x25519: Box<dyn ActiveKeyExchange>,
    share: Vec<u8>,
}

impl ActiveKeyExchange for Active {
    fn complete(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        let (for_ml_kem, for_x25519) = split(share, SERVER_ML_KEM_BYTES)?;
        Ok(join(self.ml_kem.complete(for_ml_kem)?, self.x25519.complete(for_x25519)?))
    }

    /// A client offers this half too, which spares a round trip with a server that lacks the hybrid.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((NamedGroup::X25519, self.x25519.pub_key()))
    }

    fn complete_hybrid_component(self: Box<Self>, share: &[u8]) -> Result<SharedSecret, Error> {
        self.x25519.complete(share)
    }

    fn pub_key(&self) -> &[u8] {
        &self.share
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X25519MLKEM768
    }
}
