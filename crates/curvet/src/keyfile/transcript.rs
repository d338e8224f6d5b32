//! A test that the readers make the same facts public for every secret of one layout.
//!
//! Valgrind shows that they branch only on what passes through `scan::reveal`. It cannot tell whether such a fact is
//! truly about the layout. This records every one of them, for keys that imitate the marks of other forms.

use std::cell::RefCell;
use std::string::String;
use std::vec::Vec;
use std::{format, thread_local, vec};

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

use super::choose::Wanted;
use super::header::is_words;
use super::key::Role;
use super::{digits, read};

thread_local! {
    static FACTS: RefCell<Vec<bool>> = const { RefCell::new(Vec::new()) };
}

pub fn record(fact: bool) {
    FACTS.with_borrow_mut(|facts| facts.push(fact));
}

fn facts_of(call: impl FnOnce()) -> Vec<bool> {
    FACTS.take();
    call();
    FACTS.take()
}

const PLAIN: &str = "dwdtCnMYpX08FsFyUbJmRd9ML4frwJkqsXf7pR25LCo";

/// The plain key, with its opening replaced by that of another form, in its base64 or in its bytes.
fn imitations() -> Vec<Vec<u8>> {
    let plain = Base64UrlUnpadded::decode_vec(PLAIN).unwrap();
    let in_digits = [
        "0x",
        "0X",
        "0xdeadbeef",
        "00",
        "age1",
        "AGE1",
        "age-",
        "ssh-rsa",
        "PublicKey",
        "PrivateKey",
        "RW",
        "-----",
        "null",
        "1e9",
        "AAAA",
        "_-_-",
    ]
    .map(|opening| Base64UrlUnpadded::decode_vec(&format!("{opening}{}", &PLAIN[opening.len()..])).unwrap());
    let in_bytes = [
        &b"\x30"[..],
        b"\x30\x1e\x02\x01\x00",
        b"\x30\x1e\x30\x05\x06\x7f",
        b"\x30\x82\x01\x00\x30\x03\x02",
        b"\xef\xbb\xbf",
        b"\xff\xfe",
        b"\xfe\xff",
        b"{\"",
        b"# ",
        b"-----",
        b"== ed",
        b"\0\0\0\0",
    ]
    .map(|opening| [opening, &plain[opening.len()..]].concat());
    [plain.clone()].into_iter().chain(in_digits).chain(in_bytes).collect()
}

fn spellings(key: &[u8]) -> Vec<String> {
    let hex = hex::encode(key);
    let base64 = Base64::encode_string(key);
    vec![format!("0x{}", hex.to_uppercase()), hex, Base64UrlUnpadded::encode_string(key), base64]
}

fn files(key: &[u8]) -> Vec<Vec<u8>> {
    let der = [&hex::decode("302e020100300506032b656e04220420").unwrap(), key].concat();
    let pem =
        |label, body| format!("-----BEGIN {label}-----\n{}\n-----END {label}-----\n", Base64::encode_string(body));
    let mut texts = spellings(key);
    texts.extend([
        format!("'{}' # José\r\n", Base64::encode_string(key)),
        format!("[Interface]\nPrivateKey = {}\n", Base64::encode_string(key)),
        format!(r#"{{"kty":"OKP","crv":"X25519","x":"{PLAIN}","d":"{}"}}"#, Base64UrlUnpadded::encode_string(key)),
        pem("PRIVATE KEY", &der),
        pem("CURVET X25519 PRIVATE KEY", key),
        Base64::encode_string(&der),
    ]);
    let utf16 = format!("\u{feff}{}", Base64::encode_string(key)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([key.to_vec(), der, utf16]).collect()
}

fn transcripts(key: &[u8]) -> Vec<Vec<bool>> {
    let of_files = files(key).into_iter().map(|file| {
        facts_of(|| {
            let (_, found) = read::read(&file, &Wanted::any(Some(Role::Secret)), &|_| false).unwrap();
            assert_eq!(found.bytes[..], *key);
        })
    });
    let of_fields = spellings(key).into_iter().map(|field| {
        facts_of(|| {
            assert!(!is_words(field.as_bytes()));
            assert_eq!(digits::decode_into(&mut digits::scratch(field.len()), field.as_bytes()).unwrap().1, key.len());
        })
    });
    of_files.chain(of_fields).collect()
}

#[test]
fn what_is_revealed_is_the_same_for_every_secret() {
    let keys = imitations();
    let expected = transcripts(&keys[0]);
    assert!(expected.iter().all(|facts| !facts.is_empty()));
    for key in &keys[1..] {
        for (form, (found, expected)) in transcripts(key).iter().zip(&expected).enumerate() {
            assert!(found == expected, "form {form} of {}", Base64UrlUnpadded::encode_string(key));
        }
    }
}
