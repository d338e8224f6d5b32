//! Key management. Without its own, a provider's exchange would never be called.

use std::ffi::{CStr, c_int, c_void};
use std::marker::PhantomData;
use std::ptr;

use curvet::agreement::{Agreement, PublicKey, SecretKey};
use curvet::{x448::X448, x25519::X25519};

use crate::abi::{Callback, Dispatch, dispatch, free, keep};
use crate::params::{INTEGER, List, OCTETS, Param, STRING};
use crate::provider::{Fault, Provider};

/// The bits of a selection.
const SECRET: c_int = 1;
const PUBLIC: c_int = 2;
const PAIR: c_int = SECRET | PUBLIC;

/// What OpenSSL calls a system, and says of it.
pub trait Curve: Agreement {
    const NAMES: &CStr;
    const KEY_TYPE: &CStr;
    const GROUP: &CStr;
    const GROUP_ID: u32;
    const BITS: u16;
    const SECURITY_BITS: u16;
}

impl Curve for X25519 {
    const NAMES: &CStr = c"X25519:1.3.101.110";
    const KEY_TYPE: &CStr = c"X25519";
    const GROUP: &CStr = c"x25519";
    const GROUP_ID: u32 = 29;
    const BITS: u16 = 253;
    const SECURITY_BITS: u16 = 128;
}

impl Curve for X448 {
    const NAMES: &CStr = c"X448:1.3.101.111";
    const KEY_TYPE: &CStr = c"X448";
    const GROUP: &CStr = c"x448";
    const GROUP_ID: u32 = 30;
    const BITS: u16 = 448;
    const SECURITY_BITS: u16 = 224;
}

/// It may be empty: a server makes such a key to hold its peer's share.
#[derive(Clone)]
pub struct Key<C: Curve> {
    /// OpenSSL frees a provider only after its keys.
    provider: &'static Provider,
    pub secret: Option<SecretKey<C>>,
    pub public: Option<PublicKey<C>>,
}

/// Whether a pair is wanted.
struct Generation(&'static Provider, bool);

pub struct Functions<C>(PhantomData<C>);

impl<C: Curve> Functions<C> {
    pub const ALL: &[Dispatch] = dispatch! {
        1 => Key::<C>::new,
        2 => start_generation::<C>,
        4 => set_generation_params::<C>,
        5 => generation_params,
        6 => generate::<C>,
        7 => free::<Generation>,
        10 => free::<Key<C>>,
        11 => Key::<C>::get_params,
        12 => gettable_params,
        13 => Key::<C>::set_params,
        14 => settable_params,
        21 => Key::<C>::has,
        22 => Key::<C>::validate,
        23 => Key::<C>::matches,
        40 => Key::<C>::import,
        41 => pair_params,
        42 => Key::<C>::export,
        43 => pair_params,
        44 => Key::<C>::duplicate,
    };
}

/// A parameter's key, if the parameter is there.
fn read<K: for<'a> TryFrom<&'a [u8]>>(params: &List, name: &CStr) -> Result<Option<K>, Fault> {
    params
        .find(name)
        .map(|param| param.bytes(OCTETS).ok_or(Fault::Parameter)?.try_into().or(Err(Fault::Length)))
        .transpose()
}

impl<C: Curve> Key<C> {
    extern "C" fn new(provider: &'static Provider) -> *mut Self {
        keep(Self { provider, secret: None, public: None })
    }

    extern "C" fn duplicate(&self, selection: c_int) -> *mut Self {
        let secret = self.secret.clone().filter(|_| selection & SECRET != 0);
        keep(Self { secret, public: self.public.filter(|_| selection & PAIR != 0), ..*self })
    }

    /// Even an empty key has its curve.
    extern "C" fn has(key: Option<&Self>, selection: c_int) -> c_int {
        let held =
            key.map(|key| c_int::from(key.secret.is_some()) * SECRET + c_int::from(key.public.is_some()) * PUBLIC);
        held.is_some_and(|held| selection & PAIR & !held == 0).into()
    }

    extern "C" fn validate(&self, selection: c_int, _thoroughness: c_int) -> c_int {
        self.provider.verdict(if Self::has(Some(self), selection) == 0 {
            Err(Fault::MissingKey)
        } else if selection & PAIR == PAIR && self.secret.as_ref().map(SecretKey::public_key) != self.public {
            Err(Fault::Mismatch)
        } else {
            Ok(())
        })
    }

    extern "C" fn matches(&self, other: &Self, selection: c_int) -> c_int {
        c_int::from(if selection & PUBLIC != 0 && self.public.is_some() && other.public.is_some() {
            self.public == other.public
        } else {
            selection & PAIR == 0 || selection & SECRET != 0 && self.secret.is_some() && self.secret == other.secret
        })
    }

    extern "C" fn get_params(&self, params: List) -> c_int {
        let answer = |param: &mut Param| match param.key().to_bytes() {
            b"bits" => param.put_integer(C::BITS),
            b"security-bits" => param.put_integer(C::SECURITY_BITS),
            b"max-size" => param.put_integer(C::SHARED_BYTES as u16),
            b"pub" | b"encoded-pub-key" => self.public.is_none_or(|public| param.put_octets(public.as_ref())),
            b"priv" => self.secret.as_ref().is_none_or(|secret| param.put_octets(secret.as_bytes().as_ref())),
            _ => true,
        };
        self.provider.verdict(params.fill(answer).then_some(()).ok_or(Fault::SmallBuffer))
    }

    extern "C" fn set_params(&mut self, params: List) -> c_int {
        self.provider.verdict(read(&params, c"encoded-pub-key").map(|public| {
            if public.is_some() {
                (self.secret, self.public) = (None, public);
            }
        }))
    }

    extern "C" fn import(&mut self, selection: c_int, params: List) -> c_int {
        let provider = self.provider;
        let mut import = || {
            let secret = if selection & SECRET != 0 { read(&params, c"priv")? } else { None };
            let public = read(&params, c"pub")?.or_else(|| secret.as_ref().map(SecretKey::public_key));
            (self.secret, self.public) =
                (secret, Some(public.filter(|_| selection & PAIR != 0).ok_or(Fault::MissingKey)?));
            Ok(())
        };
        provider.verdict(import())
    }

    unsafe extern "C" fn export(&self, selection: c_int, take: Callback, argument: *mut c_void) -> c_int {
        let Some(public) = self.public.as_ref().filter(|_| selection & PAIR != 0) else { return 0 };
        let octets = |name, bytes: &[u8]| Param::of(name, OCTETS, bytes, bytes.len());
        let secret = self.secret.as_ref().filter(|_| selection & SECRET != 0);
        let secret = secret.map_or(Param::END, |secret| octets(c"priv", secret.as_bytes().as_ref()));
        // SAFETY: the crate's contract; the list outlives the call.
        unsafe { take([octets(c"pub", public.as_ref()), secret, Param::END].as_ptr(), argument) }
    }
}

extern "C" fn start_generation<C: Curve>(
    provider: &'static Provider,
    selection: c_int,
    params: List,
) -> *mut Generation {
    let generation = Generation(provider, selection & PAIR != 0);
    if set_generation_params::<C>(&generation, params) == 1 { keep(generation) } else { ptr::null_mut() }
}

extern "C" fn set_generation_params<C: Curve>(Generation(provider, _): &Generation, params: List) -> c_int {
    let is_ours =
        |name: &[u8]| name.split(|&byte| byte == 0).take(1).all(|name| name.eq_ignore_ascii_case(C::NAME.as_bytes()));
    let is_our_group = params.find(c"group").is_none_or(|group| group.bytes(STRING).is_some_and(is_ours));
    // HPKE's derived keys are not offered, and a random key must not pass for one.
    provider.verdict((is_our_group && params.find(c"dhkem-ikm").is_none()).then_some(()).ok_or(Fault::Parameter))
}

extern "C" fn generate<C: Curve>(
    &Generation(provider, is_pair): &Generation,
    _: *const c_void,
    _: *mut c_void,
) -> *mut Key<C> {
    let Ok(secret) = is_pair.then(SecretKey::generate).transpose() else {
        provider.verdict(Err(Fault::Random));
        return ptr::null_mut();
    };
    keep(Key { provider, public: secret.as_ref().map(SecretKey::public_key), secret })
}

extern "C" fn generation_params(_: *mut c_void, _: *mut c_void) -> *const Param {
    const { &[Param::named(c"group", STRING), Param::END] }.as_ptr()
}

extern "C" fn gettable_params(_: *mut c_void) -> *const Param {
    const PARAMS: &[Param] = &[
        Param::named(c"bits", INTEGER),
        Param::named(c"security-bits", INTEGER),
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
