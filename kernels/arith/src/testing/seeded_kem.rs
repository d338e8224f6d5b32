//! Tests of any KEM whose secret key is a seed, on every back end that this processor has.

use std::{string::String, vec, vec::Vec};

use super::files::{bytes, vectors};
use super::kem::expanded;
use super::{Seeded, written};
use crate::cpu::Cpu;
use crate::system::kem::System;
use crate::{Coins, Error, Random};

/// A case has only the fields that it tests. Where `shared` is missing, the call must be refused.
struct Case {
    name: String,
    secret: Option<Vec<u8>>,
    public: Option<Vec<u8>>,
    coins: Option<Vec<u8>>,
    ciphertext: Option<Vec<u8>>,
    shared: Option<Vec<u8>>,
}

/// Each altered ciphertext becomes a case of its own.
fn cases<K: System>() -> Vec<Case> {
    let optional = |value: &serde_json::Value| value.is_string().then(|| bytes(value));
    let mut all = Vec::new();
    for case in vectors(K::NAME)["cases"].as_array().unwrap() {
        let name = String::from(case["name"].as_str().unwrap());
        let [secret, public, coins, ciphertext, shared] =
            ["secret", "public", "coins", "ciphertext", "shared"].map(|field| optional(&case[field]));
        for row in case["altered"].as_array().into_iter().flatten() {
            let (mut altered, shared) = (ciphertext.clone().unwrap(), optional(&row[2]));
            altered[row[0].as_u64().unwrap() as usize] ^= row[1].as_u64().unwrap() as u8;
            let (name, secret) = (std::format!("{name}, altered at {}", row[0]), secret.clone());
            all.push(Case { name, secret, public: None, coins: None, ciphertext: Some(altered), shared });
        }
        all.push(Case { name, secret, public, coins, ciphertext, shared });
    }
    all
}

/// The ciphertext and the key.
pub fn encapsulated<K: System>(cpu: Cpu, public: &[u8], coins: &[u8]) -> Result<[Vec<u8>; 2], Error> {
    let [mut ciphertext, mut key] = [vec![0; K::CIPHERTEXT_BYTES], vec![0; K::SHARED_BYTES]];
    K::check_public(public)?;
    K::encapsulate(cpu, &mut ciphertext, &mut key, public, &mut Coins(coins)).map(|()| [ciphertext, key])
}

pub fn decapsulated<K: System>(cpu: Cpu, secret: &K::Expanded, ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
    let mut key = vec![0; K::SHARED_BYTES];
    K::decapsulate(cpu, &mut key, &[], secret, ciphertext).map(|()| key)
}

pub fn single_calls_give_the_known_answers<K: System>() {
    for (case, cpu) in cases::<K>().iter().flat_map(|case| Cpu::each().map(move |cpu| (case, cpu))) {
        let context = (cpu.name(), &case.name);
        let secret = case.secret.as_ref().map(|seed| expanded::<K>(cpu, seed));
        if let (Some(secret), Some(public)) = (&secret, &case.public) {
            assert!(written(K::PUBLIC_BYTES, |out| K::public_key(cpu, out, &[], secret)) == *public, "{context:?}");
        }
        if let (Some(public), Some(coins)) = (&case.public, &case.coins) {
            let expected = case.ciphertext.clone().zip(case.shared.clone()).map(Into::into);
            assert!(encapsulated::<K>(cpu, public, coins).ok() == expected, "{context:?}");
        }
        // A key's first decapsulation also hashes its public key, and a later one does not.
        for (secret, ciphertext) in [secret.as_ref().zip(case.ciphertext.as_ref()); 2].into_iter().flatten() {
            assert_eq!(decapsulated::<K>(cpu, secret, ciphertext).ok(), case.shared, "{context:?}");
        }
    }
}

/// Among the inputs are all that the known answers have, refused ones included.
pub fn batches_equal_single_calls<K: System>() {
    let (cases, rng) = (cases::<K>(), &mut Seeded::new(203));
    let coins_bytes = K::COINS_BYTES.unwrap();
    // Each length of a last group, and more than one draw of randomness.
    for (count, cpu) in (0..=9).chain([67]).flat_map(|count| Cpu::each().map(move |cpu| (count, cpu))) {
        let mut pick = |field: fn(&Case) -> &Option<Vec<u8>>| {
            let known = Vec::from_iter(cases.iter().filter_map(|case| field(case).as_deref()));
            Vec::from_iter((0..count).map(|_| known[rng.word() as usize % known.len()]))
        };
        let [seeds, publics, ciphertexts] = [pick(|it| &it.secret), pick(|it| &it.public), pick(|it| &it.ciphertext)];
        let coins = written(count * coins_bytes, |out| rng.fill(out).unwrap());

        let derived = written(count * K::PUBLIC_BYTES, |out| K::public_keys(cpu, out, &seeds.concat()));
        for (public, seed) in derived.chunks(K::PUBLIC_BYTES).zip(&seeds) {
            assert!(public == written(K::PUBLIC_BYTES, |out| K::public_key(cpu, out, seed, &expanded::<K>(cpu, seed))));
        }

        let (mut sent, mut keys) = (vec![0; count * K::CIPHERTEXT_BYTES], vec![0; count * K::SHARED_BYTES]);
        let mut status = Vec::from_iter(publics.iter().map(|public| K::check_public(public)));
        K::encapsulate_batch(cpu, &mut sent, &mut keys, &mut status, &publics.concat(), &mut Coins(&coins)).unwrap();
        for (item, (sent, key)) in sent.chunks(K::CIPHERTEXT_BYTES).zip(keys.chunks(K::SHARED_BYTES)).enumerate() {
            let expected = encapsulated::<K>(cpu, publics[item], &coins[item * coins_bytes..]);
            assert!(
                status[item].map(|()| [sent.to_vec(), key.to_vec()]) == expected,
                "{} {item} of {count}",
                cpu.name()
            );
        }

        let seed = cases[0].secret.as_ref().unwrap();
        let (secret, mut status) = (&expanded::<K>(cpu, seed), vec![Ok(()); count]);
        K::decapsulate_many(cpu, &mut keys, &mut status, seed, secret, &ciphertexts.concat());
        for (item, key) in keys.chunks(K::SHARED_BYTES).enumerate() {
            assert_eq!(status[item].map(|()| key.to_vec()), decapsulated::<K>(cpu, secret, ciphertexts[item]));
        }
    }
}

#[macro_export]
macro_rules! seeded_kem_tests {
    ($kem:ty) => {
        use $crate::testing::seeded_kem as shared_tests;
        $crate::testing::instantiate!(shared_tests, $kem: single_calls_give_the_known_answers(), batches_equal_single_calls());
    };
}
