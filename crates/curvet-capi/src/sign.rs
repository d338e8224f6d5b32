//! Signatures, for any scheme.
//!
//! # Safety
//! For every function here, each pointer is null or points to what `curvet.h` says, which no other thread changes
//! during the call, unless it is a message to sign. A call has done with its inputs before it touches its output, so the two may be the same buffer.

use std::ffi::c_int;

use curvet::sign::{Scheme, SigningKey, on_bytes};
use curvet::{SystemRandom, leaving_no_copies};

use crate::call::{Buffer, call, call_disjoint, free, write_result};
use crate::failure::Failure;

pub unsafe fn keypair<S: Scheme>(pk: *mut u8, sk: *mut u8) -> c_int {
    let outputs = [Buffer::new(pk, S::PUBLIC_BYTES), Buffer::new(sk, S::SECRET_BYTES)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, [], |[pk, sk], []| {
            on_bytes::generate::<S>(sk, &mut SystemRandom)?;
            Ok(on_bytes::public_key::<S>(pk, sk)?)
        })
    }
}

pub unsafe fn public<S: Scheme>(pk: *mut u8, sk: *const u8) -> c_int {
    let (pk, sk) = (Buffer::new(pk, S::PUBLIC_BYTES), Buffer::new(sk, S::SECRET_BYTES));
    // SAFETY: the module's contract; `call` rules out null, and `write_result` is told every input.
    unsafe {
        call(&[pk], &[sk], || {
            write_result::<S::PublicBytes>(pk, &[sk], |out| on_bytes::public_key::<S>(out, sk.read()))
        })
    }
}

pub unsafe fn sign<S: Scheme>(sig: *mut u8, sk: *const u8, msg: *const u8, len: usize) -> c_int {
    let (sig, sk, msg) =
        (Buffer::new(sig, S::SIGNATURE_BYTES), Buffer::new(sk, S::SECRET_BYTES), Buffer::new(msg, len));
    // SAFETY: the module's contract; `call` rules out null, and `write_result` is told every input.
    unsafe {
        call(&[sig], &[sk, msg], || {
            write_result::<S::SignatureBytes>(sig, &[sk, msg], |out| {
                on_bytes::sign::<S>(out, sk.read(), &mut msg.read())
            })
        })
    }
}

pub unsafe fn verify<S: Scheme>(sig: *const u8, pk: *const u8, msg: *const u8, len: usize) -> c_int {
    let inputs = [Buffer::new(sig, S::SIGNATURE_BYTES), Buffer::new(pk, S::PUBLIC_BYTES), Buffer::new(msg, len)];
    // SAFETY: the module's contract.
    unsafe { call_disjoint([], inputs, |[], [sig, pk, mut msg]| Ok(on_bytes::verify::<S>(pk, &mut msg, sig)?)) }
}

pub unsafe fn prepare_secret<S: Scheme>(secret: *mut *mut SigningKey<S>, pk: *mut u8, sk: *const u8) -> c_int {
    let outputs = [Buffer::new(secret.cast(), size_of::<*mut SigningKey<S>>()), Buffer::new(pk, S::PUBLIC_BYTES)];
    // SAFETY: the module's contract. The zeros that a failure leaves are a null pointer.
    unsafe {
        call_disjoint(outputs, [Buffer::new(sk, S::SECRET_BYTES)], |[handle, pk], [sk]| {
            let key = on_bytes::prepare_secret::<S>(sk)?;
            leaving_no_copies(size_of::<SigningKey<S>>(), || pk.copy_from_slice(key.verifying_key().as_ref()));
            handle.as_mut_ptr().cast::<*mut SigningKey<S>>().write_unaligned(Box::into_raw(key));
            Ok(())
        })
    }
}

pub unsafe fn sign_prepared<S: Scheme>(
    sig: *mut u8,
    secret: *const SigningKey<S>,
    msg: *const u8,
    len: usize,
) -> c_int {
    let (sig, msg) = (Buffer::new(sig, S::SIGNATURE_BYTES), Buffer::new(msg, len));
    // SAFETY: the module's contract, and `secret` is null or a live result of `prepare_secret`.
    unsafe {
        call(&[sig], &[msg], || {
            let key = secret.as_ref().ok_or(Failure::Null)?;
            write_result::<S::SignatureBytes>(sig, &[msg], |out| on_bytes::sign_prepared(out, key, &mut msg.read()))
        })
    }
}

pub unsafe fn secret_free<S: Scheme>(secret: *mut SigningKey<S>) {
    // SAFETY: it is null or the box that `prepare_secret` made.
    unsafe { free(secret) }
}

/// Exports the functions above for one scheme.
macro_rules! sign {
    ($module:ident, $scheme:ty) => {
        type Secret = curvet::sign::SigningKey<$scheme>;

        export! { sign, $module, $scheme:
            keypair(pk: *mut u8, sk: *mut u8) -> std::ffi::c_int;
            public(pk: *mut u8, sk: *const u8) -> std::ffi::c_int;
            sign(sig: *mut u8, sk: *const u8, msg: *const u8, len: usize) -> std::ffi::c_int;
            verify(sig: *const u8, pk: *const u8, msg: *const u8, len: usize) -> std::ffi::c_int;
            prepare_secret(secret: *mut *mut Secret, pk: *mut u8, sk: *const u8) -> std::ffi::c_int;
            sign_prepared(sig: *mut u8, secret: *const Secret, msg: *const u8, len: usize) -> std::ffi::c_int;
            secret_free(secret: *mut Secret) -> ();
        }
    };
}
