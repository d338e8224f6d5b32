use arith::Error;
use curvet_pairing::bls12_381::curves::{Base, GLS, GLV, ORDER, Parameters, Twisted};
use curvet_pairing::bls12_381::signature::Bls12381;
use curvet_pairing::weierstrass::Weierstrass;
use num_bigint::BigInt;

use crate::any_pairing;

arith::scheme_tests!(Bls12381);
arith::instantiate!(any_pairing, Parameters: tables_are_what_the_code_generates("bls12_381"), lanes_are_right_and_within_bounds());

#[test]
fn no_part_of_a_scalar_is_too_long() {
    // The entries z² and 1 - z² have wrapped.
    let lift = |entry: i128| BigInt::from(entry) - (BigInt::from((entry / (1 << 100)).signum()) << 128u32);
    assert_eq!(GLV.worst_bits(&ORDER.value, lift), Base::PART_BITS);
    assert_eq!(GLS.worst_bits(&ORDER.value, lift), Twisted::PART_BITS);
}

#[test]
fn maps_give_points_of_the_curve() {
    any_pairing::maps_give_points_of_the_curve::<Base>(true);
    any_pairing::maps_give_points_of_the_curve::<Twisted>(true);
}

#[test]
fn each_refusal_names_its_cause() {
    any_scheme::refusals_name_their_causes::<Bls12381>(&[
        (
            Error::NonCanonical,
            &["key without the compression bit", "key with the neutral bit", "p added to x of the key"],
        ),
        (Error::NotOnCurve, &["key off the curve"]),
        (Error::WrongSubgroup, &["key plus a point of order 3: the pairing equation holds"]),
        (Error::IdentityKey, &["neutral key", "neutral key and signature"]),
        (Error::MalformedSignature, &["signature off the curve", "signature plus a point of order 13"]),
        (Error::WrongSignature, &["other message", "neutral signature", "signed under the proof-of-possession suite"]),
    ]);
}
