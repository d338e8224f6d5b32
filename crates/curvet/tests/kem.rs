//! The public API of each KEM.
#![cfg(feature = "full")]

#[macro_use]
mod common;

use curvet::kem::{Ciphertext, Kem, PublicKey, SecretKey};
use curvet::keyfile::ErrorKind;
use curvet::{Algorithm, Error, Kind, Random, RandomError, batch};

/// Works for so many calls, and then fails.
struct Failing(u8);

impl Random for Failing {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        out.fill(self.0);
        self.0 = self.0.checked_sub(1).ok_or(RandomError::with_code(5))?;
        Ok(())
    }
}

const FAILED: Error = Error::Random(RandomError::with_code(5));

fn a_key_survives_its_bytes_and_its_file<K: Kem>() {
    let secret = SecretKey::<K>::generate().unwrap();
    let public = PublicKey::<K>::load(secret.public_key().to_pem().as_bytes()).unwrap();
    let (ciphertext, key) = PublicKey::<K>::from_bytes(public.as_bytes()).unwrap().encapsulate().unwrap();
    let stored = SecretKey::<K>::load(secret.to_pem().as_ref()).unwrap();
    assert_eq!(stored.decapsulate(&Ciphertext::from_bytes(ciphertext.as_bytes()).unwrap()).as_ref(), Ok(&key));
    assert_eq!(SecretKey::from_bytes(secret.as_bytes()), Ok(stored));
    assert_eq!(PublicKey::<K>::load(secret.to_pem().as_ref()).unwrap_err().kind(), ErrorKind::WrongRole);
    assert_eq!(format!("{secret:?} {key:?}"), format!("SecretKey({0}, redacted) SharedKey({0}, redacted)", K::NAME));
    assert_ne!(public.encapsulate().unwrap().1, key);
}

fn a_wrong_length_is_refused<K: Kem>() {
    let is_refused =
        |error, length| matches!(error, Some(Error::Length { expected, found: 7, .. }) if expected == length);
    assert!(is_refused(SecretKey::<K>::try_from(&[0; 7][..]).err(), K::SECRET_BYTES));
    assert!(is_refused(PublicKey::<K>::try_from(&[0; 7][..]).err(), K::PUBLIC_BYTES));
    assert!(is_refused(Ciphertext::<K>::try_from(&[0; 7][..]).err(), K::CIPHERTEXT_BYTES));
    let (mut short, mut secret) = ([1; 7], vec![1; K::SECRET_BYTES]);
    assert!(is_refused(batch::key_pairs_into::<K>(&mut short, &mut secret).err(), K::PUBLIC_BYTES));
    assert!(is_refused(batch::key_pairs_into::<K>(&mut secret, &mut short).err(), K::SECRET_BYTES));
    assert!(short.iter().chain(&secret).all(|&byte| byte == 1));
    assert_eq!(batch::key_pairs::<K>(usize::MAX).err(), Some(Error::TooMany));
}

fn a_failing_source_gives_an_error_and_no_key<K: Kem>() {
    assert_eq!(SecretKey::<K>::generate_with(&mut Failing(0)), Err(FAILED));
    let public = SecretKey::<K>::generate().unwrap().public_key();
    assert_eq!(public.encapsulate_with(&mut Failing(0)), Err(FAILED));
    // NTRU Prime makes the first 32 keys before it fails. The other KEMs draw all their seeds at once.
    let mut source = Failing(K::NAME.starts_with("sntrup").into());
    let (mut publics, mut secrets) = (vec![1; 33 * K::PUBLIC_BYTES], vec![1; 33 * K::SECRET_BYTES]);
    assert_eq!(batch::key_pairs_into_with::<K>(&mut publics, &mut secrets, &mut source), Err(FAILED));
    assert!(publics.iter().chain(&secrets).all(|&byte| byte == 0));

    // Every KEM has drawn for some of these before it fails.
    let (mut ciphertexts, mut keys) = (vec![1; 65 * K::CIPHERTEXT_BYTES], vec![1; 65 * K::SHARED_BYTES]);
    let (publics, status) = (public.as_ref().repeat(65), &mut [Ok(()); 65]);
    let outcome = batch::encapsulate_into_with::<K>(&mut ciphertexts, &mut keys, status, &publics, &mut Failing(1));
    assert_eq!((outcome, *status), (Err(FAILED), [Err(FAILED); 65]));
    assert!(ciphertexts.iter().chain(&keys).all(|&byte| byte == 0));
}

fn a_batch_gives_different_keys_that_work<K: Kem>() {
    for count in [0, 2, 34] {
        let pairs = batch::key_pairs::<K>(count).unwrap();
        assert_eq!(std::collections::HashSet::<_>::from_iter(pairs.iter().map(|pair| pair.1)).len(), count);
        for (secret, public) in pairs {
            let (ciphertext, key) = public.encapsulate().unwrap();
            assert_eq!((secret.decapsulate(&ciphertext), secret.public_key()), (Ok(key), public));
        }
    }
}

fn batches_encapsulate_and_decapsulate_as_single_calls_do<K: Kem>() {
    let pairs = batch::key_pairs::<K>(2).unwrap();
    for count in [0, 1, 11] {
        let recipients = Vec::from_iter(pairs.iter().cycle().take(count));
        let sent = batch::encapsulate(recipients.iter().map(|pair| &pair.1)).unwrap();
        let sent = Vec::from_iter(sent.iter().map(Result::unwrap));
        assert_eq!(sent.len(), count);
        for ((ciphertext, key), (secret, _)) in sent.iter().zip(recipients) {
            assert_eq!(secret.decapsulate(ciphertext).as_ref(), Ok(key));
        }
        // Every other ciphertext is for another key.
        let received = batch::decapsulate_many(&pairs[0].0, sent.iter().map(|sent| &sent.0));
        let singly = sent.iter().map(|sent| pairs[0].0.decapsulate(&sent.0));
        assert!(received.iter().map(|key| key.cloned()).eq(singly));
    }
}

#[test]
fn a_batch_refuses_only_its_bad_items() {
    use curvet::xwing::{SecretKey, XWing};
    let secret = SecretKey::generate().unwrap();
    let mut publics = [*secret.public_key().as_bytes(); 70];
    publics[1][..2].copy_from_slice(&3329u16.to_le_bytes());
    publics[66][1184..].fill(0);
    let (mut ciphertexts, mut sent, mut status) = ([[1; 1120]; 70], [[1; 32]; 70], [Ok(()); 70]);
    let outputs = (ciphertexts.as_flattened_mut(), sent.as_flattened_mut());
    let outcome = batch::encapsulate_into::<XWing>(outputs.0, outputs.1, &mut status, publics.as_flattened());
    let mut expected = [Ok(()); 70];
    (expected[1], expected[66]) = (Err(Error::NonCanonical), Err(Error::SmallOrder));
    assert_eq!((outcome, status), (Err(Error::SomeRefused), expected));
    assert!((0..70).all(|item| status[item].is_err() == (ciphertexts[item] == [0; 1120] && sent[item] == [0; 32])));

    let mut received = [[1; 32]; 70];
    let outcome =
        batch::decapsulate_many_into(received.as_flattened_mut(), &mut status, &secret, ciphertexts.as_flattened());
    expected[1] = Err(Error::SmallOrder);
    assert_eq!((outcome, status, received), (Err(Error::SomeRefused), expected, sent));
}

fn the_algorithm_of_that_name_is_the_same_kem<K: Kem>() {
    let (algorithm, secret) = (K::NAME.parse::<Algorithm>().unwrap(), SecretKey::<K>::generate().unwrap());
    let (expected, key) = secret.public_key().encapsulate_with(&mut Failing(9)).unwrap();
    let [mut ciphertext, mut sent] =
        [algorithm.ciphertext_bytes(), algorithm.shared_bytes()].map(|size| vec![0; size.unwrap()]);
    algorithm.encapsulate_with(&mut ciphertext, &mut sent, secret.public_key().as_ref(), &mut Failing(9)).unwrap();
    let mut received = vec![0; sent.len()];
    algorithm.decapsulate(&mut received, secret.as_bytes().as_ref(), &ciphertext).unwrap();
    assert_eq!(
        [&ciphertext[..], &sent, &received],
        [expected.as_ref(), key.as_bytes().as_ref(), key.as_bytes().as_ref()]
    );
    assert!(matches!(algorithm.agree(&mut [], &[], &[]), Err(Error::WrongKind { found: Kind::Kem, .. })));
}

test_each_system!(kem: [
    a_key_survives_its_bytes_and_its_file,
    a_wrong_length_is_refused,
    a_failing_source_gives_an_error_and_no_key,
    a_batch_gives_different_keys_that_work,
    batches_encapsulate_and_decapsulate_as_single_calls_do,
    the_algorithm_of_that_name_is_the_same_kem,
]);
