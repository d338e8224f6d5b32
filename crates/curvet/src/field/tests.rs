//! Every field against big integers, on inputs at which carries start and stop.

use num_bigint::{BigInt, BigUint};

use super::dispatch::{self, Kernel, Representations};
use super::inversion::{DivideAll, Fraction};
use super::root::sqrt_vartime;
use super::{Field, Operand, Prime, Words};
use crate::cpu::{Cpu, Lanes, MAX_LANES, Portable, twin::Twin};
use crate::testing::{Seeded, with_twins};

pub fn big(words: &impl Words) -> BigUint {
    words.as_ref().iter().rev().fold(BigUint::ZERO, |number, &word| (number << 64) + word)
}

fn edge<P: Prime>(rng: &mut Seeded) -> P::Words {
    P::truncate(rng.edge_words())
}

/// Checks each operation, with each bound of operand.
struct Arithmetic {
    rounds: usize,
}

impl<P: Prime> Kernel<P> for Arithmetic {
    type Output = ();

    fn run<F: Field<Of = P>>(self, field: F) {
        let (mut rng, p) = (Seeded::new(19), big(&P::modulus()));
        for _ in 0..self.rounds {
            let inputs: [[P::Words; MAX_LANES]; 3] =
                core::array::from_fn(|_| core::array::from_fn(|_| edge::<P>(&mut rng)));
            let [a, b, c] = inputs.map(|numbers| Operand::load(field, &numbers));
            let (ab, cc, factor) = (&a * &b, c.square(), (1 << 17) - 1);
            let results = [
                a,
                &a.settle() + &b.settle(),
                &a.settle() - &b.settle(),
                ab.carry(),
                cc.carry(),
                (&a.scale([-2499; 4]).settle() + &b.scale([factor as i32; 4]).settle()),
                &ab.loose_add(&cc) - &ab.loose_sub(&cc),
                (&(&ab + &cc) * &(&ab - &cc)).carry(),
                (&ab - &cc).square().carry(),
                ab.add_multiple(&(&cc + &cc), field.lanes().splat(factor)),
            ];
            for lane in 0..field.width() {
                let [a, b, c] = inputs.map(|numbers| big(&numbers[lane]));
                let (ab, cc) = (&a * &b % &p, &c * &c % &p);
                let difference = &ab + &p - &cc;
                let expected = [
                    a.clone(),
                    &a + &b,
                    &a + &p + &p - &b,
                    ab.clone(),
                    cc.clone(),
                    (&p - &a % &p) * 2499u32 + &b * factor,
                    &cc * 2u8,
                    (&ab + &cc) * &difference,
                    &difference * &difference,
                    ab + cc * 2u8 * factor,
                ];
                for (n, (result, expected)) in results.iter().zip(expected).enumerate() {
                    let mut numbers = [Words::small(0); MAX_LANES];
                    result.store(&mut numbers);
                    assert_eq!(big(&P::canonical(numbers[lane])), expected % &p, "result {n} of {a:x} {b:x} {c:x}");
                }
            }
        }
    }
}

pub fn arithmetic_is_right<P: Representations + Prime>() {
    for cpu in Cpu::each() {
        dispatch::wide::<P, _>(cpu, Arithmetic { rounds: 1000 });
    }
    Arithmetic { rounds: 300 }.enter(P::Narrow::new(Portable));
    Arithmetic { rounds: 300 }.enter(P::Saturated::new(Portable));
}

pub fn arithmetic_is_within_bounds<P: Representations + Prime>() {
    with_twins!({
        Arithmetic { rounds: 100 }.enter(P::Doubles::new(Twin::<8>));
        Arithmetic { rounds: 100 }.enter(P::for_avx512_singles(Twin::<4>, Twin::<4>));
        Arithmetic { rounds: 100 }.enter(P::Ifma::new(Twin::<8>));
        Arithmetic { rounds: 100 }.enter(P::Narrow::new(Twin::<8>));
        Arithmetic { rounds: 100 }.enter(P::for_neon_batches(Twin::<2>, Twin::<4>));
    });
}

pub fn division_is_right<P: Representations + Prime>() {
    let (mut rng, p) = (Seeded::new(62), big(&P::modulus()));
    let special = [Words::small(0), Words::small(1), P::modulus(), P::modulus().minus(&Words::small(1)).0];
    let mut fractions: std::vec::Vec<_> = (0..3000)
        .map(|n| Fraction {
            numerators: [edge::<P>(&mut rng)],
            denominator: special
                .get(n % 100)
                .copied()
                .unwrap_or_else(|| if n % 2 == 0 { edge::<P>(&mut rng) } else { P::truncate(rng.words()) }),
        })
        .collect();
    let quotients: std::vec::Vec<_> =
        fractions.iter().map(|it| P::divide(&it.numerators[0], &P::canonical(it.denominator))).collect();
    for (Fraction { numerators: [numerator], denominator }, quotient) in fractions.iter().zip(&quotients) {
        let (n, d, q) = (big(numerator) % &p, big(denominator) % &p, big(quotient));
        assert!(
            q < p && if d == BigUint::ZERO { q == d } else { q * d % &p == n },
            "{numerator:x?} / {denominator:x?}"
        );
    }
    dispatch::scalar(Cpu::current(), DivideAll::<P, 1>(&mut fractions));
    assert!(fractions.iter().map(|fraction| fraction.numerators[0]).eq(quotients));
}

pub fn signed_limbs_are_reduced<P: Prime>() {
    let (mut rng, p) = (Seeded::new(3), BigInt::from(big(&P::modulus())));
    let offsets = [0, 40, P::BITS / 2, P::BITS - 32];
    for _ in 0..5000 {
        let limbs = rng.edge_words::<[u64; 4]>().map(|word| word as i64 >> 2 | word as i64 & 3);
        let sum: BigInt = limbs.iter().zip(offsets).map(|(&limb, offset)| BigInt::from(limb) << offset).sum();
        let words = P::from_limbs(limbs, offsets);
        assert!(words == P::truncate(words) && (BigInt::from(big(&words)) - sum) % &p == BigInt::ZERO, "{limbs:x?}");
    }
}

pub fn exactly_the_squares_have_roots<P: Representations + Prime>() {
    let (mut rng, p, field) = (Seeded::new(2), big(&P::modulus()), P::Saturated::new(Portable));
    for _ in 0..40 {
        let a = edge::<P>(&mut rng);
        let is_square = big(&a).modpow(&(&p >> 1), &p) <= BigUint::from(1u8);
        let square = sqrt_vartime(&Operand::load(field, &[a])).map(|root| big(&root.number()).pow(2) % &p);
        assert_eq!(square, is_square.then(|| big(&a) % &p), "{a:x?}");
    }
}

macro_rules! field_tests {
    ($prime:ty) => {
        use $crate::field::tests;
        $crate::testing::instantiate! {
            tests, $prime: arithmetic_is_right(), arithmetic_is_within_bounds(), division_is_right(),
            signed_limbs_are_reduced(), exactly_the_squares_have_roots()
        }
    };
}
pub(crate) use field_tests;
