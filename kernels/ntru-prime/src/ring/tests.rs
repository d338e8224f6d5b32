//! The ring against the schoolbook method, on every back end.

use super::*;
use arith::cpu::PlainI16;
use arith::testing::{Seeded, instantiate};

#[derive(Clone, Copy)]
struct Modulo<const P: usize, const Q: i16>;

impl<const P: usize, const Q: i16> Parameters for Modulo<P, Q> {
    const P: usize = P;
    const Q: i16 = Q;
}

fn centred(a: i64, modulus: i16) -> i16 {
    let half = i64::from(modulus / 2);
    ((a + half).rem_euclid(modulus.into()) - half) as i16
}

fn schoolbook(p: usize, modulus: i16, a: &Poly, b: &Poly) -> Poly {
    let mut long = [0; 2 * PADDED];
    for i in 0..p {
        long[i..].iter_mut().zip(&b[..p]).for_each(|(sum, &b)| *sum += i64::from(a[i]) * i64::from(b));
    }
    poly(p, |i| centred(long[i] + long[p + i] + if i == 0 { 0 } else { long[p + i - 1] }, modulus))
}

fn poly(p: usize, mut coefficient: impl FnMut(usize) -> i16) -> Poly {
    Poly(core::array::from_fn(|i| if i < p { coefficient(i) } else { 0 }))
}

/// Uniform, at the extremes, and so sparse that δ strays far.
fn samples(p: usize, most: i16) -> [Poly; 8] {
    let mut rng = Seeded::new(761);
    [
        poly(p, |_| centred(rng.word() as i64 >> 8, 2 * most + 1)),
        poly(p, |_| centred(rng.word() as i64 >> 8, 2 * most + 1)),
        poly(p, |_| [most, -most][rng.word() as usize % 2]),
        poly(p, |_| most),
        poly(p, |_| -most),
        poly(p, |i| i16::from(i == 0)),
        poly(p, |i| most * i16::from(i == p - 1)),
        poly(p, |_| i16::from(rng.word().is_multiple_of(100))),
    ]
}

mod any_ring {
    use super::*;

    pub fn every_short_is_centred_exactly<R: Parameters>() {
        let residues = Residues::<R, _>::new(PlainI16::<16>);
        for a in i16::MIN..=i16::MAX {
            assert_eq!(residues.centre([a; 16])[0], centred(a.into(), R::Q), "{a}");
            assert!(a.unsigned_abs() >= 1 << 14 || (a - 3 * third(PlainI16::<16>, [a; 16])[0]).abs() <= 1, "{a}");
        }
    }

    pub fn products_are_right<R: Parameters>() {
        for modulus in [R::Q, 3] {
            let samples = samples(R::P, modulus / 2);
            for (a, b) in samples.iter().zip(&samples).chain(samples.iter().zip(&samples[1..])) {
                let expected = schoolbook(R::P, modulus, a, b);
                for ring in Cpu::each().map(Ring::<R>::new) {
                    assert_eq!(
                        if modulus == 3 { ring.mul_3(a, b) } else { ring.mul(a, b) },
                        expected,
                        "{}",
                        ring.cpu.name()
                    );
                }
            }
        }
    }

    pub fn inverses_are_right<R: Parameters>() {
        let one = poly(R::P, |i| i16::from(i == 0));
        for ring in Cpu::each().map(Ring::<R>::new) {
            for a in samples(R::P, R::HALF) {
                assert_eq!(ring.mul(&ring.invert(&a), &a), one, "{}", ring.cpu.name());
            }
            let units = samples(R::P, 1).map(|a| (ring.invert_3(&a), a)).map(|((inverse, is_unit), a)| {
                assert_eq!(ring.mul_3(&inverse, &a) == one, is_unit != 0, "{}", ring.cpu.name());
                is_unit != 0
            });
            assert!(units.iter().filter(|&&is_unit| is_unit).count() >= 6 && ring.invert_3(&Poly::ZERO).1 == 0);
        }
    }
}

macro_rules! ring_tests {
    ($($module:ident $ring:ty),+) => {$(
        mod $module {
            use super::*;
            instantiate!(any_ring, $ring: every_short_is_centred_exactly(), products_are_right(), inverses_are_right());
        }
    )+};
}
ring_tests!(of_739 Modulo<739, 9829>, of_761 Modulo<761, 4591>);
