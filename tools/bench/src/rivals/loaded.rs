//! The rivals that take part when the system's loader can find them.

use std::ffi::{CStr, CString, c_char, c_int, c_longlong, c_uint, c_void};
use std::ptr::{null, null_mut};

use crate::contestant::{BATCH, Contestant, Function, Row, array};
use crate::library::Library;
use crate::systems::X25519;

type In = *const u8;
type Out = *mut u8;
type Handle = *mut c_void;

macro_rules! bind {
    ($library:ident, $name:literal $($signature:tt)*) => {
        $library.function::<unsafe extern "C" fn $($signature)*>($name)?
    };
}

pub fn libsodium() -> Option<Contestant> {
    let library = Library::find(&["libsodium.so.26", "libsodium.so.23"])?;
    // SAFETY: the signatures are those of sodium.h, and every buffer has 32 bytes.
    unsafe {
        (bind!(library, "sodium_init"() -> c_int)() >= 0).then_some(())?;
        let public = bind!(library, "crypto_scalarmult_curve25519_base"(Out, In) -> c_int);
        let agree = bind!(library, "crypto_scalarmult_curve25519"(Out, In, In) -> c_int);
        let contestant = Contestant::new("libsodium", library.text("sodium_version_string")?, X25519)
            .with(Row::Public, move |out, secret, _| public(out.as_mut_ptr(), secret.as_ptr()) == 0)
            .with(Row::Agree, move |out, secret, peer| agree(out.as_mut_ptr(), secret.as_ptr(), peer.as_ptr()) == 0);
        Some(contestant)
    }
}

pub fn lib25519() -> Option<Contestant> {
    /// Its low-level functions leave this to the caller.
    fn clamp(secret: &[u8]) -> [u8; 32] {
        let mut scalar: [u8; 32] = *array(secret);
        (scalar[0], scalar[31]) = (scalar[0] & 248, scalar[31] & 127 | 64);
        scalar
    }

    let library = Library::find(&["lib25519.so.1"])?;
    // SAFETY: the signatures are those of lib25519.h, and every buffer has 32 bytes for each item.
    unsafe {
        let public = bind!(library, "lib25519_nG_montgomery25519"(Out, In));
        let agree = bind!(library, "lib25519_dh_x25519"(Out, In, In));
        let agree_batch = bind!(library, "lib25519_nPbatch_montgomery25519"(Out, In, In, c_longlong));
        let batch = move |out: &mut [u8], secrets: &[u8], peers: &[u8]| {
            let scalars: Vec<_> = secrets.chunks(32).cycle().take(BATCH).map(clamp).collect();
            agree_batch(out.as_mut_ptr(), scalars.as_ptr().cast(), peers.as_ptr(), BATCH as c_longlong);
            true
        };
        let contestant = Contestant::new("lib25519", "", X25519)
            .with(Row::Public, move |out, secret, _| {
                public(out.as_mut_ptr(), clamp(secret).as_ptr());
                true
            })
            .with(Row::Agree, move |out, secret, peer| {
                agree(out.as_mut_ptr(), peer.as_ptr(), secret.as_ptr());
                true
            });
        Some(contestant.with(Row::AgreeBatch, batch).with(Row::AgreeMany, batch))
    }
}

/// OpenSSL's `OSSL_PARAM`.
#[repr(C)]
struct Parameter {
    key: *const c_char,
    kind: c_uint,
    data: In,
    len: usize,
    returned_len: usize,
}

impl Parameter {
    const END: Self = Self { key: null(), kind: 0, data: null(), len: 0, returned_len: 0 };

    fn octets(key: &CStr, data: &[u8]) -> Self {
        Self { key: key.as_ptr(), kind: 5, data: data.as_ptr(), len: data.len(), returned_len: usize::MAX }
    }
}

pub fn openssl(function: Function) -> Option<Contestant> {
    const KEYPAIR: c_int = 0x87;
    const VERSION_STRING: c_int = 6;

    let library = Library::find(&["libcrypto.so.4", "libcrypto.so.3"])?;
    let name = CString::new(function.name).ok()?;
    // SAFETY: the signatures are those of OpenSSL 3's headers, each buffer goes with its length, and each object is
    // freed once, after its last use.
    unsafe {
        let version = bind!(library, "OpenSSL_version"(c_int) -> *const c_char);
        let named_context = bind!(library, "EVP_PKEY_CTX_new_from_name"(Handle, *const c_char, In) -> Handle);
        let import_init = bind!(library, "EVP_PKEY_fromdata_init"(Handle) -> c_int);
        let import = bind!(library, "EVP_PKEY_fromdata"(Handle, &mut Handle, c_int, *const Parameter) -> c_int);
        let export = bind!(library, "EVP_PKEY_get_raw_public_key"(Handle, Out, &mut usize) -> c_int);
        let key_context = bind!(library, "EVP_PKEY_CTX_new_from_pkey"(Handle, Handle, In) -> Handle);
        let derive_init = bind!(library, "EVP_PKEY_derive_init"(Handle) -> c_int);
        let set_peer = bind!(library, "EVP_PKEY_derive_set_peer_ex"(Handle, Handle, c_int) -> c_int);
        let derive = bind!(library, "EVP_PKEY_derive"(Handle, Out, &mut usize) -> c_int);
        let free_context = bind!(library, "EVP_PKEY_CTX_free"(Handle));
        let free_key = bind!(library, "EVP_PKEY_free"(Handle));

        let importer = named_context(null_mut(), name.as_ptr(), null());
        (!importer.is_null() && import_init(importer) == 1).then_some(())?;
        let with_key = move |parameters: &[Parameter], action: &mut dyn FnMut(Handle) -> bool| {
            let mut key = null_mut();
            let done = import(importer, &mut key, KEYPAIR, parameters.as_ptr()) == 1 && action(key);
            free_key(key);
            done
        };
        let contestant =
            Contestant::new("OpenSSL", CStr::from_ptr(version(VERSION_STRING)).to_string_lossy(), function)
                .with(Row::Public, move |out, secret, _| {
                    let parameters = [Parameter::octets(c"priv", secret), Parameter::END];
                    with_key(&parameters, &mut |key| export(key, out.as_mut_ptr(), &mut out.len()) == 1)
                })
                // Importing a secret alone would compute its public key. One object that holds our secret and the peer's
                // public key serves as both parties, and spares OpenSSL that work.
                .with(Row::Agree, move |out, secret, peer| {
                    let parameters =
                        [Parameter::octets(c"priv", secret), Parameter::octets(c"pub", peer), Parameter::END];
                    with_key(&parameters, &mut |key| {
                        let context = key_context(null_mut(), key, null());
                        let done = derive_init(context) == 1
                            && set_peer(context, key, 0) == 1
                            && derive(context, out.as_mut_ptr(), &mut out.len()) == 1;
                        free_context(context);
                        done
                    })
                });
        Some(contestant)
    }
}
