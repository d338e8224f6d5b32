//! The calls of a KEM on ML-KEM.
//!
//! The public seed ρ is a hash of the secret seed d, and the matrix is sampled from it in variable time. So an operation that
//! is traced keeps d, and changes the seeds that must stay secret beneath it.

use arith::Coins;
use arith::cpu::Cpu;
use arith::system::kem::System;
use curvet::Algorithm;
use curvet::kem::{Kem, on_bytes};
use curvet::xwing::tls::X25519MlKem768;

use crate::operations::{Operation, seeded_bytes};

fn key_pair(algorithm: Algorithm) -> (Vec<u8>, Vec<u8>) {
    let (secret, mut public) = (seeded_bytes(7, algorithm.secret_bytes()), vec![0; algorithm.public_bytes()]);
    algorithm.public_key(&mut public, &secret).expect("any seed is good");
    (secret, public)
}

/// A secret bit damages each ciphertext, and nothing may show that.
fn damage(ciphertexts: &mut [u8], random: &[u8]) {
    ciphertexts[0] ^= random[17] >> 2 & 1;
}

/// The secret is the coins of each encapsulation.
pub fn operations(algorithm: Algorithm, batch_sizes: &[usize]) -> Vec<Operation> {
    let sizes = [algorithm.coins_bytes(), algorithm.ciphertext_bytes(), algorithm.shared_bytes()];
    let [coins_bytes, ciphertext_bytes, shared_bytes] = sizes.map(Option::unwrap);
    let (secret, public) = key_pair(algorithm);
    let batch = |&items: &usize| {
        let (publics, prepared) = (public.repeat(items), algorithm.prepare_secret(&secret).expect("any seed is good"));
        let (mut ciphertexts, mut status) = (vec![0; items * ciphertext_bytes], vec![Ok(()); items]);
        // A key's first decapsulation also hashes its public key, and so takes another path.
        _ = prepared.decapsulate(&mut vec![0; shared_bytes], &vec![9; ciphertext_bytes]);
        let name = format!("{algorithm}.exchange_batch/{items}");
        Operation::new(name, items * shared_bytes, items * coins_bytes, move |out, coins| {
            algorithm.encapsulate_into_with(&mut ciphertexts, out, &mut status, &publics, &mut Coins(coins))?;
            damage(&mut ciphertexts, coins);
            prepared.decapsulate_many_into(out, &mut status, &ciphertexts)
        })
    };
    let mut all = Vec::from_iter(batch_sizes.iter().map(batch));
    let mut ciphertext = vec![0; ciphertext_bytes];
    all.push(Operation::new(format!("{algorithm}.exchange"), shared_bytes, coins_bytes, move |out, coins| {
        algorithm.encapsulate_with(&mut ciphertext, out, &public, &mut Coins(coins))?;
        damage(&mut ciphertext, coins);
        algorithm.decapsulate(out, &secret, &ciphertext)
    }));
    all
}

/// Key generation from the secrets σ and z, and both kinds of decapsulation under that key.
macro_rules! under_secret_keys {
    ($system:ty) => {{
        let (rho, ciphertexts) = (seeded_bytes(7, 32), seeded_bytes(8, 3 * <$system>::CIPHERTEXT_BYTES));
        Operation::new(format!("{}.generate_and_decapsulate", <$system>::NAME), 3 * 32, 64, move |out, seeds| {
            let (cpu, key) = (Cpu::current(), &mut Default::default());
            <$system>::expand_from(cpu, key, &rho, &seeds[..32], &seeds[32..]);
            <$system>::decapsulate(cpu, &mut out[..32], &[], key, &ciphertexts[..<$system>::CIPHERTEXT_BYTES])?;
            <$system>::decapsulate_many(cpu, out, &mut [Ok(()); 3], &[], key, &ciphertexts);
            Ok(())
        })
    }};
}

/// The calls whose secret is a key, or all of it but d.
pub fn key_operations() -> Vec<Operation> {
    let (mut seed, ciphertext) = (seeded_bytes(7, 96), seeded_bytes(8, X25519MlKem768::CIPHERTEXT_BYTES));
    // This is X-Wing's key, once its seed has been stretched.
    let hybrid = Operation::new("xwing.parts".into(), 64, 64, move |out, secret| {
        seed[32..].copy_from_slice(secret);
        on_bytes::decapsulate::<X25519MlKem768>(out, &seed, &ciphertext)
    });
    vec![
        hybrid,
        under_secret_keys!(mlkem::MlKem768),
        #[cfg(feature = "full")]
        under_secret_keys!(mlkem::MlKem1024),
    ]
}

/// Key generation as a whole, which takes a time that depends on ρ.
pub fn vartime_operations(algorithm: Algorithm) -> [Operation; 2] {
    [("generate", 1), ("generate_batch/9", 9)].map(|(call, items)| {
        let (public_bytes, secret_bytes) = (items * algorithm.public_bytes(), items * algorithm.secret_bytes());
        Operation::new(format!("{algorithm}.{call}"), public_bytes, secret_bytes, move |out, seeds| {
            algorithm.public_keys_into(out, seeds)
        })
    })
}

/// Each side's work in a handshake, to be timed. The client makes a key pair and decapsulates, and the server encapsulates.
pub fn sides_of_a_handshake() -> [Operation; 2] {
    type Lattice = mlkem::MlKem768;
    let algorithm: Algorithm = Lattice::NAME.parse().expect("the probes have it");
    let (_, public) = key_pair(algorithm);
    let (mut own_public, mut ciphertext) = (public.clone(), vec![0; Lattice::CIPHERTEXT_BYTES]);
    let received = ciphertext.clone();
    let client = Operation::new(format!("{algorithm}.client"), 32, algorithm.secret_bytes(), move |out, seed| {
        let key = curvet::mlkem768::SecretKey::try_from(seed)?;
        own_public.copy_from_slice(key.public_key().as_ref());
        out.copy_from_slice(key.decapsulate(&received[..].try_into()?)?.as_bytes());
        Ok(())
    });
    let server = Operation::new(format!("{algorithm}.server"), 32, 32, move |out, coins| {
        algorithm.encapsulate_with(&mut ciphertext, out, &public, &mut Coins(coins))
    });
    [client, server]
}
