//! `list`, `speed`, `completions` and the help.

use curvet::Algorithm;
use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn list_describes_every_algorithm() {
    let report: Value = serde_json::from_slice(&Folder::new().run("list --json").ok()).unwrap();
    assert_eq!(report["backend"], curvet::backend());
    assert_eq!(report["algorithms"].as_array().unwrap().len(), Algorithm::all().len());
    let x448 = json!({
        "name": "x448", "kind": "agreement", "status": "standard", "security_bits": 224,
        "secret_bytes": 56, "public_bytes": 56, "shared_bytes": 56, "ciphertext_bytes": null, "signature_bytes": null,
    });
    let schnorrq = json!({
        "name": "schnorrq", "kind": "signature", "status": "research", "security_bits": 122,
        "secret_bytes": 32, "public_bytes": 32, "shared_bytes": null, "ciphertext_bytes": null, "signature_bytes": 64,
    });
    assert!([x448, schnorrq].iter().all(|entry| report["algorithms"].as_array().unwrap().contains(entry)));

    let table = Run::of(Folder::new().command(BINARY, "list").env("CURVET_BACKEND", "portable")).text();
    assert!(Algorithm::all().iter().all(|algorithm| table.contains(algorithm.name())));
    assert!(table.ends_with("back end: portable\n"));
}

#[test]
fn speed_reports_each_operation() {
    let report: Value =
        serde_json::from_slice(&Folder::new().run("speed x25519 mlkem768 schnorrq --json").ok()).unwrap();
    assert_eq!(report["backend"], curvet::backend());
    let operations: Vec<_> = report["results"].as_array().unwrap().iter().map(|row| &row["operation"]).collect();
    let expected = "public_key batch_public_keys agree batch_agree batch_agree_many prepare agree_prepared \
                    batch_keygen keygen batch_encapsulate encapsulate decapsulate decapsulate_prepared decapsulate_many \
                    public_key batch_public_keys sign verify";
    assert_eq!(operations, expected.split(' ').collect::<Vec<_>>());
}

#[test]
fn completions_know_the_flags_and_algorithms() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Folder::new().run(&format!("completions {shell}")).text();
        assert!(script.contains("peer") && script.contains("x448"), "{shell}");
    }
}

#[test]
fn every_command_has_an_example_of_itself_in_its_help_and_its_page() {
    let commands = "list,keygen,pubkey,derive,encapsulate,decapsulate,seal,open,sign,verify,convert,\
                    batch,batch pubkey,batch derive,batch keygen,speed,chain,audit,ntru-params,completions,manpages";
    let folder = Folder::new();
    assert_eq!(folder.run("manpages man/man1").ok(), b"");
    for command in commands.split(',') {
        let help = folder.run(&format!("{command} --help")).text();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("curvet {command}")), "{command}");
        let page = folder.read(&format!("man/man1/curvet-{}.1", command.replace(' ', "-")));
        assert!(
            String::from_utf8(page)
                .unwrap()
                .replace("\\-", "-")
                .split_once("Examples:")
                .unwrap()
                .1
                .contains(&format!("curvet {command}"))
        );
    }
    folder.run("manpages alice.pem").refuses(&["alice.pem"]);
}
