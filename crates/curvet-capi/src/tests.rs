//! The calling rules, through the exported functions.
//!
//! SAFETY, for every block: it passes null, live buffers of the header's sizes or a count that is refused unread, and
//! reads only static strings.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::ffi::{CStr, c_int};
use std::ptr::{null, null_mut};

use curvet::x25519::{PublicKey, SecretKey};

use crate::call::{Buffer, call};
use crate::failure::Failure;
use crate::info::{curvet_backend, curvet_strerror, curvet_version};
use crate::x25519::*;

type Key = [u8; 32];

const DIRTY: Key = [0xa5; 32];
const ZEROS: Key = [0; 32];

fn secret(seed: usize) -> Key {
    std::array::from_fn(|i| (seed >> (i % 2 * 8)) as u8 ^ i as u8)
}

fn public_of(secret: &Key) -> Key {
    *SecretKey::from_bytes(secret).public_key().as_bytes()
}

fn shared_by(secret: &Key, peer: &Key) -> Option<Key> {
    SecretKey::from_bytes(secret).agree(&PublicKey::from_bytes(peer)).ok().map(|shared| *shared.raw_bytes())
}

/// The code and the output of a call on a buffer that starts dirty.
fn output_of(function: impl FnOnce(*mut u8) -> c_int) -> (c_int, Key) {
    let mut out = DIRTY;
    (function(out.as_mut_ptr()), out)
}

#[test]
fn key_pairs_match_and_are_fresh() {
    let [first, second] = [(); 2].map(|()| {
        let (mut pk, mut sk) = (DIRTY, DIRTY);
        assert_eq!(unsafe { keypair(pk.as_mut_ptr(), sk.as_mut_ptr()) }, 0);
        assert_eq!(pk, public_of(&sk));
        sk
    });
    assert_ne!(first, second);
}

#[test]
fn a_single_call_may_write_over_either_input() {
    let (sk, pk) = (secret(1), public_of(&secret(2)));
    let over = |mut input: Key, function: &dyn Fn(*mut u8) -> c_int| (function(input.as_mut_ptr()), input);
    let expected = (0, shared_by(&sk, &pk).unwrap());
    assert_eq!(over(sk, &|both| unsafe { public(both, both) }), (0, public_of(&sk)));
    assert_eq!(over(sk, &|both| unsafe { agree(both, both, pk.as_ptr()) }), expected);
    assert_eq!(over(pk, &|both| unsafe { agree(both, sk.as_ptr(), both) }), expected);
}

#[test]
fn a_null_pointer_is_an_error_that_zeroes_the_other_outputs() {
    let (key, refused) = (secret(1), (Failure::Null.code(), ZEROS));
    let key = key.as_ptr();
    assert_eq!(output_of(|out| unsafe { keypair(out, null_mut()) }), refused);
    assert_eq!(output_of(|out| unsafe { keypair(null_mut(), out) }), refused);
    assert_eq!(output_of(|out| unsafe { public(out, null()) }), refused);
    assert_eq!(output_of(|out| unsafe { agree(out, null(), key) }), refused);
    assert_eq!(output_of(|out| unsafe { agree(out, key, null()) }), refused);
    assert_eq!(output_of(|out| unsafe { agree_prepared(out, key, null()) }), refused);
    assert_eq!(output_of(|out| unsafe { public_batch(out, null(), 1) }), refused);
    assert_eq!(output_of(|out| unsafe { agree_batch(out, null_mut(), key, key, 1) }), refused);
    assert_eq!(output_of(|out| unsafe { agree_many(out, null_mut(), key, key, 1) }), refused);
    assert_eq!(unsafe { agree(null_mut(), key, key) }, Failure::Null.code());
    assert_eq!(unsafe { prepare(null_mut(), key) }, Failure::Null.code());
}

#[test]
fn only_buffers_of_no_length_may_be_null() {
    assert_eq!(unsafe { public_batch(null_mut(), null(), 0) }, 0);
    assert_eq!(unsafe { agree_batch(null_mut(), null_mut(), null(), null(), 0) }, 0);
    assert_eq!(unsafe { agree_many(null_mut(), null_mut(), secret(1).as_ptr(), null(), 0) }, 0);
    assert_eq!(unsafe { agree_many(null_mut(), null_mut(), null(), null(), 0) }, Failure::Null.code());
}

#[test]
fn a_count_that_overflows_writes_nothing() {
    let (key, mut ok) = (secret(1), [7]);
    let (key, flags) = (key.as_ptr(), ok.as_mut_ptr());
    // In bytes, the first wraps round to one item, and the second is just too long for a slice.
    for n in [usize::MAX / 32 + 2, usize::MAX / 64 + 1, usize::MAX] {
        let untouched = (Failure::Count.code(), DIRTY);
        assert_eq!(output_of(|out| unsafe { public_batch(out, key, n) }), untouched);
        assert_eq!(output_of(|out| unsafe { agree_batch(out, flags, key, key, n) }), untouched);
        assert_eq!(output_of(|out| unsafe { agree_many(out, flags, key, null(), n) }), untouched);
    }
    assert_eq!(ok, [7]);
}

#[test]
fn a_batch_refuses_an_output_that_overlaps_and_accepts_one_that_touches() {
    let overlap = Failure::Overlap.code();
    for (out, input, expected) in [(0, 0, overlap), (0, 31, overlap), (31, 0, overlap), (0, 32, 0), (32, 0, 0)] {
        let mut memory = [9; 64];
        let start = memory.as_mut_ptr();
        assert_eq!(unsafe { public_batch(start.add(out), start.add(input), 1) }, expected);
        assert_eq!(memory[out..][..32], if expected == 0 { public_of(&[9; 32]) } else { ZEROS });
    }
    let key = secret(1);
    assert_eq!(output_of(|out| unsafe { agree_batch(out, out, key.as_ptr(), key.as_ptr(), 1) }), (overlap, ZEROS));
    assert_eq!(output_of(|out| unsafe { keypair(out, out) }), (overlap, ZEROS));
}

#[test]
fn a_batch_of_several_blocks_refuses_only_its_bad_items() {
    const N: usize = 259;
    let secrets: Vec<Key> = (0..N).map(secret).collect();
    let mut good = vec![DIRTY; N];
    assert_eq!(unsafe { public_batch(good.as_mut_ptr().cast(), secrets.as_ptr().cast(), N) }, 0);
    assert!(good.iter().zip(&secrets).all(|(public, secret)| *public == public_of(secret)));

    for bad in [&[][..], &[0, 255], &[256, N - 1]] {
        let mut peers = good.clone();
        bad.iter().for_each(|&i| peers[i] = ZEROS);
        let expected_code = if bad.is_empty() { 0 } else { -1 };
        for (function, stride) in [(agree_batch as unsafe extern "C" fn(_, _, _, _, _) -> _, 1), (agree_many, 0)] {
            let (mut out, mut ok) = (vec![DIRTY; N], [7; N]);
            let (sks, pks) = (secrets.as_ptr().cast(), peers.as_ptr().cast());
            assert_eq!(unsafe { function(out.as_mut_ptr().cast(), ok.as_mut_ptr(), sks, pks, N) }, expected_code);
            for i in 0..N {
                let expected = shared_by(&secrets[i * stride], &peers[i]).map_or((0, ZEROS), |shared| (1, shared));
                assert_eq!((ok[i], out[i]), expected, "item {i}");
            }
        }
    }
}

#[test]
fn a_prepared_peer_gives_what_agree_gives() {
    let (sk, pk, mut peer) = (secret(1), public_of(&secret(2)), null_mut());
    assert_eq!(unsafe { prepare(&raw mut peer, pk.as_ptr()) }, 0);
    let found = output_of(|out| unsafe { agree_prepared(out, sk.as_ptr(), peer) });
    unsafe { peer_free(peer) };
    assert_eq!(found, (0, shared_by(&sk, &pk).unwrap()));
}

#[test]
fn a_peer_of_small_order_is_named_and_leaves_zeros() {
    let (refused, mut peer) = (Failure::SmallOrder.code(), std::ptr::dangling_mut());
    assert_eq!(output_of(|out| unsafe { agree(out, secret(1).as_ptr(), ZEROS.as_ptr()) }), (refused, ZEROS));
    assert_eq!(unsafe { prepare(&raw mut peer, ZEROS.as_ptr()) }, refused);
    assert!(peer.is_null());
    unsafe { peer_free(peer) };
}

#[test]
fn a_panic_becomes_an_error() {
    let found = output_of(|out| unsafe { call(&[Buffer::new(out, 32)], &[], || panic!("planted")) });
    assert_eq!(found, (Failure::Internal.code(), ZEROS));
}

#[test]
fn every_code_has_a_message_of_its_own() {
    let message = |code| unsafe { CStr::from_ptr(curvet_strerror(code)) };
    let codes = Failure::ALL.iter().map(|failure| failure.code()).chain([0, 1]);
    assert_eq!(codes.map(message).collect::<std::collections::HashSet<_>>().len(), Failure::ALL.len() + 2);
    assert_eq!(message(c_int::MIN), message(1));
}

#[test]
fn the_back_end_and_the_version_are_c_strings() {
    assert_eq!(unsafe { CStr::from_ptr(curvet_backend()) }.to_str(), Ok(curvet::backend()));
    assert_eq!(unsafe { CStr::from_ptr(curvet_version()) }.to_str(), Ok(env!("CARGO_PKG_VERSION")));
}

mod signatures {
    use curvet::schnorrq::SigningKey;

    use super::{DIRTY, Failure, ZEROS, null, null_mut, output_of, secret};
    use crate::schnorrq::*;

    #[test]
    fn a_fresh_pair_signs_as_the_library_does_even_over_its_message() {
        let (mut pk, mut sk, message) = (DIRTY, DIRTY, [3; 64]);
        assert_eq!(unsafe { keypair(pk.as_mut_ptr(), sk.as_mut_ptr()) }, 0);
        assert_eq!(output_of(|out| unsafe { public(out, sk.as_ptr()) }), (0, pk));
        let mut signature = message;
        let both = signature.as_mut_ptr();
        assert_eq!(unsafe { sign(both, sk.as_ptr(), both, 64) }, 0);
        assert_eq!(&signature, SigningKey::from_bytes(&sk).unwrap().sign(&message).as_bytes());
        assert_eq!(unsafe { verify(signature.as_ptr(), pk.as_ptr(), message.as_ptr(), 64) }, 0);
    }

    #[test]
    fn each_refusal_has_its_code() {
        let key = SigningKey::from_bytes(&secret(1)).unwrap();
        let (signature, pk) = (*key.sign(b"").as_bytes(), *key.verifying_key().as_bytes());
        let code = |sig: [u8; 64], pk: [u8; 32], msg, len| unsafe { verify(sig.as_ptr(), pk.as_ptr(), msg, len) };
        assert_eq!(code(signature, pk, null(), 0), 0);
        assert_eq!(code(signature, pk, null(), 1), Failure::Null.code());
        assert_eq!(code(signature, pk, pk.as_ptr(), usize::MAX), Failure::Count.code());
        assert_eq!(code(signature, pk, pk.as_ptr(), 1), Failure::WrongSignature.code());
        assert_eq!(code([0xff; 64], pk, null(), 0), Failure::MalformedSignature.code());
        assert_eq!(code(signature, ZEROS, null(), 0), Failure::SmallOrder.code());
        assert_eq!(code(signature, [0xff; 32], null(), 0), Failure::NonCanonical.code());
    }

    #[test]
    fn a_null_pointer_leaves_a_signature_of_zeros() {
        let (sk, mut signature) = (secret(1), [7; 64]);
        assert_eq!(unsafe { sign(signature.as_mut_ptr(), sk.as_ptr(), null(), 1) }, Failure::Null.code());
        assert_eq!(signature, [0; 64]);
        assert_eq!(unsafe { sign(null_mut(), sk.as_ptr(), null(), 0) }, Failure::Null.code());
    }
}

#[test]
fn a_kem_refuses_with_its_cause_and_leaves_zeros() {
    use crate::sntrup739::{decapsulate, encapsulate, keypair_batch};

    let (mut pks, mut sks, mut ct) = ([0; 2 * 1232], [0; 2 * 1602], [0; 1141]);
    assert_eq!(unsafe { keypair_batch(null_mut(), null_mut(), 0) }, 0);
    assert_eq!(unsafe { keypair_batch(pks.as_mut_ptr(), sks.as_mut_ptr(), usize::MAX) }, Failure::Count.code());
    assert_eq!(unsafe { keypair_batch(pks.as_mut_ptr(), sks.as_mut_ptr(), 2) }, 0);
    let sent = output_of(|ss| unsafe { encapsulate(ct.as_mut_ptr(), ss, pks.as_ptr()) });
    let open = |ct: &[u8], sk: &[u8]| output_of(|ss| unsafe { decapsulate(ss, ct.as_ptr(), sk.as_ptr()) });
    assert_eq!((sent.0, open(&ct, &sks)), (0, sent));
    assert_eq!(open(&ct, &sks[1602..]), (Failure::WrongCiphertext.code(), ZEROS));
    assert_eq!(open(&[0xff; 1141], &sks), (Failure::MalformedCiphertext.code(), ZEROS));
    let refused = output_of(|ss| unsafe { encapsulate(ct.as_mut_ptr(), ss, [0xff; 1232].as_ptr()) });
    assert_eq!((refused, ct), ((Failure::NonCanonical.code(), ZEROS), [0; 1141]));
}
