//! Short enough for Miri, which `.ci/miri` runs it under. Miri interprets the library's portable code.

use curvet::{Algorithm, Kind, x25519};

fn bytes<const N: usize>(digits: &str) -> [u8; N] {
    hex::decode(digits).unwrap().try_into().unwrap()
}

/// Section 6.1 of RFC 7748.
#[test]
fn a_key_from_a_file_gives_the_known_agreement() {
    let alice =
        x25519::SecretKey::from_bytes(&bytes("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"));
    let bob = x25519::PublicKey::from_bytes(&bytes("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"));
    let shared = x25519::SecretKey::load(alice.to_pem().as_ref()).unwrap().agree(&bob).unwrap();
    assert_eq!(hex::encode(shared.raw_bytes()), "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742");
    assert!(!cfg!(miri) || curvet::backend() == "portable");
}

/// The second test in section 7.1 of RFC 8032.
#[test]
fn the_known_signature_is_made() {
    let seed = bytes::<32>("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb");
    let signature = curvet::ed25519::SigningKey::from_bytes(&seed).unwrap().sign(&[0x72]);
    let expected = "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da\
                    085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00";
    assert_eq!(hex::encode(signature), expected);
}

#[test]
#[ignore = "is slow under Miri, and elsewhere other tests show more"]
fn every_system_makes_a_round_trip() {
    for &algorithm in Algorithm::all() {
        let buffer = |length: Option<usize>| vec![0; length.unwrap()];
        let key_pair = || {
            let (mut secret, mut public) = (vec![0; algorithm.secret_bytes()], vec![0; algorithm.public_bytes()]);
            algorithm.generate_secrets(&mut secret).unwrap();
            algorithm.public_key(&mut public, &secret).unwrap();
            (secret, public)
        };
        let (secret, public) = key_pair();
        if algorithm.kind() == Kind::Signature {
            let mut signature = buffer(algorithm.signature_bytes());
            algorithm.sign(&mut signature, &secret, b"Miri").unwrap();
            assert_eq!(algorithm.verify(&public, b"Miri", &signature), Ok(()), "{algorithm}");
        } else {
            let (mut ours, mut theirs) = (buffer(algorithm.shared_bytes()), buffer(algorithm.shared_bytes()));
            if algorithm.kind() == Kind::Kem {
                let mut ciphertext = buffer(algorithm.ciphertext_bytes());
                algorithm.encapsulate(&mut ciphertext, &mut theirs, &public).unwrap();
                algorithm.decapsulate(&mut ours, &secret, &ciphertext).unwrap();
            } else {
                let (their_secret, their_public) = key_pair();
                algorithm.agree(&mut theirs, &their_secret, &public).unwrap();
                algorithm.agree(&mut ours, &secret, &their_public).unwrap();
            }
            assert_eq!(ours, theirs, "{algorithm}");
        }
        println!("{algorithm} makes a round trip");
    }
}
