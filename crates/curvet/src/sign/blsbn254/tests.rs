use super::{BlsBn254, Parameters, SigningKey, aggregate, lines, verify_aggregate};
use crate::group::{Group, pairing::miller::prepare, tests::pairing::check_pairs};
use crate::{Error, bn254::G2};

crate::sign::tests::scheme_tests!(BlsBn254);
crate::testing::instantiate!(any_scheme, BlsBn254: secrets_out_of_range_are_refused());

#[test]
fn each_refusal_names_its_cause() {
    any_scheme::refusals_name_their_causes::<BlsBn254>(&[
        (Error::NonCanonical, &["key with the neutral bit", "p added to word 1 of the key"]),
        (Error::NotOnCurve, &["key off the curve"]),
        (Error::WrongSubgroup, &["key plus a point of order 13", "key outside the subgroup"]),
        (Error::IdentityKey, &["neutral key", "neutral key and signature"]),
        (Error::MalformedSignature, &["signature off the curve", "p added to x of the signature"]),
        (Error::WrongSignature, &["other message", "neutral signature", "signed under another tag"]),
    ]);
}

#[test]
fn an_aggregate_binds_each_key_to_its_message() {
    let signers = [1, 2].map(|byte| SigningKey::from_bytes(&[byte; 32]).unwrap());
    let ([a, b], both) = (
        &signers.each_ref().map(SigningKey::verifying_key),
        aggregate(&[signers[0].sign(b"a"), signers[1].sign(b"b")]).unwrap(),
    );
    assert_eq!(verify_aggregate(&[(a, b"a"), (b, b"b")], &both), Ok(()));
    assert_eq!(verify_aggregate(&[(a, b"b"), (b, b"a")], &both), Err(Error::WrongSignature));
}

#[test]
fn tables_are_what_the_code_generates() {
    check_pairs("sign/blsbn254/generator.bin", &prepare::<Parameters, { lines::<Parameters>() }>(&G2::GENERATOR.0).0);
}
