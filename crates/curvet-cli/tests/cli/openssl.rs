//! The `openssl` program as the other party. Run with `cargo test -p curvet-cli -- --ignored`.

use crate::harness::*;

#[track_caller]
fn openssl(folder: &Folder, arguments: &str) -> Vec<u8> {
    let run = Run::of(&mut folder.command("openssl", arguments));
    run.ends(0, &[]);
    run.out
}

#[test]
#[ignore = "needs the openssl program"]
fn files_and_secrets_are_byte_for_byte_openssls() {
    for algorithm in ["x25519", "x448"] {
        let folder = Folder::new();
        folder.run(&format!("keygen {algorithm} -o ours")).ok();
        openssl(&folder, &format!("genpkey -algorithm {algorithm} -out theirs"));
        for key in ["ours", "theirs"] {
            for form in ["pem", "der"] {
                let rewritten = |flag| openssl(&folder, &format!("pkey -in {key} -outform {form} {flag}"));
                assert_eq!(folder.run(&format!("convert {key} --format {form}")).ok(), rewritten(""));
                assert_eq!(folder.run(&format!("pubkey {key} --format {form}")).ok(), rewritten("-pubout"));
            }
            openssl(&folder, &format!("pkey -in {key} -pubout -out {key}.pub"));
        }
        let shared = openssl(&folder, "pkeyutl -derive -inkey theirs -peerkey ours.pub");
        assert_eq!(folder.run("derive --key ours --peer theirs.pub --format raw").ok(), shared);
    }
}

#[test]
#[ignore = "needs the openssl program"]
fn certificates_and_annotated_keys_are_read() {
    let folder = Folder::new();
    openssl(&folder, "genpkey -algorithm ed25519 -out issuer");
    openssl(&folder, "x509 -new -subj /CN=bob -key issuer -force_pubkey bob.pub -text -out bob.crt");
    openssl(&folder, "pkey -in alice.pem -text -out alice.txt");
    assert_eq!(folder.run("derive --key alice.txt --peer bob.crt").text(), format!("{SHARED}\n"));
}

#[test]
#[ignore = "needs the openssl program"]
fn its_other_keys_are_refused_by_name() {
    let folder = Folder::new();
    for (arguments, word) in [
        ("pkey -in alice.pem -aes256 -passout pass:example", "encrypted"),
        ("pkcs8 -topk8 -in alice.pem -passout pass:example -outform der", "encrypted"),
        ("genrsa -traditional -aes128 -passout pass:example", "encrypted"),
        ("genpkey -algorithm RSA", "RSA"),
        ("genpkey -algorithm RSA -outform der", "RSA"),
        ("genpkey -algorithm EC -pkeyopt group:P-256", "EC"),
        ("ecparam -genkey -name prime256v1", "EC"),
        ("genpkey -algorithm ed25519", "ed25519"),
        ("genpkey -algorithm ed448", "ed448"),
    ] {
        folder.feed("derive --key - --peer bob.pub", openssl(&folder, arguments)).refuses(&[word]);
    }
}

#[test]
#[ignore = "needs the openssl program"]
fn ed25519_keys_and_signatures_are_its_own() {
    let folder = Folder::new();
    folder.save("note", "pay 10");
    openssl(&folder, "genpkey -algorithm ed25519 -out signer");
    assert_eq!(folder.run("convert signer --format der").ok(), openssl(&folder, "pkey -in signer -outform der"));
    assert_eq!(folder.run("pubkey signer").ok(), openssl(&folder, "pkey -in signer -pubout"));
    assert_eq!(
        folder.run("sign --key signer note --format raw").ok(),
        openssl(&folder, "pkeyutl -sign -inkey signer -rawin -in note")
    );
}

#[test]
#[ignore = "needs the ssh-keygen program"]
fn the_keys_of_openssh_sign_and_map_to_x25519() {
    let (folder, mut keygen) = (Folder::new(), std::process::Command::new("ssh-keygen"));
    assert!(keygen.args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(folder.path("id")).status().unwrap().success());
    assert_eq!(
        folder.feed("verify --peer id.pub --signature - id.pub", folder.run("sign --key id id.pub").ok()).text(),
        ""
    );
    let secret = folder.run("convert id --to x25519 --format pem").ok();
    assert_eq!(folder.feed("pubkey", secret).ok(), folder.run("convert id.pub --to x25519 --format pem").ok());
}
