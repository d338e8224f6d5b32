//! `keygen`, `pubkey`, `derive` and `convert`.

use curvet::{Algorithm, Kind};

use crate::harness::*;

#[test]
fn results_are_those_of_the_rfc_in_every_format() {
    let folder = Folder::new();
    for (command, value) in [("pubkey alice.pem", ALICE_PUBLIC), ("derive --key alice.pem --peer bob.pub", SHARED)] {
        assert_eq!(folder.run(&format!("{command} --format hex")).text(), format!("{value}\n"));
        assert_eq!(folder.run(&format!("{command} --format base64")).text(), base64(value) + "\n");
        assert_eq!(folder.run(&format!("{command} --format raw")).ok(), bytes(value));
    }
    assert_eq!(
        folder.feed("pubkey --format der", ALICE_PEM).ok(),
        bytes(&format!("302a300506032b656e032100{ALICE_PUBLIC}"))
    );
    assert_eq!(folder.feed("derive --key - --peer bob.pub", ALICE).text(), format!("{SHARED}\n"));
}

#[test]
fn both_sides_agree_with_fresh_keys_of_every_algorithm() {
    for algorithm in Algorithm::all().iter().filter(|algorithm| algorithm.kind() == Kind::Agreement) {
        let folder = Folder::new();
        for side in ["a", "b"] {
            assert_eq!(folder.run(&format!("keygen {} -o {side}", algorithm.name().to_uppercase())).text(), "");
            folder.save(&format!("{side}.pub"), folder.run(&format!("pubkey {side}")).ok());
        }
        assert_ne!(folder.read("a"), folder.read("b"));
        let shared = folder.run("derive --key a --peer b.pub --format raw").ok();
        assert_eq!(Some(shared.len()), algorithm.shared_bytes());
        assert_eq!(shared, folder.run("derive --key b --peer a.pub --format raw").ok());
    }
}

#[test]
fn keygen_defaults_to_a_clamped_x25519_key() {
    let secret = Folder::new().run("keygen --format raw").ok();
    assert_eq!((secret.len(), secret[0] & 7, secret[31] >> 6), (32, 0, 1));
}

#[test]
fn convert_goes_round_every_format_without_altering_the_key() {
    let folder = Folder::new();
    for (role, file) in [("--secret", ALICE_PEM), ("--public", BOB_PEM)] {
        for format in ["pem", "der", "hex", "base64", "raw"] {
            let converted = folder.feed(&format!("convert --format {format}"), file).ok();
            assert_eq!(folder.feed(&format!("convert {role} --alg x25519 --format pem"), converted).text(), file);
        }
    }
}

#[test]
fn convert_needs_the_role_where_the_file_does_not_tell() {
    let (folder, pair) = (Folder::new(), format!("{ALICE_PEM}{BOB_PEM}"));
    folder.feed("convert --format pem", ALICE).refuses(&["--secret", "--public"]);
    folder.feed("convert --format pem", &pair).refuses(&["--secret", "--public"]);
    assert_eq!(folder.feed("convert --public --format pem", &pair).text(), BOB_PEM);
    folder.run("convert alice.pem --public --format pem").refuses(&["alice.pem", "secret", "curvet pubkey"]);
}

#[test]
fn a_bare_key_needs_its_algorithm_named_unless_it_has_56_bytes() {
    let folder = Folder::new();
    folder.save("bare.pub", BOB);
    for command in ["pubkey", "convert --secret --format pem", "derive --key - --peer bare.pub"] {
        folder.feed(command, ALICE).refuses(&["standard input", "32", "--alg"]);
    }
    folder.feed("pubkey", format!("{} # José M.\n", base64(ALICE))).refuses(&["32", "--alg"]);
    folder.feed("pubkey", "07".repeat(40)).refuses(&["40", "--alg"]);
    assert_eq!(folder.feed("pubkey --alg x25519 --format hex", ALICE).lines(), [ALICE_PUBLIC]);
    let wide = curvet::x448::SecretKey::from_bytes(&[7; 56]).public_key();
    assert_eq!(folder.feed("pubkey", "07".repeat(56)).text(), wide.to_pem());
}

#[test]
fn of_a_jwk_set_the_key_that_fits_is_taken_or_else_the_one_with_the_kid() {
    let folder = Folder::new();
    let jwk = |curve, kid, key: &str| format!(r#"{{"kty":"OKP","crv":"{curve}","kid":"{kid}","x":"{}"}}"#, base64(key));
    let set = |keys: &[String]| format!(r#"{{"keys":[{}]}}"#, keys.join(","));
    let derive = |flags: &str, set: &str| folder.feed(&format!("derive --key alice.pem --peer - {flags}"), set);
    let new = jwk("X25519", r"-n\u00e9w\/2", BOB);

    let one_fits = set(&[jwk("Ed25519", "a", ALICE_PUBLIC), jwk("X448", "b", &"07".repeat(56)), new.clone()]);
    assert_eq!(derive("", &one_fits).lines(), [SHARED]);
    derive("--kid a", &one_fits).refuses(&["ed25519", "x25519"]);
    derive("--kid absent", &one_fits).refuses(&["--kid"]);

    let two_fit = set(&[jwk("X25519", "old", ALICE_PUBLIC), new]);
    derive("", &two_fit).refuses(&["more than one", "--kid"]);
    assert_eq!(derive("--kid -néw/2", &two_fit).lines(), [SHARED]);
    assert_eq!(folder.feed("convert --format hex --kid old", &two_fit).lines(), [ALICE_PUBLIC]);
}

#[test]
fn a_bls_secret_out_of_range_is_refused_with_its_byte_order() {
    let folder = Folder::new();
    folder.save("key", "ff".repeat(32));
    for (algorithm, order) in [("bls12381", "big-endian"), ("blsbn254", "little-endian")] {
        for command in ["pubkey key", "convert key --secret --format pem", "sign --key key bob.pub", "batch pubkey key"]
        {
            folder.run(&format!("{command} --alg {algorithm}")).ends(1, &["key", order]);
        }
    }
}

#[test]
fn a_path_is_shown_unless_it_is_a_key_and_names_no_file() {
    let folder = Folder::new();
    let in_folder = format!("builds/{ALICE}/key.pem");
    for path in [
        "projects/backend/deploy/secret/signing_keys",
        "Projects/backend/deploy/secret/signing_keys",
        &ALICE[..40],
        &in_folder,
    ] {
        folder.run(&format!("pubkey {path}")).refuses(&[path]);
    }
    folder.save(BOB, "");
    folder.run(&format!("pubkey {BOB}")).refuses(&[BOB, "empty"]);
    folder.run(&format!("pubkey {ALICE}")).refuses(&["a key, not shown"]);
}

#[test]
fn an_unknown_back_end_is_a_usage_error() {
    let run = |name| Run::of(Folder::new().command(BINARY, "pubkey alice.pem").env("CURVET_BACKEND", name));
    run("fastest").ends(2, &["CURVET_BACKEND", "portable", "neon"]);
    for name in ["", "portable", "ADX", "avx2", "avx512", "ifma", "neon"] {
        run(name).ok();
    }
}

#[test]
fn algorithms_that_disagree_are_both_named() {
    let folder = Folder::new();
    folder.run("keygen x448 -o wide").ok();
    folder.run("derive --key wide --peer bob.pub").refuses(&["wide", "x448", "bob.pub", "x25519"]);
    folder.run("pubkey wide --alg x25519").refuses(&["wide", "x448", "--alg", "x25519"]);
    folder.feed("derive --key wide --peer -", BOB).refuses(&["standard input", "32", "56"]);
}

#[test]
fn a_refusal_names_the_file_at_fault() {
    let folder = Folder::new();
    folder.save("zero", [0; 32]);
    folder.save("bare", ALICE);
    folder.save("signer", ALICE_PEM.replace("K2Vu", "K2Vw"));
    folder.save("large", " ".repeat(1 << 20) + ALICE);
    folder.run("derive --key alice.pem --peer zero").refuses(&["zero", "small order"]);
    folder.feed("derive --alg x25519 --key bare --peer -", base64(ALICE)).refuses(&["bare", "same"]);
    folder.run("derive --key signer --peer bob.pub").refuses(&["signer", "ed25519"]);
    folder.run("pubkey bob.pub").refuses(&["bob.pub", "public", "secret"]);
    folder.run("pubkey large").refuses(&["large", "1 MiB"]);
    folder.run("pubkey absent").refuses(&["absent", "os error"]);
}

#[test]
fn a_key_given_as_an_argument_is_not_repeated() {
    let folder = Folder::new();
    for key in [ALICE, &ALICE[1..], &base64(ALICE), base64(ALICE).trim_end_matches('='), ALICE_PEM] {
        let flag = format!("--key={key}");
        for arguments in [&["pubkey", key][..], &["keygen", key], &[key], &["derive", &flag, "--peer", "bob.pub"]] {
            let run = Run::of(folder.command(BINARY, "").args(arguments));
            assert!(matches!(run.code, Some(1 | 2)) && !run.err.contains(&key[30..40]), "{}", run.err);
        }
    }
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    for (command, code) in [("pubkey", 1), ("keygen", 2)] {
        Folder::new().run(&format!("{command} é\x1b[2J\n\u{202e}")).ends(code, &[r"é\u{1b}[2J\n\u{202e}"]);
    }
}

#[test]
fn a_wrong_command_line_exits_with_two() {
    for arguments in [
        "",
        "frobnicate",
        "keygen x25518",
        "keygen --format xml",
        "keygen --force",
        "derive --key alice.pem",
        "derive --key alice.pem --peer bob.pub --format der",
        "derive --key - --peer -",
        "sign --key -",
        "sign --key alice.pem --format pem",
        "verify --peer bob.pub",
        "verify --peer bob.pub --signature -",
        "convert alice.pem",
        "convert alice.pem --format hex --secret --public",
        "batch derive --key -",
        "batch derive --kid new",
        "batch pubkey --threads 0",
        "batch pubkey --format raw",
    ] {
        let run = Folder::new().run(arguments);
        assert!(run.code == Some(2) && run.out.is_empty() && !run.err.is_empty(), "{arguments}: {run:?}");
    }
}
