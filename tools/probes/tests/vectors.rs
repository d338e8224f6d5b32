//! The library's vectors, through a build as it ships. Its own tests compile it again, with loops where a release has
//! unrolled code.

use curvet::kem::on_bytes::Coins;
use curvet::{Algorithm, Kind};
use serde_json::Value;

/// A case's bytes by name. Those that are missing or null are empty.
fn field(case: &Value, name: &str) -> Vec<u8> {
    hex::decode(case[name].as_str().unwrap_or_default()).unwrap()
}

fn packed(cases: &[Value], name: &str) -> Vec<u8> {
    cases.iter().flat_map(|case| field(case, name)).collect()
}

/// What a call writes, or nothing if it fails.
fn output(length: Option<usize>, call: impl FnOnce(&mut [u8]) -> Result<(), curvet::Error>) -> Vec<u8> {
    let mut out = vec![0; length.unwrap()];
    call(&mut out).map(|()| out).unwrap_or_default()
}

fn check_case(algorithm: Algorithm, case: &Value) {
    let [secret, public, peer, shared, message, signature] =
        ["secret", "public", "peer", "shared", "message", "signature"].map(|name| field(case, name));
    let context = (algorithm, curvet::backend(), &case["name"]);
    match algorithm.kind() {
        Kind::Agreement => {
            let prepared = |out: &mut [u8]| algorithm.prepare(&peer)?(out, &secret);
            assert_eq!(
                output(algorithm.shared_bytes(), |out| algorithm.agree(out, &secret, &peer)),
                shared,
                "{context:?}"
            );
            assert_eq!(output(algorithm.shared_bytes(), prepared), shared, "{context:?}");
        }
        Kind::Kem => {
            let (coins, mut sent) = (field(case, "coins"), vec![0; algorithm.shared_bytes().unwrap()]);
            if !coins.is_empty() && algorithm.coins_bytes().is_some() {
                let encapsulate =
                    |out: &mut [u8]| algorithm.encapsulate_with(out, &mut sent, &public, &mut Coins(&coins));
                assert_eq!(output(algorithm.ciphertext_bytes(), encapsulate), field(case, "ciphertext"), "{context:?}");
                assert!(shared.is_empty() || sent == shared, "{context:?}");
            }
            if secret.is_empty() {
                return;
            }
            let opened =
                output(algorithm.shared_bytes(), |out| algorithm.decapsulate(out, &secret, &field(case, "ciphertext")));
            assert_eq!(opened, shared, "{context:?}");
        }
        Kind::Signature => {
            assert_eq!(algorithm.verify(&public, &message, &signature).is_ok(), case["valid"], "{context:?}");
            let signed = output(algorithm.signature_bytes(), |out| algorithm.sign(out, &secret, &message));
            assert!(secret.is_empty() || signed == signature, "{context:?}");
        }
        kind => panic!("add the kind {kind} to {}", file!()),
    }
}

/// The first case alone, and then all as a batch.
fn check_batches(algorithm: Algorithm, all: &[Value]) {
    for cases in [&all[..1], all] {
        let (secrets, context) = (packed(cases, "secret"), (algorithm, curvet::backend(), cases.len()));
        let publics =
            output(Some(cases.len() * algorithm.public_bytes()), |out| algorithm.public_keys_into(out, &secrets));
        assert_eq!(publics, packed(cases, "public"), "{context:?}");
        if algorithm.kind() == Kind::Agreement {
            let (length, status) =
                (algorithm.shared_bytes().map(|size| size * cases.len()), &mut vec![Ok(()); cases.len()]);
            let shared = output(length, |out| algorithm.agree_into(out, status, &secrets, &packed(cases, "peer")));
            assert_eq!(shared, packed(cases, "shared"), "{context:?}");
        }
    }
}

/// No vector covers a KEM's random choices.
fn check_fresh_keys(algorithm: Algorithm) {
    let secrets = output(Some(2 * algorithm.secret_bytes()), |out| algorithm.generate_secrets(out));
    for secret in [0, 1].map(|i| &secrets[i * algorithm.secret_bytes()..][..algorithm.secret_bytes()]) {
        let public = output(Some(algorithm.public_bytes()), |out| algorithm.public_key(out, secret));
        let mut key = vec![0; algorithm.shared_bytes().unwrap()];
        let ciphertext = output(algorithm.ciphertext_bytes(), |out| algorithm.encapsulate(out, &mut key, &public));
        assert_eq!(output(algorithm.shared_bytes(), |out| algorithm.decapsulate(out, secret, &ciphertext)), key);
    }
}

/// How many of each system's cases to take: all, unless `CURVET_CASES` spares an unoptimised build.
fn most_cases() -> usize {
    std::env::var("CURVET_CASES").ok().filter(|most| most != "all").map_or(usize::MAX, |most| most.parse().unwrap())
}

/// It is one test, because the choice of back end is the whole process's.
#[test]
fn every_back_end_gives_the_known_answers() {
    for backend in probes::backends() {
        backend.select();
        for &algorithm in Algorithm::all() {
            let path = format!("{}/../../crates/curvet/tests/vectors/{algorithm}.json", env!("CARGO_MANIFEST_DIR"));
            let mut file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
            let cases = file["cases"].as_array_mut().unwrap();
            cases.iter().take(most_cases()).for_each(|case| check_case(algorithm, case));
            cases.retain(|case| case["secret"].is_string() && case.get("shared") != Some(&Value::Null));
            cases.retain(|case| case["public"].is_string());
            cases.truncate(most_cases());
            check_batches(algorithm, cases);
            if algorithm.kind() == Kind::Kem {
                check_fresh_keys(algorithm);
            }
        }
    }
}
