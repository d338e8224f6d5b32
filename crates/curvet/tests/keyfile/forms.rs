//! Every form gives the right key.

use curvet::x25519::{PublicKey, SecretKey};

use crate::samples::*;

#[track_caller]
fn is_secret(file: impl AsRef<[u8]>, expected: &str) {
    let loaded = SecretKey::load(file.as_ref()).map(|key| hex::encode(key.as_bytes()));
    assert_eq!(loaded, Ok(expected.into()), "{}", file.as_ref().escape_ascii());
}

#[track_caller]
fn is_alice(file: impl AsRef<[u8]>) {
    is_secret(file, ALICE);
}

#[track_caller]
fn is_bob(file: impl AsRef<[u8]>) {
    assert_eq!(PublicKey::load(file.as_ref()).map(hex::encode), Ok(BOB.into()), "{}", file.as_ref().escape_ascii());
}

/// Spells each of the two keys from its PEM file, its DER and its bare bytes, the last two in hex.
#[track_caller]
fn both<F: AsRef<[u8]>>(spell: impl Fn(&str, &str, &str) -> F) {
    is_alice(spell(&secret_pem(ALICE), &pkcs8(ALICE), ALICE));
    is_bob(spell(&public_pem(BOB), &spki(BOB), BOB));
}

#[test]
fn pkcs8_is_read_as_each_producer_writes_it() {
    let public = format!("00{ALICE_PUBLIC}");
    let attributes = der("a0", &der("30", "06035504033100"));
    for file in [
        pkcs8(ALICE),
        pkcs8_of(X25519, 1, ALICE, &attributes),
        pkcs8_of(X25519, 2, ALICE, ""),
        pkcs8_of(X25519, 2, ALICE, &der("81", &public)),
        pkcs8_of(X25519, 2, ALICE, &(attributes.clone() + &der("81", &public))),
        pkcs8_of(X25519, 2, ALICE, &der("a1", &der("03", &public))),
        format!("302e020100300706032b656e05000420{ALICE}"),
    ] {
        is_alice(bytes(&file));
        is_alice(pem("PRIVATE KEY", &file));
    }
}

#[test]
fn spki_may_have_a_null_parameter() {
    is_bob(bytes(&spki_of(&format!("{X25519}0500"), BOB)));
}

#[test]
fn the_first_certificate_gives_its_subjects_key() {
    for certificate in CERTIFICATES {
        is_bob(certificate);
        is_bob(bytes(&pem_body(certificate)));
        is_bob(certificate.to_owned() + &pem("CERTIFICATE", &pem_body(certificate).replace(BOB, ALICE_PUBLIC)));
        is_alice(certificate.to_owned() + &secret_pem(ALICE));
    }
}

#[test]
fn text_may_be_in_any_charset_with_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        for text in [secret_pem(ALICE), format!("# Zoë 🔑\n{ALICE}"), wireguard(), jwk(ALICE_PUBLIC, Some(ALICE))] {
            let text = text.replace('\n', end);
            is_alice(&text);
            is_alice(format!("\u{feff}{text}"));
            is_alice(utf16(&text, u16::to_le_bytes));
            is_alice(utf16(&text, u16::to_be_bytes));
        }
    }
    both(|pem, _, _| [b"Zo\xeb's key\0\n", pem.as_bytes()].concat());
    both(|_, _, key| [b"# Zo\xeb \x1b[0m\n", key.as_bytes()].concat());
}

#[test]
fn pem_survives_mail_yaml_json_and_shells() {
    both(|pem, _, _| format!("Hello,\n\n{}\nRegards", pem.trim_end()));
    both(|pem, _, _| pem.replace('\n', "\n\t\u{a0} "));
    both(|pem, _, _| pem.replace(' ', "\u{a0}"));
    both(|pem, _, _| pem.replace('\n', " "));
    both(|pem, _, _| pem.replace('\n', ""));
    both(|pem, _, _| {
        format!(r#"{{"key": "{}"}}"#, pem.replace('\n', r"\r\n").replace('/', r"\/").replace('+', r"\u002B"))
    });
    both(|_, der, _| format!("-----BEGIN KEY-----\n{}-----END KEY-----", wrap(&base64(der), 7)));
}

#[test]
fn the_der_decides_and_not_the_label() {
    for label in ["PUBLIC KEY", "PRIVATE KEY", "EC PRIVATE KEY", "X25519 KEY"] {
        both(|_, der, _| pem(label, der));
    }
}

#[test]
fn only_keys_of_the_wanted_role_count() {
    let file = pem("EC PARAMETERS", "06082a8648ce3d030107") + &secret_pem(ALICE) + &public_pem(BOB);
    is_alice(file.repeat(2));
    is_bob(file.repeat(2));
    is_bob(pem("ENCRYPTED PRIVATE KEY", "3000") + &public_pem(BOB));
    is_alice(wireguard() + "[Peer]\nPublicKey = <theirs>\n");
}

#[test]
fn a_curvet_label_holds_raw_bytes() {
    is_alice(pem("CURVET X25519 PRIVATE KEY", ALICE));
    is_bob(pem("CURVET X25519 PUBLIC KEY", BOB));
}

#[test]
fn jwk_is_read_alone_and_in_a_set() {
    let others = r#"{ "kid": "a\" #\u00e9\\", "n": [-1.5e3, true, null, {"d": []}], "#;
    let (secret, public) = (jwk(ALICE_PUBLIC, Some(ALICE)), jwk(BOB, None).replace('{', others));
    let set = format!(r#" {{"keys": [{{"kty": "oct", "k": "AA"}}, {secret}, {public}]}}"#);
    is_bob(public);
    is_bob(jwk(BOB, None).replace('}', r#", "d": null}"#));
    is_bob(jwk(BOB, None).replace("OKP", "okp").replace("X25519", "x25519"));
    is_bob(&set);
    is_alice(&set);
}

#[test]
fn wireguard_lines_are_read_in_any_case_and_spacing() {
    is_bob(wireguard());
    is_alice(format!("#PrivateKey = {}\n\tprivatekey={} # laptop", base64(BOB_SECRET), base64(ALICE)));
}

#[test]
fn age_keys_are_read() {
    is_alice(format!("# public key: {BOB_AGE}\n{ALICE_AGE}\n"));
    is_bob(BOB_AGE);
    is_bob(BOB_AGE.to_uppercase());
}

#[test]
fn base64_that_opens_like_age_is_base64() {
    let key = format!("6a07b5{}", &ALICE[6..]);
    assert!(base64(&key).starts_with("age1"));
    is_secret(base64(&key), &key);
}

#[test]
fn hex_is_read_in_groups() {
    both(|_, _, key| format!("  0X{}\n\n", key.to_uppercase()));
    both(|_, _, key| format!("'{key}' # mine"));
    for (width, separator) in [(2, ":"), (2, ", 0x"), (8, " "), (30, ":\n    "), (32, "\n")] {
        both(|_, _, key| wrap(key, width).trim_end().replace('\n', separator));
    }
}

#[test]
fn base64_is_read_in_either_alphabet() {
    both(|_, _, key| base64(key));
    both(|_, _, key| base64url(key));
    both(|_, _, key| base64url(key) + "=");
    both(|_, _, key| format!("\"{}\"", wrap(&base64(key), 10)));
    both(|_, _, key| format!("\u{a0}{}\u{200b}\n", base64(key)));
}

#[test]
fn digits_may_hold_der_or_a_whole_pem_file() {
    both(|_, der, _| wrap(der, 64));
    both(|_, der, _| base64(der));
    both(|pem, _, _| wrap(&base64(&hex::encode(pem)), 76));
    both(|pem, _, _| hex::encode(pem));
}

#[test]
fn a_raw_key_is_never_trimmed() {
    for start in ["30", "302e020100", "efbbbf", "fffe", "feff", "23", "7b", "20", "22"] {
        for end in ["0a", "0d0a", "20", "00"] {
            let key = format!("{start}{}{end}", &ALICE[start.len()..64 - end.len()]);
            is_secret(bytes(&key), &key);
        }
    }
}

#[test]
fn a_file_of_exactly_one_mebibyte_is_read() {
    is_alice(ALICE.to_owned() + &"\n".repeat((1 << 20) - ALICE.len()));
}

#[test]
fn a_key_and_a_comment_of_a_longer_keys_length_are_text() {
    let in_utf8 = format!("{} # José M.\n", base64(ALICE)).into_bytes();
    let in_latin1 = [base64(ALICE).as_bytes(), b" # Jos\xe9 Ma.\n"].concat();
    for file in [in_utf8, in_latin1] {
        assert_eq!(file.len(), 56);
        assert!(curvet::x448::SecretKey::load(&file).is_err());
        is_alice(file);
    }
}

#[test]
fn only_keys_of_the_wanted_algorithm_count_whatever_their_forms() {
    let signer = jwk(ALICE_PUBLIC, None).replace("X25519", "Ed25519");
    is_bob(format!(r#"{{"keys": [{signer}, {{"kty": "RSA", "n": "AQAB"}}, {}]}}"#, jwk(BOB, None)));
    is_bob(pem("PUBLIC KEY", &spki_of(ED25519, ALICE_PUBLIC)) + &public_pem(BOB));
    is_bob(format!("{}ssh-rsa damaged\n{BOB_AGE}\n", openssh_line("ssh-ed25519")));
    is_bob(format!("{}\n{BOB_AGE}\n", BOB_AGE.replacen("age1", "age1yubikey1", 1)));
    is_bob(secret_pem(ALICE) + BOB_AGE);
    is_bob(public_pem(BOB) + "PublicKey = <as above>\n" + BOB_AGE);
}
