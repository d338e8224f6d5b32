//! The calling rules of the KEMs' batches and prepared secrets, and of HPKE.
//!
//! SAFETY, for every block: it passes null, live buffers of the header's sizes, or a count that is refused unread.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::ptr::{null, null_mut};

use curvet::hpke::{self, Aead, Kdf};
use curvet::xwing::{Ciphertext, SecretKey, hazmat};

use crate::failure::Failure;
use crate::hpke::Options;
use crate::xwing::*;

const SEED: [u8; 32] = [7; 32];

fn secret() -> SecretKey {
    SecretKey::from_bytes(&SEED).unwrap()
}

#[test]
fn a_prepared_secret_opens_what_known_coins_make() {
    let (mut handle, mut pk, mut ct, mut sent, mut received) = (null_mut(), [0; 1216], [0; 1120], [0; 32], [1; 32]);
    unsafe {
        assert_eq!(prepare_secret(&mut handle, pk.as_mut_ptr(), SEED.as_ptr()), 0);
        assert_eq!(encapsulate_deterministic(ct.as_mut_ptr(), sent.as_mut_ptr(), pk.as_ptr(), [9; 64].as_ptr()), 0);
        assert_eq!(decapsulate_prepared(received.as_mut_ptr(), ct.as_ptr(), handle), 0);
        secret_free(handle);
    }
    let (ciphertext, key) = hazmat::encapsulate_deterministic(&secret().public_key(), &[9; 64]).unwrap();
    assert_eq!((&ct, &sent, &received), (ciphertext.as_bytes(), key.as_bytes(), key.as_bytes()));
    unsafe {
        assert_eq!((prepare_secret(&mut handle, pk.as_mut_ptr(), null()), handle), (Failure::Null.code(), null_mut()));
        assert_eq!(
            (decapsulate_prepared(received.as_mut_ptr(), ct.as_ptr(), null()), received),
            (Failure::Null.code(), [0; 32])
        );
    }
}

/// The refused items are on both sides of a block's end.
#[test]
fn a_refused_item_of_a_batch_is_zeros_and_the_others_are_good() {
    const ITEMS: usize = 258;
    let mut pks = vec![*secret().public_key().as_bytes(); ITEMS];
    pks[255][..2].fill(0xff);
    pks[256][1184..].fill(0);
    let (mut cts, mut ok) = (vec![[1; 1120]; ITEMS], [2; ITEMS]);
    let [mut sent, mut received] = [[[1; 32]; ITEMS]; 2];
    let expected = (Failure::SomeRefused.code(), std::array::from_fn(|item| u8::from(item != 255 && item != 256)));
    unsafe {
        let code = encapsulate_batch(
            cts.as_mut_ptr().cast(),
            sent.as_mut_ptr().cast(),
            ok.as_mut_ptr(),
            pks.as_ptr().cast(),
            ITEMS,
        );
        assert_eq!((code, ok), expected);
        let code =
            decapsulate_many(received.as_mut_ptr().cast(), ok.as_mut_ptr(), cts.as_ptr().cast(), SEED.as_ptr(), ITEMS);
        assert_eq!((code, ok), expected);
    }
    assert!(sent == received && sent[255..257] == [[0; 32]; 2] && cts[255..257] == [[0; 1120]; 2]);
    assert_eq!(secret().decapsulate(&Ciphertext::from_bytes(&cts[257]).unwrap()).unwrap().as_bytes(), &sent[257]);
}

#[test]
fn a_sealed_message_opens_only_whole_and_with_its_options() {
    let options = Options { info: b"info".as_ptr(), info_len: 4, aad: b"aad".as_ptr(), aad_len: 3, kdf: 2, aead: 1 };
    let mut sealed = [0; 5 + 1136];
    assert_eq!(
        unsafe { seal(sealed.as_mut_ptr(), secret().public_key().as_ref().as_ptr(), b"hello".as_ptr(), 5, &options) },
        0
    );
    let in_rust = hpke::Options::new().info(b"info").aad(b"aad").kdf(Kdf::HkdfSha384).aead(Aead::Aes128Gcm);
    assert_eq!(hpke::open(&secret(), &sealed, in_rust).unwrap(), b"hello");

    let opened = |length: usize, options: *const Options| {
        let mut message = [1; 5];
        (unsafe { open(message.as_mut_ptr(), SEED.as_ptr(), sealed.as_ptr(), length, options) }, message)
    };
    assert_eq!(opened(sealed.len(), &options), (0, *b"hello"));
    assert_eq!(opened(sealed.len(), null()), (Failure::NotAuthentic.code(), [0; 5]));
    assert_eq!(opened(sealed.len(), &Options { kdf: 4, ..options }), (Failure::UnknownAlgorithm.code(), [0; 5]));
    assert_eq!(opened(sealed.len(), &Options { aad: null(), ..options }), (Failure::Null.code(), [0; 5]));
    assert_eq!(opened(1135, &options), (Failure::TooShort.code(), [1; 5]));
    assert_eq!(opened(usize::MAX, &options), (Failure::Count.code(), [1; 5]));
}

#[test]
fn a_refused_key_leaves_no_plaintext_where_the_sealed_message_would_be() {
    let mut sealed = [1; 5 + 48];
    let code = unsafe { crate::x25519::seal(sealed.as_mut_ptr(), [0; 32].as_ptr(), b"hello".as_ptr(), 5, null()) };
    assert_eq!((code, sealed), (Failure::SmallOrder.code(), [0; 53]));
}
