use crrl::ristretto255::Point as Theirs;

use std::{vec, vec::Vec};

use super::*;
use crate::Error;
use crate::Random;
use crate::group::Group;
use crate::group::tests::group_tests;
use arith::field::Words;

group_tests!(group: Point);

#[test]
fn elements_are_those_of_another_library() {
    let mut rng = arith::testing::Seeded::new(9496);
    assert_eq!(Point::GENERATOR.to_bytes(), Theirs::BASE.encode());
    for round in 0..300 {
        let mut bytes = [0; 64];
        if round % 2 == 0 {
            rng.fill(&mut bytes).unwrap()
        } else {
            rng.edge_words::<[u64; 8]>().write(&mut bytes)
        }
        assert_eq!(Point::from_uniform_bytes(&bytes).to_bytes(), Theirs::one_way_map(&bytes).encode());
        let encoding = &bytes[..32];
        assert_eq!(
            Point::try_from(encoding).ok().map(|point| point.double().to_bytes()),
            Theirs::decode(encoding).map(|point| point.double().encode())
        );
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let small = |low: u8| core::array::from_fn(|i| if i == 0 { low } else { 0 });
    let minus_one = core::array::from_fn(|i| [0xec, 0xff, 0x7f][i.min(1) + i / 31]);
    let verdicts =
        [small(1), [0xfe; 32], small(2), small(8), minus_one].map(|bytes| Point::from_bytes(&bytes).unwrap_err());
    assert_eq!(verdicts[..3], [Error::NonCanonical; 3]);
    assert_eq!(verdicts[3..], [Error::NotOnCurve; 2]);
}

#[test]
fn a_blinded_hash_is_that_of_rfc_9497() {
    let blind = hex::decode("64d37aed22a27f5191de1c1d69fadb899d8862b58eb4220029e036ec4c1f6706").unwrap();
    let blinded =
        Point::hash(&[0], b"HashToGroup-OPRFV1-\0-ristretto255-SHA512") * Scalar::try_from(&blind[..]).unwrap();
    assert_eq!(hex::encode(blinded.to_bytes()), "609a0ae68c15a3cf6903766461307e5c8bb2f95e7e6550e1ffa2dc99e412803c");
}

#[test]
fn packed_batches_agree_with_single_calls() {
    let (blind, tag) = (Scalar::from(9496), b"packed");
    for count in [0, 1, 2, 5, 8, 19] {
        let messages = Vec::from_iter((0..count).map(|length| vec![7; 20 * length]));
        let (mut points, mut out, mut status) = (vec![1; 32 * count], vec![1; 32 * count], vec![Ok(()); count]);
        hash_into(&mut points, &messages, tag).unwrap();
        assert_eq!(mul_many_into(&mut out, &mut status, &blind, &points), Ok(()));
        let expected =
            |scalar: Scalar| Vec::from_iter(messages.iter().flat_map(|it| (Point::hash(it, tag) * scalar).to_bytes()));
        assert_eq!([points, out], [Scalar::from(1), blind].map(expected));
    }
    assert_eq!(hash_into(&mut [0; 32], &["a"], b""), Err(crate::Error::EmptyTag));
}

#[test]
fn a_refused_element_leaves_the_others_of_its_batch() {
    let good = Point::GENERATOR.to_bytes();
    let (elements, mut out, mut status) = ([[0; 32], good, [0xfe; 32], good], [[1; 32]; 4], [Ok(()); 4]);
    let mut multiply = |scalar: u64, count: usize| {
        mul_many_into(out.as_flattened_mut(), &mut status[..count], &scalar.into(), elements.as_flattened())
    };
    assert_eq!(multiply(0, 4), Err(Error::SecretOutOfRange));
    assert!(matches!(multiply(2, 3), Err(Error::StatusCount { expected: 4, found: 3, .. })));
    assert_eq!(multiply(2, 4), Err(Error::SomeRefused));
    assert_eq!(status, [Err(Error::IdentityKey), Ok(()), Err(Error::NonCanonical), Ok(())]);
    let twice = Point::GENERATOR.double().to_bytes();
    assert_eq!(out, [[0; 32], twice, [0; 32], twice]);
    assert_eq!(hash_into(&mut [0; 31], &["a"], b"tag"), Err(Error::check_length(32, 31).unwrap_err()));
}
