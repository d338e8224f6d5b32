//! Key exchange.

use std::ffi::c_int;
use std::marker::PhantomData;

use curvet::agreement::on_bytes;

use crate::abi::{Dispatch, dispatch, duplicate, free, keep, output};
use crate::curve::Curve;
use crate::key_type::Public;
use crate::keys::Key;
use crate::params::List;
use crate::provider::{Fault, Provider};
use crate::secret::Secret;

/// It keeps both keys alive, so it does not care which is freed first.
#[derive(Clone)]
struct Exchange<C: Curve> {
    provider: &'static Provider,
    secret: Option<Secret>,
    peer: Option<Public>,
    curve: PhantomData<C>,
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
        keep(Self { provider, secret: None, peer: None, curve: PhantomData })
    }

    extern "C" fn init(&mut self, key: Option<&Key<C>>, _: List) -> c_int {
        self.secret = key.and_then(|key| key.secret.clone());
        self.provider.verdict(key.map(drop).ok_or(Fault::MissingKey))
    }

    extern "C" fn set_peer(&mut self, key: Option<&Key<C>>) -> c_int {
        self.peer = key.and_then(|key| key.public.clone());
        self.provider.verdict(self.peer.as_ref().map(drop).ok_or(Fault::MissingKey))
    }

    /// A null `out` asks for the length.
    unsafe extern "C" fn derive(&self, out: *mut u8, length: &mut usize, room: usize) -> c_int {
        let mut derive = || {
            let (secret, peer) = self.secret.as_ref().zip(self.peer.as_ref()).ok_or(Fault::MissingKey)?;
            if !out.is_null() {
                // SAFETY: the crate's contract.
                let out = unsafe { output(out, room, C::SHARED_BYTES)? };
                on_bytes::agree::<C>(out, secret.bytes(), peer)?;
                self.provider.log(C::GROUP);
            }
            *length = C::SHARED_BYTES;
            Ok(())
        };
        self.provider.verdict(derive())
    }
}
