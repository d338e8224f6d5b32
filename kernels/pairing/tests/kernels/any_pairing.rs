//! Tests of any pairing.

use core::marker::PhantomData;

use arith::cpu::bounds_model::BoundsModel;
use arith::curve::sums::fixed::{MULTIPLES, WIDTH};
use arith::curve::sums::{self, Terms};
use arith::field::Words;
use arith::testing::files::check_table;
use arith::testing::{METHODS, Seeded, with_bounds_model};
use curvet_pairing::family::{Curve, Family, miller};
use curvet_pairing::tower::lanes::Fp12Lanes;
use curvet_pairing::tower::{Coordinate, Fp12};
use curvet_pairing::weierstrass::chords::{self, Chord};
use curvet_pairing::weierstrass::lanes::InLanes;
use curvet_pairing::weierstrass::{Point, Subgroup, base};

pub fn check_pairs<F: Coordinate>(file: &str, pairs: &[[F; 2]]) {
    let parts = pairs.as_flattened().iter().flat_map(|element| (0..F::DEGREE).map(|k| element.part(k).0.as_ref()));
    check_table(file, parts);
}

pub fn tables_are_what_the_code_generates<F: Family>(folder: &str) {
    let (p, q) = (Point::<F::G1>::from_affine(F::G1::GENERATOR), Point::<F::G2>::from_affine(F::G2::GENERATOR));
    check_pairs(&format!("pairing/src/{folder}/g1.bin"), &generator_table(p));
    check_pairs(&format!("pairing/src/{folder}/g2.bin"), &generator_table(q));
    let target = miller::product(arith::cpu::Cpu::current(), &mut [miller::Pair::<F>::new(&p, &q)].into_iter());
    check_pairs(&format!("pairing/src/{folder}/gt.bin"), Vec::from_iter(target.coefficients().copied()).as_chunks().0);
}

/// The maps reach points of every order, so this also tries the test of membership on those.
pub fn maps_give_points_of_the_curve<C: Curve>(has_cofactor: bool) {
    let (mut u, step) = (C::Field::ZERO, C::Field::from_parts(|_| Coordinate::ONE).thrice().invert());
    for round in 0..12 {
        let [_, point] = C::map(&[step, u]);
        let [x, y] = point.affine();
        assert_ne!(y.square().equal_mask(&x.square().mul(&x).add(&C::B)), 0);
        assert_eq!(
            [point, C::clear_cofactor(&point)].map(|point| C::subgroup_mask(&point) != 0),
            [!has_cofactor, true]
        );
        u = if round == 0 { Coordinate::ONE } else { u.add(&step) };
    }
}

fn sums_in_lanes_are_right<C: Curve>() {
    let (law, plain, q) =
        (InLanes(BoundsModel::<8>, PhantomData::<C>), Subgroup(PhantomData), Point::from_affine(C::GENERATOR));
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

/// Neighbours that are unlike, equal and opposite, in one group of lanes and in several.
fn chords_in_lanes_are_right<C: Curve>() {
    let generator = Point::<C>::from_affine(C::GENERATOR);
    let multiples = core::iter::successors(Some(generator), |point| Some(point.twice().add(&generator)));
    let mut points = Vec::from_iter(multiples.take(44));
    (points[3], points[21]) = (points[2], points[20].negate());
    for count in [1, 8, 22] {
        let mut sums = Vec::from_iter(points.iter().map(Point::affine));
        let chords = Vec::from_iter((0..count).filter_map(|k| Chord::new_vartime(&sums, 2 * k, k)));
        chords::add_in_lanes_vartime(BoundsModel::<8>, &mut sums, &chords);
        for k in (0..count).filter(|&k| k != 10) {
            let expected = points[2 * k].add(&points[2 * k + 1]).affine();
            assert_eq!(sums[k].map(|part| part.part(0).0), expected.map(|part| part.part(0).0), "sum {k} of {count}");
        }
        assert_eq!(chords.len(), count - usize::from(count > 10));
    }
}

/// The forms in eight lanes against the plain ones, which are called so that no back end replaces them.
pub fn lanes_are_right_and_within_bounds<F: Family>() {
    with_bounds_model!({
        chords_in_lanes_are_right::<F::G1>();
        sums_in_lanes_are_right::<F::G1>();
        sums_in_lanes_are_right::<F::G2>();
        let (p, q) = (Point::<F::G1>::from_affine(F::G1::GENERATOR), Point::<F::G2>::from_affine(F::G2::GENERATOR));

        // The second pair's lines are not those of any point, which does not matter here.
        let lines = &[[q.x, q.y]; 80];
        let pairs = [miller::Pair::<F>::new(&p, &q), miller::Pair::prepared(&p, lines, 0)];
        let f = miller::product_from(Fp12Lanes::load(BoundsModel::<8>, &Fp12::ONE), &mut pairs.into_iter());
        assert_ne!(
            f.equal_mask(&miller::product_from(Fp12::ONE, &mut pairs.into_iter())) & !f.equal_mask(&Fp12::ONE),
            0
        );
        let expected = (1..0xd2).fold(f, |power, _| power.mul(&f));
        assert_ne!(Fp12Lanes::power_cyclotomic(BoundsModel::<8>, &f, 0xd2).equal_mask(&expected), 0);
    })
}

fn generator_table<C: curvet_pairing::weierstrass::Weierstrass>(
    mut power: Point<C>,
) -> Vec<curvet_pairing::weierstrass::Affine<C>> {
    let mut table = Vec::new();
    while table.len() < base::entries::<C>() {
        let multiples = core::iter::successors(Some(power), |multiple| Some(multiple.add(&power)));
        table.extend(multiples.take(MULTIPLES).map(|multiple| multiple.affine()));
        power.double(base::PASSES * WIDTH);
    }
    table
}
