//! Tests of any group, through its public calls. What depends on the back end is tested beside its kernel.

#[cfg(any(feature = "bn254", feature = "bls12381"))]
pub mod pairing;

use std::vec::Vec;

use num_bigint::BigUint;

use super::{Choice, Group, Method, Scalar};
use crate::Error;
use arith::testing::Seeded;

use arith::testing::METHODS;

fn is_big_endian<S: Scalar>() -> bool {
    S::ONE.to_bytes().as_ref()[0] == 0
}

fn number<S: Scalar>(bytes: &[u8]) -> BigUint {
    if is_big_endian::<S>() { BigUint::from_bytes_be(bytes) } else { BigUint::from_bytes_le(bytes) }
}

fn value<S: Scalar>(scalar: S) -> BigUint {
    number::<S>(scalar.to_bytes().as_ref())
}

/// Mostly scalars at which carries start and stop, and their negatives.
pub fn edge_scalar<S: Scalar>(rng: &mut Seeded) -> S {
    let (base, words) = (S::from(1 << 32).square(), rng.edge_words::<[u64; 4]>());
    let scalar = words[..1 + rng.word() as usize % 4].iter().fold(S::ZERO, |sum, &word| sum * base + S::from(word));
    [scalar, -scalar, S::random_with(rng).unwrap()][rng.word() as usize % 3]
}

/// By doubling and adding alone.
fn slow_multiple<G: Group>(element: G, scalar: G::Scalar) -> G {
    let scalar = value(scalar);
    (0..scalar.bits())
        .rfold(G::IDENTITY, |sum, bit| if scalar.bit(bit) { sum.double() + element } else { sum.double() })
}

pub fn scalars_are_integers_modulo_the_order<G: Group>() {
    let (mut rng, order) = (Seeded::new(8), value(-G::Scalar::ONE) + 1u8);
    for _ in 0..200 {
        let (a, b) = (edge_scalar::<G::Scalar>(&mut rng), edge_scalar(&mut rng));
        let (x, y) = (value(a), value(b));
        let expected = [&x + &y, &x + &order - &y, &x * &y, &order - &x, &x * &x].map(|number| number % &order);
        assert_eq!([a + b, a - b, a * b, -a, a.square()].map(value), expected);
        assert_eq!([[a, b].into_iter().sum::<G::Scalar>(), [a, b].into_iter().product()], [a + b, a * b]);
        assert_eq!(a.invert().into_option().map(|inverse| inverse * a), (x != BigUint::ZERO).then_some(Scalar::ONE));
        assert_eq!((Scalar::from_bytes(&a.to_bytes()), a == b), (Ok(a), x == y));
        let wide = rng.edge_words::<[u64; 8]>().map(u64::to_le_bytes);
        let wide = wide.as_flattened().try_into().unwrap();
        assert_eq!(value(G::Scalar::from_wide_bytes(wide)), number::<G::Scalar>(wide) % &order);
    }
    let (mut two, order) =
        (G::Scalar::from(2), if is_big_endian::<G::Scalar>() { order.to_bytes_be() } else { order.to_bytes_le() });
    assert_eq!(G::Scalar::ZERO.invert().unwrap_or(two), two);
    assert_eq!(G::Scalar::try_from(&[&order[..], &[0]].concat()[..32]), Err(Error::NonCanonical));
    assert_eq!(G::Scalar::try_from(&[0; 31][..]), Err(Error::check_length(32, 31).unwrap_err()));
    two.wipe();
    assert_eq!(two, Scalar::ZERO);
}

pub fn elements_form_a_group<G: Group>() {
    let mut rng = Seeded::new(2);
    let [a, b] = [(); 2].map(|()| G::random_with(&mut rng).unwrap());
    let elements = [G::IDENTITY, G::GENERATOR, a, -a, b];
    for (i, p) in elements.into_iter().enumerate() {
        assert_eq!(
            [p + G::IDENTITY, p + p - p.double(), p + p, -p],
            [p, G::IDENTITY, p.double_vartime(), p.neg_vartime()]
        );
        assert_eq!(G::from_bytes(&p.to_bytes()), Ok(p));
        assert_eq!((p + b - b).to_bytes(), p.to_bytes());
        for (j, q) in elements.into_iter().enumerate() {
            assert_eq!([p + q, (p + q) + b], [q.add_vartime(&p), p + (q + b)]);
            assert_eq!([p == q, p.eq_vartime(&q)], [i == j; 2]);
            assert_eq!([false, true].map(|truth| G::select(Choice::from(truth), &p, &q)), [p, q]);
        }
    }
    assert_eq!(slow_multiple(G::GENERATOR, -G::Scalar::ONE), -G::GENERATOR);
    assert_eq!(G::try_from(&[0; 5][..]), Err(Error::check_length(G::BYTES, 5).unwrap_err()));
}

pub fn every_multiplication_is_repeated_addition<G: Group>() {
    let mut rng = Seeded::new(3);
    let element = G::random_with(&mut rng).unwrap();
    let small = [0, 1, 16, 17].map(G::Scalar::from).into_iter().chain([-G::Scalar::ONE]);
    for scalar in small.chain((0..8).map(|_| edge_scalar(&mut rng))) {
        let mut many = [element, G::IDENTITY, G::GENERATOR, element, -element];
        G::mul_many(&mut many, &scalar);
        let (expected, of_base) = (slow_multiple(element, scalar), G::mul_base(&scalar));
        assert_eq!([element * scalar, element.mul_vartime(&scalar)], [expected; 2]);
        // Zeros for all coordinates would equal everything.
        let encodings = [expected, G::IDENTITY, of_base, expected, -expected].map(|element| element.to_bytes());
        assert_eq!(many.map(|element| element.to_bytes()), encodings);
        assert_eq!((G::IDENTITY * scalar + element).to_bytes(), element.to_bytes());
    }
}

pub fn every_method_gives_the_same_sum<G: Group>() {
    let mut rng = Seeded::new(4);
    for count in [0, 1, 2, 9, 20] {
        // Small logarithms make points meet themselves, their negatives and the identity.
        let logarithms = Vec::from_iter((0..count).map(|_| G::Scalar::from(rng.word() % 5) - G::Scalar::from(2)));
        let multiples = [-G::GENERATOR.double(), -G::GENERATOR, G::IDENTITY, G::GENERATOR, G::GENERATOR.double()];
        let elements = Vec::from_iter(
            logarithms
                .iter()
                .map(|&k| multiples[value(k + G::Scalar::from(2)).iter_u64_digits().sum::<u64>() as usize]),
        );
        let (shared, one) = (G::Scalar::random_with(&mut rng).unwrap(), G::Scalar::ONE);
        let kinds: [&mut dyn FnMut(usize) -> G::Scalar; 3] =
            [&mut |_| edge_scalar(&mut rng), &mut |_| shared, &mut |i| if i == 0 { shared } else { one }];
        for scalars in kinds.map(|kind| Vec::from_iter((0..count).map(kind))) {
            let expected = G::mul_base(&logarithms.iter().zip(&scalars).map(|(&a, &b)| a * b).sum()).to_bytes();
            for method in METHODS {
                let sum = G::multi_mul_by(method, &elements, &scalars).unwrap();
                assert_eq!(sum.to_bytes(), expected, "{method:?} of {count}");
            }
        }
    }
    for sum in [G::multi_mul, G::multi_mul_vartime] {
        assert_eq!(sum(&[], &[]), Ok(G::IDENTITY));
        assert_eq!(sum(&[G::GENERATOR], &[]), Err(Error::check_counts(1, 0).unwrap_err()));
        assert_eq!(sum(&[], &[Scalar::ONE]), Err(Error::check_counts(0, 1).unwrap_err()));
    }
}

/// Past every chunk of every method, for a group whose additions are cheap.
pub fn long_sums_are_right<G: Group>(method: Method, count: u64) {
    let mut rng = Seeded::new(count);
    let elements =
        Vec::from_iter(core::iter::successors(Some(G::IDENTITY), |&sum| Some(sum + G::GENERATOR)).take(count as usize));
    let scalars = Vec::from_iter((0..count).map(|_| edge_scalar::<G::Scalar>(&mut rng)));
    let expected = G::mul_base(&(0..).zip(&scalars).map(|(k, &scalar)| scalar * k.into()).sum());
    assert_eq!(G::multi_mul_by(method, &elements, &scalars).unwrap().to_bytes(), expected.to_bytes());
}

macro_rules! group_tests {
    ($module:ident: $group:ty) => {
        mod $module {
            #[allow(unused_imports)]
            use super::*;
            use $crate::group::tests as any_group;

            arith::testing::instantiate! {
                any_group, $group:
                scalars_are_integers_modulo_the_order(),
                elements_form_a_group(),
                every_multiplication_is_repeated_addition(),
                every_method_gives_the_same_sum(),
            }
        }
    };
}
pub(crate) use group_tests;
