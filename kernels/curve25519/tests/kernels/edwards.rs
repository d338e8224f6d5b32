use core::marker::PhantomData;

use arith::cpu::Cpu;
use arith::curve::comb::{Comb, recode};
use arith::curve::sums::Method;
use arith::curve::sums::split::Part;
use arith::field::dispatch::{self, Kernel, QuadKernel};
use arith::field::inversion::Fraction;
use arith::group::Arithmetic;
use arith::group::edwards::Extended;
use arith::group::edwards::laws::OnLaw;
use arith::testing::edwards::assert_same;
use arith::testing::files::check_table;
use arith::testing::written;
use arith::testing::{Seeded, edwards as any_curve, eight_lanes, instantiate, on_bounds_model, with_bounds_model};
use curvet_curve25519::edwards::Subgroup;
use curvet_curve25519::edwards::curve::{Curve, GENERATOR, Multiply, ORDER, multiple_of_generator};
use curvet_curve25519::edwards::double_scalar::{ENTRIES, Equation};
use curvet_curve25519::edwards::encoding::{D, decode};
use curvet_curve25519::edwards::equations::{Equations, Recoded};
use curvet_curve25519::edwards::roots::{Ratios, Root, Roots, square_roots};
use curvet_curve25519::edwards::shorten::{Shortened, shorten_each_vartime, shorten_vartime};
use curvet_curve25519::edwards::side_by_side;
use curvet_curve25519::field::{Fp, P25519};

instantiate!(any_curve, Curve: every_back_end_multiplies_alike(GENERATOR), sums_are_within_bounds(GENERATOR));

#[test]
fn a_shortened_scalar_is_short_and_equivalent() {
    let mut rng = Seeded::new(127);
    for round in 0..700 {
        let scalars = Vec::from_iter((0..=round % 8).map(|_| {
            let h = ORDER.reduce(&rng.edge_words());
            [h, ORDER.sub(&[0; 4], &h), ORDER.reduce(&rng.words())][rng.word() as usize % 3]
        }));
        for cpu in Cpu::each() {
            let shortened = Vec::from_iter(shorten_each_vartime(cpu, &scalars));
            assert_eq!(shortened.len(), scalars.len());
            for (h, Shortened { factor, product }) in scalars.iter().zip(shortened) {
                assert_ne!(factor.magnitude, [0; 4]);
                assert!([factor.magnitude, product].iter().all(|n| n[3] | n[2] | n[1] >> 63 == 0));
                let expected = if factor.is_negative == 0 { product } else { ORDER.sub(&[0; 4], &product) };
                assert_eq!(ORDER.mul(h, &factor.magnitude), expected);
            }
        }
    }
}

#[test]
fn a_guess_is_taken_only_if_it_shortens() {
    let signed = |factor, h| Shortened::by_vartime(factor, &h).map(|it| (it.factor.is_negative != 0, it.product));
    let (one, minus_one) = ([1, 0, 0, 0], ORDER.sub(&[0; 4], &[1, 0, 0, 0]));
    assert_eq!([signed(3, one), signed(-3, one)], [Some((false, [3, 0, 0, 0])); 2]);
    assert_eq!(signed(3, minus_one), Some((true, [3, 0, 0, 0])));
    assert_eq!([signed(0, one), signed(i128::MIN, [0; 4]), signed(1, [0, 1 << 63, 0, 0])], [None; 3]);
}

/// A wrong guess would cost only time, so no other test would notice.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(curvet_no_float)))]
#[test]
fn lanes_guess_nearly_every_factor() {
    use arith::cpu::bounds_model::arrays::Arrays;
    use curvet_curve25519::edwards::shorten::lanes::{guess_factors, guess_in_turn};

    let mut rng = Seeded::new(26);
    let scalars = Vec::from_iter((0..2000).map(|_| ORDER.reduce(&rng.words())));
    let mut factors = vec![0; scalars.len()];
    guess_in_turn(Arrays::<8>, &scalars, &mut factors);
    let wrong = factors.iter().zip(&scalars).filter(|&(&factor, h)| Shortened::by_vartime(factor, h).is_none());
    assert!(wrong.count() < 20);
    for cpu in Cpu::each().filter(|cpu| cpu.avx2().is_some()) {
        assert_eq!(Vec::from_iter(scalars.chunks(8).flat_map(|scalars| guess_factors(cpu, scalars))), factors);
    }
}

#[test]
fn each_root_is_that_of_its_ratio() {
    let mut rng = Seeded::new(9496);
    for (count, cpu) in (1..=17).flat_map(|count| Cpu::each().map(move |cpu| (count, cpu))) {
        let mut any = || if rng.word().is_multiple_of(5) { Fp::ZERO } else { Fp::from_words(rng.edge_words()) }.words();
        let [u, v] = [(); 2].map(|()| Vec::from_iter((0..count).map(|_| any())));
        let mut roots = vec![Root::default(); count];
        square_roots(cpu, Ratios::Given([&u, &v]), &mut roots);
        for (root, (&u, &v)) in roots.iter().zip(u.iter().zip(&v)) {
            let [x, u, v] = [root.even, u, v].map(Fp::from_words);
            assert!(root.even[0] % 2 == 0 && root.even == x.words() && [0, u64::MAX].contains(&root.is_square));
            if v.zero_mask() != 0 {
                assert_eq!(*root, Root { is_square: u.zero_mask(), even: [0; 4] });
            } else {
                let wanted = Fp::select(root.is_square, u * Fp::ROOT_OF_MINUS_ONE, u);
                assert_eq!((x.square() * v).words(), wanted.words());
                assert!(root.is_square != 0 || u.zero_mask() == 0);
            }
        }
    }
}

#[test]
fn vector_kernels_are_right_and_within_bounds() {
    let (cpu, scalar) = (Cpu::current(), ORDER.reduce(&Seeded::new(1).words()));
    let shortened = shorten_vartime(&scalar);
    let equation = || OnLaw(Equation { terms: [(&GENERATOR, shortened.factor); 2], multiple: scalar }, PhantomData);
    let (multiple, generator) = (multiple_of_generator(cpu, &scalar), [GENERATOR.0[0], GENERATOR.0[1]]);
    let (table, signs) = (&curvet_curve25519::x25519::curve::COMB, &[recode::<Curve, _>(scalar, &ORDER.value)]);
    on_bounds_model!(P25519, |across, within| {
        let out = &mut [Fraction::zeros()];
        Multiply { points: &[GENERATOR], digits: &[Multiply::digits(&scalar)], out }.enter(across);
        assert_same(&Extended::from_projective(&out[0]), &multiple);
        Comb::<Curve> { table, signs, out }.enter_quad(within);
        assert_same(&Extended::from_projective(&out[0]), &multiple.double().double().double());
        for ratios in [Ratios::OfEachY(&generator[1..]), Ratios::Given([&generator, &[scalar]])] {
            let [mut expected, mut one, mut two, mut in_four] = [[Root::default()]; 4];
            square_roots(cpu, ratios, &mut expected);
            Roots::<1> { ratios, out: &mut one }.enter(across);
            Roots::<2> { ratios, out: &mut two }.enter(across);
            Roots::<1> { ratios, out: &mut in_four }.enter_quad(within);
            assert_eq!([one, two, in_four], [expected; 3]);
        }
        assert_same(&equation().enter_quad(within), &dispatch::on_gprs(cpu, equation()));
        for (s, expected) in [(ORDER.add(&scalar, &[1, 0, 0, 0]), true), (scalar, false)] {
            let (recoded, are_balanced) = (&mut Recoded::default(), &mut [!expected]);
            recoded.push_vartime([&generator; 2], &shortened, &s);
            Equations { recoded, are_balanced }.enter(across);
            assert_eq!(*are_balanced, [expected]);
        }
    });
    let out = &mut [Fraction::zeros()];
    with_bounds_model!(Comb::<Curve> { table, signs, out }.enter_oct(eight_lanes::<P25519>()));
    assert_same(&Extended::from_projective(&out[0]), &multiple.double().double().double());
}

#[test]
fn an_equation_side_by_side_is_right_and_within_bounds() {
    let (cpu, mut rng) = (Cpu::each().next().unwrap(), Seeded::new(8));
    // The second has a component of order 2, which the sum must keep.
    let of_order_two = Extended::<Curve>::new([Fp::ZERO, Fp::ZERO - Fp::ONE, Fp::ZERO, Fp::ONE].map(Fp::words));
    let points = [GENERATOR.double(), multiple_of_generator(cpu, &[7, 7, 7, 7]).add(&of_order_two)];
    for round in 0..40 {
        let mut part = |is_negative: bool| {
            let [low, high] = if round < 8 { rng.words() } else { rng.edge_words() };
            Part { magnitude: [low, high, 0, 0], is_negative: u64::from(is_negative).wrapping_neg() }
        };
        let terms = [(&points[0], part(round % 2 == 1)), (&points[1], part(round % 4 > 1))];
        let equation = Equation { terms, multiple: ORDER.reduce(&rng.edge_words()) };
        let found = with_bounds_model!(side_by_side::sum_vartime(eight_lanes::<P25519>(), &equation));
        assert_same(&found, &dispatch::on_gprs(cpu, OnLaw(equation, PhantomData)));
    }
}

#[test]
fn tables_are_what_the_code_generates() {
    let multiples =
        [[1, 0, 0, 0], [0, 0, 1, 0]].map(|unit| (0..ENTRIES as u64).map(move |k| unit.map(|word| word * (2 * k + 1))));
    let entries = Vec::from_iter(multiples.into_iter().flatten().flat_map(|scalar| {
        let cpu = Cpu::current();
        let bytes =
            written(32, |out| Subgroup::GENERATOR.multiply(cpu, Method::ConstantTime, &scalar).encode(cpu, out));
        let affine = decode(cpu, &bytes).unwrap();
        let [x, y, t, _] = affine.0.map(Fp::from_words);
        [y - x, y + x, t * (D + D)].map(Fp::words)
    }));
    check_table("curve25519/src/edwards/odd_multiples.bin", entries.iter().map(|number| &number[..]));
}
