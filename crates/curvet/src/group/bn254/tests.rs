use std::{string::String, vec::Vec};

use serde_json::Value;

use super::{Bn254, G1, G2, Gt, Scalar};
use crate::Error;
use crate::group::tests::long_sums_are_right;
use crate::group::tests::pairing::pairing_tests;
use crate::group::{Group, HashToGroup, Method, Pairing, Scalar as _};
use arith::cpu::Cpu;
use arith::field::Words;
use arith::field::residue::Fp;
use arith::group::Arithmetic;
use arith::testing::files::{bytes, vectors};
use arith::testing::{METHODS, written};
use pairing::bn254::curves::{Base, Twisted};
use pairing::family::Curve;
use pairing::tower::Coordinate;

pairing_tests!(Bn254);

fn read<T: for<'a> TryFrom<&'a [u8], Error = Error>>(digits: &Value) -> T {
    T::try_from(&bytes(digits)).unwrap()
}

fn read_all<T: for<'a> TryFrom<&'a [u8], Error = Error>>(list: &Value) -> Vec<T> {
    list.as_array().unwrap().iter().map(read).collect()
}

fn in_group<G: Group>(op: &str, a: &Value, b: &Value) -> Result<Vec<u8>, Error> {
    let forms: Vec<G> = match op {
        "unpack" => [G::try_from(&bytes(a))?].into(),
        "add" => [read::<G>(a) + read(b)].into(),
        "double" => [read::<G>(a).double()].into(),
        "negate" => [-read::<G>(a)].into(),
        "mul" => [read::<G>(a) * read(b), read::<G>(a).mul_vartime(&read(b))].into(),
        "multi_mul" => METHODS.map(|method| G::multi_mul_by(method, &read_all(a), &read_all(b)).unwrap()).into(),
        _ => panic!("{op}"),
    };
    assert!(forms.iter().all(|form| form.to_bytes() == forms[0].to_bytes()));
    Ok(forms[0].to_bytes().as_ref().into())
}

fn map<C: Curve>(a: &Value) -> Vec<u8> {
    let u = C::Field::from_parts(|k| Fp::from_number(&Words::read(&bytes(a)[32 * k..][..32])));
    written(32 * C::Field::DEGREE, |out| C::map(&[u, Coordinate::ONE])[0].encode(Cpu::current(), out))
}

fn answer(case: &Value) -> Result<Vec<u8>, Error> {
    let (a, b) = (&case["a"], &case["b"]);
    let scalar = |scalar: Scalar| scalar.to_bytes().into();
    Ok(match [&case["group"], &case["op"]].map(|field| field.as_str().unwrap()) {
        ["g1", "hash"] => G1::hash(&bytes(a), crate::Tag::new(&bytes(b)).unwrap()).to_bytes().into(),
        ["g2", "hash"] => G2::hash(&bytes(a), crate::Tag::new(&bytes(b)).unwrap()).to_bytes().into(),
        ["g1", "map_to_curve"] => map::<Base>(a),
        ["g2", "map_to_curve"] => map::<Twisted>(a),
        ["gt", "pairing"] => {
            Bn254::product(&Vec::from_iter(read_all(a).into_iter().zip(read_all(b)))).to_bytes().into()
        }
        ["g1", op] => in_group::<G1>(op, a, b)?,
        ["g2", op] => in_group::<G2>(op, a, b)?,
        ["gt", op] => in_group::<Gt>(op, a, b)?,
        ["scalar", "unpack"] => scalar(bytes(a)[..].try_into()?),
        ["scalar", "add"] => scalar(read::<Scalar>(a) + read::<Scalar>(b)),
        ["scalar", "sub"] => scalar(read::<Scalar>(a) - read::<Scalar>(b)),
        ["scalar", "mul"] => scalar(read::<Scalar>(a) * read::<Scalar>(b)),
        ["scalar", "negate"] => scalar(-read::<Scalar>(a)),
        ["scalar", "invert"] => read::<Scalar>(a).invert().into_option().map(scalar).unwrap_or_default(),
        other => panic!("{other:?}"),
    })
}

#[test]
fn every_vector_is_reproduced() {
    let file = vectors("bn254");
    let generators =
        [&G1::GENERATOR.to_bytes()[..], &G2::GENERATOR.to_bytes(), &Gt::GENERATOR.to_bytes()].map(hex::encode);
    assert_eq!(["g1", "g2", "gt"].map(|group| file["generators"][group].as_str().unwrap()), generators);
    for case in file["cases"].as_array().unwrap() {
        let found: String = match answer(case) {
            Ok(result) => hex::encode(result),
            Err(Error::Length { .. }) => "length".into(),
            Err(Error::NonCanonical) => "non-canonical".into(),
            Err(Error::NotOnCurve) => "off-curve".into(),
            Err(Error::WrongSubgroup) => "wrong subgroup".into(),
            Err(other) => panic!("{other}"),
        };
        assert_eq!(found, case["result"].as_str().or(case["cause"].as_str()).unwrap_or_default(), "{}", case["name"]);
    }
}

#[test]
fn sums_longer_than_a_batch_are_right() {
    long_sums_are_right::<G1>(Method::PippengerVartime, 3100);
    long_sums_are_right::<G1>(Method::StrausVartime, 260);
}
