//! `seal` and `open`.

use std::fs::File;

use serde_json::Value;

use crate::harness::*;

/// Has `key.pem`, `key.pub` and `note`.
fn with_key(algorithm: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("keygen {algorithm} -o key.pem")).ok();
    folder.save("key.pub", folder.run("pubkey key.pem").ok());
    folder.save("note", "meet at noon\r\n");
    folder
}

#[test]
fn a_message_comes_back_byte_for_byte_with_each_kem() {
    let long = Vec::from_iter((0..=255).cycle().take(70_000));
    for (algorithm, enc_bytes) in
        [("x25519", 32), ("x448", 56), ("mlkem768", 1088), ("mlkem1024", 1568), ("xwing", 1120)]
    {
        let folder = with_key(algorithm);
        let sealed = folder.feed("seal --peer key.pub", &long).ok();
        assert_eq!(sealed.len(), enc_bytes + long.len() + 16);
        assert!(folder.feed("open --key key.pem", sealed).ok() == long);
    }
}

#[test]
fn the_published_messages_open() {
    let vectors = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../curvet/tests/vectors/hpke.json")).unwrap();
    let (vectors, folder): (Value, _) = (serde_json::from_slice(&vectors).unwrap(), Folder::new());
    for case in vectors["cases"].as_array().unwrap() {
        let (first, text) = (&case["encryptions"][0], |field: &Value| field.as_str().unwrap().to_owned());
        folder.save("key", text(&case["skRm"]));
        folder.save("sealed", bytes(&(text(&case["enc"]) + &text(&first["ct"]))));
        let [kem, kdf, aead] = ["kem", "kdf", "aead"].map(|name| text(&case[name]));
        let [info, aad] = [&case["info"], &first["aad"]].map(|field| String::from_utf8(bytes(&text(field))).unwrap());
        let mut command =
            folder.command(BINARY, &format!("open sealed --key key --alg {kem} --kdf {kdf} --aead {aead}"));
        assert_eq!(Run::of(command.args(["--info", &info, "--aad", &aad])).ok(), bytes(&text(&first["pt"])));
    }
}

#[test]
fn a_message_that_is_not_genuine_gives_its_cause_and_no_byte() {
    let folder = with_key("xwing");
    let sealed = folder.run("seal --peer key.pub note --info a").ok();
    let flipped = |place: usize| Vec::from_iter(sealed.iter().enumerate().map(|(i, byte)| byte ^ u8::from(i == place)));
    let utf16 = Vec::from_iter([0xff, 0xfe].into_iter().chain(sealed.iter().flat_map(|&byte| [byte, 0])));
    let small_order = [&sealed[..1088], &[0; 32], &sealed[1120..]].concat();
    let mut cases = Vec::from([0, 1100, 1120, sealed.len() - 1].map(|place| (flipped(place), "damaged")));
    cases.extend([
        (small_order, "damaged"),
        ([&sealed[..], b"\n"].concat(), "damaged"),
        (sealed[..1135].into(), "at least 1136"),
    ]);
    cases.extend([(vec![], "found 0"), (base64(&hex::encode(&sealed)).into(), "base64"), (utf16, "UTF-16")]);
    cases.push((b"age-encryption.org/v1\n".into(), "only age"));
    for (file, cause) in cases {
        folder.feed("open --key key.pem --info a", &file).refuses(&["standard input", cause]);
        folder.feed("open --key key.pem --info a -o plain", &file).refuses(&[cause]);
    }
    for flags in ["", "--info a --aad a", "--info a --kdf hkdf-sha512", "--info a --aead aes-256-gcm"] {
        folder.feed(&format!("open --key key.pem {flags}"), &sealed).refuses(&["another info, aad, KDF or AEAD"]);
    }
    assert_eq!(folder.new_files(), 3);
}

#[test]
fn a_file_appears_whole_and_replaces_another_only_when_forced() {
    let folder = with_key("x25519");
    folder.run("seal --peer key.pub note -o note").refuses(&["note", "--force"]);
    folder.run("seal --peer key.pub note -o note --force").ok();
    folder.run("open --key alice.pem note -o note --force").refuses(&["another key"]);
    folder.run("open --key key.pem note -o plain").ok();
    assert_eq!(folder.read("plain"), b"meet at noon\r\n");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.path("plain").metadata().unwrap()) & 0o777, 0o600);
}

#[test]
fn an_unfit_key_or_input_is_refused_by_name() {
    let folder = with_key("sntrup761");
    folder.run("seal --peer key.pub note").refuses(&["key.pub", "sntrup761", "xwing"]);
    folder.run("seal --peer alice.pem note").refuses(&["alice.pem", "found a secret key"]);
    folder.feed("seal --peer - --alg x25519 note", "00".repeat(32)).refuses(&["standard input", "small order"]);
    folder.feed("seal --peer - --alg mlkem768 note", "ff".repeat(1184)).refuses(&["standard input", "canonical"]);
    folder.run("seal --peer -").ends(2, &["only one file"]);
    folder.run("seal --peer bob.pub").refuses(&["standard input", "empty"]);
    File::create(folder.path("huge")).unwrap().set_len(2 << 30).unwrap();
    folder.run("seal --peer bob.pub huge").refuses(&["huge", "over 1 GiB"]);
    folder.run("open --key alice.pem huge").refuses(&["huge", "over 1 GiB"]);
}

#[test]
fn an_empty_file_is_a_message() {
    let folder = with_key("x448");
    folder.save("empty", "");
    assert_eq!(folder.feed("open --key key.pem", folder.run("seal --peer key.pub empty").ok()).ok(), b"");
}
