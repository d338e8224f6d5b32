//! HPKE's two calls, for any system that it has a KEM for.
//!
//! # Safety
//! For every function here, each pointer is null or points to what `curvet.h` says, which no other thread changes
//! during the call.

use std::ffi::c_int;
use std::ptr::null;

use curvet::hpke::front_end::{self, Keys};
use curvet::hpke::{self, Aead, Kdf, TAG_BYTES};
use curvet::{Algorithm, SystemRandom};

use crate::call::{Buffer, call_disjoint};
use crate::failure::Failure;

/// `curvet_hpke_options`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Options {
    pub info: *const u8,
    pub info_len: usize,
    pub aad: *const u8,
    pub aad_len: usize,
    pub kdf: u16,
    pub aead: u16,
}

impl Options {
    pub const DEFAULT: Self = Self { info: null(), info_len: 0, aad: null(), aad_len: 0, kdf: 0, aead: 0 };

    /// Zero stands for the default.
    fn with<'a>(self, info: &'a [u8], aad: &'a [u8]) -> Result<hpke::Options<'a>, Failure> {
        fn known<T: Copy + Default>(all: &[T], id: fn(T) -> u16, wanted: u16) -> Result<T, Failure> {
            let found = all.iter().copied().find(|&one| id(one) == wanted);
            found.or((wanted == 0).then(T::default)).ok_or(Failure::UnknownAlgorithm)
        }
        let (kdf, aead) = (known(Kdf::ALL, Kdf::id, self.kdf)?, known(Aead::ALL, Aead::id, self.aead)?);
        Ok(hpke::Options::new().info(info).aad(aad).kdf(kdf).aead(aead))
    }
}

/// What a sealed message has beside its plaintext's length.
pub fn overhead(algorithm: Algorithm) -> usize {
    algorithm.ciphertext_bytes().unwrap_or(algorithm.public_bytes()) + TAG_BYTES
}

/// Lends `body` the output, the key and the message.
unsafe fn with_options(
    [output, key, message]: [Buffer; 3],
    options: *const Options,
    body: impl FnOnce(&mut [u8], &[u8], &[u8], hpke::Options) -> Result<(), Failure>,
) -> c_int {
    // SAFETY: the module's contract.
    unsafe {
        let options = options.as_ref().copied().unwrap_or(Options::DEFAULT);
        let inputs =
            [key, message, Buffer::new(options.info, options.info_len), Buffer::new(options.aad, options.aad_len)];
        call_disjoint([output], inputs, |[output], [key, message, info, aad]| {
            body(output, key, message, options.with(info, aad)?)
        })
    }
}

pub unsafe fn seal(
    algorithm: Algorithm,
    sealed: *mut u8,
    pk: *const u8,
    msg: *const u8,
    len: usize,
    options: *const Options,
) -> c_int {
    let sealed = Buffer::new(sealed, len.saturating_add(overhead(algorithm)));
    let buffers = [sealed, Buffer::new(pk, algorithm.public_bytes()), Buffer::new(msg, len)];
    // SAFETY: the module's contract.
    unsafe {
        with_options(buffers, options, |sealed, pk, msg, options| {
            Ok(front_end::seal_into(sealed, &*(Keys::of(algorithm)?.public)(pk)?, msg, options, &mut SystemRandom)?)
        })
    }
}

pub unsafe fn open(
    algorithm: Algorithm,
    msg: *mut u8,
    sk: *const u8,
    sealed: *const u8,
    len: usize,
    options: *const Options,
) -> c_int {
    let msg = Buffer::new(msg, len.saturating_sub(overhead(algorithm)));
    let buffers = [msg, Buffer::new(sk, algorithm.secret_bytes()), Buffer::new(sealed, len)];
    // SAFETY: the module's contract.
    unsafe {
        with_options(buffers, options, |msg, sk, sealed, options| {
            Ok(front_end::open_into(msg, &*(Keys::of(algorithm)?.secret)(sk)?, sealed, options)?)
        })
    }
}

/// Exports the functions above for one system.
macro_rules! hpke {
    ($module:ident, $system:ty) => {
        hpke!(@one $module, seal);
        hpke!(@one $module, open);
    };
    (@one $module:ident, $function:ident) => {
        #[unsafe(export_name = concat!("curvet_", stringify!($module), "_", stringify!($function)))]
        pub unsafe extern "C" fn $function(
            out: *mut u8,
            key: *const u8,
            input: *const u8,
            len: usize,
            options: *const $crate::hpke::Options,
        ) -> std::ffi::c_int {
            let algorithm = stringify!($module).parse().expect("each system is registered under its module's name");
            // SAFETY: the header asks of the caller what this function needs.
            unsafe { $crate::hpke::$function(algorithm, out, key, input, len, options) }
        }
    };
}
