use arith::Error;
use arith::group::Arithmetic;
use curvet_pairing::bn254::G2;
use curvet_pairing::bn254::curves::{Base, GLS, GLV, ORDER, Parameters, Twisted};
use curvet_pairing::bn254::signature::BlsBn254;
use curvet_pairing::family::miller::{lines, prepare};
use curvet_pairing::weierstrass::Weierstrass;

use crate::any_pairing;

arith::scheme_tests!(BlsBn254);
arith::instantiate!(any_pairing, Parameters: tables_are_what_the_code_generates("bn254"), lanes_are_right_and_within_bounds());

#[test]
fn no_part_of_a_scalar_is_too_long() {
    assert_eq!(GLV.worst_bits(&ORDER.value, Into::into), Base::PART_BITS);
    assert_eq!(GLS.worst_bits(&ORDER.value, Into::into), Twisted::PART_BITS);
}

#[test]
fn maps_give_points_of_the_curve() {
    any_pairing::maps_give_points_of_the_curve::<Base>(false);
    any_pairing::maps_give_points_of_the_curve::<Twisted>(true);
}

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
fn the_prepared_generator_is_what_the_code_generates_for_its_tables() {
    let lines = prepare::<Parameters, { lines::<Parameters>() }>(&G2::GENERATOR.0).0;
    any_pairing::check_pairs("pairing/src/bn254/generator.bin", &lines);
}
