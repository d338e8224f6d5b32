//! Key generation: at random, or from a seed as HPKE asks.

use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::ptr;

use crate::abi::keep;
use crate::key_type::KeyType;
use crate::keys::{Key, PAIR};
use crate::params::{List, OCTETS, Param, STRING};
use crate::provider::{Fault, Provider};
use crate::secret::Secret;

pub struct Generation<K> {
    provider: &'static Provider,
    /// Otherwise the key is left empty.
    wants_pair: bool,
    seed: Option<Secret>,
    key_type: PhantomData<K>,
}

impl<K: KeyType> Generation<K> {
    pub extern "C" fn new(provider: &'static Provider, selection: c_int, params: List) -> *mut Self {
        let mut generation = Self { provider, wants_pair: selection & PAIR != 0, seed: None, key_type: PhantomData };
        if generation.set_params(params) == 1 { keep(generation) } else { ptr::null_mut() }
    }

    pub extern "C" fn set_params(&mut self, params: List) -> c_int {
        // The default provider's hybrid, too, ignores both parameters.
        if K::IS_KEM {
            return 1;
        }
        let is_ours = |name: &[u8]| {
            name.split(|&byte| byte == 0).take(1).all(|name| name.eq_ignore_ascii_case(K::GROUP.to_bytes()))
        };
        if params.find(c"group").is_some_and(|group| !group.bytes(STRING).is_some_and(is_ours)) {
            return self.provider.verdict(Err(Fault::Parameter));
        }
        // The default provider, too, takes an empty seed for none.
        let Some(seed) = params.find(c"dhkem-ikm").filter(|seed| !seed.is_empty()) else { return 1 };
        self.seed = seed.bytes(OCTETS).map(Secret::copy_of);
        self.provider.verdict(self.seed.as_ref().map(drop).ok_or(Fault::Parameter))
    }

    pub extern "C" fn generate(&self, _progress: *const c_void, _argument: *mut c_void) -> *mut Key<K> {
        let mut key = Key::empty(self.provider);
        let mut fill = || {
            if self.wants_pair {
                let secret = K::generate(self.seed.as_ref())?;
                key.public = Some(K::public_key(&secret));
                key.secret = Some(secret);
            }
            Ok(())
        };
        if self.provider.verdict(fill()) == 1 { keep(key) } else { ptr::null_mut() }
    }
}

pub extern "C" fn settable_params(_generation: *mut c_void, _provider: *mut c_void) -> *const Param {
    const { &[Param::named(c"group", STRING), Param::named(c"dhkem-ikm", OCTETS), Param::END] }.as_ptr()
}
