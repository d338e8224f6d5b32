//! Output files.

use crate::harness::*;

#[test]
fn a_file_is_replaced_only_by_force() {
    let folder = Folder::new();
    for command in ["keygen", "batch keygen 2", "convert bob.pub --format hex"] {
        folder.save("old", "old");
        folder.run(&format!("{command} -o old")).refuses(&["old", "--force"]);
        assert_eq!(folder.read("old"), b"old");
        assert_eq!(folder.run(&format!("{command} -o old --force")).text(), "");
        assert!(folder.read("old").len() > 64);
        assert_eq!(folder.new_files(), 1);
    }
}

#[test]
fn a_refusal_leaves_nothing() {
    let folder = Folder::new();
    folder.feed("convert --format pem -o key", &ALICE_PEM[..80]).refuses(&["truncated"]);
    folder.run("keygen -o nowhere/key").refuses(&["nowhere/key"]);
    folder.run("keygen -o . --force").refuses(&["directory"]);
    assert_eq!(folder.new_files(), 0);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn after(folder: &Folder, setting: &str, arguments: &str) -> Run {
        Run::of(folder.command("/bin/sh", "-c").arg(format!("{setting}; exec \"$0\" {arguments}")).arg(BINARY))
    }

    #[test]
    fn a_secret_has_mode_0600_whatever_the_umask() {
        for (umask, command, mode) in [
            ("000", "keygen", 0o600),
            ("277", "keygen", 0o600),
            ("000", "batch keygen 1", 0o600),
            ("000", "convert alice.pem --format der", 0o600),
            ("022", "convert bob.pub --format der", 0o644),
        ] {
            let folder = Folder::new();
            after(&folder, &format!("umask {umask}"), &format!("{command} -o new")).ok();
            assert_eq!(folder.path("new").metadata().unwrap().permissions().mode() & 0o777, mode, "{command}");
        }
    }

    #[test]
    fn a_file_that_takes_a_secret_from_standard_output_becomes_private() {
        let folder = Folder::new();
        folder.save("peers", BOB);
        folder.save("secrets", ALICE);
        folder.run("keygen sntrup761 -o kem").ok();
        folder.save("kem.pub", folder.run("pubkey kem").ok());
        for (command, mode) in [
            ("keygen", 0o600),
            ("convert alice.pem --format hex", 0o600),
            ("derive --key alice.pem --peer bob.pub", 0o600),
            ("encapsulate --peer kem.pub --ciphertext sent", 0o600),
            ("decapsulate --key kem --ciphertext sent", 0o600),
            ("batch keygen 1", 0o600),
            ("batch derive --key alice.pem peers", 0o600),
            ("pubkey alice.pem", 0o644),
            ("convert bob.pub --format hex", 0o644),
            ("batch pubkey --alg x25519 secrets", 0o644),
        ] {
            after(&folder, "umask 022; rm -f new", &format!("{command} > new")).ok();
            assert_eq!(folder.path("new").metadata().unwrap().permissions().mode() & 0o777, mode, "{command}");
        }
    }

    #[test]
    fn a_link_is_an_existing_name_and_is_never_followed() {
        let folder = Folder::new();
        symlink("elsewhere", folder.path("link")).unwrap();
        folder.run("keygen -o link").refuses(&["--force"]);
        folder.run("keygen -o link --force").ok();
        assert!(!folder.path("link").is_symlink() && !folder.path("elsewhere").exists());
    }

    #[test]
    fn a_write_that_fails_half_way_keeps_the_old_file() {
        let folder = Folder::new();
        after(&folder, "trap '' XFSZ; ulimit -f 1", "batch keygen 100 -o alice.pem --force").refuses(&["too large"]);
        assert_eq!((folder.read("alice.pem"), folder.new_files()), (ALICE_PEM.into(), 0));
    }
}
