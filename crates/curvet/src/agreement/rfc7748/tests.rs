//! Tests of either curve, beside those that every system takes.

use std::{format, vec::Vec};

use super::*;
use crate::agreement::Agreement;
use crate::agreement::tests::{
    check_comb, check_table, known_cases, on_twins, quotients, random_cases, vectors, written,
};
use crate::cpu::{Portable, twin::Twin};
use crate::curve::comb::{Comb, recode};
use crate::field::dispatch::{QuadKernel, Representations};
use crate::testing::with_twins;

fn encode<C: Rfc7748>(number: Integer<C>) -> Vec<u8> {
    written(C::BYTES, |out| number.write(out))
}

pub fn another_library_gives_the_same<A: Agreement, C: Rfc7748>(base: u64, oracle: fn(&[u8], &[u8]) -> Vec<u8>) {
    for case in random_cases::<A>(200) {
        assert_eq!(oracle(&case.secret, &encode::<C>(Words::small(base))), case.public);
        assert_eq!(oracle(&case.secret, &case.peer), case.shared);
    }
}

pub fn cores_of_either_width_give_the_known_answers<A: Agreement, C: Rfc7748>() {
    for case in known_cases::<A>() {
        for cpu in [Cpu::current(), Cpu::current().of_other_width()] {
            let shared = written(C::BYTES, |out| scalarmult::<C>(cpu, out, Secrets::Each(&case.secret), &case.peer));
            assert_eq!(shared, case.shared, "{}", case.name);
        }
    }
}

pub fn the_precomputed_ladder_gives_the_known_keys<A: Agreement, C: Rfc7748>() {
    for (case, cpu) in known_cases::<A>().iter().zip(Vec::from_iter(Cpu::each()).into_iter().cycle()) {
        assert_eq!(
            written(C::BYTES, |out| precomputed_ladder::<C>(cpu, out, &case.secret)),
            case.public,
            "{}",
            case.name
        );
    }
}

pub fn vector_kernels_are_right_and_within_bounds<A: Agreement, C: Rfc7748>() {
    for cases in known_cases::<A>().chunks(8).step_by(3) {
        let scalars = &Vec::from_iter(cases.iter().map(|case| clamp::<C>(&case.secret)));
        let points = &Vec::from_iter(cases.iter().map(|case| decode::<C>(&case.peer)));
        let signs =
            &Vec::from_iter(scalars.iter().map(|k| recode::<C, _>(k.shifted_right(C::COFACTOR_BITS), &C::ORDER)));
        let shared = Vec::from_iter(cases.iter().map(|case| [Words::read(&case.shared)]));
        let publics = Vec::from_iter(cases.iter().map(|case| [Words::read(&case.public)]));
        let (table, mu, count) = (C::comb_table(), C::ladder_table(), cases.len());
        on_twins!(C::Prime, |across, within| {
            assert_eq!(
                quotients::<C::Prime, 1>(count, |out| Ladder::<C> { scalars, points, out }.enter(across)),
                shared
            );
            assert_eq!(quotients::<C::Prime, 1>(count, |out| Comb::<C> { table, signs, out }.enter(across)), publics);
            assert_eq!(
                quotients::<C::Prime, 1>(count, |out| PrecomputedLadder::<C> { table: mu, scalars, out }.enter(across)),
                publics
            );
            assert_eq!(
                quotients::<C::Prime, 1>(1, |out| Ladder::<C> { scalars, points, out }.enter_quad(within)),
                shared[..1]
            );
            assert_eq!(
                quotients::<C::Prime, 1>(1, |out| Comb::<C> { table, signs, out }.enter_quad(within)),
                publics[..1]
            );
        });
        let eight = <C::Prime as Representations>::Ifma::new(Twin::<8>);
        let in_eight_lanes = |out: &mut [_]| with_twins!(Ladder::<C> { scalars, points, out }.enter_oct(eight));
        assert_eq!(quotients::<C::Prime, 1>(1, in_eight_lanes), shared[..1]);
    }
}

/// RFC 7748, section 5.2.
pub fn iterating_gives_the_rfc_value<A: Agreement, C: Rfc7748>(base: u64, steps: usize) {
    let mut scalar = encode::<C>(Words::small(base));
    let mut point = scalar.clone();
    for _ in 0..steps {
        (scalar, point) =
            (written(C::BYTES, |out| scalarmult::<C>(Cpu::current(), out, Secrets::One(&scalar), &point)), scalar);
    }
    assert_eq!(hex::encode(scalar), vectors(A::NAME)["iterated"][format!("{steps}")]);
}

pub fn tables_are_what_the_code_generates<A: Agreement, C: Rfc7748>(base: u64) {
    check_comb(
        A::NAME,
        &prepared::prepare_vartime::<C>(Cpu::current(), &encode::<C>(Words::small(base))).unwrap().unwrap(),
    );

    let field = <C::Prime as Representations>::Saturated::new(Portable);
    let (mut point, mut mu) = (Point::affine(&Operand::small(field, base)).mixed(), Vec::new());
    for _ in C::COFACTOR_BITS..C::Prime::BITS {
        mu.push(C::Prime::divide(&point.sum.canonical(), &point.difference.canonical()));
        point = point.double::<C>();
    }
    for (index, digits) in vectors(A::NAME)["mu"].as_object().unwrap() {
        assert_eq!(&format!("{:x}", crate::field::tests::big(&mu[index.parse::<usize>().unwrap()])), digits);
    }
    check_table(&format!("agreement/{}/ladder.bin", A::NAME), mu.iter().map(AsRef::as_ref));
}

macro_rules! rfc7748_tests {
    ($system:ident, base: $base:literal, oracle: $oracle:path) => {
        mod tests {
            use super::{Curve, rfc7748::tests, $system};

            crate::agreement::tests::agreement_tests!($system);
            crate::testing::instantiate! {
                tests, $system, Curve:
                another_library_gives_the_same($base, |k, u| $oracle(u.try_into().unwrap(), k.try_into().unwrap()).to_vec()),
                cores_of_either_width_give_the_known_answers(),
            the_precomputed_ladder_gives_the_known_keys(),
                vector_kernels_are_right_and_within_bounds(),
                iterating_gives_the_rfc_value($base, 1000),
                tables_are_what_the_code_generates($base),
            }

            #[test]
            #[ignore = "takes minutes"]
            fn iterating_a_million_times_gives_the_rfc_value() {
                tests::iterating_gives_the_rfc_value::<$system, Curve>($base, 1_000_000);
            }
        }
    };
}
pub(crate) use rfc7748_tests;
