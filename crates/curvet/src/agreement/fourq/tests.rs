use std::vec::Vec;

use super::curve::{Affine, COMB, Curve, GENERATOR, ORDER, load};
use super::double_scalar::{double_scalar_mul_vartime, sum};
use super::multiply::{Bases, Method, Multiply};
use super::scalar::decompose;
use super::{FourQ, hazmat};
use crate::Error;
use crate::agreement::tests::{
    agreement_tests, check_comb, known_cases, number, on_twins, quotients, random_cases, vectors, written,
};
use crate::cpu::{Cpu, Portable};
use crate::curve::comb::{Comb, recode};
use crate::curve::comb_table::comb_table;
use crate::field::dispatch::{Kernel, QuadKernel, Representations};
use crate::field::m127::M127Squared;
use crate::field::{Field, Words};

agreement_tests!(FourQ);

#[test]
fn scalars_decompose_as_in_fourqlib() {
    for row in vectors("fourq")["decompositions"].as_array().unwrap() {
        assert_eq!(decompose(&number(&row["m"])), [0, 1, 2, 3].map(|j| number::<1>(&row["parts"][j])[0]));
    }
}

#[test]
fn each_refusal_names_its_cause() {
    any_system::refusals_name_their_causes::<FourQ>(&[
        ("small order", Error::SmallOrder),
        ("all zeros", Error::SmallOrder),
        ("not on the curve", Error::NotOnCurve),
        ("secret", Error::WeakSecret),
        ("", Error::NonCanonical),
    ]);
}

#[test]
fn the_variant_without_endomorphisms_gives_the_same() {
    for case in known_cases::<FourQ>().into_iter().chain(random_cases::<FourQ>(20)) {
        let shared =
            hazmat::agree_without_endomorphisms(case.secret[..].try_into().unwrap(), case.peer[..].try_into().unwrap());
        assert_eq!(shared.unwrap_or([0; 32])[..], case.shared, "{}", case.name);
    }
}

#[test]
fn a_double_scalar_multiple_is_the_key_of_the_combined_scalar() {
    let encode = |scalar: [u64; 4]| -> [u8; 32] { written(32, |out| scalar.write(out)).try_into().unwrap() };
    let public = |scalar| *super::SecretKey::from_bytes(&encode(scalar)).public_key().as_bytes();
    let mut rng = crate::testing::Seeded::new(392);
    for _ in 0..50 {
        let (s, h, a) = (rng.edge_words(), rng.edge_words(), rng.words());
        let combined = ORDER.add(&ORDER.reduce(&s), &ORDER.mul(&h, &a));
        assert_eq!(hazmat::double_scalar_mul_vartime(&encode(s), &encode(h), &public(a)), Ok(public(combined)));
    }
    assert_eq!(hazmat::double_scalar_mul_vartime(&[1; 32], &[1; 32], &public([0; 4])), Err(Error::SmallOrder));
}

#[test]
fn terms_side_by_side_are_right_and_within_bounds() {
    let (cpu, mut rng) = (Cpu::each().next().unwrap(), crate::testing::Seeded::new(8));
    for _ in 0..3 {
        let a = double_scalar_mul_vartime(cpu, &rng.words(), &[0; 4], &GENERATOR);
        let (s, h) = (&rng.words(), &rng.edge_words());
        let field = <M127Squared as Representations>::Ifma::new(crate::cpu::twin::Twin::<8>);
        let found = sum(crate::testing::with_twins!(super::side_by_side::terms_vartime(field, cpu, s, h, &a)));
        let expected = double_scalar_mul_vartime(cpu, s, h, &a);
        assert_eq!(written(32, |out| found.encode(out)), written(32, |out| expected.encode(out)));
    }
}

#[test]
fn vector_kernels_are_right_and_within_bounds() {
    let (cpu, mut cases) = (Cpu::current(), known_cases::<FourQ>());
    cases.retain(|case| case.is_accepted());
    for (cases, method) in cases.chunks(8).zip([Method::Endomorphisms, Method::Windows].into_iter().cycle()) {
        let scalars = Vec::from_iter(cases.iter().map(|case| Words::read(&case.secret)));
        let points = &Vec::from_iter(cases.iter().map(|case| Affine::decode_vartime(cpu, &case.peer).unwrap()));
        let digits = &Vec::from_iter(scalars.iter().map(|scalar| method.digits(scalar)));
        let signs =
            &Vec::from_iter(scalars.iter().map(|scalar| recode::<Curve, _>(ORDER.reduce(scalar), &ORDER.value)));
        let (bases, table) = (Bases { points, clear_cofactor: true, method }, &COMB);
        let expect = |results: Vec<[[u64; 4]; 2]>, is_public: bool| {
            for ([_, y], case) in results.iter().zip(cases) {
                let mut expected: [u64; 4] = Words::read(if is_public { &case.public } else { &case.shared });
                expected[3] &= u64::MAX >> 1;
                assert_eq!(*y, expected, "{}", case.name);
            }
        };
        on_twins!(M127Squared, |across, within| {
            expect(
                quotients::<M127Squared, 2>(cases.len(), |out| Multiply { cpu, bases, digits, out }.enter(across)),
                false,
            );
            expect(
                quotients::<M127Squared, 2>(1, |out| Multiply { cpu, bases, digits, out }.enter_quad(within)),
                false,
            );
            expect(
                quotients::<M127Squared, 2>(cases.len(), |out| Comb::<Curve> { table, signs, out }.enter(across)),
                true,
            );
            expect(quotients::<M127Squared, 2>(1, |out| Comb::<Curve> { table, signs, out }.enter_quad(within)), true);
        });
    }
}

#[test]
fn tables_are_what_the_code_generates() {
    let field = <M127Squared as Representations>::Saturated::new(Portable);
    check_comb("fourq", &comb_table::<Curve, _>(load(field, &[GENERATOR])));
}
