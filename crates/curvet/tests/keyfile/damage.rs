//! Damage at any place ends in a key or in an error that shows none.

use std::collections::BTreeSet;

use curvet::x25519::SecretKey;

use crate::samples::*;

fn files() -> Vec<Vec<u8>> {
    let with_public = pkcs8_of(X25519, 2, ALICE, &der("81", &format!("00{ALICE_PUBLIC}")));
    let texts = [
        secret_pem(ALICE),
        pem("CURVET X25519 PRIVATE KEY", ALICE),
        pem("OPENSSH PRIVATE KEY", &openssh_secret("none")),
        jwk(ALICE_PUBLIC, Some(ALICE)),
        wireguard(),
        ALICE_AGE.into(),
        format!("\"0x{ALICE}\""),
    ];
    let binaries = [bytes(&with_public), bytes(&pem_body(CERTIFICATES[1])), utf16(ALICE, u16::to_be_bytes)];
    texts.into_iter().map(String::into_bytes).chain(binaries).collect()
}

fn damaged(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..file.len()).flat_map(move |at| {
        let (before, after) = (&file[..at], &file[at + 1..]);
        let replacements = [file[at] ^ 1, file[at] ^ 0x80, 0, b'"', b'\\', b'-'];
        let replaced = replacements.map(|byte| [before, &[byte], after].concat());
        replaced.into_iter().chain([before.to_vec(), [before, after].concat()])
    })
}

#[test]
fn no_error_shows_part_of_the_secret() {
    let spellings = [ALICE, &base64(ALICE), &base64(&pkcs8(ALICE))[22..], &ALICE_AGE[16..]].map(str::to_lowercase);
    let errors = |file: Vec<u8>| Vec::from_iter(damaged(&file).filter_map(|file| SecretKey::load(&file).err()));
    // Most damage gives one of a few messages.
    let messages = BTreeSet::from_iter(files().into_iter().flat_map(errors).map(|error| format!("{error} {error:?}")));
    assert!(messages.len() > 20);
    for shown in messages.iter().map(|message| message.to_lowercase()) {
        for spelling in &spellings {
            assert!(!(0..spelling.len() - 8).any(|at| shown.contains(&spelling[at..at + 8])), "{shown}");
        }
    }
}

#[test]
fn a_checksum_catches_every_change() {
    for file in damaged(ALICE_AGE.as_bytes()).filter(|file| file.len() > 56 && file != ALICE_AGE.as_bytes()) {
        assert!(SecretKey::load(&file).is_err(), "{}", file.escape_ascii());
    }
}
