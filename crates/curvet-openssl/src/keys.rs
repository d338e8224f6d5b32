//! Key management. Without its own, a provider's exchange would never be called.

use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::ptr;

use crate::abi::{Callback, Dispatch, dispatch, free, keep};
use crate::generation::{self, Generation};
use crate::key_type::{KeyType, Public};
use crate::numbers::{OSSL_KEYMGMT_SELECT_PRIVATE_KEY as SECRET, OSSL_KEYMGMT_SELECT_PUBLIC_KEY as PUBLIC};
use crate::params::{INTEGER, List, OCTETS, Param};
use crate::provider::{Fault, Provider};

/// The bits of a selection that name a part of a key.
pub const PAIR: c_int = SECRET | PUBLIC;

/// It may be empty: a server makes such a key to hold its peer's share.
#[derive(Clone)]
pub struct Key<K: KeyType> {
    /// OpenSSL frees a provider only after its keys.
    provider: &'static Provider,
    pub secret: Option<K::Secret>,
    pub public: Option<Public>,
}

pub struct Functions<K>(PhantomData<K>);

impl<K: KeyType> Functions<K> {
    pub const ALL: &[Dispatch] = dispatch! {
        OSSL_FUNC_KEYMGMT_NEW => Key::<K>::new,
        OSSL_FUNC_KEYMGMT_GEN_INIT => Generation::<K>::new,
        OSSL_FUNC_KEYMGMT_GEN_SET_PARAMS => Generation::<K>::set_params,
        OSSL_FUNC_KEYMGMT_GEN_SETTABLE_PARAMS => generation::settable_params,
        OSSL_FUNC_KEYMGMT_GEN => Generation::<K>::generate,
        OSSL_FUNC_KEYMGMT_GEN_CLEANUP => free::<Generation<K>>,
        OSSL_FUNC_KEYMGMT_FREE => free::<Key<K>>,
        OSSL_FUNC_KEYMGMT_GET_PARAMS => Key::<K>::get_params,
        OSSL_FUNC_KEYMGMT_GETTABLE_PARAMS => gettable_params,
        OSSL_FUNC_KEYMGMT_SET_PARAMS => Key::<K>::set_params,
        OSSL_FUNC_KEYMGMT_SETTABLE_PARAMS => settable_params,
        OSSL_FUNC_KEYMGMT_HAS => Key::<K>::has,
        OSSL_FUNC_KEYMGMT_VALIDATE => Key::<K>::validate,
        OSSL_FUNC_KEYMGMT_MATCH => Key::<K>::matches,
        OSSL_FUNC_KEYMGMT_IMPORT => Key::<K>::import,
        OSSL_FUNC_KEYMGMT_IMPORT_TYPES => pair_params,
        OSSL_FUNC_KEYMGMT_EXPORT => Key::<K>::export,
        OSSL_FUNC_KEYMGMT_EXPORT_TYPES => pair_params,
        OSSL_FUNC_KEYMGMT_DUP => Key::<K>::duplicate,
    };
}

/// What `parse` makes of a parameter's bytes, if the parameter is there.
fn read<T>(params: &List, name: &CStr, parse: fn(&[u8]) -> Result<T, Fault>) -> Result<Option<T>, Fault> {
    params.find(name).map(|param| parse(param.bytes(OCTETS).ok_or(Fault::Parameter)?)).transpose()
}

impl<K: KeyType> Key<K> {
    pub fn empty(provider: &'static Provider) -> Self {
        Self { provider, secret: None, public: None }
    }

    extern "C" fn new(provider: &'static Provider) -> *mut Self {
        keep(Self::empty(provider))
    }

    extern "C" fn duplicate(&self, selection: c_int) -> *mut Self {
        let secret = self.secret.clone().filter(|_| selection & SECRET != 0);
        keep(Self { secret, public: self.public.clone().filter(|_| selection & PAIR != 0), ..*self })
    }

    /// Even an empty key has the parameters of its type.
    extern "C" fn has(key: Option<&Self>, selection: c_int) -> c_int {
        let held =
            key.map(|key| c_int::from(key.secret.is_some()) * SECRET + c_int::from(key.public.is_some()) * PUBLIC);
        held.is_some_and(|held| selection & PAIR & !held == 0).into()
    }

    extern "C" fn validate(&self, selection: c_int, _thoroughness: c_int) -> c_int {
        self.provider.verdict(if Self::has(Some(self), selection) == 0 {
            Err(Fault::MissingKey)
        } else if selection & PAIR == PAIR && self.secret.as_ref().map(K::public_key) != self.public {
            Err(Fault::Mismatch)
        } else {
            Ok(())
        })
    }

    extern "C" fn matches(&self, other: &Self, selection: c_int) -> c_int {
        c_int::from(if selection & PUBLIC != 0 && self.public.is_some() && other.public.is_some() {
            self.public == other.public
        } else {
            let [ours, theirs] = [self, other].map(|key| key.secret.as_ref().map(K::export_secret));
            selection & PAIR == 0 || selection & SECRET != 0 && ours.is_some() && ours == theirs
        })
    }

    extern "C" fn get_params(&self, params: List) -> c_int {
        let answer = |param: &mut Param| match param.key().to_bytes() {
            b"bits" => param.put_integer(K::BITS),
            b"security-bits" => param.put_integer(K::SECURITY_BITS),
            b"security-category" => param.put_integer(K::SECURITY_CATEGORY),
            b"max-size" => param.put_integer(K::OUTPUT_BYTES as u16),
            b"pub" | b"encoded-pub-key" => self.public.as_ref().is_none_or(|public| param.put_octets(public)),
            b"priv" => self.secret.as_ref().is_none_or(|secret| param.put_octets(K::export_secret(secret).bytes())),
            _ => true,
        };
        self.provider.verdict(params.fill(answer).then_some(()).ok_or(Fault::SmallBuffer))
    }

    extern "C" fn set_params(&mut self, params: List) -> c_int {
        self.provider.verdict(read(&params, c"encoded-pub-key", K::import_public).map(|public| {
            if public.is_some() {
                (self.secret, self.public) = (None, public);
            }
        }))
    }

    extern "C" fn import(&mut self, selection: c_int, params: List) -> c_int {
        let provider = self.provider;
        let mut import = || {
            let secret = if selection & SECRET != 0 { read(&params, c"priv", K::import_secret)? } else { None };
            let public = match (read(&params, c"pub", K::import_public)?, &secret) {
                _ if selection & PAIR == 0 => Err(Fault::MissingKey),
                (_, Some(secret)) if K::IS_KEM => Ok(K::public_key(secret)),
                (Some(public), _) => Ok(public),
                (None, Some(secret)) => Ok(K::public_key(secret)),
                (None, None) => Err(Fault::MissingKey),
            }?;
            (self.secret, self.public) = (secret, Some(public));
            Ok(())
        };
        provider.verdict(import())
    }

    unsafe extern "C" fn export(&self, selection: c_int, take: Callback, argument: *mut c_void) -> c_int {
        let Some(public) = self.public.as_ref().filter(|_| selection & PAIR != 0) else { return 0 };
        let octets = |name, bytes: &[u8]| Param::of(name, OCTETS, bytes, bytes.len());
        let secret = self.secret.as_ref().filter(|_| selection & SECRET != 0).map(K::export_secret);
        let secret = secret.as_ref().map_or(Param::END, |secret| octets(c"priv", secret.bytes()));
        // SAFETY: the crate's contract; the list outlives the call.
        unsafe { take([octets(c"pub", public), secret, Param::END].as_ptr(), argument) }
    }
}

extern "C" fn gettable_params(_: *mut c_void) -> *const Param {
    const PARAMS: &[Param] = &[
        Param::named(c"bits", INTEGER),
        Param::named(c"security-bits", INTEGER),
        Param::named(c"security-category", INTEGER),
        Param::named(c"max-size", INTEGER),
        Param::named(c"encoded-pub-key", OCTETS),
        Param::named(c"pub", OCTETS),
        Param::named(c"priv", OCTETS),
        Param::END,
    ];
    PARAMS.as_ptr()
}

extern "C" fn settable_params(_: *mut c_void) -> *const Param {
    const { &[Param::named(c"encoded-pub-key", OCTETS), Param::END] }.as_ptr()
}

extern "C" fn pair_params(selection: c_int) -> *const Param {
    const PARAMS: &[Param] = &[Param::named(c"pub", OCTETS), Param::named(c"priv", OCTETS), Param::END];
    if selection & PAIR != 0 { PARAMS.as_ptr() } else { ptr::null() }
}
