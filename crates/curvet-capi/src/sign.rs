//! Signatures, for any scheme.
//!
//! # Safety
//! For every function here, each pointer is null or points to what `curvet.h` says, which no other thread changes
//! during the call, unless it is a message to sign. A call has done with its inputs before it touches its output, so the two may be the same buffer.

use std::ffi::c_int;

use curvet::SystemRandom;
use curvet::sign::{Scheme, on_bytes};

use crate::call::{Buffer, call, call_disjoint, write_result};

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
