//! Key encapsulation, for any KEM.
//!
//! # Safety
//! For every function here, each pointer is null or points to what `curvet.h` says, which no other thread changes
//! during the call.

use std::ffi::c_int;

use curvet::kem::{Kem, on_bytes};
use curvet::{SystemRandom, batch};

use crate::call::{Buffer, call_disjoint};

pub unsafe fn keypair<K: Kem>(pk: *mut u8, sk: *mut u8) -> c_int {
    // SAFETY: the module's contract.
    unsafe { keypair_batch::<K>(pk, sk, 1) }
}

pub unsafe fn keypair_batch<K: Kem>(pks: *mut u8, sks: *mut u8, n: usize) -> c_int {
    let outputs = [Buffer::packed(pks, K::PUBLIC_BYTES, n), Buffer::packed(sks, K::SECRET_BYTES, n)];
    // SAFETY: the module's contract.
    unsafe { call_disjoint(outputs, [], |[pks, sks], []| Ok(batch::key_pairs_into::<K>(pks, sks)?)) }
}

pub unsafe fn encapsulate<K: Kem>(ct: *mut u8, ss: *mut u8, pk: *const u8) -> c_int {
    let outputs = [Buffer::new(ct, K::CIPHERTEXT_BYTES), Buffer::new(ss, K::SHARED_BYTES)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, [Buffer::new(pk, K::PUBLIC_BYTES)], |[ct, ss], [pk]| {
            Ok(on_bytes::encapsulate::<K>(ct, ss, pk, &mut SystemRandom)?)
        })
    }
}

pub unsafe fn decapsulate<K: Kem>(ss: *mut u8, ct: *const u8, sk: *const u8) -> c_int {
    let inputs = [Buffer::new(ct, K::CIPHERTEXT_BYTES), Buffer::new(sk, K::SECRET_BYTES)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint([Buffer::new(ss, K::SHARED_BYTES)], inputs, |[ss], [ct, sk]| {
            Ok(on_bytes::decapsulate::<K>(ss, sk, ct)?)
        })
    }
}

/// Exports the functions above for one KEM.
macro_rules! kem {
    ($module:ident, $kem:ty) => {
        export! { kem, $module, $kem:
            keypair(pk: *mut u8, sk: *mut u8) -> std::ffi::c_int;
            keypair_batch(pks: *mut u8, sks: *mut u8, n: usize) -> std::ffi::c_int;
            encapsulate(ct: *mut u8, ss: *mut u8, pk: *const u8) -> std::ffi::c_int;
            decapsulate(ss: *mut u8, ct: *const u8, sk: *const u8) -> std::ffi::c_int;
        }
    };
}
