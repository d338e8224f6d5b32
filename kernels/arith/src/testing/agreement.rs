//! Tests of any system, on every back end that this processor has.

use std::{format, string::String, vec, vec::Vec};

use serde_json::Value;

use super::Seeded;
use super::files::{bytes, vectors};
use super::written;
use crate::Error;
use crate::cpu::Cpu;
use crate::curve::driver::CHUNK;
use crate::system::agreement::{Secrets, System};

pub struct Case {
    pub name: String,
    pub secret: Vec<u8>,
    pub public: Vec<u8>,
    pub peer: Vec<u8>,
    /// Zeros if the agreement is refused.
    pub shared: Vec<u8>,
}

impl Case {
    pub fn is_accepted(&self) -> bool {
        self.shared.iter().any(|&byte| byte != 0)
    }
}

pub fn known_cases<A: System>() -> Vec<Case> {
    let case = |case: &Value| Case {
        name: case["name"].as_str().unwrap().into(),
        secret: bytes(&case["secret"]),
        public: bytes(&case["public"]),
        peer: bytes(&case["peer"]),
        shared: if case["shared"].is_null() { vec![0; A::SHARED_BYTES] } else { bytes(&case["shared"]) },
    };
    vectors(A::NAME)["cases"].as_array().unwrap().iter().map(case).collect()
}

/// Seeded cases that the portable back end answers. Half of the peers are honest, and half are random bytes.
pub fn random_cases<A: System>(count: usize) -> Vec<Case> {
    let (mut rng, portable) = (Seeded::new(7748), Cpu::each().next().unwrap());
    let mut random = |length| Vec::from_iter((0..length).map(|_| rng.word() as u8));
    let public = |secret: &[u8]| written(A::PUBLIC_BYTES, |out| A::public_keys(portable, out, secret));
    let case = |n| {
        let secret = random(A::SECRET_BYTES);
        let peer = if n % 2 == 0 { public(&random(A::SECRET_BYTES)) } else { random(A::PUBLIC_BYTES) };
        let shared = written(A::SHARED_BYTES, |out| _ = A::agree(portable, out, &secret, &peer));
        Case { name: format!("random {n}"), public: public(&secret), secret, peer, shared }
    };
    (0..count).map(case).collect()
}

fn cases<A: System>(random: usize) -> Vec<Case> {
    known_cases::<A>().into_iter().chain(random_cases::<A>(random)).collect()
}

pub fn single_calls_give_the_known_answers<A: System>() {
    for case in cases::<A>(60) {
        for cpu in Cpu::each() {
            let context = (cpu.name(), &case.name);
            assert_eq!(
                written(A::PUBLIC_BYTES, |out| A::public_key(cpu, out, &case.secret)),
                case.public,
                "{context:?}"
            );
            let shared = written(A::SHARED_BYTES, |out| {
                assert_eq!(A::agree(cpu, out, &case.secret, &case.peer).is_ok(), case.is_accepted(), "{context:?}");
            });
            assert_eq!(shared, case.shared, "{context:?}");
        }
    }
}

pub fn prepared_peers_give_what_agree_gives<A: System>() {
    for case in cases::<A>(10) {
        for cpu in Cpu::each() {
            let expected = A::agree(cpu, &mut vec![0; A::SHARED_BYTES], &case.secret, &case.peer);
            match A::prepare_vartime(cpu, &case.peer) {
                Err(cause) => assert!(expected == Err(cause) && cause != Error::WeakSecret, "{}", case.name),
                Ok(table) => {
                    assert!(matches!(expected, Ok(()) | Err(Error::WeakSecret | Error::Unencodable)), "{}", case.name);
                    let shared = written(A::SHARED_BYTES, |out| {
                        assert_eq!(A::agree_prepared(cpu, out, &case.secret, &case.peer, &table), expected);
                    });
                    assert_eq!(shared, case.shared, "{} {}", cpu.name(), case.name);
                }
            }
        }
    }
}

pub fn batches_of_any_length_give_the_known_answers<A: System>() {
    let mut all = cases::<A>(60);
    assert!(all.len() > CHUNK);
    for length in (0..=17).chain([all.len()]) {
        all.rotate_left(11);
        let (cases, secret) = (&all[..length], &all[0].secret);
        let packed = |part: fn(&Case) -> &Vec<u8>| Vec::from_iter(cases.iter().flat_map(part).copied());
        let (secrets, peers) = (packed(|case| &case.secret), packed(|case| &case.peer));
        let single =
            |case: &Case| written(A::SHARED_BYTES, |out| _ = A::agree(Cpu::current(), out, secret, &case.peer));
        let with_one_secret = Vec::from_iter(cases.iter().flat_map(single));
        for cpu in Cpu::each() {
            let (context, mut status) = ((cpu.name(), length), vec![Err(Error::SomeRefused); length]);
            let mut agree = |secrets| {
                written(length * A::SHARED_BYTES, |out| A::agree_batch(cpu, out, &mut status, secrets, &peers))
            };
            assert_eq!(agree(Secrets::One(secret)), with_one_secret, "{context:?}");
            assert_eq!(agree(Secrets::Each(&secrets)), packed(|case| &case.shared), "{context:?}");
            assert!(status.iter().map(Result::is_ok).eq(cases.iter().map(Case::is_accepted)), "{context:?}");
            let publics = written(length * A::PUBLIC_BYTES, |out| A::public_keys(cpu, out, &secrets));
            assert_eq!(publics, packed(|case| &case.public), "{context:?}");
        }
    }
}

/// A 32-bit target runs even the kernels that have no vector form on limbs of 32 bits.
pub fn every_call_is_within_bounds_on_32_bits<A: System>() {
    let (cpu, cases) = (Cpu::MODEL_OF_32_BITS, random_cases::<A>(3));
    let (case, other) = (&cases[0], &cases[2]);
    let (secrets, peers) = ([&case.secret[..], &other.secret].concat(), [&case.peer[..], &other.peer].concat());
    assert_eq!(written(A::PUBLIC_BYTES, |out| A::public_key(cpu, out, &case.secret)), case.public);
    let shared =
        written(2 * A::SHARED_BYTES, |out| A::agree_batch(cpu, out, &mut [Ok(()); 2], Secrets::Each(&secrets), &peers));
    assert_eq!(shared, [&case.shared[..], &other.shared].concat());
    let table = A::prepare_vartime(cpu, &case.peer).unwrap();
    let shared = written(A::SHARED_BYTES, |out| A::agree_prepared(cpu, out, &case.secret, &case.peer, &table).unwrap());
    assert_eq!(shared, case.shared);
}

/// Every refused case is refused for the first of these causes whose words are in its name.
pub fn refusals_name_their_causes<A: System>(causes: &[(&str, Error)]) {
    for case in known_cases::<A>().iter().filter(|case| !case.is_accepted()) {
        let expected = causes.iter().find(|(words, _)| case.name.contains(words)).map(|(_, cause)| *cause);
        let verdict = A::agree(Cpu::current(), &mut vec![0; A::SHARED_BYTES], &case.secret, &case.peer);
        assert_eq!(verdict.err(), expected, "{}", case.name);
    }
}

#[macro_export]
macro_rules! agreement_tests {
    ($system:ty) => {
        use $crate::testing::agreement as any_system;
        $crate::testing::instantiate! {
            any_system, $system:
            single_calls_give_the_known_answers(),
            prepared_peers_give_what_agree_gives(),
            batches_of_any_length_give_the_known_answers(),
            every_call_is_within_bounds_on_32_bits(),
        }
    };
}
pub use agreement_tests;
