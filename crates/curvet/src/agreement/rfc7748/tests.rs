//! Tests of either curve on every back end that this processor has, and on the software lanes of all others.

use std::{format, string::String, vec, vec::Vec};

use super::prepared::Prepared;
use super::*;
use crate::ByteArray;
use crate::agreement::system::Secrets;
use crate::cpu::{Portable, QuadLanes, twin::Twin};
use crate::curve::comb_table::CombTableVartime;
use crate::curve::montgomery::Montgomery;
use crate::field::dispatch::QuadKernel;
use crate::field::dispatch::Representations;
use crate::testing::Seeded;

struct Case {
    name: String,
    secret: Vec<u8>,
    public: Vec<u8>,
    peer: Vec<u8>,
    /// Zeros if the agreement is refused.
    shared: Vec<u8>,
}

impl Case {
    fn is_accepted(&self) -> bool {
        self.shared.iter().any(|&byte| byte != 0)
    }
}

/// A curve's known answers, and another library's implementation of it.
pub struct Subject {
    pub name: &'static str,
    pub base: u64,
    pub vectors: &'static str,
    pub oracle: fn(secret: &[u8], point: &[u8]) -> Vec<u8>,
}

impl Subject {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.vectors).unwrap()
    }

    /// The known answers, then `random` cases that the oracle answers.
    fn cases<C: Rfc7748>(&self, random: usize) -> Vec<Case> {
        let bytes =
            |value: &serde_json::Value| value.as_str().map_or(vec![0; C::BYTES], |text| hex::decode(text).unwrap());
        let json = self.json();
        let known = json["cases"].as_array().unwrap().iter().map(|case| Case {
            name: case["name"].as_str().unwrap().into(),
            secret: bytes(&case["secret"]),
            public: bytes(&case["public"]),
            peer: bytes(&case["peer"]),
            shared: bytes(&case["shared"]),
        });
        let (mut rng, base) = (Seeded::new(7748), encode::<C>(Words::small(self.base)));
        let random = (0..random).map(|n| {
            let (secret, peer) = (encode::<C>(rng.words()), encode::<C>(rng.words()));
            let (public, shared) = ((self.oracle)(&secret, &base), (self.oracle)(&secret, &peer));
            Case { name: format!("random {n}"), secret, public, peer, shared }
        });
        known.filter(|case| case.secret.len() == C::BYTES && case.peer.len() == C::BYTES).chain(random).collect()
    }
}

fn encode<C: Rfc7748>(number: Integer<C>) -> Vec<u8> {
    written::<C>(1, |out| number.write(out))
}

fn written<C: Rfc7748>(items: usize, write: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut out = vec![0xa5; items * C::BYTES];
    write(&mut out);
    out
}

fn packed(cases: &[Case], part: impl Fn(&Case) -> &Vec<u8>) -> Vec<u8> {
    cases.iter().flat_map(part).copied().collect()
}

pub fn single_calls_give_the_known_answers<C: Rfc7748>(subject: &Subject) {
    for case in subject.cases::<C>(100) {
        for cpu in Cpu::each() {
            let context = (cpu.name(), &case.name);
            assert_eq!(written::<C>(1, |out| public_key::<C>(cpu, out, &case.secret)), case.public, "{context:?}");
            assert_eq!(
                written::<C>(1, |out| precomputed_ladder::<C>(cpu, out, &case.secret)),
                case.public,
                "{context:?}"
            );
            let shared = written::<C>(1, |out| {
                assert_eq!(agree::<C>(cpu, out, &case.secret, &case.peer).is_ok(), case.is_accepted(), "{context:?}");
            });
            assert_eq!(shared, case.shared, "{context:?}");
        }
    }
}

pub fn prepared_peers_give_what_agree_gives<C: Rfc7748, B: ByteArray>(subject: &Subject) {
    for case in subject.cases::<C>(20) {
        for cpu in Cpu::each() {
            let mut shared = vec![0; C::BYTES];
            let expected = agree::<C>(cpu, &mut vec![0; C::BYTES], &case.secret, &case.peer);
            let prepared = Prepared::<B>::new_vartime::<C>(cpu, &case.peer);
            assert_eq!(prepared.is_err(), expected == Err(Error::SmallOrder), "{}", case.name);
            let verdict = prepared.and_then(|peer| peer.agree::<C>(cpu, &mut shared, &case.secret));
            assert_eq!((verdict, &shared), (expected, &case.shared), "{} {}", cpu.name(), case.name);
        }
    }
}

pub fn batches_of_any_length_give_the_known_answers<C: Rfc7748>(subject: &Subject) {
    let mut all = subject.cases::<C>(50);
    assert!(all.len() > batch::CHUNK);
    for length in (0..=17).chain([all.len()]) {
        all.rotate_left(11);
        let cases = &all[..length];
        let (secrets, peers) = (packed(cases, |case| &case.secret), packed(cases, |case| &case.peer));
        for cpu in Cpu::each() {
            let mut status = vec![Err(Error::SomeRefused); length];
            let publics = written::<C>(length, |out| public_keys::<C>(cpu, out, &secrets));
            assert_eq!(publics, packed(cases, |case| &case.public), "{} {length}", cpu.name());
            let shared =
                written::<C>(length, |out| agree_batch::<C>(cpu, out, &mut status, Secrets::Each(&secrets), &peers));
            assert_eq!(shared, packed(cases, |case| &case.shared), "{} {length}", cpu.name());
            assert!(status.iter().map(Result::is_ok).eq(cases.iter().map(Case::is_accepted)));

            let secret = &all[0].secret;
            let shared =
                written::<C>(length, |out| agree_batch::<C>(cpu, out, &mut status, Secrets::One(secret), &peers));
            assert!(shared.chunks(C::BYTES).eq(cases.iter().map(|case| (subject.oracle)(secret, &case.peer))));
        }
    }
}

/// Runs each vector kernel on lanes that check its bounds for all inputs.
pub fn vector_kernels_are_right_and_within_bounds<C: Rfc7748>(subject: &Subject) {
    fn check<C: Rfc7748>(
        cases: &[Case],
        across: impl Field<Prime = C::Prime>,
        within: impl Field<Prime = C::Prime, Lanes: QuadLanes>,
    ) {
        let scalars = &Vec::from_iter(cases.iter().map(|case| clamp::<C>(&case.secret)));
        let points = &Vec::from_iter(cases.iter().map(|case| decode::<C>(&case.peer)));
        let expect = |cases: &[Case], answer: fn(&Case) -> &Vec<u8>, kernel: &dyn Fn(&mut [Fraction<_>])| {
            let mut out = vec![Fraction::zeros(); cases.len()];
            kernel(&mut out);
            for (case, fraction) in cases.iter().zip(out) {
                assert_eq!(&encode::<C>(fraction.value::<C::Prime>()), answer(case), "{}", case.name);
            }
        };
        let (table, mu) = (C::comb_table(), C::ladder_table());
        expect(cases, |case| &case.shared, &|out| Ladder::<C> { scalars, points, out }.enter(across));
        expect(cases, |case| &case.public, &|out| Comb::<C> { table, scalars, out }.enter(across));
        expect(cases, |case| &case.public, &|out| PrecomputedLadder::<C> { table: mu, scalars, out }.enter(across));
        expect(&cases[..1], |case| &case.shared, &|out| Ladder::<C> { scalars, points, out }.enter_quad(within));
        expect(&cases[..1], |case| &case.public, &|out| Comb::<C> { table, scalars, out }.enter_quad(within));
    }

    type Doubles<C, L> = <<C as Montgomery>::Prime as Representations>::Doubles<L>;
    type Ifma<C, L> = <<C as Montgomery>::Prime as Representations>::Ifma<L>;
    let cases = subject.cases::<C>(0);
    check::<C>(&cases[..8], Doubles::<C, _>::new(Twin::<8>), Doubles::<C, _>::new(Twin::<4>));
    // Few processors can run these kernels, so they get every case here.
    for cases in cases.chunks(8) {
        check::<C>(cases, Ifma::<C, _>::new(Twin::<8>), Ifma::<C, _>::new(Twin::<4>));
    }
}

/// RFC 7748, section 5.2.
pub fn iterating_gives_the_rfc_value<C: Rfc7748>(subject: &Subject, steps: usize) {
    let mut scalar = encode::<C>(Words::small(subject.base));
    let mut point = scalar.clone();
    for _ in 0..steps {
        (scalar, point) = (written::<C>(1, |out| scalarmult::<C>(Cpu::current(), out, &scalar, &point)), scalar);
    }
    assert_eq!(hex::encode(scalar), subject.json()["iterated"][format!("{steps}")]);
}

/// Compares the tables with fresh ones, or rewrites them if `CURVET_WRITE_TABLES` is set.
pub fn tables_are_what_the_code_generates<C: Rfc7748>(subject: &Subject) {
    let comb = dispatch::scalar(Cpu::current(), CombTableVartime::<C>(Words::small(subject.base))).unwrap();
    let field = <C::Prime as Representations>::Saturated::new(Portable);
    let (mut point, mut mu) = (Point::affine(&Operand::small(field, subject.base)).mixed(), Vec::new());
    for _ in C::COFACTOR_BITS..C::Prime::BITS {
        mu.push(C::Prime::divide(&point.sum.canonical(), &point.difference.canonical()));
        point = point.double::<C>();
    }
    for (index, digits) in subject.json()["mu"].as_object().unwrap() {
        let words = mu[index.parse::<usize>().unwrap()];
        let computed: String = words.as_ref().iter().rev().map(|word| format!("{word:016x}")).collect();
        assert_eq!(computed.trim_start_matches('0'), digits);
    }
    if std::env::var_os("CURVET_WRITE_TABLES").is_some() {
        let write = |file, words: Vec<&[u64]>| {
            let bytes: Vec<u8> = words.concat().into_iter().flat_map(u64::to_le_bytes).collect();
            std::fs::write(format!("{}/src/agreement/{}/{file}", env!("CARGO_MANIFEST_DIR"), subject.name), bytes)
                .unwrap();
        };
        write("comb.bin", comb.iter().map(|row| &row.0[..]).collect());
        write("ladder.bin", mu.iter().map(AsRef::as_ref).collect());
    } else {
        assert!(*comb == *C::comb_table() && mu == C::ladder_table().mu);
    }
}

macro_rules! rfc7748_tests {
    ($name:literal, $bytes:literal, base: $base:literal, oracle: $oracle:path) => {
        mod tests {
            use super::{Curve, rfc7748::tests};

            const SUBJECT: &tests::Subject = &tests::Subject {
                name: $name,
                base: $base,
                vectors: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vectors/", $name, ".json")),
                oracle: |secret, point| $oracle(point.try_into().unwrap(), secret.try_into().unwrap()).to_vec(),
            };

            crate::testing::instantiate! {
                tests, Curve:
                single_calls_give_the_known_answers(SUBJECT),
                batches_of_any_length_give_the_known_answers(SUBJECT),
                vector_kernels_are_right_and_within_bounds(SUBJECT),
                iterating_gives_the_rfc_value(SUBJECT, 1000),
                tables_are_what_the_code_generates(SUBJECT),
            }

            #[test]
            fn prepared_peers_give_what_agree_gives() {
                tests::prepared_peers_give_what_agree_gives::<Curve, [u8; $bytes]>(SUBJECT);
            }

            #[test]
            #[ignore = "takes minutes"]
            fn iterating_a_million_times_gives_the_rfc_value() {
                tests::iterating_gives_the_rfc_value::<Curve>(SUBJECT, 1_000_000);
            }
        }
    };
}
pub(crate) use rfc7748_tests;
