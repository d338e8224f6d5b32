//! Key exchange.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::slice;

use curvet::agreement::PublicKey;

use crate::abi::{Dispatch, dispatch, duplicate, free, keep};
use crate::curve::Curve;
use crate::keys::Key;
use crate::params::List;
use crate::provider::{Fault, Provider};
use crate::secret::Secret;

/// It keeps the secret alive and copies the peer, so it does not care which is freed first.
#[derive(Clone)]
struct Exchange<C: Curve> {
    provider: &'static Provider,
    secret: Option<Secret>,
    peer: Option<PublicKey<C>>,
}

pub struct Functions<C>(PhantomData<C>);

impl<C: Curve> Functions<C> {
    pub const ALL: &[Dispatch] = dispatch! {
        OSSL_FUNC_KEYEXCH_NEWCTX => Exchange::<C>::new,
        OSSL_FUNC_KEYEXCH_INIT => Exchange::<C>::init,
        OSSL_FUNC_KEYEXCH_DERIVE => Exchange::<C>::derive,
        OSSL_FUNC_KEYEXCH_SET_PEER => Exchange::<C>::set_peer,
        OSSL_FUNC_KEYEXCH_FREECTX => free::<Exchange<C>>,
        OSSL_FUNC_KEYEXCH_DUPCTX => duplicate::<Exchange<C>>,
    };
}

impl<C: Curve> Exchange<C> {
    extern "C" fn new(provider: &'static Provider) -> *mut Self {
        keep(Self { provider, secret: None, peer: None })
    }

    extern "C" fn init(&mut self, key: Option<&Key<C>>, _: List) -> c_int {
        self.secret = key.and_then(|key| key.secret.clone());
        self.provider.verdict(key.map(drop).ok_or(Fault::MissingKey))
    }

    extern "C" fn set_peer(&mut self, key: Option<&Key<C>>) -> c_int {
        self.peer = key.and_then(|key| key.public);
        self.provider.verdict(self.peer.map(drop).ok_or(Fault::MissingKey))
    }

    /// A null `out` asks for the length.
    unsafe extern "C" fn derive(&self, out: *mut u8, length: &mut usize, room: usize) -> c_int {
        let mut derive = || {
            let (secret, peer) = self.secret.as_ref().zip(self.peer).ok_or(Fault::MissingKey)?;
            if !out.is_null() {
                (room >= C::SHARED_BYTES).then_some(()).ok_or(Fault::SmallBuffer)?;
                // SAFETY: the crate's contract, and the room was just checked. Zeroing makes fresh memory a valid slice.
                let out = unsafe {
                    out.write_bytes(0, C::SHARED_BYTES);
                    slice::from_raw_parts_mut(out, C::SHARED_BYTES)
                };
                C::algorithm().agree(out, secret.bytes(), peer.as_ref()).or(Err(Fault::SmallOrder))?;
                self.provider.log(C::NAME);
            }
            *length = C::SHARED_BYTES;
            Ok(())
        };
        self.provider.verdict(derive())
    }
}
