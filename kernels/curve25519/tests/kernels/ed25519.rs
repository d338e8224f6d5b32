use std::collections::BTreeSet;

use arith::Error;
use arith::cpu::Cpu;
use arith::group::{Arithmetic, edwards::Extended};
use arith::system::sign::System;
use arith::testing::{Seeded, written};
use curvet_curve25519::ed25519::Ed25519;
use curvet_curve25519::ed25519::each::{Claim, verify_each_vartime};
use curvet_curve25519::edwards::{Subgroup, curve::ORDER, encoding::decode};

arith::scheme_tests!(Ed25519);

#[test]
fn each_refusal_names_its_cause() {
    any_scheme::refusals_name_their_causes::<Ed25519>(&[
        (Error::NonCanonical, &["non-canonical key: y = p", "non-canonical key: y = 1 with sign bit"]),
        (Error::NotOnCurve, &["key not on the curve"]),
        (Error::SmallOrder, &["key of small order, number 0", "key of small order, number 7"]),
        (Error::MalformedSignature, &["S = L", "S + 8 L", "R not on the curve", "non-canonical R: y = p + 1"]),
        (Error::WrongSignature, &["altered message", "S = 0", "key and R with components, altered message"]),
    ]);
}

#[test]
fn every_key_of_small_order_is_refused() {
    let (cpu, mut rng) = (Cpu::current(), Seeded::new(8));
    let mut found = BTreeSet::new();
    while found.len() < 8 {
        let Ok(point) = decode(cpu, &rng.words::<[u64; 4]>().map(u64::to_le_bytes).concat()) else { continue };
        // The order times any point has small order.
        let small = (0..253).rev().fold(Extended::IDENTITY, |sum: Extended<_>, bit| {
            if ORDER.value[bit / 64] >> (bit % 64) & 1 == 1 { sum.double().add(&point) } else { sum.double() }
        });
        found.insert(written(32, |out| Subgroup(small).encode(cpu, out)));
    }
    for key in found {
        assert_eq!(Ed25519::decode_public_vartime(cpu, &key).err(), Some(Error::SmallOrder), "{key:x?}");
    }
}

#[test]
fn each_lane_gives_the_verdict_of_a_single_call() {
    let cases = any_scheme::cases::<Ed25519>();
    let mut claims = Vec::from_iter(cases.iter().filter_map(|case| {
        let (public, signature) = (case.public[..].try_into().ok()?, case.signature[..].try_into().ok()?);
        Some(Claim { public, message: &case.message, signature })
    }));
    // Fresh signatures have other digits, and every third has one bit changed.
    let (mut rng, cpu, text) = (Seeded::new(16), Cpu::current(), [7; 400]);
    claims.extend((0..150).map(|item| {
        let secret: [u8; 32] = std::array::from_fn(|_| rng.word() as u8);
        let mut claim = Claim { public: [0; 32], message: &text[..rng.word() as usize % 400], signature: [0; 64] };
        Ed25519::public_key(cpu, &mut claim.public, &secret);
        Ed25519::sign(cpu, &mut claim.signature, &secret, None, &mut { claim.message }).unwrap();
        claim.signature[rng.word() as usize % 64] ^= u8::from(item % 3 == 0) << (rng.word() % 8);
        claim
    }));
    let alone =
        |claim: &Claim| Ed25519::verify_once_vartime(cpu, &claim.signature, &claim.public, &mut { claim.message });
    let expected = Vec::from_iter(claims.iter().map(alone));
    assert_eq!(expected[expected.len() - 150..].iter().flatten().count(), 100);
    for cpu in Cpu::each() {
        for count in (0..18).chain([claims.len()]) {
            let (mut status, first) = (vec![Err(Error::TooMany); count], claims.len() - count);
            verify_each_vartime(cpu, &mut status, &|item| claims[first + item], None);
            assert_eq!(status, expected[first..], "{}", cpu.name());
        }
    }
}
