//! Every system through every key command, whatever its sizes and whether or not it has an object identifier.

use curvet::{Algorithm, Kind};

use crate::harness::*;

/// A fresh secret and its public key, in hex, from `batch keygen`.
fn pairs<const N: usize>(algorithm: &Algorithm) -> [(String, String); N] {
    let text = Folder::new().run(&format!("batch keygen {N} --alg {algorithm}")).text();
    let pairs = text.lines().map(|line| line.split_once(' ').unwrap());
    pairs.map(|(secret, public)| (secret.into(), public.into())).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn keys_of_each_role_go_round_every_bare_format() {
    let folder = Folder::new();
    for algorithm in Algorithm::all() {
        let [(secret, public)] = pairs(algorithm);
        assert_eq!([secret.len(), public.len()], [2 * algorithm.secret_bytes(), 2 * algorithm.public_bytes()]);
        assert_eq!(folder.feed(&format!("pubkey --alg {algorithm} --format hex"), &secret).lines(), [&public]);
        for (role, key) in [("--secret", secret), ("--public", public)] {
            let to_pem = format!("convert {role} --alg {algorithm} --format pem");
            let pem = folder.feed(&to_pem, &key).ok();
            for (format, file) in
                [("hex", format!("{key}\n").into()), ("base64", (base64(&key) + "\n").into()), ("raw", bytes(&key))]
            {
                assert_eq!(folder.feed(&format!("convert --format {format}"), &pem).ok(), file);
                assert_eq!(folder.feed(&to_pem, file).ok(), pem);
            }
        }
    }
}

#[test]
fn a_batch_gives_what_derive_gives_from_the_other_side() {
    let folder = Folder::new();
    for algorithm in Algorithm::all().iter().filter(|algorithm| algorithm.kind() == Kind::Agreement) {
        let [(alice, alice_public), (bob, bob_public)] = pairs(algorithm);
        folder.save("bob", bob);
        let shared = folder.feed(&format!("derive --alg {algorithm} --key bob --peer -"), &alice_public).text();
        assert_eq!(folder.feed(&format!("batch derive --alg {algorithm} --key bob"), alice_public).text(), shared);

        let zeros = "00".repeat(algorithm.public_bytes());
        let run =
            folder.feed(&format!("batch derive --alg {algorithm}"), format!("{alice} {zeros}\n{alice} {bob_public}"));
        run.ends(1, &["line 1"]);
        assert_eq!(run.lines()[1], shared.trim_end());
    }
}

#[test]
fn a_system_without_an_identifier_has_a_labelled_pem_and_no_der() {
    let folder = Folder::new();
    assert_eq!(
        folder.feed("convert --secret --alg fourq --format pem", ALICE).text(),
        labelled_pem("FOURQ PRIVATE", ALICE)
    );
    let wide = "07".repeat(48);
    assert_eq!(
        folder.feed("convert --public --alg kummer --format pem", &wide).text(),
        labelled_pem("KUMMER PUBLIC", &wide)
    );
    for name in ["fourq", "kummer", "xline", "curve41417", "schnorrq"] {
        folder.run(&format!("keygen {name} --format der -o key")).ends(2, &[name, "der", "pem"]);
    }
    assert_eq!(folder.new_files(), 0);
}

#[test]
fn keys_of_one_length_are_told_apart_by_their_labels() {
    let folder = Folder::new();
    folder.save("signer", labelled_pem("SCHNORRQ PUBLIC", BOB));
    let run = folder.feed("derive --key - --peer signer", labelled_pem("FOURQ PRIVATE", ALICE));
    run.refuses(&["signer", "schnorrq", "standard input", "fourq"]);
}

#[test]
fn where_the_roles_differ_in_length_a_swap_is_noticed() {
    let (folder, [(secret, public)]) = (Folder::new(), pairs(&"kummer".parse().unwrap()));
    folder.feed("pubkey --alg kummer", &public).refuses(&["found 48", "expected 32 for kummer"]);
    folder.feed("convert --public --alg kummer --format pem", &secret).refuses(&["found 32", "expected 48 for kummer"]);
    folder.feed("batch derive --alg kummer", format!("{public} {secret}")).ends(1, &["line 1", "found 48"]);
}
