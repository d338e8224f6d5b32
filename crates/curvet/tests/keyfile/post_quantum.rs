//! The forms of ML-KEM's and X-Wing's keys.

use curvet::keyfile::ErrorKind::*;
use curvet::{mlkem768, mlkem1024, x25519, xwing};

use crate::refusals::check;
use crate::samples::*;

const ML_KEM_768: &str = "0609608648016503040402";
const X_WING: &str = "060b2b0601040183e62d81c87a";

/// An identity as `age-keygen -pq` wrote it, with its recipient in a comment.
const AGE_IDENTITY: &str = include_str!("age-post-quantum.txt");

fn pkcs8_holding(identifier: &str, content: &str) -> String {
    der("30", &format!("020100{}{}", der("30", identifier), der("04", content)))
}

/// A seed and its long form, in hex.
fn seed_and_long_form() -> (String, String) {
    let hybrid = xwing::tls::SecretKey::from_bytes(&std::array::from_fn(|i| i as u8)).unwrap();
    let mut long = [0; xwing::tls::LONG_SECRET_BYTES];
    xwing::tls::write_long_secret(&mut long, &hybrid).unwrap();
    (hex::encode(&hybrid.as_bytes()[..64]), hex::encode(&long[..2400]))
}

fn load(content: &str) -> Result<mlkem768::SecretKey, curvet::keyfile::Error> {
    let file = pkcs8_holding(ML_KEM_768, content);
    let from_der = mlkem768::SecretKey::load(&bytes(&file));
    assert_eq!(mlkem768::SecretKey::load(pem("PRIVATE KEY", &file).as_bytes()).ok().as_ref(), from_der.as_ref().ok());
    from_der
}

fn both(seed: &str, long: &str) -> String {
    der("30", &(der("04", seed) + &der("04", long)))
}

#[test]
fn each_form_with_a_seed_is_read_and_the_seed_alone_is_written() {
    let (seed, long) = seed_and_long_form();
    for content in [der("80", &seed), seed.clone(), both(&seed, &long)] {
        assert_eq!(hex::encode(load(&content).unwrap().to_der()), pkcs8_holding(ML_KEM_768, &der("80", &seed)));
    }
    // A seed with no header may open as a header does.
    for opening in ["8040", "803e", "043e", "303e"] {
        let seed = format!("{opening}{}", &seed[4..]);
        assert_eq!(hex::encode(load(&seed).unwrap().as_bytes()), seed);
    }
}

#[test]
fn a_form_without_the_seed_is_refused_by_name() {
    let (seed, long) = seed_and_long_form();
    let public = hex::encode(load(&seed).unwrap().public_key());
    for content in [der("04", &long), long.clone(), der("04", &(long + &public))] {
        check(load(&content).err(), NotAKey, &["without its seed"]);
    }
}

#[test]
fn every_part_of_a_long_form_must_be_the_seeds() {
    let (seed, long) = seed_and_long_form();
    // These are in s, in t, in ρ, in the public key's hash, and at the end of z.
    for place in [0, 1152, 2304, 2336, 2399] {
        let mut other = bytes(&long);
        other[place] ^= 1;
        check(load(&both(&seed, &hex::encode(other))).err(), Mismatch, &["expanded key"]);
    }
    check(load(&both(&seed, &format!("{long}00"))).err(), Mismatch, &["expanded key"]);
}

#[test]
fn a_key_of_another_kem_or_with_a_number_not_below_q_is_refused() {
    let secret = load(&seed_and_long_form().0).unwrap();
    check(mlkem1024::SecretKey::load(secret.to_pem().as_ref()).err(), WrongAlgorithm, &["mlkem768", "mlkem1024"]);
    let mut file = secret.public_key().to_der();
    let start = file.len() - 1184;
    file[start..start + 2].copy_from_slice(&3329u16.to_le_bytes());
    assert_eq!(mlkem768::PublicKey::load(&file).unwrap_err().kind(), Malformed);
}

#[test]
fn an_x_wing_seed_has_no_inner_header() {
    let secret = xwing::SecretKey::load(&bytes(&pkcs8_holding(X_WING, ALICE))).unwrap();
    assert_eq!(
        (hex::encode(secret.as_bytes()), hex::encode(secret.to_der())),
        (ALICE.into(), pkcs8_holding(X_WING, ALICE))
    );
    assert_eq!(hex::encode(secret.public_key().to_der()), spki_of(X_WING, &hex::encode(secret.public_key())));
    assert!(xwing::SecretKey::load(&bytes(&pkcs8_of(X_WING, 1, ALICE, ""))).is_err());
}

#[test]
fn the_post_quantum_keys_of_age_are_x_wing_keys() {
    let recipient = AGE_IDENTITY.split_whitespace().find(|word| word.starts_with("age1pq1")).unwrap();
    let secret = xwing::SecretKey::load(AGE_IDENTITY.as_bytes()).unwrap();
    assert_eq!(xwing::PublicKey::load(recipient.as_bytes()).unwrap(), secret.public_key());
    check(x25519::SecretKey::load(AGE_IDENTITY.as_bytes()).err(), WrongAlgorithm, &["xwing"]);
    check(xwing::SecretKey::load(ALICE_AGE.as_bytes()).err(), WrongAlgorithm, &["x25519"]);
    check(xwing::PublicKey::load(&recipient.as_bytes()[..1958]).err(), Malformed, &["length"]);
    check(xwing::PublicKey::load(recipient.replacen('z', "q", 1).as_bytes()).err(), Malformed, &["checksum"]);
}
