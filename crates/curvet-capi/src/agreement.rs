//! Key agreement, for any system.
//!
//! # Safety
//! For every function here, each pointer is null or points to what `curvet.h` says, which no other thread changes
//! during the call. A single call has done with its inputs before it touches its output, so the two may be the same
//! buffer.

use std::ffi::c_int;

use curvet::agreement::{Agreement, PreparedPeer, PublicKey, on_bytes};
use curvet::{SystemRandom, batch};

use crate::call::{Buffer, call, call_disjoint, free, write_result};
use crate::failure::Failure;
use crate::flags::{in_blocks, part, part_mut};

pub unsafe fn keypair<A: Agreement>(pk: *mut u8, sk: *mut u8) -> c_int {
    let outputs = [Buffer::new(pk, A::PUBLIC_BYTES), Buffer::new(sk, A::SECRET_BYTES)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, [], |[pk, sk], []| {
            on_bytes::generate::<A>(sk, &mut SystemRandom)?;
            Ok(on_bytes::public_key::<A>(pk, sk)?)
        })
    }
}

pub unsafe fn public<A: Agreement>(pk: *mut u8, sk: *const u8) -> c_int {
    let (pk, sk) = (Buffer::new(pk, A::PUBLIC_BYTES), Buffer::new(sk, A::SECRET_BYTES));
    // SAFETY: the module's contract; `call` rules out null, and `write_result` is told every input.
    unsafe {
        call(&[pk], &[sk], || {
            write_result::<A::PublicBytes>(pk, &[sk], |out| on_bytes::public_key::<A>(out, sk.read()))
        })
    }
}

pub unsafe fn agree<A: Agreement>(ss: *mut u8, sk: *const u8, pk: *const u8) -> c_int {
    let (ss, sk, pk) =
        (Buffer::new(ss, A::SHARED_BYTES), Buffer::new(sk, A::SECRET_BYTES), Buffer::new(pk, A::PUBLIC_BYTES));
    // SAFETY: the module's contract; `call` rules out null, and `write_result` is told every input.
    unsafe {
        call(&[ss], &[sk, pk], || {
            write_result::<A::SharedBytes>(ss, &[sk, pk], |out| on_bytes::agree::<A>(out, sk.read(), pk.read()))
        })
    }
}

pub unsafe fn public_batch<A: Agreement>(pks: *mut u8, sks: *const u8, n: usize) -> c_int {
    let (pks, sks) = (Buffer::packed(pks, A::PUBLIC_BYTES, n), Buffer::packed(sks, A::SECRET_BYTES, n));
    // SAFETY: the module's contract.
    unsafe { call_disjoint([pks], [sks], |[pks], [sks]| Ok(batch::public_keys_into::<A>(pks, sks)?)) }
}

pub unsafe fn agree_batch<A: Agreement>(sss: *mut u8, ok: *mut u8, sks: *const u8, pks: *const u8, n: usize) -> c_int {
    let outputs = [Buffer::packed(sss, A::SHARED_BYTES, n), Buffer::new(ok, n)];
    let inputs = [Buffer::packed(sks, A::SECRET_BYTES, n), Buffer::packed(pks, A::PUBLIC_BYTES, n)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, inputs, |[sss, ok], [sks, pks]| {
            in_blocks(ok, |items, status| {
                let (sks, pks) = (part(sks, A::SECRET_BYTES, items), part(pks, A::PUBLIC_BYTES, items));
                batch::agree_into::<A>(part_mut(sss, A::SHARED_BYTES, items), status, sks, pks)
            })
        })
    }
}

pub unsafe fn agree_many<A: Agreement>(sss: *mut u8, ok: *mut u8, sk: *const u8, pks: *const u8, n: usize) -> c_int {
    let outputs = [Buffer::packed(sss, A::SHARED_BYTES, n), Buffer::new(ok, n)];
    let inputs = [Buffer::new(sk, A::SECRET_BYTES), Buffer::packed(pks, A::PUBLIC_BYTES, n)];
    // SAFETY: the module's contract.
    unsafe {
        call_disjoint(outputs, inputs, |[sss, ok], [sk, pks]| {
            in_blocks(ok, |items, status| {
                let (sss, pks) = (part_mut(sss, A::SHARED_BYTES, items), part(pks, A::PUBLIC_BYTES, items));
                on_bytes::agree_many::<A>(sss, status, sk, pks)
            })
        })
    }
}

pub unsafe fn prepare<A: Agreement>(peer: *mut *mut PreparedPeer<A>, pk: *const u8) -> c_int {
    let (handle, pk) = (Buffer::new(peer.cast(), size_of::<*mut PreparedPeer<A>>()), Buffer::new(pk, A::PUBLIC_BYTES));
    // SAFETY: the module's contract, and `call` rules out null. The zeros that a failure leaves are a null pointer.
    unsafe {
        call(&[handle], &[pk], || {
            let prepared = PublicKey::<A>::try_from(pk.read())?.prepare()?;
            peer.write_unaligned(Box::into_raw(Box::new(prepared)));
            Ok(())
        })
    }
}

pub unsafe fn agree_prepared<A: Agreement>(ss: *mut u8, sk: *const u8, peer: *const PreparedPeer<A>) -> c_int {
    let (ss, sk) = (Buffer::new(ss, A::SHARED_BYTES), Buffer::new(sk, A::SECRET_BYTES));
    // SAFETY: as in `agree`, and `peer` is null or a live result of `prepare`.
    unsafe {
        call(&[ss], &[sk], || {
            let peer = peer.as_ref().ok_or(Failure::Null)?;
            write_result::<A::SharedBytes>(ss, &[sk], |out| on_bytes::agree_prepared(out, sk.read(), peer))
        })
    }
}

pub unsafe fn peer_free<A: Agreement>(peer: *mut PreparedPeer<A>) {
    // SAFETY: it is null or the box that `prepare` made.
    unsafe { free(peer) }
}

/// Exports the functions above for one system.
macro_rules! agreement {
    ($module:ident, $system:ty) => {
        type Peer = curvet::agreement::PreparedPeer<$system>;

        export! { agreement, $module, $system:
            keypair(pk: *mut u8, sk: *mut u8) -> std::ffi::c_int;
            public(pk: *mut u8, sk: *const u8) -> std::ffi::c_int;
            agree(ss: *mut u8, sk: *const u8, pk: *const u8) -> std::ffi::c_int;
            public_batch(pks: *mut u8, sks: *const u8, n: usize) -> std::ffi::c_int;
            agree_batch(sss: *mut u8, ok: *mut u8, sks: *const u8, pks: *const u8, n: usize) -> std::ffi::c_int;
            agree_many(sss: *mut u8, ok: *mut u8, sk: *const u8, pks: *const u8, n: usize) -> std::ffi::c_int;
            prepare(peer: *mut *mut Peer, pk: *const u8) -> std::ffi::c_int;
            agree_prepared(ss: *mut u8, sk: *const u8, peer: *const Peer) -> std::ffi::c_int;
            peer_free(peer: *mut Peer) -> ();
        }
    };
}
