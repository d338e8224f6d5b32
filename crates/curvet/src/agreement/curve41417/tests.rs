use std::vec::Vec;

use super::Curve41417;
use super::curve::{CLEARED_BASE, COMB, Curve, Lift, ORDER, decode_all_vartime, load, read};
use super::exchange::scalar;
use super::multiply::{Multiply, SHAPE};
use crate::Error;
use crate::agreement::tests::{agreement_tests, check_comb, known_cases, on_twins, quotients};
use crate::cpu::{Cpu, Portable};
use crate::curve::comb::{Comb, recode};
use crate::curve::{comb_table::comb_table, windows::odd_digits};
use crate::field::dispatch::{self, Kernel, QuadKernel, Representations, Spread};
use crate::field::{Field, FiniteField, Prime, Words, p41417::P41417};

agreement_tests!(Curve41417);

#[test]
fn each_refusal_names_its_cause() {
    any_system::refusals_name_their_causes::<Curve41417>(&[
        ("small order", Error::SmallOrder),
        ("not on the curve", Error::NotOnCurve),
        ("secret", Error::WeakSecret),
        ("", Error::NonCanonical),
    ]);
}

#[test]
fn vector_kernels_are_right_and_within_bounds() {
    let (cpu, mut cases) = (Cpu::current(), known_cases::<Curve41417>());
    cases.retain(|case| case.is_accepted());
    for cases in cases.chunks(8).step_by(4) {
        let y = |bytes: &[u8]| P41417::truncate(read(bytes));
        let ys = &Vec::from_iter(cases.iter().map(|case| y(&case.peer)));
        let points =
            &Vec::from_iter(cases.iter().map(|case| decode_all_vartime(cpu, Spread::Within, &case.peer)[0].unwrap()));
        let digits = &Vec::from_iter(cases.iter().map(|case| odd_digits(scalar(&case.secret).made_odd(&ORDER), SHAPE)));
        let signs = &Vec::from_iter(cases.iter().map(|case| recode::<Curve, _>(scalar(&case.secret), &ORDER)));
        let expect = |results: Vec<[[u64; 7]; 2]>, is_public: bool| {
            for ([_, found], case) in results.iter().zip(cases) {
                assert_eq!(*found, y(if is_public { &case.public } else { &case.shared }), "{}", case.name);
            }
        };
        let first_lane = |lifted: [[[u64; 7]; 8]; 4]| lifted.map(|numbers| P41417::canonical(numbers[0]));
        let table = &COMB;
        on_twins!(P41417, |across, within| {
            assert_eq!(first_lane(Lift(ys).enter(across)), first_lane(dispatch::scalar(cpu, Lift(ys))));
            expect(
                quotients::<P41417, 2>(cases.len(), |out| Multiply { cpu, points, digits, out }.enter(across)),
                false,
            );
            expect(quotients::<P41417, 2>(1, |out| Multiply { cpu, points, digits, out }.enter_quad(within)), false);
            expect(quotients::<P41417, 2>(cases.len(), |out| Comb::<Curve> { table, signs, out }.enter(across)), true);
            expect(quotients::<P41417, 2>(1, |out| Comb::<Curve> { table, signs, out }.enter_quad(within)), true);
        });
    }
}

#[test]
fn tables_are_what_the_code_generates() {
    let field = <P41417 as Representations>::Saturated::new(Portable);
    check_comb("curve41417", &comb_table::<Curve, _>(load(field, &[CLEARED_BASE])));
}
