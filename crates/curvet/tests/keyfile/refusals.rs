//! Every refusal names its cause.

use curvet::keyfile::Error;
use curvet::keyfile::ErrorKind::{self, *};
use curvet::x25519::{PublicKey, SecretKey};

use crate::samples::*;

#[track_caller]
pub fn check(error: Option<Error>, kind: ErrorKind, words: &[&str]) {
    let error = error.expect("the file was accepted");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{error}");
}

#[track_caller]
fn as_secret(file: impl AsRef<[u8]>, kind: ErrorKind, words: &[&str]) {
    check(SecretKey::load(file.as_ref()).err(), kind, words);
}

#[track_caller]
fn as_public(file: impl AsRef<[u8]>, kind: ErrorKind, words: &[&str]) {
    check(PublicKey::load(file.as_ref()).err(), kind, words);
}

#[test]
fn nothing_is_empty() {
    for file in ["", " \r\n\t", "# a comment\n", "\u{feff}", "\"\""] {
        as_secret(file, Empty, &["empty"]);
    }
}

#[test]
fn a_byte_over_one_mebibyte_is_too_large() {
    as_secret(ALICE.to_owned() + &"\n".repeat((1 << 20) + 1 - ALICE.len()), TooLarge, &["1 MiB"]);
}

#[test]
fn anything_else_is_not_a_key() {
    let prose_of_43_letters = "This sentence has as many letters as a key has digits";
    for file in [prose_of_43_letters, "KEY=abc!", r#"{"a": 1}"#, r#"{"keys": []}"#, &pem("EC PARAMETERS", "0500")] {
        as_secret(file, NotAKey, &["not a key", "PEM", "hex"]);
    }
}

#[test]
fn a_wrong_length_gives_both_numbers() {
    as_secret(&ALICE[2..], Length, &["31", "32"]);
    as_secret(&ALICE[32..], Length, &["16", "32"]);
    as_secret(utf16(&format!("{}\n", &ALICE[..14]), u16::to_le_bytes), Length, &["found 7", "32"]);
    as_secret(base64(ALICE_448), Length, &["56", "32"]);
    as_secret(bytes(ALICE_448), Length, &["56", "32"]);
    as_public(bytes(&spki(&BOB[2..])), Length, &["malformed", "31", "32"]);
}

#[test]
fn a_raw_key_with_a_line_end_is_too_long_however_it_opens() {
    for start in ["77", "23", "7b", "414123"] {
        for rest in [ALICE, &"e9".repeat(32)] {
            as_secret(bytes(&format!("{start}{}0a", &rest[start.len()..])), Length, &["33", "32"]);
            as_secret(bytes(&format!("{start}{}0d0a", &rest[start.len()..])), Length, &["34", "32"]);
        }
    }
}

#[test]
fn a_cut_file_is_truncated_even_at_a_keys_length() {
    let file = secret_pem(ALICE);
    for length in "-----BEGIN".len()..file.len() - 1 {
        as_secret(&file[..length], Truncated, &["truncated"]);
    }
    as_secret(file[..60].to_owned() + &file, Truncated, &["END"]);
    as_secret(pem("PRIVATE KEY", &pkcs8(ALICE)[..10]), Truncated, &["truncated"]);
    as_secret(pem("OPENSSH PRIVATE KEY", &openssh_secret("none")[..200]), Truncated, &["truncated"]);
    for der in [pkcs8(ALICE), spki(BOB), pem_body(CERTIFICATES[0]), pem_body(CERTIFICATES[1])].map(|der| bytes(&der)) {
        for length in 15..der.len() {
            as_secret(&der[..length], Truncated, &["truncated"]);
            as_public(&der[..length], Truncated, &["truncated"]);
        }
    }
}

#[test]
fn bad_der_is_malformed() {
    for der in [
        pkcs8(ALICE) + "0a",
        pkcs8(ALICE).replacen("302e", "30812e", 1),
        pkcs8_of(X25519, 3, ALICE, ""),
        pkcs8_of(X25519, 1, ALICE, "0500"),
        pkcs8_of(X25519, 1, ALICE, &der("81", &format!("00{ALICE_PUBLIC}"))),
        pkcs8_of(&format!("{X25519}020101"), 1, ALICE, ""),
        spki(BOB).replacen("032100", "032101", 1),
    ] {
        as_secret(bytes(&der), Malformed, &["malformed DER"]);
    }
    as_secret(pem("PRIVATE KEY", ALICE), Malformed, &["malformed DER"]);
}

#[test]
fn bad_text_is_malformed() {
    let key = jwk(ALICE_PUBLIC, Some(ALICE));
    for file in [
        base64(ALICE).replace("o=", "p="),
        base64(ALICE) + "=",
        base64(ALICE).replace('=', "AA"),
        format!("{ALICE}0"),
        format!("{}0", &ALICE[..42]),
        secret_pem(ALICE).replace("MC4C", "MC*C"),
        ALICE_AGE.replace("WURK", "WURL"),
        ALICE_AGE.replace("WURK", "WURB"),
        ALICE_AGE.replace("WURK", "WUR"),
        "PrivateKey = <yours>".into(),
        key.replace('}', ""),
        key.replace('}', ",}"),
        key.replace('}', r#", "d": "AA"}"#),
        key.replace("\"x\"", "\"y\""),
        key.replace("kty", "type"),
        key.clone() + "x",
        r#"{"a":"#.repeat(100_000),
    ] {
        as_secret(file, Malformed, &["malformed"]);
    }
}

#[test]
fn an_encrypted_key_names_its_cure() {
    let pbes2 = der("30", &(der("30", "06092a864886f70d01050d3000") + &der("04", ALICE)));
    let traditional = pem("RSA PRIVATE KEY", ALICE).replacen("\n", "\nProc-Type: 4,ENCRYPTED\nDEK-Info: A,00\n\n", 1);
    for file in [bytes(&pbes2), pem("ENCRYPTED PRIVATE KEY", &pbes2).into(), traditional.into()] {
        as_secret(file, Encrypted, &["encrypted", "openssl pkey -in FILE -out COPY"]);
    }
    as_secret(
        pem("OPENSSH PRIVATE KEY", &openssh_secret("aes256-ctr")),
        Encrypted,
        &["encrypted", "cp FILE COPY", "-f COPY"],
    );
}

#[test]
fn a_key_never_serves_the_other_role() {
    for file in [&public_pem(BOB), CERTIFICATES[0], &jwk(BOB, None), BOB_AGE, &format!("PublicKey={}", base64(BOB))] {
        as_secret(file, WrongRole, &["public", "secret"]);
    }
    let with_public = pkcs8_of(X25519, 2, ALICE, &der("81", &format!("00{ALICE_PUBLIC}")));
    for file in [secret_pem(ALICE), with_public, jwk(ALICE_PUBLIC, Some(ALICE)), format!("# {BOB_AGE}\n{ALICE_AGE}")] {
        as_public(file, WrongRole, &["public", "secret"]);
    }
}

#[test]
fn different_keys_are_ambiguous() {
    for file in [
        public_pem(BOB) + &public_pem(ALICE_PUBLIC),
        public_pem(ALICE_PUBLIC) + BOB_AGE,
        public_pem(ALICE_PUBLIC) + &jwk(BOB, None).replace(", ", ",\n"),
        format!("[{},\n{}]", jwk(BOB, None), jwk(ALICE_PUBLIC, None)),
        format!("{BOB_AGE}\nPublicKey = {}", base64(ALICE_PUBLIC)),
        public_pem(ALICE_PUBLIC) + CERTIFICATES[0],
        format!(r#"{{"keys": [{}, {}]}}"#, jwk(BOB, None), jwk(ALICE_PUBLIC, None)),
        format!("{}PublicKey = {}", wireguard(), base64(ALICE_PUBLIC)),
        format!("{BOB}\n{ALICE_PUBLIC}"),
        format!("{}\n{}", base64(BOB), base64url(ALICE_PUBLIC)),
        format!("{}\n{}", base64(&spki(BOB)), base64(&spki(ALICE_PUBLIC))),
    ] {
        as_public(file, Ambiguous, &["more than one"]);
    }
}

#[test]
fn a_stored_public_key_must_match() {
    let with = |public: &str| pem("PRIVATE KEY", &pkcs8_of(X25519, 2, ALICE, &der("81", &format!("00{public}"))));
    for file in [with(BOB), secret_pem(ALICE) + &with(BOB), with(ALICE_PUBLIC) + &with(BOB), jwk(BOB, Some(ALICE))] {
        as_secret(file, Mismatch, &["match"]);
    }
}

#[test]
fn another_algorithm_is_named() {
    for (file, name) in [
        (pem("PRIVATE KEY", &pkcs8_of("06032b656f", 1, ALICE_448, "")), "x448"),
        (pem("PRIVATE KEY", &pkcs8_of(ED25519, 1, ALICE, "")), "ed25519"),
        (pem("OPENSSH PRIVATE KEY", &openssh_secret("none")), "ed25519"),
        (pem("CURVET FOURQ PRIVATE KEY", ALICE), "fourq"),
        (pem("RSA PRIVATE KEY", "3000"), "RSA"),
        (der("30", &format!("020101{}", der("04", ALICE))), "EC"),
    ] {
        as_secret(file, WrongAlgorithm, &[name, "x25519"]);
    }
    for (file, name) in [
        (openssh_line("ssh-ed25519"), "ed25519"),
        (openssh_line("ssh-rsa"), "RSA"),
        (openssh_line("ecdsa-sha2-nistp256"), "EC"),
        (jwk(BOB, None).replace("X25519", "Ed448"), "ed448"),
        (jwk(BOB, None).replace("OKP", "EC"), "EC"),
        (spki_of("06092a864886f70d0101010500", BOB), "RSA"),
        (spki_of("06072a8648ce3d020106082a8648ce3d030107", BOB), "EC"),
        (spki_of("0609608648016503040402", BOB), "mlkem768"),
        (spki_of("0609608648016503040312", BOB), "2.16.840.1.101.3.4.3.18"),
    ] {
        as_public(file, WrongAlgorithm, &[name, "x25519"]);
    }
}

#[test]
fn text_of_a_keys_length_is_not_a_raw_key() {
    let coloured = "\x1b[31merror: no such secret.\x1b[0m\n";
    for file in [coloured.into(), "clé introuvable, réessayez…\n".into(), utf16("clé introuvable", u16::to_le_bytes)]
    {
        assert_eq!(file.len(), 32);
        as_secret(file, NotAKey, &["not a key"]);
    }
}

#[test]
fn a_known_format_that_is_not_read_is_named() {
    let minisign = base64(&format!("4564{}{BOB}", "07".repeat(8)));
    let numbers = format!("{:?}", bytes(&format!("{ALICE}{BOB}")));
    let tor = |role: &str| [format!("== ed25519v1-{role}: type0 ==\0\0\0").into_bytes(), bytes(BOB)].concat();
    let files: [(Vec<u8>, ErrorKind, &str); 15] = [
        (format!("untrusted comment: minisign public key 07\n{minisign}\n").into(), NotAKey, "minisign"),
        (format!("untrusted comment: signify public key\n{minisign}\n").into(), NotAKey, "signify"),
        (minisign.into(), Length, "minisign or signify"),
        (pem("SSH SIGNATURE", "53534853494700000001").into(), NotAKey, "SSH signature"),
        ("FyvmEgSqfgLQjZAmWQFPkQeA2vUsWDCPuH7TcAVaVuXk".into(), Length, "base58"),
        ("4yvmEgSqfgLQjZAmWQFPkQeA2vUsWDCPuH7TcAVaVuXk"[1..].replace("Xk", "Xj").into(), Malformed, "base58"),
        (numbers.trim_matches(['[', ']']).into(), NotAKey, "decimal array"),
        (numbers.into(), NotAKey, "decimal array"),
        (r#"{"version": 3, "Crypto": {"kdfparams": {}}}"#.into(), NotAKey, "Ethereum"),
        (tor("public"), NotAKey, "Tor"),
        (tor("secret"), NotAKey, "Tor"),
        (bytes(&format!("3080{}0000", &spki(BOB)[4..])), Malformed, "BER"),
        (bytes(&spki(BOB).replacen("302a", "30812a", 1)), Malformed, "BER"),
        (bytes(&der("30", &format!("020103{}", der("30", "06092a864886f70d010701")))), NotAKey, "PKCS#12"),
        (BOB_AGE.replacen("age1", "age1yubikey1", 1).into(), WrongAlgorithm, "age plugin"),
    ];
    for (file, kind, name) in files {
        as_public(file, kind, &[name]);
    }
}
