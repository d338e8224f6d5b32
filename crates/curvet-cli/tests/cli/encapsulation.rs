//! `encapsulate` and `decapsulate`.

use curvet::{Algorithm, Kind};

use crate::harness::*;

/// Has `kem.pem`, `kem.pub` and the ciphertext `sealed`; returns the key that was printed.
fn sealed(algorithm: &str) -> (Folder, String) {
    let folder = Folder::new();
    folder.run(&format!("keygen {algorithm} -o kem.pem")).ok();
    folder.save("kem.pub", folder.run("pubkey kem.pem").ok());
    let key = folder.run("encapsulate --peer kem.pub --ciphertext sealed").text();
    (folder, key)
}

#[test]
fn both_sides_get_the_key_from_a_ciphertext_in_any_form() {
    for algorithm in Algorithm::all().iter().filter(|algorithm| algorithm.kind() == Kind::Kem) {
        let (folder, key) = sealed(algorithm.name());
        let (raw, digits) = (folder.read("sealed"), hex::encode(folder.read("sealed")));
        assert_eq!((Some(raw.len()), Some(key.len() / 2)), (algorithm.ciphertext_bytes(), algorithm.shared_bytes()));
        for form in [raw, format!("{digits}\r\n").into(), base64(&digits).into()] {
            assert_eq!(folder.feed("decapsulate --key kem.pem --ciphertext -", form).text(), key);
        }
        assert_eq!(folder.run("decapsulate --key kem.pem --ciphertext sealed --format raw").ok(), bytes(key.trim()));
    }
}

#[test]
fn a_damaged_ciphertext_is_refused_or_gives_another_key() {
    let open_damaged = |algorithm| {
        let (folder, key) = sealed(algorithm);
        let mut ciphertext = folder.read("sealed");
        folder
            .feed("decapsulate --key kem.pem --ciphertext -", &ciphertext[1..])
            .refuses(&["standard input", "expected"]);
        folder.run("decapsulate --key kem.pem --ciphertext kem.pub").refuses(&["kem.pub", "not a ciphertext"]);
        ciphertext[0] ^= 1;
        (folder.feed("decapsulate --key kem.pem --ciphertext -", ciphertext), key)
    };
    open_damaged("sntrup739").0.refuses(&["standard input", "not made for this key"]);
    let (run, key) = open_damaged("sntrup761");
    assert_ne!(run.text(), key);
}

#[test]
fn a_ciphertext_replaces_a_file_only_when_forced() {
    let (folder, _) = sealed("sntrup761");
    let first = folder.read("sealed");
    folder.run("encapsulate --peer kem.pub --ciphertext sealed").refuses(&["sealed", "--force"]);
    folder.run("encapsulate --peer kem.pub --ciphertext -").ends(2, &["--ciphertext"]);
    assert_eq!(folder.read("sealed"), first);
    folder.run("encapsulate --peer kem.pub --ciphertext sealed --force").ok();
    assert_ne!(folder.read("sealed"), first);
}

#[test]
#[cfg(target_os = "linux")]
fn a_key_that_cannot_be_written_takes_its_ciphertext_back() {
    use std::process::Stdio;

    let (folder, _) = sealed("sntrup761");
    let (first, files) = (folder.read("sealed"), folder.new_files());
    for target in ["fresh", "fresh --force", "sealed --force"] {
        let closed = Stdio::from(std::io::pipe().unwrap().1);
        let full = Stdio::from(std::fs::File::options().write(true).open("/dev/full").unwrap());
        for (output, cause) in [(closed, "pipe is closed"), (full, "No space")] {
            let arguments = format!("encapsulate --peer kem.pub --ciphertext {target}");
            Run::of(folder.command(BINARY, &arguments).stdout(output)).refuses(&["standard output", cause]);
            assert_eq!((&folder.read("sealed"), folder.new_files()), (&first, files));
        }
    }
    folder.run("encapsulate --peer kem.pub --ciphertext sealed --force").ok();
    assert_eq!(folder.new_files(), files);
}

#[test]
fn a_ciphertext_that_cannot_be_written_gives_no_key() {
    let (folder, _) = sealed("sntrup761");
    for target in ["folder/", "folder/.", "sealed/ --force", "absent/sealed", &"n.".repeat(200)] {
        folder.run(&format!("encapsulate --peer kem.pub --ciphertext {target}")).refuses(&[]);
    }
    assert_eq!(folder.new_files(), 3);
}

#[test]
#[cfg(unix)]
fn a_ciphertext_does_not_replace_the_file_that_takes_its_key() {
    let (folder, _) = sealed("sntrup761");
    let output = std::fs::File::create(folder.path("both")).unwrap();
    Run::of(folder.command(BINARY, "encapsulate --peer kem.pub --ciphertext both --force").stdout(output))
        .ends(2, &["a file of its own"]);
}

#[test]
fn a_refused_key_leaves_no_ciphertext() {
    let folder = Folder::new();
    let run = |flags: &str, key: String| folder.feed(&format!("encapsulate --peer - --ciphertext sealed {flags}"), key);
    run("", BOB_PEM.into()).refuses(&["x25519", "key agreement", "key encapsulation"]);
    run("", "00".repeat(1158)).refuses(&["--alg"]);
    run("--alg sntrup739", "ff".repeat(1232)).refuses(&["standard input", "canonical"]);
    run("--alg sntrup761x25519", "00".repeat(1190)).refuses(&["standard input", "small order"]);
    assert_eq!(folder.new_files(), 0);
}

#[test]
fn one_refused_secret_does_not_spoil_a_batch() {
    let pair = Folder::new().run("batch keygen 1 --alg sntrup739").text();
    let (secret, public) = pair.trim().split_once(' ').unwrap();
    let run = Folder::new().feed("batch pubkey --alg sntrup739", format!("{}\n{secret}\n", "ff".repeat(1602)));
    run.ends(1, &["line 1", "canonical"]);
    assert_eq!(run.lines()[1], public);
}

#[test]
fn a_bare_key_may_wrap_into_lines_as_long_as_other_keys() {
    let (folder, _) = sealed("sntrup739");
    let line = folder.run("convert kem.pub --format base64").ok();
    let wrapped = Vec::from_iter(line.chunks(64)).join(&b'\n');
    assert_eq!(folder.feed("convert --public --alg sntrup739 --format pem", wrapped).ok(), folder.read("kem.pub"));
}
