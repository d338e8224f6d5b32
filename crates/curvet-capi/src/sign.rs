//! Signatures, for any scheme.
//!
//! # Safety
//! For every function here, each pointer is null or points to what `curvet.h` says, which no other thread changes
//! during the call. A call has done with its inputs before it touches its output, so the two may be the same buffer.

use std::ffi::c_int;

use curvet::sign::{Scheme, SigningKey, VerifyingKey};

use crate::call::{Buffer, call, call_disjoint};

pub unsafe fn keypair<S: Scheme>(pk: *mut u8, sk: *mut u8) -> c_int {
    let outputs = [Buffer::new(pk, S::PUBLIC_BYTES), Buffer::new(sk, S::SECRET_BYTES)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, [], |[pk, sk], []| {
            let secret = SigningKey::<S>::generate()?;
            pk.copy_from_slice(secret.verifying_key().as_ref());
            sk.copy_from_slice(secret.as_bytes().as_ref());
            Ok(())
        })
    }
}

pub unsafe fn public<S: Scheme>(pk: *mut u8, sk: *const u8) -> c_int {
    let (pk, sk) = (Buffer::new(pk, S::PUBLIC_BYTES), Buffer::new(sk, S::SECRET_BYTES));
    // SAFETY: the module's contract; `call` rules out null, and `sk` is copied before `pk` is borrowed.
    unsafe {
        call(&[pk], &[sk], || {
            let public = SigningKey::<S>::try_from(sk.read())?.verifying_key();
            pk.clear().copy_from_slice(public.as_ref());
            Ok(())
        })
    }
}

pub unsafe fn sign<S: Scheme>(sig: *mut u8, sk: *const u8, msg: *const u8, len: usize) -> c_int {
    let (sig, sk, msg) =
        (Buffer::new(sig, S::SIGNATURE_BYTES), Buffer::new(sk, S::SECRET_BYTES), Buffer::new(msg, len));
    // SAFETY: the module's contract; `call` rules out null, and the inputs' slices end before `sig` is borrowed.
    unsafe {
        call(&[sig], &[sk, msg], || {
            let signature = SigningKey::<S>::sign_once(sk.read(), msg.read())?;
            sig.clear().copy_from_slice(signature.as_ref());
            Ok(())
        })
    }
}

pub unsafe fn verify<S: Scheme>(sig: *const u8, pk: *const u8, msg: *const u8, len: usize) -> c_int {
    let inputs = [Buffer::new(sig, S::SIGNATURE_BYTES), Buffer::new(pk, S::PUBLIC_BYTES), Buffer::new(msg, len)];
    // SAFETY: the module's contract.
    unsafe { call_disjoint([], inputs, |[], [sig, pk, msg]| Ok(VerifyingKey::<S>::verify_once(pk, msg, sig)?)) }
}

/// Exports the functions above for one scheme.
macro_rules! sign {
    ($module:ident, $scheme:ty) => {
        export! { sign, $module, $scheme:
            keypair(pk: *mut u8, sk: *mut u8) -> std::ffi::c_int;
            public(pk: *mut u8, sk: *const u8) -> std::ffi::c_int;
            sign(sig: *mut u8, sk: *const u8, msg: *const u8, len: usize) -> std::ffi::c_int;
            verify(sig: *const u8, pk: *const u8, msg: *const u8, len: usize) -> std::ffi::c_int;
        }
    };
}
