//! Tests of any scheme: its vectors, on every back end.

use std::{string::String, vec, vec::Vec};

use super::files::vectors;
use crate::Error;
use crate::cpu::Cpu;
use crate::system::sign::{Kept, System};

pub struct Case {
    pub name: String,
    pub secret: Option<Vec<u8>>,
    pub public: Vec<u8>,
    pub message: Vec<u8>,
    pub signature: Vec<u8>,
    pub is_valid: bool,
}

pub fn cases<S: System>() -> Vec<Case> {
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
    vectors(S::NAME)["cases"].as_array().unwrap().iter().map(read).collect()
}

fn verdict<S: System>(cpu: Cpu, case: &Case) -> Result<(), Error> {
    Error::check_length(S::PUBLIC_BYTES, case.public.len())?;
    Error::check_length(S::SIGNATURE_BYTES, case.signature.len())?;
    let point = S::decode_public_vartime(cpu, &case.public)?;
    S::check_signature_vartime(&case.signature)?;
    S::verify_vartime(cpu, &case.signature, &case.public, &point, &mut &case.message[..])
}

fn signed_cases<S: System>() -> Vec<(Vec<u8>, Case)> {
    let signed: Vec<_> = cases::<S>().into_iter().filter_map(|case| Some((case.secret.clone()?, case))).collect();
    assert!(signed.len() > 8, "a batch of them must fill the widest lanes, and leave a tail");
    signed
}

/// The pairing curves take no `Cpu`: they run on the process's own.
fn cpus<S: System>() -> impl Iterator<Item = Cpu> {
    Cpu::each().take(if S::NAME.starts_with("bls") { 1 } else { usize::MAX })
}

pub fn keys_and_signatures_are_those_of_the_vectors<S: System>() {
    for cpu in cpus::<S>() {
        for (secret, case) in signed_cases::<S>() {
            let (mut public, mut signature) = (vec![0; S::PUBLIC_BYTES], vec![0; S::SIGNATURE_BYTES]);
            let point = S::public_key(cpu, &mut public, &secret);
            assert_eq!(public[..], case.public, "{} on {}", case.name, cpu.name());
            for known in [None, Some(Kept { public: &public, expanded: &S::expand(&secret) })] {
                S::sign(cpu, &mut signature, &secret, known, &mut &case.message[..]).unwrap();
                assert_eq!(signature[..], case.signature, "{} on {}", case.name, cpu.name());
            }
            assert_eq!(S::verify_vartime(cpu, &signature, &public, &point, &mut &case.message[..]), Ok(()));
        }
    }
}

pub fn a_batch_of_any_length_gives_the_same_public_keys<S: System>() {
    let (secrets, publics): (Vec<_>, Vec<_>) =
        signed_cases::<S>().into_iter().map(|(secret, case)| (secret, case.public)).unzip();
    for cpu in cpus::<S>() {
        for items in 0..=secrets.len() {
            let mut found = vec![0; S::PUBLIC_BYTES * items];
            S::public_keys(cpu, &mut found, &secrets[..items].concat());
            assert_eq!(found, publics[..items].concat(), "{items} on {}", cpu.name());
        }
    }
}

pub fn every_verdict_is_that_of_the_vectors<S: System>() {
    for cpu in cpus::<S>() {
        for case in cases::<S>() {
            assert_eq!(verdict::<S>(cpu, &case).is_ok(), case.is_valid, "{} on {}", case.name, cpu.name());
        }
    }
}

pub fn refusals_name_their_causes<S: System>(causes: &[(Error, &[&str])]) {
    let cases = cases::<S>();
    for &(cause, names) in causes {
        for name in names {
            let case = cases.iter().find(|case| case.name == *name).unwrap();
            assert_eq!(verdict::<S>(Cpu::current(), case), Err(cause), "{name}");
        }
    }
}

#[macro_export]
macro_rules! scheme_tests {
    ($scheme:ty) => {
        use $crate::testing::sign as any_scheme;
        $crate::testing::instantiate! {
            any_scheme, $scheme:
            keys_and_signatures_are_those_of_the_vectors(),
            a_batch_of_any_length_gives_the_same_public_keys(),
            every_verdict_is_that_of_the_vectors(),
        }
    };
}
pub use scheme_tests;
