//! X25519MLKEM768 as one KEM. OpenSSL's own hybrid fetches and wraps both of its parts for each handshake.

use std::ffi::c_int;
use std::slice;

use curvet::SystemRandom;
use curvet::kem::{Kem, on_bytes};
use curvet::xwing::tls::X25519MlKem768;

use crate::abi::{Dispatch, dispatch, duplicate, free, keep, output};
use crate::hybrid::Hybrid;
use crate::key_type::KeyType;
use crate::keys::Key;
use crate::params::List;
use crate::provider::{Fault, Provider};

const CIPHERTEXT_BYTES: usize = X25519MlKem768::CIPHERTEXT_BYTES;
const SHARED_BYTES: usize = X25519MlKem768::SHARED_BYTES;

pub const FUNCTIONS: &[Dispatch] = dispatch! {
    OSSL_FUNC_KEM_NEWCTX => Context::new,
    OSSL_FUNC_KEM_ENCAPSULATE_INIT => Context::encapsulate_init,
    OSSL_FUNC_KEM_ENCAPSULATE => Context::encapsulate,
    OSSL_FUNC_KEM_DECAPSULATE_INIT => Context::decapsulate_init,
    OSSL_FUNC_KEM_DECAPSULATE => Context::decapsulate,
    OSSL_FUNC_KEM_FREECTX => free::<Context>,
    OSSL_FUNC_KEM_DUPCTX => duplicate::<Context>,
};

/// It keeps the key's parts alive, so it does not care which is freed first.
#[derive(Clone)]
struct Context {
    provider: &'static Provider,
    key: Key<Hybrid>,
}

impl Context {
    extern "C" fn new(provider: &'static Provider) -> *mut Self {
        keep(Self { provider, key: Key::empty(provider) })
    }

    fn init(&mut self, key: Option<&Key<Hybrid>>) -> c_int {
        self.key = key.cloned().unwrap_or(Key::empty(self.provider));
        self.provider.verdict(key.map(drop).ok_or(Fault::MissingKey))
    }

    extern "C" fn encapsulate_init(&mut self, key: Option<&Key<Hybrid>>, _: List) -> c_int {
        self.init(key.filter(|key| key.public.is_some()))
    }

    extern "C" fn decapsulate_init(&mut self, key: Option<&Key<Hybrid>>, _: List) -> c_int {
        self.init(key.filter(|key| key.secret.is_some()))
    }

    /// Each length gives the room at first, and the bytes written at the end. A null `ciphertext` asks for the lengths.
    unsafe extern "C" fn encapsulate(
        &self,
        ciphertext: *mut u8,
        mut ciphertext_length: Option<&mut usize>,
        shared: *mut u8,
        mut shared_length: Option<&mut usize>,
    ) -> c_int {
        let mut encapsulate = || {
            let public = self.key.public.as_ref().ok_or(Fault::MissingKey)?;
            if !ciphertext.is_null() {
                let room = |length: &Option<&mut usize>| length.as_deref().copied().unwrap_or(0);
                // SAFETY: the crate's contract.
                let (ciphertext, shared) = unsafe {
                    (
                        output(ciphertext, room(&ciphertext_length), CIPHERTEXT_BYTES)?,
                        output(shared, room(&shared_length), SHARED_BYTES)?,
                    )
                };
                on_bytes::encapsulate::<X25519MlKem768>(ciphertext, shared, public, &mut SystemRandom)?;
                self.provider.log(Hybrid::GROUP);
            }
            ciphertext_length.iter_mut().for_each(|length| **length = CIPHERTEXT_BYTES);
            shared_length.iter_mut().for_each(|length| **length = SHARED_BYTES);
            Ok(())
        };
        self.provider.verdict(encapsulate())
    }

    /// A null `shared` asks for the length. With a null length, the caller vouches for the room.
    unsafe extern "C" fn decapsulate(
        &self,
        shared: *mut u8,
        mut shared_length: Option<&mut usize>,
        ciphertext: *const u8,
        ciphertext_length: usize,
    ) -> c_int {
        let mut decapsulate = || {
            let secret = self.key.secret.as_ref().ok_or(Fault::MissingKey)?;
            if !shared.is_null() {
                (!ciphertext.is_null()).then_some(()).ok_or(Fault::Length)?;
                let room = shared_length.as_deref().copied().unwrap_or(SHARED_BYTES);
                // The output may lie on the input, so the input is copied first.
                // SAFETY: the crate's contract.
                let (ciphertext, shared) = unsafe {
                    (slice::from_raw_parts(ciphertext, ciphertext_length).to_vec(), output(shared, room, SHARED_BYTES)?)
                };
                on_bytes::decapsulate_prepared(shared, secret, &ciphertext)?;
                self.provider.log(Hybrid::GROUP);
            }
            shared_length.iter_mut().for_each(|length| **length = SHARED_BYTES);
            Ok(())
        };
        self.provider.verdict(decapsulate())
    }
}
