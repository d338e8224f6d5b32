//! Every field against big integers, on inputs at which carries start and stop.

use num_bigint::{BigInt, BigUint};

use super::{Seeded, with_bounds_model};
use crate::cpu::bounds_model::BoundsModel;
use crate::cpu::{Cpu, Lanes, MAX_LANES, Portable};
use crate::field::dispatch::{self, Kernel, Representations};
use crate::field::inversion::{DivideAll, Fraction};
use crate::field::root::sqrt_vartime;
use crate::field::{Field, Operand, Prime, Words};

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
                &a.to_summand() + &b.to_summand(),
                &a.to_summand() - &b.to_summand(),
                ab.to_operand(),
                cc.to_operand(),
                (&a.scale([-2499; 4]).to_summand() + &b.scale([factor as i32; 4]).to_summand()),
                &ab.add_as_summand(&cc) - &ab.sub_as_summand(&cc),
                (&(&ab + &cc) * &(&ab - &cc)).to_operand(),
                (&ab - &cc).square().to_operand(),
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
        dispatch::across::<P, _>(cpu, Arithmetic { rounds: 1000 });
    }
    Arithmetic { rounds: 300 }.enter(P::Limbs32::new(Portable));
    Arithmetic { rounds: 300 }.enter(P::Saturated::new(Portable));
}

pub fn arithmetic_is_within_bounds<P: Representations + Prime>() {
    with_bounds_model!({
        Arithmetic { rounds: 100 }.enter(P::Doubles::new(BoundsModel::<8>));
        Arithmetic { rounds: 100 }.enter(P::for_avx512_singles(BoundsModel::<4>, BoundsModel::<4>));
        Arithmetic { rounds: 100 }.enter(P::Ifma::new(BoundsModel::<8>));
        Arithmetic { rounds: 100 }.enter(P::for_full_width_ifma(BoundsModel::<8>));
        Arithmetic { rounds: 100 }.enter(P::Limbs32::new(BoundsModel::<8>));
        Arithmetic { rounds: 100 }.enter(P::for_neon_batches(BoundsModel::<2>, BoundsModel::<4>));
    });
}

pub fn division_is_right<P: Representations + Prime>() {
    let (mut rng, p) = (Seeded::new(62), big(&P::modulus()));
    let special = [Words::small(0), Words::small(1), P::modulus(), P::modulus().overflowing_sub(&Words::small(1)).0];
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
    dispatch::on_gprs(Cpu::current(), DivideAll::<P, 1>(&mut fractions));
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

#[macro_export]
macro_rules! field_tests {
    ($prime:ty) => {
        use $crate::testing::field as tests;
        $crate::testing::instantiate! {
            tests, $prime: arithmetic_is_right(), arithmetic_is_within_bounds(), division_is_right(),
            signed_limbs_are_reduced(), exactly_the_squares_have_roots()
        }
    };
}
pub use field_tests;
