//! Tests of any KEM, on every back end that this processor has.

use std::{string::String, vec, vec::Vec};

use super::Kem;
use super::ntru_prime::{Cryptosystem, Poly, Ring, Stream, small};
use crate::Error;
use crate::agreement::tests::{bytes, vectors, written};
use crate::cpu::Cpu;
use crate::testing::Seeded;

pub struct Case {
    pub name: String,
    secret: Vec<u8>,
    public: Vec<u8>,
    ciphertext: Vec<u8>,
    pub shared: Option<Vec<u8>>,
    r: Option<Vec<u8>>,
}

pub fn cases<K: Kem>() -> Vec<Case> {
    let case = |case: &serde_json::Value| Case {
        name: case["name"].as_str().unwrap().into(),
        secret: bytes(&case["secret"]),
        public: bytes(&case["public"]),
        ciphertext: bytes(&case["ciphertext"]),
        shared: case["shared"].is_string().then(|| bytes(&case["shared"])),
        r: case["r"].is_string().then(|| bytes(&case["r"])),
    };
    vectors(K::NAME)["cases"].as_array().unwrap().iter().map(case).collect()
}

impl Case {
    pub fn open<K: Kem>(&self, cpu: Cpu) -> Result<Vec<u8>, Error> {
        super::SecretKey::<K>::try_from(&self.secret[..])?;
        super::Ciphertext::<K>::try_from(&self.ciphertext[..])?;
        let mut key = vec![0; K::SHARED_BYTES];
        K::decapsulate(cpu, &mut key, &self.secret, &self.ciphertext).map(|()| key)
    }
}

pub fn ciphertexts_give_the_known_keys<K: Kem>() {
    for (case, cpu) in cases::<K>().iter().flat_map(|case| Cpu::each().map(move |cpu| (case, cpu))) {
        assert_eq!(case.open::<K>(cpu).ok(), case.shared, "{} {}", cpu.name(), case.name);
        assert_eq!(
            written(K::PUBLIC_BYTES, |out| K::public_keys(cpu, out, &case.secret)),
            case.public,
            "{}",
            case.name
        );
    }
}

pub fn every_back_end_makes_the_same_working_keys<K: Kem>() {
    // One key, a short batch, and a full one with one key after it.
    for count in [1, 3, 33] {
        let made = Vec::from_iter(Cpu::each().map(|cpu| {
            let rng = &mut Seeded::new(count as u64);
            let secrets = written(count * K::SECRET_BYTES, |out| K::generate(cpu, out, rng).unwrap());
            let publics = written(count * K::PUBLIC_BYTES, |out| K::public_keys(cpu, out, &secrets));
            let keys = secrets.chunks(K::SECRET_BYTES).zip(publics.chunks(K::PUBLIC_BYTES)).map(|(secret, public)| {
                let mut ciphertext = vec![0; K::CIPHERTEXT_BYTES];
                let key =
                    written(K::SHARED_BYTES, |key| K::encapsulate(cpu, &mut ciphertext, key, public, rng).unwrap());
                assert_eq!(written(K::SHARED_BYTES, |key| K::decapsulate(cpu, key, secret, &ciphertext).unwrap()), key);
                assert!(K::check_secret(secret).and(K::check_ciphertext(&ciphertext)).is_ok());
                key
            });
            (Vec::from_iter(keys), secrets)
        }));
        assert!(made.iter().all(|one| *one == made[0]));
    }
}

type Hide<C> = fn(&Ring<C>, &mut [u8], &mut [u8], &Poly, &[u8]);

pub fn a_chosen_r_gives_the_known_ciphertext<K: Kem + Cryptosystem>(hide: Hide<K>) {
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

macro_rules! kem_tests {
    ($kem:ty) => {
        use $crate::kem::tests as shared_tests;
        $crate::testing::instantiate!(shared_tests, $kem: ciphertexts_give_the_known_keys(), every_back_end_makes_the_same_working_keys());
    };
}
pub(crate) use kem_tests;
