//! Tests of any pairing.

use std::vec::Vec;

use crate::agreement::tests::check_table;
use crate::curve::weierstrass::{Point, base};
use crate::field::tower::Coordinate;
use crate::group::pairing::{Curve, Family, miller};
use crate::group::{Group, Pairing, Scalar};
use crate::testing::Seeded;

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

pub fn check_pairs<F: Coordinate>(file: &str, pairs: &[[F; 2]]) {
    let parts = pairs.as_flattened().iter().flat_map(|element| (0..F::DEGREE).map(|k| element.part(k).0.as_ref()));
    check_table(file, parts);
}

pub fn tables_are_what_the_code_generates<F: Family>(folder: &str) {
    let (p, q) = (Point::<F::G1>::from_affine(F::G1::GENERATOR), Point::<F::G2>::from_affine(F::G2::GENERATOR));
    check_pairs(&std::format!("group/{folder}/g1.bin"), &base::table(p));
    check_pairs(&std::format!("group/{folder}/g2.bin"), &base::table(q));
    let target = miller::product(crate::cpu::Cpu::current(), &mut [miller::Pair::<F>::new(&p, &q)].into_iter());
    check_pairs(&std::format!("group/{folder}/gt.bin"), Vec::from_iter(target.coefficients().copied()).as_chunks().0);
}

/// The maps reach points of every order, so this also tries the test of membership on those.
pub fn maps_give_points_of_the_curve<C: Curve>(has_cofactor: bool) {
    let (mut u, step) = (C::Field::ZERO, C::Field::from_parts(|_| Coordinate::ONE).thrice().invert());
    for round in 0..12 {
        let [_, point] = C::map(&[step, u]);
        let [x, y] = point.affine();
        assert_ne!(y.square().equal_mask(&x.square().times(&x).plus(&C::B)), 0);
        assert_eq!(
            [point, C::clear_cofactor(&point)].map(|point| C::subgroup_mask(&point) != 0),
            [!has_cofactor, true]
        );
        u = if round == 0 { Coordinate::ONE } else { u.plus(&step) };
    }
}

macro_rules! pairing_tests {
    ($pairing:ty, $folder:literal) => {
        use $crate::group::tests::{group_tests, pairing as any_pairing};

        group_tests!(g1: G1);
        group_tests!(g2: G2);
        group_tests!(gt: Gt);
        $crate::testing::instantiate!(any_pairing, $pairing: the_pairing_is_bilinear(), products_are_sums_of_pairings());
        $crate::testing::instantiate!(any_pairing, Parameters: tables_are_what_the_code_generates($folder));
    };
}
pub(crate) use pairing_tests;
