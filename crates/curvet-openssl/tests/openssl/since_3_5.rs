//! What OpenSSL 3.5 has and 3.0 lacks works with the provider too: the hybrid, and what is built on X25519 and X448.

use std::collections::BTreeSet;

use crate::folder::{Folder, HYBRID, SYSTEMS, succeeded};
use crate::nginx::Nginx;

#[test]
#[ignore = "needs OpenSSL 3.5"]
fn default_ends_still_negotiate_the_hybrid_and_it_is_ours() {
    let folder = Folder::new();
    for (at_server, at_client) in [(false, false), (true, false), (false, true), (true, true)] {
        let (_server, address) = folder.s_server("-tls1_3", at_server);
        assert_eq!(folder.negotiate(&address, "-tls1_3", at_client), HYBRID);
        assert_eq!(folder.derived(), vec![HYBRID; usize::from(at_server) + usize::from(at_client)]);
    }
}

#[test]
#[ignore = "needs OpenSSL 3.5"]
fn the_lists_of_groups_and_kems_are_unchanged() {
    let folder = Folder::new();
    // The provider's entry for a name stands in another place, or beside the default provider's.
    let names =
        |list: String| BTreeSet::from_iter(list.replace("@ curvet", "@ default").split([':', '\n']).map(String::from));
    for list in ["-tls-groups", "-tls-groups -tls1_2", "-all-tls-groups", "-kem-algorithms"] {
        let line = format!("openssl list {list}");
        assert_eq!(names(folder.ours(&line)), names(folder.plain(&line)));
    }
}

#[test]
#[ignore = "needs OpenSSL 3.5 and cc"]
fn the_hybrid_answers_as_the_default_providers_does_and_their_keys_pass_both_ways() {
    let folder = Folder::new();
    let program = folder.compile(include_str!("hybrid.c"));
    let calls = |own, other| folder.ours(&format!("{program} provider={own} provider={other}"));
    let expected = calls("default", "default");
    assert!(expected.contains("same keys: 1") && !expected.contains("same keys: 0"));
    for (own, other) in [("curvet", "default"), ("default", "curvet")] {
        assert_eq!(calls(own, other), expected);
        assert!(folder.derived().contains(&HYBRID.into()));
    }
}

#[test]
#[ignore = "needs OpenSSL 3.5"]
fn the_other_hybrids_are_still_negotiated() {
    let folder = Folder::new();
    for group in ["SecP256r1MLKEM768", "MLKEM768"] {
        let flags = format!("-groups {group}");
        let (_server, address) = folder.s_server(&flags, true);
        assert_eq!(folder.negotiate(&address, &flags, true), group);
    }
}

#[test]
#[ignore = "needs OpenSSL 3.5 and nginx"]
fn nginx_keeps_the_hybrid_through_a_binary_upgrade() {
    let folder = Folder::new();
    let nginx = Nginx::start(&folder, include_str!("../../nginx.conf"), "auto");
    let handshake = || (folder.negotiate(&nginx.address, "-tls1_3", false), folder.derived());
    assert_eq!(handshake(), (HYBRID.into(), vec![HYBRID.into()]));
    nginx.upgrade();
    assert_eq!(handshake(), (HYBRID.into(), vec![HYBRID.into()]));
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
