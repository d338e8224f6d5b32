//! Tests of any KEM, on every back end that this processor has.

use std::{string::String, vec, vec::Vec};

use super::files::{bytes, vectors};
use super::{Seeded, written};
use crate::Error;
use crate::cpu::Cpu;
use crate::system::kem::System;

pub struct Case {
    pub name: String,
    pub secret: Vec<u8>,
    pub public: Vec<u8>,
    pub ciphertext: Vec<u8>,
    pub shared: Option<Vec<u8>>,
    pub r: Option<Vec<u8>>,
}

pub fn expanded<K: System>(cpu: Cpu, secret: &[u8]) -> K::Expanded {
    let mut expanded = K::Expanded::default();
    K::expand(cpu, &mut expanded, secret);
    expanded
}

pub fn cases<K: System>() -> Vec<Case> {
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
    pub fn open<K: System>(&self, cpu: Cpu) -> Result<Vec<u8>, Error> {
        Error::check_length(K::SECRET_BYTES, self.secret.len())?;
        K::check_secret(&self.secret)?;
        Error::check_length(K::CIPHERTEXT_BYTES, self.ciphertext.len())?;
        K::check_ciphertext(&self.ciphertext)?;
        let mut key = vec![0; K::SHARED_BYTES];
        K::decapsulate(cpu, &mut key, &self.secret, &expanded::<K>(cpu, &self.secret), &self.ciphertext).map(|()| key)
    }
}

pub fn ciphertexts_give_the_known_keys<K: System>() {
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

pub fn every_back_end_makes_the_same_working_keys<K: System>() {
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
                let expanded = &expanded::<K>(cpu, secret);
                assert_eq!(
                    written(K::SHARED_BYTES, |key| K::decapsulate(cpu, key, secret, expanded, &ciphertext).unwrap()),
                    key
                );
                assert!(K::check_secret(secret).and(K::check_ciphertext(&ciphertext)).is_ok());
                key
            });
            (Vec::from_iter(keys), secrets)
        }));
        assert!(made.iter().all(|one| *one == made[0]));
    }
}

#[macro_export]
macro_rules! kem_tests {
    ($kem:ty) => {
        use $crate::testing::kem as shared_tests;
                $crate::testing::instantiate!(shared_tests, $kem: ciphertexts_give_the_known_keys(), every_back_end_makes_the_same_working_keys());
    };
}
pub use kem_tests;
