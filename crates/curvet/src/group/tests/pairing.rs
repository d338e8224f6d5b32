//! Tests of any pairing.

use std::vec::Vec;

use arith::testing::Seeded;

use crate::group::{Group, Pairing, Scalar};

pub fn the_pairing_is_bilinear<E: Pairing>() {
    let mut rng = Seeded::new(12);
    let [a, b] = [(); 2].map(|()| E::Scalar::random_with(&mut rng).unwrap());
    assert_ne!(E::Gt::GENERATOR, E::Gt::IDENTITY);
    assert_eq!(E::pair(&E::G1::mul_base(&a), &E::G2::mul_base(&b)), E::Gt::mul_base(&(a * b)));
}

pub fn products_are_sums_of_pairings<E: Pairing>() {
    // Logarithms, with an identity on each side. They fill a chunk of the loop, and begin another.
    let logarithms = [(1, 2), (0, 5), (3, 0), (0, 0), (4, 7), (2, 2), (9, 1), (6, 3), (8, 5), (1, 1)];
    let pairs = logarithms.map(|(a, b)| (E::G1::mul_base(&a.into()), E::G2::mul_base(&b.into())));
    let prepared = Vec::from_iter(pairs.iter().map(|(_, q)| E::PreparedG2::from(*q)));
    let borrowed = Vec::from_iter(pairs.iter().map(|(p, _)| *p).zip(&prepared));
    for range in [0..0, 1..2, 2..3, 3..4, 0..10] {
        let expected = E::Gt::mul_base(&logarithms[range.clone()].iter().map(|(a, b)| a * b).sum::<u64>().into());
        assert_eq!([E::product(&pairs[range.clone()]), E::product_prepared(&borrowed[range])], [expected; 2]);
    }
}

macro_rules! pairing_tests {
    ($pairing:ty) => {
        use $crate::group::tests::{group_tests, pairing as any_pairing};

        group_tests!(g1: G1);
        group_tests!(g2: G2);
        group_tests!(gt: Gt);
        arith::instantiate!(any_pairing, $pairing: the_pairing_is_bilinear(), products_are_sums_of_pairings());
    };
}
pub(crate) use pairing_tests;
