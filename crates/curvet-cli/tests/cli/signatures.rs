//! `sign` and `verify`, and what the other commands do with a signature key.

use std::fs::File;

use curvet::schnorrq::SigningKey;

use crate::harness::*;

// FourQlib's signature of the message "X".
const SECRET: &str = "8ea6e6ef3b78abc27b87241bb074315ef5b2c27bd67a6744c37d98464c67c374";
const PUBLIC: &str = "4aa4802b1092c2c4355f11dd58968d61ca2ab8f76d6c0213efe83d055a3e8c27";
const SIGNATURE: &str = "27293b1f0fb8497fe2fa43fe8bc5111cae48276193273f5abf14fccb710711f2\
                         4bc62f55935530c383c94840a9ed7412a8c538512a7cac29052e986d02ef1a00";

const VERIFY_INPUT: &str = "verify --peer signer.pub --signature - note";

/// Adds `signer.pem`, `signer.pub`, `note` and `note.sig`.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.save("signer.pem", labelled_pem("SCHNORRQ PRIVATE", SECRET));
    folder.save("signer.pub", labelled_pem("SCHNORRQ PUBLIC", PUBLIC));
    folder.save("note", "X");
    folder.save("note.sig", SIGNATURE);
    folder
}

#[test]
fn the_signature_is_fourqlibs_in_every_format_and_verifies() {
    let folder = folder();
    let line = |digits: &str| format!("{digits}\n").into_bytes();
    for (format, expected) in
        [("hex", line(SIGNATURE)), ("base64", line(&base64(SIGNATURE))), ("raw", bytes(SIGNATURE))]
    {
        assert_eq!(folder.run(&format!("sign --key signer.pem note --format {format}")).ok(), expected);
        assert_eq!(folder.feed(VERIFY_INPUT, expected).text(), "");
    }
    assert_eq!(folder.feed("sign --key signer.pem", "X").ok(), line(SIGNATURE));
    assert_eq!(folder.feed("verify --peer signer.pub --signature note.sig", "X").text(), "");
}

#[test]
fn a_signature_is_read_as_people_save_it() {
    let (folder, in_base64) = (folder(), base64(SIGNATURE));
    for text in [
        format!("\u{feff}# for note\r\n\r\n  0x{}\u{a0}\r\n", SIGNATURE.to_uppercase()),
        format!("{}\n{}\n", &SIGNATURE[..64], &SIGNATURE[64..]),
        format!("{}\r{}", &in_base64[..76], &in_base64[76..]),
        format!("\"{}\"", in_base64.replace('+', "-").replace('/', "_").replace('=', "")),
    ] {
        assert_eq!(folder.feed(VERIFY_INPUT, &text).text(), "");
        let in_utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(folder.feed(VERIFY_INPUT, in_utf16).text(), "");
    }
}

#[test]
fn a_file_that_is_no_signature_is_refused_with_its_cause() {
    let folder = folder();
    for (file, words) in [
        (b"# nothing\n".to_vec(), "empty"),
        (SIGNATURE[..64].into(), "32 bytes of hex, expected 64"),
        (SIGNATURE[1..].into(), "two digits for each byte"),
        (format!("{SIGNATURE}\n{SIGNATURE}\n").into(), "128 bytes of hex"),
        (bytes(&format!("{SIGNATURE}0a")), "65 raw bytes"),
        (bytes(&format!("23{SIGNATURE}")), "65 raw bytes"),
        (folder.read("signer.pub"), "not a signature; the forms"),
        ((" ".repeat(1 << 20) + SIGNATURE).into(), "not a signature; the forms"),
        ("ff".repeat(64).into(), "signature is malformed"),
    ] {
        folder.feed(VERIFY_INPUT, file).refuses(&["standard input", words]);
    }
}

#[test]
fn a_refusal_names_the_files_at_fault() {
    let folder = folder();
    folder.save("edited", "X\n");
    folder.save("weak", labelled_pem("SCHNORRQ PUBLIC", &"00".repeat(32)));
    let verify = |peer, message| folder.run(&format!("verify --peer {peer} --signature note.sig {message}"));
    verify("signer.pub", "edited").refuses(&["note.sig: not a signature of edited by signer.pub"]);
    verify("signer.pub", "absent").refuses(&["absent", "os error"]);
    verify("weak", "note").refuses(&["weak", "small order"]);
    verify("signer.pem", "note").refuses(&["signer.pem", "curvet pubkey"]);
    folder.run("sign --key signer.pub note").refuses(&["signer.pub", "secret"]);
}

#[test]
fn a_key_serves_only_its_own_kind() {
    let folder = folder();
    folder.run("sign --key alice.pem note").refuses(&["alice.pem", "x25519 is for key agreement, not signatures"]);
    folder.run("verify --peer bob.pub --signature note.sig note").refuses(&["bob.pub", "not signatures"]);
    for command in
        ["derive --key signer.pem --peer signer.pub", "batch derive --key signer.pem", "batch derive --alg schnorrq"]
    {
        folder.feed(command, PUBLIC).refuses(&["schnorrq is for signatures, not key agreement"]);
    }
}

#[test]
fn the_scheme_of_a_bare_key_is_never_guessed() {
    let folder = folder();
    folder.feed("sign --key - note", SECRET).refuses(&["standard input", "--alg"]);
    folder.feed("verify --peer - --signature note.sig note", PUBLIC).refuses(&["standard input", "--alg"]);
    assert_eq!(folder.feed("sign --key - --alg schnorrq note", SECRET).lines(), [SIGNATURE]);
    assert_eq!(folder.feed("verify --peer - --alg schnorrq --signature note.sig note", PUBLIC).text(), "");
}

#[test]
fn a_message_may_be_empty_or_larger_than_any_key_file_but_not_over_a_gibibyte() {
    let (folder, key) = (folder(), SigningKey::try_from(&bytes(SECRET)[..]).unwrap());
    for message in [vec![], vec![b'\r'; 3 << 20]] {
        assert_eq!(folder.feed("sign --key signer.pem --format raw", &message).ok(), key.sign(&message).as_ref());
    }
    File::create(folder.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    folder.run("sign --key signer.pem huge").refuses(&["huge", "1 GiB", "hash"]);
}

#[test]
fn the_key_commands_serve_a_signature_key() {
    let folder = folder();
    assert_eq!(folder.run("pubkey signer.pem").ok(), folder.read("signer.pub"));
    assert_eq!(folder.run("convert signer.pem --format hex").lines(), [SECRET]);
    assert_eq!(folder.feed("batch pubkey --alg schnorrq", SECRET).lines(), [PUBLIC]);
}

#[test]
fn every_scheme_signs_and_verifies() {
    let folder = folder();
    for algorithm in curvet::Algorithm::all().iter().filter(|algorithm| algorithm.signature_bytes().is_some()) {
        folder.save("key", folder.run(&format!("keygen {algorithm}")).ok());
        folder.save("public", folder.run("pubkey key").ok());
        folder.save("made", folder.run("sign --key key note").ok());
        assert_eq!(folder.run("verify --peer public --signature made note").text(), "");
        folder.feed("verify --peer public --signature made", "Y").refuses(&["not a signature"]);
    }
}

#[test]
fn a_bls_signature_holds_only_in_its_own_suite() {
    let folder = folder();
    folder.save("key", labelled_pem("BLS12381 PRIVATE", &"07".repeat(32)));
    folder.save("public", folder.run("pubkey key").ok());
    let suites = ["note", "--pop note", "--proof"];
    for made_in in suites {
        let signature = folder.feed(&format!("sign --key - {made_in}"), folder.read("key")).ok();
        for checked_in in suites {
            let run = folder.feed(&format!("verify --peer public --signature - {checked_in}"), &signature);
            if made_in == checked_in { assert_eq!(run.text(), "") } else { run.refuses(&["not a signature"]) }
        }
    }
    folder.run("sign --key signer.pem --pop note").refuses(&["signer.pem", "schnorrq has no proofs"]);
    folder.run("sign --key key --proof note").ends(2, &["--proof"]);
}

#[test]
fn bls_keys_are_refused_with_their_causes() {
    let folder = folder();
    folder.feed("sign --key - --alg bls12381 note", "ff".repeat(32)).refuses(&["standard input", "order"]);
    folder.save("made", "00".repeat(96));
    for (first, cause) in [("c0", "identity"), ("00", "canonical"), ("80", "subgroup")] {
        folder
            .feed("verify --peer - --alg bls12381 --signature made note", first.to_owned() + &"00".repeat(47))
            .refuses(&[cause]);
    }
    let run = folder.feed("batch pubkey --alg blsbn254", format!("{}\n{}\n", "00".repeat(32), "01".repeat(32)));
    run.ends(1, &["line 1"]);
    assert_eq!(run.lines()[1].len(), 128);
}

#[test]
fn an_ed25519_pair_maps_to_the_x25519_pair_of_libsodium() {
    let folder = folder();
    let seed = "421151a459faeade3d247115f94aedae42318124095afabe4d1451a559faedee";
    let secret = folder.feed("convert --secret --to x25519 --format hex", seed).text();
    assert_eq!(secret, "8052030376d47112be7f73ed7a019293dd12ad910b654455798b4667d73de166\n");
    folder.save("public", folder.feed("pubkey --alg ed25519", seed).ok());
    assert_eq!(
        folder.run("convert public --to X25519 --format pem").ok(),
        folder.feed("pubkey --alg x25519", secret).ok()
    );

    folder.run("derive --key alice.pem --peer public").refuses(&["public", "ed25519"]);
    folder.run("convert alice.pem --to x25519 --format hex").refuses(&["alice.pem", "only an ed25519 key"]);
    folder.feed("convert --public --to x25519 --format hex", "00".repeat(32)).refuses(&["small order"]);
    folder.run("convert public --to x448 --format hex").ends(2, &["x25519"]);
}
