//! What the provider offers, and how it reports to OpenSSL.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::{mem, ptr};

use curvet::{Error, x448::X448, x25519::X25519};

use crate::abi::{Algorithm, Callback, Dispatch, Item, dispatch, free, keep};
use crate::hybrid::Hybrid;
use crate::key_type::KeyType;
use crate::numbers::{
    OSSL_FUNC_CORE_GET_PARAMS, OSSL_FUNC_CORE_NEW_ERROR, OSSL_FUNC_CORE_VSET_ERROR, OSSL_OP_KEM, OSSL_OP_KEYEXCH,
    OSSL_OP_KEYMGMT,
};
use crate::params::{INTEGER, List, Param, STRING, STRING_POINTER, UNSIGNED};
use crate::{exchange, kem, keys};

const VERSION: &CStr = match CStr::from_bytes_with_nul(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes()) {
    Ok(version) => version,
    Err(_) => panic!("a version is text"),
};

/// Why a call failed, as OpenSSL's queue of errors tells it.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Length = 1,
    MissingKey,
    SmallOrder,
    SmallBuffer,
    Random,
    Parameter,
    Mismatch,
    Log,
    ShortSeed,
    Malformed,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Length { .. } => Self::Length,
            Error::SmallOrder => Self::SmallOrder,
            Error::Random(_) => Self::Random,
            _ => Self::Malformed,
        }
    }
}

const REASONS: &[Item] = &[
    Item(Fault::Length as u32, c"a key or ciphertext has the wrong length".as_ptr()),
    Item(Fault::MissingKey as u32, c"a secret or public key is missing".as_ptr()),
    Item(Fault::SmallOrder as u32, c"the peer's key has small order".as_ptr()),
    Item(Fault::SmallBuffer as u32, c"the buffer is too small".as_ptr()),
    Item(Fault::Random as u32, c"the source of randomness failed".as_ptr()),
    Item(Fault::Parameter as u32, c"a parameter is wrong or unsupported".as_ptr()),
    Item(Fault::Mismatch as u32, c"the public key is not that of the secret".as_ptr()),
    Item(Fault::Log as u32, c"the log cannot be opened".as_ptr()),
    Item(Fault::ShortSeed as u32, c"the seed is shorter than a secret key".as_ptr()),
    Item(Fault::Malformed as u32, c"the key has a number that is not below q, or a wrong hash".as_ptr()),
    Item(0, ptr::null()),
];

type Handle = *const c_void;

pub struct Provider {
    handle: Handle,
    new_error: Option<unsafe extern "C" fn(Handle)>,
    /// The last two are a format and its `va_list`.
    set_error: Option<unsafe extern "C" fn(Handle, u32, *const c_char, *mut [usize; 4])>,
    /// Opened at the start, since a server's workers give up the right to.
    log: Option<File>,
}

impl Provider {
    /// OpenSSL's 1 or 0.
    pub fn verdict(&self, outcome: Result<(), Fault>) -> c_int {
        if let (Err(fault), Some(new_error), Some(set_error)) = (outcome, self.new_error, self.set_error) {
            // SAFETY: they are the core's functions for this handle. With no format, the list is at most copied.
            unsafe {
                new_error(self.handle);
                set_error(self.handle, fault as u32, ptr::null(), &mut [0; 4]);
            }
        }
        outcome.is_ok().into()
    }

    /// A full disk must not stop a server, so a line may be lost.
    pub fn log(&self, group: &CStr) {
        if let Some(mut log) = self.log.as_ref() {
            let system = group.to_string_lossy();
            let _ = log.write_all(format!("{system} derived by process {}\n", std::process::id()).as_bytes());
        }
    }
}

/// The module's one symbol.
///
/// # Safety
/// Only OpenSSL may call it.
#[unsafe(no_mangle)]
#[doc(hidden)]
pub unsafe extern "C" fn OSSL_provider_init(
    handle: Handle,
    core: *const Dispatch,
    functions: &mut *const Dispatch,
    context: &mut *mut Provider,
) -> c_int {
    type GetParams = unsafe extern "C" fn(Handle, *mut Param) -> c_int;
    let mut path: *const c_char = ptr::null();
    // SAFETY: the core's list ends with number 0, and these numbers have these types in `core_dispatch.h`.
    let mut provider = unsafe {
        let find = |number| {
            let mut entries = (0..).map(|i| &*core.add(i)).take_while(|entry| entry.number != 0);
            entries.find(|entry| entry.number == number).map_or(ptr::null(), |entry| entry.function)
        };
        if let Some(get_params) = mem::transmute::<*const c_void, Option<GetParams>>(find(OSSL_FUNC_CORE_GET_PARAMS)) {
            get_params(handle, [Param::of(c"log", STRING_POINTER, &raw mut path, 0), Param::END].as_mut_ptr());
        }
        #[allow(clippy::missing_transmute_annotations, reason = "the fields have them")]
        Provider {
            handle,
            new_error: mem::transmute(find(OSSL_FUNC_CORE_NEW_ERROR)),
            set_error: mem::transmute(find(OSSL_FUNC_CORE_VSET_ERROR)),
            log: None,
        }
    };
    if !path.is_null() {
        // SAFETY: it is a string of the configuration, which outlives this call.
        let path = unsafe { CStr::from_ptr(path) }.to_str().ok();
        provider.log = path.and_then(|path| OpenOptions::new().append(true).create(true).open(path).ok());
        if provider.log.is_none() {
            return provider.verdict(Err(Fault::Log));
        }
    }
    const FUNCTIONS: &[Dispatch] = dispatch! {
        OSSL_FUNC_PROVIDER_TEARDOWN => free::<Provider>,
        OSSL_FUNC_PROVIDER_GETTABLE_PARAMS => gettable_params,
        OSSL_FUNC_PROVIDER_GET_PARAMS => get_params,
        OSSL_FUNC_PROVIDER_QUERY_OPERATION => query_operation,
        OSSL_FUNC_PROVIDER_GET_REASON_STRINGS => get_reason_strings,
        OSSL_FUNC_PROVIDER_GET_CAPABILITIES => get_capabilities,
    };
    (*functions, *context) = (FUNCTIONS.as_ptr(), keep(provider));
    1
}

extern "C" fn gettable_params(_: &Provider) -> *const Param {
    const PARAMS: &[Param] = &[
        Param::named(c"name", STRING_POINTER),
        Param::named(c"version", STRING_POINTER),
        Param::named(c"buildinfo", STRING_POINTER),
        Param::named(c"status", INTEGER),
        Param::END,
    ];
    PARAMS.as_ptr()
}

extern "C" fn get_params(_: &Provider, params: List) -> c_int {
    let answer = |param: &mut Param| match param.key().to_bytes() {
        b"name" => param.put_text(c"curvet"),
        b"version" | b"buildinfo" => param.put_text(VERSION),
        b"status" => param.put_integer(1),
        _ => true,
    };
    params.fill(answer).into()
}

extern "C" fn query_operation(_: &Provider, operation: c_int, no_cache: &mut c_int) -> *const Algorithm {
    const KEY_MANAGERS: &[Algorithm] = &[
        Algorithm::new(X25519::NAMES, keys::Functions::<X25519>::ALL),
        Algorithm::new(X448::NAMES, keys::Functions::<X448>::ALL),
        Algorithm::new(Hybrid::NAMES, keys::Functions::<Hybrid>::ALL),
        Algorithm::END,
    ];
    const EXCHANGES: &[Algorithm] = &[
        Algorithm::new(X25519::NAMES, exchange::Functions::<X25519>::ALL),
        Algorithm::new(X448::NAMES, exchange::Functions::<X448>::ALL),
        Algorithm::END,
    ];
    const KEMS: &[Algorithm] = &[Algorithm::new(Hybrid::NAMES, kem::FUNCTIONS), Algorithm::END];
    *no_cache = 0;
    match operation {
        OSSL_OP_KEYMGMT => KEY_MANAGERS.as_ptr(),
        OSSL_OP_KEYEXCH => EXCHANGES.as_ptr(),
        OSSL_OP_KEM => KEMS.as_ptr(),
        _ => ptr::null(),
    }
}

extern "C" fn get_reason_strings(_: &Provider) -> *const Item {
    REASONS.as_ptr()
}

/// libssl keeps a group only from the provider whose keys it fetches. Without this, TLS would silently use P-256.
unsafe extern "C" fn get_capabilities(
    _: &Provider,
    name: *const c_char,
    each: Callback,
    argument: *mut c_void,
) -> c_int {
    fn group<K: KeyType>(report: impl Fn(&[Param]) -> bool) -> bool {
        let text = |key, value: &CStr| Param::of(key, STRING, value, value.count_bytes());
        let number = |key, kind, value: &u32| Param::of(key, kind, value, 4);
        let (security_bits, is_kem) = (K::SECURITY_BITS.into(), K::IS_KEM.into());
        // The first and last versions: 0 is without end, and −1 is none at all.
        let [first_tls, first_dtls, last_dtls] = if K::IS_KEM { [0x0304, !0, !0] } else { [0x0301, 0xfeff, 0] };
        report(&[
            text(c"tls-group-name", K::GROUP),
            text(c"tls-group-name-internal", K::KEY_TYPE),
            text(c"tls-group-alg", K::KEY_TYPE),
            number(c"tls-group-id", UNSIGNED, &K::GROUP_ID),
            number(c"tls-group-sec-bits", UNSIGNED, &security_bits),
            number(c"tls-group-is-kem", UNSIGNED, &is_kem),
            number(c"tls-min-tls", INTEGER, &first_tls),
            number(c"tls-max-tls", INTEGER, &0),
            number(c"tls-min-dtls", INTEGER, &first_dtls),
            number(c"tls-max-dtls", INTEGER, &last_dtls),
            Param::END,
        ])
    }
    // SAFETY: the crate's contract; each list outlives the call that sees it.
    let (name, report) = unsafe { (CStr::from_ptr(name), |params: &[Param]| each(params.as_ptr(), argument) != 0) };
    let is_asked = name.to_bytes().eq_ignore_ascii_case(b"TLS-GROUP");
    (is_asked && group::<X25519>(report) && group::<X448>(report) && group::<Hybrid>(report)).into()
}
