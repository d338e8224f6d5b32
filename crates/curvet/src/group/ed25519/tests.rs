use core::marker::PhantomData;
use std::vec::Vec;

use super::curve::{Curve, GENERATOR, Multiply, ORDER};
use super::double_scalar::{ENTRIES, Equation};
use super::encoding::{D, decode};
use super::roots::{Element, Powers};
use super::shorten::shorten_vartime;
use super::{Point, Scalar};
use crate::Error;
use crate::agreement::tests::{check_table, on_twins};
use crate::cpu::Cpu;
use crate::curve::comb::{Comb, recode};
use crate::field::dispatch::{self, Kernel, QuadKernel};
use crate::field::{Words, inversion::Fraction, residue::Fp};
use crate::group::edwards::{Extended, laws::OnLaw};
use crate::group::tests::edwards::{self as any_curve, assert_same};
use crate::group::tests::{edge_scalar, group_tests};
use crate::group::{Group, Scalar as _};
use crate::testing::{Seeded, instantiate};

group_tests!(group: Point);
instantiate!(any_curve, Curve: every_back_end_multiplies_alike(GENERATOR), sums_are_within_bounds(GENERATOR));

#[test]
fn points_are_those_of_another_library() {
    let mut rng = Seeded::new(8032);
    let mut verdicts = Vec::new();
    for _ in 0..200 {
        let scalar = edge_scalar::<Scalar>(&mut rng);
        let theirs = crrl::ed25519::Point::mulgen(&crrl::ed25519::Scalar::decode(&scalar.to_bytes()).unwrap());
        assert_eq!(Point::mul_base(&scalar).to_bytes(), theirs.encode());

        let mut bytes = [0; 32];
        rng.edge_words::<[u64; 4]>().write(&mut bytes);
        let (ours, theirs) = (Point::from_bytes(&bytes), crrl::ed25519::Point::decode(&bytes));
        match theirs {
            Some(point) if point.is_in_subgroup() != 0 => assert_eq!(ours.unwrap().to_bytes(), bytes),
            Some(_) => assert_eq!(ours, Err(Error::WrongSubgroup)),
            None => assert!(matches!(ours, Err(Error::NonCanonical | Error::NotOnCurve))),
        }
        verdicts.push(ours.err());
    }
    assert!(
        [None, Some(Error::WrongSubgroup), Some(Error::NonCanonical), Some(Error::NotOnCurve)]
            .iter()
            .all(|kind| verdicts.contains(kind))
    );
}

#[test]
fn a_shortened_scalar_is_short_and_equivalent() {
    let mut rng = Seeded::new(127);
    for _ in 0..3000 {
        let h = edge_scalar::<Scalar>(&mut rng).0;
        let (factor, product) = shorten_vartime(&h);
        assert!(
            factor.magnitude != [0; 4] && [factor.magnitude, product].iter().all(|n| n[3] | n[2] | n[1] >> 63 == 0)
        );
        let expected = if factor.is_negative == 0 { product } else { ORDER.sub(&[0; 4], &product) };
        assert_eq!(ORDER.mul(&h, &factor.magnitude), expected);
    }
}

#[test]
fn vector_kernels_are_right_and_within_bounds() {
    let (cpu, scalar) = (Cpu::current(), ORDER.reduce(&Seeded::new(1).words()));
    let (part, _) = shorten_vartime(&scalar);
    let equation = || OnLaw(Equation { terms: [(&GENERATOR, part); 2], multiple: scalar }, PhantomData);
    let (multiple, mut power) = (Point::mul_base(&Scalar(scalar)).0.0, [scalar]);
    dispatch::scalar(cpu, Powers(&mut power));
    let (table, signs) = (&crate::x25519::curve::COMB, &[recode::<Curve, _>(scalar, &ORDER.value)]);
    on_twins!(crate::field::p25519::P25519, |across, within| {
        let (out, mut found) = (&mut [Fraction::zeros()], [scalar; 3]);
        Multiply { points: &[GENERATOR], digits: &[Multiply::digits(&scalar)], out }.enter(across);
        assert_same(&Extended::from_projective(&out[0]), &multiple);
        Comb::<Curve> { table, signs, out }.enter_quad(within);
        assert_same(&Extended::from_projective(&out[0]), &multiple.double().double().double());
        Powers(&mut found[..1]).enter(across);
        Powers(&mut found[1..]).enter_quad(within);
        assert_eq!(found.map(|number| Element::from_number(&number).0), [Element::from_number(&power[0]).0; 3]);
        assert_same(&equation().enter_quad(within), &dispatch::scalar(cpu, equation()));
    });
}

#[test]
fn tables_are_what_the_code_generates() {
    let multiples = [Scalar::ONE, Scalar([0, 0, 1, 0])]
        .map(|unit| (0..ENTRIES as u64).map(move |k| unit * Scalar::from(2 * k + 1)));
    let entries = Vec::from_iter(multiples.into_iter().flatten().flat_map(|scalar| {
        let affine = decode(Cpu::current(), &(Point::GENERATOR * scalar).to_bytes()).unwrap();
        let [x, y, t, _] = affine.0.map(|number| Element::from_number(&number));
        [y.minus(&x), y.plus(&x), t.times(&D.plus(&D)), Fp::hex("2")].map(|element| element.number())
    }));
    check_table("group/ed25519/odd_multiples.bin", entries.iter().map(|number| &number[..]));
}
