//! The tower against big integers, on coefficients that drive the lazy sums to their bounds.

use core::array::from_fn;

use num_bigint::BigUint;

use super::{Coordinate, Fp2, Fp12, Line, Tower, Twist};
use arith::cpu::{Gpr, Portable};
use arith::field::Words;
use arith::field::montgomery::Factor;
use arith::field::residue::Fp;
use arith::testing::field::big;
use arith::testing::{Seeded, instantiate};

/// As it is kept, it is mostly near 0 or p.
fn extreme<P: Tower>(rng: &mut Seeded) -> Fp<P> {
    let small = Fp::<P>(Words::small(rng.word() % 3));
    [small, small.negate(), Fp(Words::small(1)).negate(), Fp::from_number(&rng.edge_words())][rng.word() as usize % 4]
}

fn element<P: Tower>(rng: &mut Seeded) -> Fp12<P> {
    Fp12::new(from_fn(|_| Fp2::from_parts(|_| extreme(rng))))
}

/// Schoolbook in w, with every step reduced.
fn slow_product<P: Tower>(a: &Fp12<P>, b: &Fp12<P>) -> Fp12<P> {
    let mut product = Fp12::new([Fp2::ZERO; 6]);
    for (i, j) in (0..36).map(|n| (n / 6, n % 6)) {
        let (x, y) = (a.of(i), b.of(j));
        let term = Fp2 { re: x.re.mul(&y.re).sub(&x.im.mul(&y.im)), im: x.re.mul(&y.im).add(&x.im.mul(&y.re)) };
        *product.of_mut((i + j) % 6) = product.of((i + j) % 6).add(&if i + j < 6 { term } else { term.mul_by_xi() });
    }
    product
}

fn assert_same<P: Tower>(a: &Fp12<P>, b: &Fp12<P>) {
    assert!((0..12).all(|n| a.of(n / 2).part(n % 2).0 == b.of(n / 2).part(n % 2).0));
}

mod any {
    use super::*;

    pub fn the_prime_field_is_right<P: Tower>() {
        fn products<P: Tower>(gpr: impl Gpr, a: &Fp<P>, b: &Fp<P>) -> [P::Words; 2] {
            [P::MODULUS.reduce_product(gpr, Factor::square_wide(gpr, &a.0)), a.mul_on(gpr, b).reduce_on(gpr).0]
        }
        let (mut rng, p) = (Seeded::new(381), big(&P::MODULUS.value));
        assert!(&p % 8u8 == BigUint::from(3u8) && (&p * 6u8).bits() <= 8 * Fp::<P>::BYTES as u64);
        assert_eq!(big(&P::ROOT_OF_MINUS_TWO.square().number()), &p - 2u8);
        for _ in 0..300 {
            let (a, b, wide) = (extreme::<P>(&mut rng), extreme(&mut rng), [rng.edge_words(), rng.edge_words()]);
            let (x, y) = (big(&a.number()), big(&b.number()));
            let found = [
                a.add(&b),
                a.sub(&b),
                a.half().twice(),
                a.mul(&b),
                a.square(),
                a.invert(),
                Fp::from_wide_number(&wide),
            ];
            let whole = big(&wide[0]) + (big(&wide[1]) << (8 * Fp::<P>::BYTES));
            let expected =
                [&x + &y, &x + &p - &y, x.clone(), &x * &y, &x * &x, x.modinv(&p).unwrap_or_default(), whole];
            assert_eq!(found.map(|element| big(&element.number())), expected.map(|number| number % &p));
            assert!(found.iter().all(|element| big(&element.0) < p));
            assert_eq!(products(Portable, &a, &b), [found[4].0, found[3].0]);
            #[cfg(target_arch = "x86_64")]
            if let Some(adx) = arith::cpu::Cpu::each().find_map(|cpu| cpu.adx()) {
                assert_eq!(products(adx, &a, &b), [found[4].0, found[3].0]);
            }
        }
    }

    pub fn roots_are_right<P: Tower>() {
        fn check<F: Coordinate>(rng: &mut Seeded, non_square: F) {
            for _ in 0..20 {
                let [a, b] = [(); 2].map(|()| F::from_parts(|_| extreme(rng)));
                let b = F::select(b.zero_mask(), &b, &F::ONE);
                let square = a.square().mul(&b);
                for (numerator, is_square) in [(square, true), (square.mul(&non_square), a.zero_mask() != 0)] {
                    let [(found, root)] = F::roots_of_ratios(&[[numerator, b]]);
                    let expected = if is_square { numerator } else { numerator.mul(&non_square) };
                    assert!((found != 0) == is_square && root.square().mul(&b).equal_mask(&expected) != 0);
                }
            }
        }
        check(&mut Seeded::new(1), Fp::<P>::ONE.negate());
        check(&mut Seeded::new(2), Fp2::<P>::ONE.mul_by_xi());
    }

    pub fn lazy_products_are_right<P: Tower>() {
        let mut rng = Seeded::new(12);
        for _ in 0..150 {
            let (a, b) = (element::<P>(&mut rng), element(&mut rng));
            let mut square = a;
            square.set_square();
            assert_same(&a.mul(&b), &slow_product(&a, &b));
            assert_same(&square, &slow_product(&a, &a));
            assert_same(&a.invert().mul(&square), &a);
            for (twist, places) in [(Twist::Divisive, [0, 1, 3]), (Twist::Multiplicative, [3, 2, 0])] {
                for y in [Some(b.of(0)), None] {
                    let (mut product, mut full) = (a, Fp12::new([Fp2::ZERO; 6]));
                    product.multiply_by_line(twist, &Line { y, x: *b.of(1), c: *b.of(2) });
                    for (k, coefficient) in places.into_iter().zip([y.unwrap_or(&Fp2::ONE), b.of(1), b.of(2)]) {
                        *full.of_mut(k) = *coefficient;
                    }
                    assert_same(&product, &slow_product(&a, &full));
                }
            }
        }
    }

    pub fn cyclotomic_shortcuts_are_right<P: Tower>() {
        let mut rng = Seeded::new(6);
        for f in [Fp12::<P>::ONE, element(&mut rng), element(&mut rng)] {
            assert_same(&(0..6).fold(f, |image, _| image.frobenius()), &f.conjugate());
            let unitary = f.conjugate().mul(&f.invert());
            let g = unitary.frobenius().frobenius().mul(&unitary);
            for exponent in [1, 2, 0x81, 0x0101_0101_0100, 0x8_0403] {
                let slow = (0..41).rfold(Fp12::ONE, |power, bit| {
                    power.mul(&power).mul(&if exponent >> bit & 1 == 1 { g } else { Fp12::ONE })
                });
                assert_same(&g.power_cyclotomic(exponent), &slow);
            }
        }
    }
}

macro_rules! tower_tests {
    ($($feature:literal $curve:ident),*) => {$(
        #[cfg(feature = $feature)]
        mod $curve {
            use super::{any, instantiate};

            instantiate! {
                any, crate::$curve::curves::Parameters:
                the_prime_field_is_right(), roots_are_right(), lazy_products_are_right(), cyclotomic_shortcuts_are_right(),
            }
        }
    )*};
}
tower_tests!("bn254" bn254, "bls12381" bls12_381);
