//! The calls of a KEM on NTRU Prime. Its keys have structure, so the secret of each operation is the randomness that it draws.

use std::hint::black_box;

use arith::Coins;
use curvet::Algorithm;

use crate::operations::{Operation, seeded_bytes};

/// At least as much as any of the calls draws.
const RANDOM_BYTES: usize = 64;

pub fn operations(algorithm: Algorithm) -> Vec<Operation> {
    let (secret_bytes, public_bytes) = (algorithm.secret_bytes(), algorithm.public_bytes());
    let [ciphertext_bytes, shared_bytes] = [algorithm.ciphertext_bytes(), algorithm.shared_bytes()].map(Option::unwrap);
    let generate = |name: &str, items: usize| {
        let mut secrets = vec![0; items * secret_bytes];
        // That a g is drawn again is public, and would make traces differ. From this offset, no traced secret does.
        Operation::new(format!("{algorithm}.{name}"), items * public_bytes, RANDOM_BYTES, move |out, random| {
            algorithm.generate_secrets_with(&mut secrets, &mut Coins(&random[8..]))?;
            algorithm.public_keys_into(out, &secrets)
        })
    };

    let (mut secret, mut public) = (vec![0; secret_bytes], vec![0; public_bytes]);
    algorithm.generate_secrets_with(&mut secret, &mut Coins(&seeded_bytes(7, RANDOM_BYTES))).expect("the source works");
    algorithm.public_key(&mut public, &secret).expect("the key is good");
    let (mut ciphertext, mut sent) = (vec![0; ciphertext_bytes], vec![0; shared_bytes]);
    algorithm
        .encapsulate_with(&mut ciphertext, &mut sent, &public, &mut Coins(&[7; RANDOM_BYTES]))
        .expect("the key is good");
    ciphertext[0] ^= 1;
    let rejects_in_secret = algorithm.decapsulate(&mut sent, &secret, &ciphertext).is_ok();

    let exchange = Operation::new(format!("{algorithm}.exchange"), shared_bytes, RANDOM_BYTES, move |out, random| {
        algorithm.encapsulate_with(&mut ciphertext, &mut sent, &public, &mut Coins(random))?;
        // A secret bit damages the ciphertext, where nothing may show that.
        ciphertext[0] ^= random[17] >> 2 & u8::from(rejects_in_secret);
        // This leaves the key as it was, but makes valgrind take it for a secret.
        secret.iter_mut().for_each(|byte| *byte = black_box(*byte ^ random[0]) ^ random[0]);
        algorithm.decapsulate(out, &secret, &ciphertext)
    });
    vec![generate("generate", 1), generate("generate_batch/2", 2), exchange]
}
