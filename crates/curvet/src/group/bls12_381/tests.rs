use super::{Bls12_381, G1, G2, Gt};
use crate::Error;
use crate::group::tests::pairing::pairing_tests;
use crate::group::{Group, HashToGroup, Pairing};
use arith::testing::files::{bytes, vectors};
use pairing::bls12_381::curves::Parameters;

pairing_tests!(Bls12_381);

#[test]
fn hashes_and_pairings_are_those_of_blst() {
    let file = vectors("bls12381");
    for case in file["hashes"].as_array().unwrap() {
        let (message, tag) = (&bytes(&case["message"]), &bytes(&case["tag"]));
        let tag = crate::Tag::new(tag).unwrap();
        let hashes = [&G1::hash(message, tag).to_bytes()[..], &G2::hash(message, tag).to_bytes()];
        assert_eq!(hashes[usize::from(case["group"] == "g2")], bytes(&case["result"]));
    }
    for case in file["pairings"].as_array().unwrap() {
        let (p, q) = (bytes(&case["g1"])[..].try_into().unwrap(), bytes(&case["g2"])[..].try_into().unwrap());
        assert_eq!(Bls12_381::pair(&p, &q).to_bytes()[..], bytes(&case["result"]));
    }
    assert_eq!(Gt::GENERATOR.to_bytes()[..], bytes(&file["pairings"][0]["result"]));
}

#[test]
fn the_target_refuses_the_rest_of_its_cyclotomic_subgroup() {
    use pairing::tower::{Coordinate, Fp2, Fp12};
    let f = Fp12::<Parameters>::new([Fp2::ONE, Fp2::hex("2", "3"), Fp2::ZERO, Fp2::hex("5", "0"), Fp2::ONE, Fp2::ZERO]);
    let unitary = f.conjugate().mul(&f.invert());
    for outsider in [Fp12::new([Fp2::ZERO; 6]), f, unitary, unitary.frobenius().frobenius().mul(&unitary)] {
        assert_eq!(
            Gt::from_bytes(&Gt(super::kernels::Gt(pairing::family::Target(outsider))).to_bytes()),
            Err(Error::WrongSubgroup)
        );
    }
    assert_eq!(Gt::from_bytes(&[0xff; 576]), Err(Error::NonCanonical));
}
