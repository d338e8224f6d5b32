//! Keys are written as OpenSSL writes them.

use curvet::{x448, x25519};

use crate::samples::*;

#[test]
fn x25519_keys_have_the_standard_prefixes() {
    let secret = x25519::SecretKey::try_from(&bytes(ALICE)[..]).unwrap();
    assert_eq!(hex::encode(secret.to_der()), format!("302e020100300506032b656e04220420{ALICE}"));
    assert_eq!(hex::encode(secret.public_key().to_der()), format!("302a300506032b656e032100{ALICE_PUBLIC}"));
    assert_eq!(secret.to_pem().as_str(), secret_pem(ALICE));
    assert_eq!(secret.public_key().to_pem(), public_pem(ALICE_PUBLIC));
}

#[test]
fn x448_keys_wrap_at_64_columns_and_load_again() {
    let secret = x448::SecretKey::try_from(&bytes(ALICE_448)[..]).unwrap();
    let public = secret.public_key();
    let pkcs8 = format!("3046020100300506032b656f043a0438{ALICE_448}");
    let spki = format!("3042300506032b656f033900{}", hex::encode(public));
    assert_eq!(secret.to_pem().as_str(), pem("PRIVATE KEY", &pkcs8));
    assert_eq!(public.to_pem(), pem("PUBLIC KEY", &spki));
    assert_eq!(x448::SecretKey::load(secret.to_der().as_ref()), Ok(secret));
    assert_eq!(x448::PublicKey::load(&public.to_der()), Ok(public));
}

#[test]
fn secret_files_print_redacted() {
    let secret = x25519::SecretKey::from_bytes(&[7; 32]);
    assert_eq!(format!("{:?} {:?}", secret.to_pem(), secret.to_der()), "SecretPem(redacted) SecretDer(redacted)");
}
