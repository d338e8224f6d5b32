//! What OpenSSL 3.5 builds on X25519 and X448, and 3.0 lacks, works on the provider's keys too.

use crate::folder::{Folder, SYSTEMS, succeeded};
use crate::nginx::Nginx;

const HYBRID: &str = "X25519MLKEM768";

#[test]
#[ignore = "needs OpenSSL 3.5"]
fn default_ends_still_negotiate_the_hybrid_and_its_curve_is_ours() {
    let folder = Folder::new();
    for (at_server, at_client) in [(false, false), (true, false), (false, true), (true, true)] {
        let (_server, address) = folder.s_server("-tls1_3", at_server);
        assert_eq!(folder.negotiate(&address, "-tls1_3", at_client), HYBRID);
        assert_eq!(folder.derived(), vec!["X25519"; usize::from(at_server) + usize::from(at_client)]);
    }
}

#[test]
#[ignore = "needs OpenSSL 3.5"]
fn the_lists_of_groups_and_kems_are_unchanged() {
    let folder = Folder::new();
    for list in ["-tls-groups", "-tls-groups -tls1_2", "-kem-algorithms"] {
        let line = format!("openssl list {list}");
        assert_eq!(folder.ours(&line), folder.plain(&line));
    }
}

#[test]
#[ignore = "needs OpenSSL 3.5 and nginx"]
fn nginx_keeps_the_hybrid_through_a_binary_upgrade() {
    let folder = Folder::new();
    let nginx = Nginx::start(&folder, include_str!("../../nginx.conf"), "auto");
    let handshake = || (folder.negotiate(&nginx.address, "-tls1_3", false), folder.derived());
    assert_eq!(handshake(), (HYBRID.into(), vec!["X25519".into()]));
    nginx.upgrade();
    assert_eq!(handshake(), (HYBRID.into(), vec!["X25519".into()]));
}

#[test]
#[ignore = "needs OpenSSL 3.5 and cc"]
fn hpke_derives_the_default_providers_keys_from_a_seed() {
    let folder = Folder::new();
    let program = folder.compile(include_str!("hpke.c"));
    let ours = folder.command(&program, true).output().unwrap();
    // Of the eight seeds, three are shorter than their key.
    assert_eq!(String::from_utf8_lossy(&ours.stderr), "curvet\n".repeat(5));
    let report = succeeded(ours);
    assert_eq!(report, folder.plain(&program));
    assert_eq!(report.matches("opened").count(), 5);
}

#[test]
#[ignore = "needs OpenSSL 3.5"]
fn a_key_file_still_serves_as_a_kem() {
    let folder = Folder::new();
    for (system, bytes) in SYSTEMS {
        folder.ours(&format!("openssl genpkey -algorithm {system} -out secret.pem"));
        folder.ours("openssl pkeyutl -encap -inkey secret.pem -kemop DHKEM -out ciphertext -secret sent");
        folder.ours("openssl pkeyutl -decap -inkey secret.pem -kemop DHKEM -in ciphertext -secret received");
        let read = |name| std::fs::read(folder.path(name)).unwrap();
        assert_eq!((read("ciphertext").len(), read("sent")), (bytes, read("received")));
    }
}
