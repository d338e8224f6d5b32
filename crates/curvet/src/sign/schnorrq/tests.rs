//! The vectors, on every back end.

use std::{string::String, vec, vec::Vec};

use super::SchnorrQ;
use crate::sign::system::System;
use crate::{Error, cpu::Cpu};

struct Case {
    name: String,
    secret: Option<Vec<u8>>,
    public: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
    is_valid: bool,
}

fn cases() -> Vec<Case> {
    let file: serde_json::Value = serde_json::from_str(include_str!("../../../tests/vectors/schnorrq.json")).unwrap();
    let read = |case: &serde_json::Value| {
        let bytes = |field: &str| case[field].as_str().map(|digits| hex::decode(digits).unwrap());
        Case {
            name: case["name"].as_str().unwrap().into(),
            secret: bytes("secret"),
            public: bytes("public").unwrap(),
            message: bytes("message").unwrap(),
            signature: bytes("signature").unwrap(),
            is_valid: case["valid"].as_bool().unwrap(),
        }
    };
    file["cases"].as_array().unwrap().iter().map(read).collect()
}

fn verdict(cpu: Cpu, case: &Case) -> Result<(), Error> {
    let point = SchnorrQ::decode_public_vartime(cpu, &case.public)?;
    SchnorrQ::check_signature_vartime(&case.signature)?;
    SchnorrQ::verify_vartime(cpu, &case.signature, &case.public, &point, &case.message)
}

fn signed_cases() -> Vec<(Vec<u8>, Case)> {
    let signed: Vec<_> = cases().into_iter().filter_map(|case| Some((case.secret.clone()?, case))).collect();
    assert!(signed.len() > 16, "a batch of them must fill the widest lanes twice, and leave a tail");
    signed
}

#[test]
fn keys_and_signatures_are_those_of_fourqlib() {
    for cpu in Cpu::each() {
        for (secret, case) in signed_cases() {
            let (mut public, mut signature) = ([0; 32], [0; 64]);
            let point = SchnorrQ::public_key(cpu, &mut public, &secret);
            assert_eq!(public[..], case.public, "{} on {}", case.name, cpu.name());
            for known in [None, Some(&public[..])] {
                SchnorrQ::sign(cpu, &mut signature, &secret, known, &case.message);
                assert_eq!(signature[..], case.signature, "{} on {}", case.name, cpu.name());
            }
            assert_eq!(SchnorrQ::verify_vartime(cpu, &signature, &public, &point, &case.message), Ok(()));
        }
    }
}

#[test]
fn a_batch_of_any_length_gives_the_same_public_keys() {
    let (secrets, publics): (Vec<_>, Vec<_>) =
        signed_cases().into_iter().map(|(secret, case)| (secret, case.public)).unzip();
    for cpu in Cpu::each() {
        for items in 0..=secrets.len() {
            let mut found = vec![0; 32 * items];
            SchnorrQ::public_keys(cpu, &mut found, &secrets[..items].concat());
            assert_eq!(found, publics[..items].concat(), "{items} on {}", cpu.name());
        }
    }
}

#[test]
fn every_verdict_is_that_of_the_vectors() {
    for cpu in Cpu::each() {
        for case in cases() {
            assert_eq!(verdict(cpu, &case).is_ok(), case.is_valid, "{} on {}", case.name, cpu.name());
        }
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let causes = [
        (Error::NonCanonical, &["bit 127 of the key flipped"][..]),
        (Error::NotOnCurve, &["bit 200 of the key flipped"]),
        (
            Error::SmallOrder,
            &["key of small order 1", "key of small order 2", "key of small order 7", "key of small order 56"],
        ),
        (Error::MalformedSignature, &["S = N", "S + N, below 2^246", "S + 392 N", "bit 255 of S flipped"]),
        (Error::MalformedSignature, &["bit 127 of R flipped", "R neutral with sign bit", "R neutral with y1 = p"]),
        (Error::WrongSignature, &["altered message", "another key", "S = 0", "N - S", "bit 255 of R flipped"]),
        (Error::WrongSignature, &["key with a component of order 56, altered message"]),
    ];
    let cases = cases();
    for (cause, names) in causes {
        for name in names {
            let case = cases.iter().find(|case| case.name == *name).unwrap();
            assert_eq!(verdict(Cpu::current(), case), Err(cause), "{name}");
        }
    }
}
