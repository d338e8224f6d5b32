//! curvet against blst, on seeded random inputs. They are here because blst needs a C compiler.

use blst::{BLST_ERROR::BLST_SUCCESS, min_pk, min_sig};
use curvet_rust::bls12381::{self, SigningKey};
use curvet_rust::group::HashToGroup;
use curvet_rust::{Error, Random, RandomError};
use rand::{Rng, SeedableRng, rngs::StdRng};

use super::*;

struct Seeded(StdRng);

impl Random for Seeded {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        self.0.fill_bytes(out);
        Ok(())
    }
}

impl Seeded {
    fn new(seed: u64) -> Self {
        Self(StdRng::seed_from_u64(seed))
    }

    fn bytes(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.0.fill_bytes(&mut bytes);
        bytes
    }
}

#[test]
fn pairings_and_sums_agree() {
    let rng = &mut Seeded::new(1);
    for (row, bytes, rounds) in [(Row::Pairing, 576, 10), (Row::ShortSum, 48, 1)] {
        for _ in 0..rounds {
            let step = G1::random_with(rng).unwrap();
            let points =
                std::iter::successors(Some(step), |&point| Some(point.double() + step)).take(row.items()).collect();
            let scalars = (0..row.items()).map(|_| Scalar::random_with(rng).unwrap()).collect();
            let inputs = Inputs { points, scalars, other: G2::random_with(rng).unwrap() };
            let answers = Vec::from_iter(libraries::ALL.iter().map(|(.., call)| answer(&call(&inputs, row), bytes)));
            assert!(answers.iter().all(|answer| *answer == answers[0]) && answers[0].iter().any(|&byte| byte != 0));
        }
    }
}

#[test]
fn hashes_and_multiples_agree_in_both_groups() {
    let rng = &mut Seeded::new(2);
    for tag_len in [1, 16, 43, 255, 256, 300].repeat(3) {
        let (scalar, message, tag) = (Scalar::random_with(rng).unwrap(), rng.bytes(tag_len % 200), rng.bytes(tag_len));
        let (first, second) = (
            min_pk::SecretKey::from_bytes(&scalar.to_bytes()).unwrap(),
            min_sig::SecretKey::from_bytes(&scalar.to_bytes()).unwrap(),
        );
        assert_eq!(G1::mul_base(&scalar).to_bytes(), first.sk_to_pk().compress());
        assert_eq!(G2::mul_base(&scalar).to_bytes(), second.sk_to_pk().compress());
        assert_eq!(
            (G1::hash(&message, curvet_rust::Tag::new(&tag).unwrap()) * scalar).to_bytes(),
            second.sign(&message, &tag, &[]).compress()
        );
        assert_eq!(
            G2::hash(&message, curvet_rust::Tag::new(&tag).unwrap()).mul_vartime(&scalar).to_bytes(),
            first.sign(&message, &tag, &[]).compress()
        );
    }
}

#[test]
fn random_bytes_are_refused_for_the_same_cause() {
    use blst::BLST_ERROR::*;
    let cause = |error| match error {
        BLST_BAD_ENCODING => Error::NonCanonical,
        BLST_POINT_NOT_ON_CURVE => Error::NotOnCurve,
        BLST_POINT_NOT_IN_GROUP => Error::WrongSubgroup,
        other => panic!("{other:?}"),
    };
    let rng = &mut Seeded::new(3);
    for round in 0..120 {
        let mut bytes = rng.bytes(96);
        if round % 4 != 0 {
            (bytes[0], bytes[48]) = (bytes[0] & 0xbf | 0x80, bytes[48] & 0x1f);
        }
        let theirs = min_pk::PublicKey::uncompress(&bytes[..48]).and_then(|key| key.validate());
        assert_eq!(G1::try_from(&bytes[..48]).err(), theirs.err().map(cause));
        let theirs = min_sig::PublicKey::uncompress(&bytes).and_then(|key| key.validate());
        assert_eq!(G2::try_from(&bytes[..]).err(), theirs.err().map(cause));
    }
}

#[test]
fn blst_accepts_our_aggregate() {
    let rng = &mut Seeded::new(4);
    let (signers, messages) =
        ([(); 9].map(|()| SigningKey::generate_with(rng).unwrap()), [(); 9].map(|()| rng.bytes(20)));
    let sum =
        bls12381::aggregate(&Vec::from_iter(signers.iter().zip(&messages).map(|(key, message)| key.sign(message))))
            .unwrap();
    let (keys, messages) = (signers.map(|key| key.verifying_key()), messages.each_ref().map(Vec::as_slice));
    assert_eq!(bls12381::verify_aggregate(&Vec::from_iter(keys.iter().zip(messages)), &sum), Ok(()));

    let (keys, sum) = (
        keys.map(|key| min_pk::PublicKey::uncompress(key.as_ref()).unwrap()),
        min_pk::Signature::uncompress(sum.as_ref()).unwrap(),
    );
    let tag = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_";
    assert_eq!(sum.aggregate_verify(true, &messages, tag, &keys.each_ref(), true), BLST_SUCCESS);
}
