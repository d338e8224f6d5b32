//! Key encapsulation, for any KEM.
//!
//! # Safety
//! For every function here, each pointer is null or points to what `curvet.h` says, which no other thread changes
//! during the call.

use std::ffi::c_int;

use curvet::kem::on_bytes::{self, Coins};
use curvet::kem::{Kem, SecretKey};
use curvet::{SystemRandom, batch};

use crate::call::{Buffer, call_disjoint, free};
use crate::failure::Failure;
use crate::flags::{in_blocks, part, part_mut};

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

pub unsafe fn encapsulate_deterministic<K: Kem>(ct: *mut u8, ss: *mut u8, pk: *const u8, coins: *const u8) -> c_int {
    let outputs = [Buffer::new(ct, K::CIPHERTEXT_BYTES), Buffer::new(ss, K::SHARED_BYTES)];
    let coins =
        Buffer::new(coins, const { on_bytes::coins_bytes::<K>().expect("the registry says that it has coins") });
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, [Buffer::new(pk, K::PUBLIC_BYTES), coins], |[ct, ss], [pk, coins]| {
            Ok(on_bytes::encapsulate::<K>(ct, ss, pk, &mut Coins(coins))?)
        })
    }
}

pub unsafe fn encapsulate_batch<K: Kem>(cts: *mut u8, sss: *mut u8, ok: *mut u8, pks: *const u8, n: usize) -> c_int {
    let outputs =
        [Buffer::packed(cts, K::CIPHERTEXT_BYTES, n), Buffer::packed(sss, K::SHARED_BYTES, n), Buffer::new(ok, n)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, [Buffer::packed(pks, K::PUBLIC_BYTES, n)], |[cts, sss, ok], [pks]| {
            in_blocks(ok, |items, status| {
                let (cts, sss) = (part_mut(cts, K::CIPHERTEXT_BYTES, items), part_mut(sss, K::SHARED_BYTES, items));
                batch::encapsulate_into::<K>(cts, sss, status, part(pks, K::PUBLIC_BYTES, items))
            })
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

pub unsafe fn decapsulate_many<K: Kem>(sss: *mut u8, ok: *mut u8, cts: *const u8, sk: *const u8, n: usize) -> c_int {
    let outputs = [Buffer::packed(sss, K::SHARED_BYTES, n), Buffer::new(ok, n)];
    let inputs = [Buffer::packed(cts, K::CIPHERTEXT_BYTES, n), Buffer::new(sk, K::SECRET_BYTES)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, inputs, |[sss, ok], [cts, sk]| {
            let secret = on_bytes::prepare_secret::<K>(sk)?;
            in_blocks(ok, |items, status| {
                let (sss, cts) = (part_mut(sss, K::SHARED_BYTES, items), part(cts, K::CIPHERTEXT_BYTES, items));
                batch::decapsulate_many_into(sss, status, &secret, cts)
            })
        })
    }
}

pub unsafe fn prepare_secret<K: Kem>(secret: *mut *mut SecretKey<K>, pk: *mut u8, sk: *const u8) -> c_int {
    let outputs = [Buffer::new(secret.cast(), size_of::<*mut SecretKey<K>>()), Buffer::new(pk, K::PUBLIC_BYTES)];
    // SAFETY: the module's contract. The zeros that a failure leaves are a null pointer.
    unsafe {
        call_disjoint(outputs, [Buffer::new(sk, K::SECRET_BYTES)], |[handle, pk], [sk]| {
            let prepared = on_bytes::prepare_secret::<K>(sk)?;
            on_bytes::public_key_of(pk, &prepared)?;
            handle.as_mut_ptr().cast::<*mut SecretKey<K>>().write_unaligned(Box::into_raw(prepared));
            Ok(())
        })
    }
}

pub unsafe fn decapsulate_prepared<K: Kem>(ss: *mut u8, ct: *const u8, secret: *const SecretKey<K>) -> c_int {
    // SAFETY: the module's contract, and `secret` is null or a live result of `prepare_secret`.
    unsafe {
        call_disjoint([Buffer::new(ss, K::SHARED_BYTES)], [Buffer::new(ct, K::CIPHERTEXT_BYTES)], |[ss], [ct]| {
            Ok(on_bytes::decapsulate_prepared(ss, secret.as_ref().ok_or(Failure::Null)?, ct)?)
        })
    }
}

pub unsafe fn secret_free<K: Kem>(secret: *mut SecretKey<K>) {
    // SAFETY: it is null or the box that `prepare_secret` made.
    unsafe { free(secret) }
}

/// Exports the functions above for one KEM, but for the one that needs coins.
macro_rules! kem {
    ($module:ident, $kem:ty) => {
        type Secret = curvet::kem::SecretKey<$kem>;

        export! { kem, $module, $kem:
            keypair(pk: *mut u8, sk: *mut u8) -> std::ffi::c_int;
            keypair_batch(pks: *mut u8, sks: *mut u8, n: usize) -> std::ffi::c_int;
            encapsulate(ct: *mut u8, ss: *mut u8, pk: *const u8) -> std::ffi::c_int;
            encapsulate_batch(cts: *mut u8, sss: *mut u8, ok: *mut u8, pks: *const u8, n: usize) -> std::ffi::c_int;
            decapsulate(ss: *mut u8, ct: *const u8, sk: *const u8) -> std::ffi::c_int;
            decapsulate_many(sss: *mut u8, ok: *mut u8, cts: *const u8, sk: *const u8, n: usize) -> std::ffi::c_int;
            prepare_secret(secret: *mut *mut Secret, pk: *mut u8, sk: *const u8) -> std::ffi::c_int;
            decapsulate_prepared(ss: *mut u8, ct: *const u8, secret: *const Secret) -> std::ffi::c_int;
            secret_free(secret: *mut Secret) -> ();
        }
    };
}

/// Exports that one.
macro_rules! coins {
    ($module:ident, $kem:ty) => {
        export! { kem, $module, $kem:
            encapsulate_deterministic(ct: *mut u8, ss: *mut u8, pk: *const u8, coins: *const u8) -> std::ffi::c_int;
        }
    };
}
