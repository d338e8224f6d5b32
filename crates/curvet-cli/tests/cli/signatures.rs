//! `sign` and `verify`, and what the other commands do with a signature key.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};

use curvet::Algorithm;
use curvet::bls12381::{SigningKey, pop};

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

fn schemes() -> impl Iterator<Item = Algorithm> {
    Algorithm::all().iter().copied().filter(|algorithm| algorithm.signature_bytes().is_some())
}

/// Unlike `Folder::feed`, this gives an input that cannot be read twice.
fn pipe(folder: &Folder, arguments: &str, input: &[u8]) -> Run {
    let mut child = folder.start(arguments);
    // A refusal may close the pipe early.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap().into()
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
fn a_file_or_a_pipe_in_many_pieces_has_the_signature_of_its_bytes() {
    let (folder, secret, message) = (folder(), [7; 32], Vec::from_iter((0..=250).cycle().take(200_000)));
    folder.save("key", hex::encode(secret));
    folder.save("long", &message);
    let basic = schemes().map(|algorithm| {
        let mut signature = vec![0; algorithm.signature_bytes().unwrap()];
        algorithm.sign(&mut signature, &secret, &message).unwrap();
        (algorithm.name(), "", signature)
    });
    let with_proofs = pop::sign(&SigningKey::try_from(&secret[..]).unwrap(), &message).as_ref().to_vec();
    for (algorithm, suite, signature) in basic.chain([("bls12381", "--pop", with_proofs)]) {
        let sign = format!("sign --key key --alg {algorithm} {suite} --format raw");
        assert_eq!(folder.run(&format!("{sign} long")).ok(), signature);
        assert_eq!(pipe(&folder, &sign, &message).ok(), signature);
        folder.save("public", folder.run(&format!("pubkey --alg {algorithm} key")).ok());
        folder.save("made", signature);
        let verify = format!("verify --peer public --signature made {suite}");
        assert_eq!(folder.run(&format!("{verify} long")).text(), "");
        assert_eq!(pipe(&folder, &verify, &message).text(), "");
        pipe(&folder, &verify, &message[..message.len() - 1]).refuses(&["not a signature"]);
        pipe(&folder, &sign, b"").refuses(&["standard input", "empty"]);
        pipe(&folder, &verify, b"").refuses(&["standard input", "empty"]);
    }
}

#[test]
fn standard_input_is_signed_from_where_it_stands() {
    let (folder, rest) = (folder(), "rest".repeat(2000));
    folder.save("whole", format!("header\n{rest}"));
    let mut file = File::open(folder.path("whole")).unwrap();
    file.seek(SeekFrom::Start(7)).unwrap();
    let signature = Run::of(folder.command(BINARY, "sign --key signer.pem").stdin(file)).ok();
    assert_eq!(signature, folder.feed("sign --key signer.pem", rest).ok());
}

#[test]
fn only_a_named_file_may_be_empty() {
    let folder = folder();
    folder.save("empty", "");
    folder.save("made", folder.run("sign --key signer.pem empty").ok());
    assert_eq!(folder.run("verify --peer signer.pub --signature made empty").text(), "");
    let names: &[_] = if cfg!(unix) { &["", "-", "/dev/stdin", "/dev/fd/0"] } else { &["", "-"] };
    for name in names {
        for command in ["sign --key signer.pem", "verify --peer signer.pub --signature made"] {
            folder.feed(&format!("{command} {name}"), "").refuses(&["it is empty"]);
            pipe(&folder, &format!("{command} {name}"), b"").refuses(&["it is empty"]);
        }
    }
}

#[test]
fn a_named_file_may_be_both_key_and_message() {
    let folder = folder();
    folder.save("made", folder.run("sign --key signer.pem signer.pub").ok());
    let verify = "verify --peer signer.pub --signature made";
    assert_eq!(folder.run(&format!("{verify} signer.pub")).text(), "");
    let public = File::open(folder.path("signer.pub")).unwrap();
    assert_eq!(Run::of(folder.command(BINARY, verify).stdin(public)).text(), "");
}

#[cfg(target_os = "linux")]
mod linux {
    use rustix::fs::{CWD, Mode, mkfifoat};

    use super::*;

    #[test]
    fn one_stream_is_refused_two_jobs_under_any_name() {
        let folder = folder();
        std::os::unix::fs::symlink("/dev/stdin", folder.path("link")).unwrap();
        for name in ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0", "link"] {
            for (command, input) in [
                (format!("sign --key {name}"), "signer.pem"),
                (format!("sign --key /dev/stdin {name}"), "signer.pem"),
                (format!("verify --peer - --signature note.sig {name}"), "signer.pub"),
                (format!("verify --peer signer.pub --signature {name}"), "note.sig"),
                (format!("verify --peer - --signature {name} note"), "signer.pub"),
            ] {
                folder.feed(&command, folder.read(input)).refuses(&[name, "one stream"]);
                pipe(&folder, &command, &folder.read(input)).refuses(&[name, "one stream"]);
            }
        }
        mkfifoat(CWD, folder.path("fifo"), Mode::RWXU).unwrap();
        folder.run("sign --key fifo ./fifo").refuses(&["./fifo and fifo", "one stream"]);
        folder.run("sign --key -").ends(2, &["standard input"]);
    }

    #[test]
    fn a_message_that_cannot_be_read_is_named() {
        for command in ["sign --key signer.pem", "verify --peer signer.pub --signature note.sig"] {
            folder().run(&format!("{command} /proc/self/mem")).refuses(&["/proc/self/mem", "os error"]);
            folder().run(&format!("{command} /proc")).refuses(&["/proc", "directory"]);
        }
    }

    #[test]
    fn only_a_pipe_to_a_schnorr_signer_needs_memory() {
        // Each command has 40 MiB of addresses, of which the program takes half, and the message is as large.
        let (folder, size) = (folder(), 40 << 20);
        File::create(folder.path("large")).unwrap().set_len(size).unwrap();
        folder.save("bls.pem", labelled_pem("BLS12381 PRIVATE", &"07".repeat(32)));
        let shell = |line: &str| {
            Run::of(folder.command("/bin/sh", "-c").args([&format!("ulimit -v {}; {line}", size >> 10), BINARY]))
        };
        folder.save("made", shell(r#""$0" sign --key signer.pem large"#).ok());
        assert_eq!(shell(r#"cat large | "$0" verify --peer signer.pub --signature made"#).text(), "");
        assert_eq!(shell(r#"cat large | "$0" sign --key bls.pem --format raw"#).ok().len(), 96);
        shell(r#"cat large | "$0" sign --key signer.pem"#).refuses(&["standard input", "out of memory", "a file"]);
    }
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
    for algorithm in schemes() {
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
    for (made_in, checked_in, hint) in [("--pop", "", "add --pop"), ("", "--pop", "leave out --pop")] {
        let signature = folder.run(&format!("sign --key key note {made_in}")).ok();
        folder.feed(&format!("verify --peer public --signature - note {checked_in}"), signature).refuses(&[hint]);
    }
    assert!(!folder.feed("verify --peer signer.pub --signature note.sig", "Y").err.contains("--pop"));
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
