//! Tests of either cryptosystem.

use std::{vec, vec::Vec};

use arith::cpu::Cpu;
use arith::system::kem::System;
use arith::testing::Seeded;
use arith::testing::kem::cases;

use crate::{Cryptosystem, Poly, Ring, Stream, small};

type Hide<C> = fn(&Ring<C>, &mut [u8], &mut [u8], &Poly, &[u8]);

pub fn a_chosen_r_gives_the_known_ciphertext<K: System + Cryptosystem>(hide: Hide<K>) {
    let cases = Vec::from_iter(cases::<K>().into_iter().filter_map(|case| Some((case.r.clone()?, case))));
    assert!(cases.len() >= 5);
    for ((r, case), ring) in cases.iter().flat_map(|case| Cpu::each().map(move |cpu| (case, Ring::new(cpu)))) {
        let (mut ciphertext, mut key) = (vec![0; K::CIPHERTEXT_BYTES], vec![0; K::SHARED_BYTES]);
        hide(&ring, &mut ciphertext, &mut key, &small::decode(&ring, r), &case.public);
        assert_eq!((&ciphertext, &Some(key)), (&case.ciphertext, &case.shared), "{}", case.name);
    }
}

/// Each place's counts of -1 and 1 are within five standard deviations.
pub fn short_polynomials_are_spread_evenly<C: Cryptosystem>() {
    const DRAWS: f64 = 500.0;
    let (ring, mut stream) = (&Ring::<C>::new(Cpu::current()), Stream::new(&mut Seeded::new(286)).unwrap());
    let (mut counts, mut poly) = (vec![[0.0; 3]; C::P], Poly::ZERO);
    for _ in 0..DRAWS as usize {
        stream.short(ring, &mut poly);
        assert_eq!(poly.iter().filter(|&&coefficient| coefficient != 0).count(), C::WEIGHT);
        counts.iter_mut().zip(poly.iter()).for_each(|(counts, coefficient)| counts[(coefficient + 1) as usize] += 1.0);
    }
    let chance = C::WEIGHT as f64 / 2.0 / C::P as f64;
    let is_usual = |count: f64| (count - DRAWS * chance).powi(2) < 25.0 * DRAWS * chance * (1.0 - chance);
    assert!(counts.iter().all(|&[minus, _, plus]| is_usual(minus) && is_usual(plus)));
}
