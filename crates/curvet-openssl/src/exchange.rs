//! Key exchange.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::ptr;

use curvet::agreement::{PublicKey, SecretKey};

use crate::abi::{Dispatch, dispatch, duplicate, free, keep};
use crate::keys::{Curve, Key};
use crate::params::List;
use crate::provider::{Fault, Provider};

/// It has copies of its keys, so it does not care which is freed first.
#[derive(Clone)]
struct Exchange<C: Curve> {
    provider: &'static Provider,
    secret: Option<SecretKey<C>>,
    peer: Option<PublicKey<C>>,
}

pub struct Functions<C>(PhantomData<C>);

impl<C: Curve> Functions<C> {
    pub const ALL: &[Dispatch] = dispatch! {
        1 => Exchange::<C>::new,
        2 => Exchange::<C>::init,
        3 => Exchange::<C>::derive,
        4 => Exchange::<C>::set_peer,
        5 => free::<Exchange<C>>,
        6 => duplicate::<Exchange<C>>,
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
                let shared = secret.agree(&peer).or(Err(Fault::SmallOrder))?;
                // SAFETY: the crate's contract, and the room was just checked.
                unsafe { ptr::copy_nonoverlapping(shared.raw_bytes().as_ref().as_ptr(), out, C::SHARED_BYTES) };
                self.provider.log(C::NAME);
            }
            *length = C::SHARED_BYTES;
            Ok(())
        };
        self.provider.verdict(derive())
    }
}
