//! Tests of any pairing.

use core::marker::PhantomData;
use std::vec::Vec;

use super::METHODS;
use crate::agreement::tests::check_table;
use crate::cpu::twin::Twin;
use crate::curve::sums::{self, Terms};
use crate::curve::weierstrass::{Point, Subgroup, base, lanes::InLanes};
use crate::field::Words;
use crate::field::tower::{Coordinate, Fp12, lanes::Fp12Lanes};
use crate::group::pairing::{Curve, Family, miller};
use crate::group::{Group, Pairing, Scalar};
use crate::testing::{Seeded, with_twins};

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

fn sums_in_lanes_are_right<C: Curve>() {
    let (law, plain, q) =
        (InLanes(Twin::<8>, PhantomData::<C>), Subgroup(PhantomData), Point::from_affine(C::GENERATOR));
    let assert_same = |found: Point<C>, expected| assert!(found.equal_mask(&expected) & !found.y.zero_mask() != 0);
    let scalar = Seeded::new(52).words::<[u64; 4]>().shifted_right(4);
    let terms = [(q, scalar), (Point::IDENTITY, [5; 4]), (q.negate(), [7, 0, 0, 0])];
    let (first, all) = (Terms { count: 1, get: &|i| terms[i] }, Terms { count: 3, get: &|i| terms[i] });
    for (method, terms) in METHODS.map(|method| (method, all)).into_iter().chain([(sums::Method::ConstantTime, first)])
    {
        assert_same(law.sum(method, terms), sums::sum(plain, method, terms));
    }
    let [outsider, _] = C::map(&[Coordinate::ONE; 2]);
    assert_same(law.times_sparse(&outsider, 0xd2), sums::sparse_multiple(plain, &outsider, 0xd2));
}

/// The forms in eight lanes against the plain ones, which are called so that no back end replaces them.
pub fn lanes_are_right_and_within_bounds<F: Family>() {
    with_twins!({
        sums_in_lanes_are_right::<F::G1>();
        sums_in_lanes_are_right::<F::G2>();
        let (p, q) = (Point::<F::G1>::from_affine(F::G1::GENERATOR), Point::<F::G2>::from_affine(F::G2::GENERATOR));

        // The second pair's lines are not those of any point, which does not matter here.
        let lines = &[[q.x, q.y]; 80];
        let pairs = [miller::Pair::<F>::new(&p, &q), miller::Pair::prepared(&p, lines, 0)];
        let f = miller::product_from(Fp12Lanes::load(Twin::<8>, &Fp12::ONE), &mut pairs.into_iter());
        assert_ne!(
            f.equal_mask(&miller::product_from(Fp12::ONE, &mut pairs.into_iter())) & !f.equal_mask(&Fp12::ONE),
            0
        );
        let expected = (1..0xd2).fold(f, |power, _| power.times(&f));
        assert_ne!(Fp12Lanes::power_cyclotomic(Twin::<8>, &f, 0xd2).equal_mask(&expected), 0);
    })
}

macro_rules! pairing_tests {
    ($pairing:ty, $folder:literal) => {
        use $crate::group::tests::{group_tests, pairing as any_pairing};

        group_tests!(g1: G1);
        group_tests!(g2: G2);
        group_tests!(gt: Gt);
        $crate::testing::instantiate!(any_pairing, $pairing: the_pairing_is_bilinear(), products_are_sums_of_pairings());
        $crate::testing::instantiate!(any_pairing, Parameters: tables_are_what_the_code_generates($folder), lanes_are_right_and_within_bounds());
    };
}
pub(crate) use pairing_tests;
