//! The public API of every signature scheme. The mathematics is tested beside its code.
#![cfg(feature = "full")]

#[macro_use]
mod common;

use std::collections::HashSet;

use curvet::keyfile::ErrorKind;
use curvet::sign::{Scheme, Signature, SigningKey, VerifyingKey};
use curvet::{Algorithm, Error, Kind, Random, RandomError};

/// Gives one byte for ever, or fails.
struct Repeat(Option<u8>);

impl Random for Repeat {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        out.fill(self.0.unwrap_or(1));
        self.0.map(drop).ok_or(RandomError::with_code(5))
    }
}

fn key<S: Scheme>(byte: u8) -> SigningKey<S> {
    SigningKey::generate_with(&mut Repeat(Some(byte))).unwrap()
}

fn is_length<T>(result: Result<T, Error>, lengths: (usize, usize)) -> bool {
    matches!(result, Err(Error::Length { expected, found, .. }) if (expected, found) == lengths)
}

fn a_signature_binds_its_key_and_message<S: Scheme>() {
    let (alice, bob) = (SigningKey::<S>::generate().unwrap(), SigningKey::<S>::generate().unwrap());
    let signature = alice.sign(b"yes");
    assert_eq!(signature, alice.sign(b"yes"));
    assert_eq!(alice.verifying_key().verify(b"yes", &signature), Ok(()));
    assert_eq!(alice.verifying_key().verify(b"no", &signature), Err(Error::WrongSignature));
    assert_eq!(bob.verifying_key().verify(b"yes", &signature), Err(Error::WrongSignature));
}

fn no_bit_of_a_signature_can_change<S: Scheme>() {
    let (public, signature) = (key::<S>(1).verifying_key(), key::<S>(1).sign(b""));
    for bit in 0..8 * S::SIGNATURE_BYTES {
        let mut bytes = *signature.as_bytes();
        bytes.as_mut()[bit / 8] ^= 1 << (bit % 8);
        let verdict = Signature::from_bytes(&bytes).and_then(|altered| public.verify(b"", &altered));
        assert!(matches!(verdict, Err(Error::WrongSignature | Error::MalformedSignature)), "bit {bit}");
    }
}

fn verifying_from_bytes_gives_the_same_verdict<S: Scheme>() {
    let (public, signature) = (key::<S>(1).verifying_key(), key::<S>(1).sign(b"yes"));
    let variants = |good: &[u8]| {
        let flipped = [0, 1, 2, good.len() - 1].map(|at| [&good[..at], &[good[at] ^ 0x10], &good[at + 1..]].concat());
        [&flipped[..], &[good.to_vec(), good[1..].to_vec(), vec![0; good.len()], vec![0xff; good.len()]]].concat()
    };
    for public in variants(public.as_ref()) {
        for signature in variants(signature.as_ref()) {
            let in_steps = VerifyingKey::<S>::try_from(&public[..])
                .and_then(|key| key.verify(b"yes", &Signature::try_from(&signature[..])?));
            assert_eq!(S::NAME.parse::<Algorithm>().unwrap().verify(&public, b"yes", &signature), in_steps);
        }
    }
}

fn bytes_go_round_and_a_wrong_length_is_named<S: Scheme>() {
    let secret = key::<S>(1);
    let (public, signature) = (secret.verifying_key(), secret.sign(b"yes"));
    assert_eq!(SigningKey::from_bytes(secret.as_bytes()).as_ref(), Ok(&secret));
    assert_ne!(secret, key(2));
    let received = VerifyingKey::<S>::from_bytes(public.as_bytes()).unwrap();
    assert_eq!(received.verify(b"yes", &Signature::from_bytes(signature.as_bytes()).unwrap()), Ok(()));
    assert_eq!(HashSet::from([public, received, key(2).verifying_key()]).len(), 2);

    assert!(is_length(SigningKey::<S>::try_from(&[7; 3][..]), (S::SECRET_BYTES, 3)));
    assert!(is_length(VerifyingKey::<S>::try_from(&[7; 3][..]), (S::PUBLIC_BYTES, 3)));
    assert!(is_length(Signature::<S>::try_from(&[7; 3][..]), (S::SIGNATURE_BYTES, 3)));
}

fn only_public_values_are_printed<S: Scheme>() {
    let secret = key::<S>(1);
    let (public, signature) = (secret.verifying_key(), secret.sign(b""));
    assert_eq!(format!("{secret:?}"), format!("SigningKey({}, redacted)", S::NAME));
    assert_eq!(format!("{public:?}"), format!("VerifyingKey({}, {})", S::NAME, hex::encode(public)));
    assert_eq!(format!("{signature:?}"), format!("Signature({}, {})", S::NAME, hex::encode(signature)));
}

fn a_failing_source_gives_no_key<S: Scheme>() {
    let (failure, mut out) = (Error::Random(RandomError::with_code(5)), vec![7; S::SECRET_BYTES]);
    assert_eq!(SigningKey::<S>::generate_with(&mut Repeat(None)), Err(failure));
    assert_eq!(S::NAME.parse::<Algorithm>().unwrap().generate_secrets_with(&mut out, &mut Repeat(None)), Err(failure));
    assert_eq!(out, vec![0; S::SECRET_BYTES]);
}

fn key_files_go_round_and_keep_their_role<S: Scheme>() {
    let (secret, public) = (key::<S>(1), key::<S>(1).verifying_key());
    assert_eq!(SigningKey::load(secret.to_pem().as_ref()).as_ref(), Ok(&secret));
    assert_eq!(VerifyingKey::load(public.to_pem().as_ref()), Ok(public));
    assert_eq!(VerifyingKey::load(hex::encode(public).as_ref()), Ok(public));
    assert_eq!(SigningKey::<S>::load(public.to_pem().as_ref()).unwrap_err().kind(), ErrorKind::WrongRole);
    let for_exchange = curvet::x25519::SecretKey::from_bytes(&[1; 32]).to_pem();
    assert_eq!(SigningKey::<S>::load(for_exchange.as_ref()).unwrap_err().kind(), ErrorKind::WrongAlgorithm);
    assert_eq!(VerifyingKey::<S>::load(&vec![0xff; S::PUBLIC_BYTES]).unwrap_err().kind(), ErrorKind::Malformed);
}

fn the_algorithm_of_that_name_is_the_same_scheme<S: Scheme>() {
    let (algorithm, keys) = (S::NAME.parse::<Algorithm>().unwrap(), [key::<S>(1), key(2)]);
    assert_eq!((algorithm.kind(), algorithm.shared_bytes()), (Kind::Signature, None));
    let (secret, public) = (keys[0].as_bytes().as_ref(), keys[0].verifying_key());

    let mut signature = vec![0; algorithm.signature_bytes().unwrap()];
    algorithm.sign(&mut signature, secret, b"yes").unwrap();
    assert_eq!(signature, keys[0].sign(b"yes").as_ref());
    assert_eq!(algorithm.verify(public.as_ref(), b"yes", &signature), Ok(()));
    assert_eq!(algorithm.verify(public.as_ref(), b"no", &signature), Err(Error::WrongSignature));

    let (secrets, mut publics) = ([secret, keys[1].as_bytes().as_ref()].concat(), vec![0; 2 * S::PUBLIC_BYTES]);
    algorithm.public_keys_into(&mut publics, &secrets).unwrap();
    assert_eq!(publics, [public.as_ref(), keys[1].verifying_key().as_ref()].concat());

    let mut short = [7; 3];
    assert!(is_length(algorithm.sign(&mut short, secret, b""), (S::SIGNATURE_BYTES, 3)));
    assert!(is_length(algorithm.sign(&mut signature, &short, b""), (S::SECRET_BYTES, 3)));
    assert!(is_length(algorithm.public_keys_into(&mut short, secret), (S::PUBLIC_BYTES, 3)));
    assert!(is_length(algorithm.public_keys_into(&mut publics, &short), (S::SECRET_BYTES, 3)));
    assert_eq!(short, [7; 3]);
}

test_each_system!(sign: [
    a_signature_binds_its_key_and_message,
    no_bit_of_a_signature_can_change,
    verifying_from_bytes_gives_the_same_verdict,
    bytes_go_round_and_a_wrong_length_is_named,
    only_public_values_are_printed,
    a_failing_source_gives_no_key,
    key_files_go_round_and_keep_their_role,
    the_algorithm_of_that_name_is_the_same_scheme,
]);

#[test]
fn a_call_of_another_kind_names_both_kinds_and_writes_nothing() {
    let [signer, exchange] = ["schnorrq", "fourq"].map(|name| name.parse::<Algorithm>().unwrap());
    let (mut out, key, status) = ([7; 32], &[1; 32], &mut [Ok(())]);
    for result in [
        signer.agree(&mut out, key, key),
        signer.agree_into(&mut out, status, key, key),
        signer.agree_many_into(&mut out, status, key, key),
    ] {
        assert_eq!(result.unwrap_err().to_string(), "the algorithm is for signatures, not key agreement");
    }
    for result in [exchange.sign(&mut out, key, b""), exchange.verify(key, b"", &[0; 64])] {
        assert!(matches!(result, Err(Error::WrongKind { expected: Kind::Signature, found: Kind::Agreement, .. })));
    }
    assert_eq!((out, exchange.signature_bytes()), ([7; 32], None));
}
