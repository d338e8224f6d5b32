//! What X-Wing adds to its [parts](super::parts): one seed for both keys, and a hash of both results.

use arith::cpu::{Cpu, Depth, Depths, MAX_LANES};
use arith::system::{Status, kem::System};
use mlkem::keccak::{Hashes, SHA3_256, SHAKE256};

use super::parts::{CHUNK, Keys, Parts, curve_part};
use crate::{Error, Random};

const LABEL: &[u8] = br"\.//^\";

/// Names the kernels of the KEM.
#[derive(Clone, Copy)]
pub enum XWing {}

/// Makes the secret keys of both parts from each seed, `LANES` at a time.
#[inline(never)]
fn stretch<const LANES: usize>(cpu: Cpu, secrets: &mut [[u8; Parts::SECRET_BYTES]], seeds: &[[u8; 32]]) {
    for (secrets, seeds) in secrets.chunks_mut(LANES).zip(seeds.chunks(LANES)) {
        let mut hashes = Hashes::<LANES>::NONE;
        seeds.iter().for_each(|seed| hashes.start(SHAKE256, seed, &[]));
        hashes.finish(cpu);
        for (secret, output) in secrets.iter_mut().zip(hashes.outputs()) {
            secret.copy_from_slice(&output.0[..Parts::SECRET_BYTES]);
        }
    }
}

/// Hashes each item's results with the two X25519 keys, as they were sent: the sender's, and then the recipient's.
#[inline(never)]
fn combine<'a, const LANES: usize>(
    cpu: Cpu,
    keys: &mut [u8],
    results: &[[u8; 64]],
    mut points: impl Iterator<Item = [&'a [u8; 32]; 2]>,
) {
    for (keys, results) in keys.as_chunks_mut::<32>().0.chunks_mut(LANES).zip(results.chunks(LANES)) {
        let mut hashes = Hashes::<LANES>::NONE;
        for (results, [sender, recipient]) in results.iter().zip(&mut points) {
            let halves = results.as_chunks().0;
            hashes.start(SHA3_256, [halves[0], halves[1], *sender, *recipient].as_flattened(), LABEL);
        }
        hashes.finish(cpu);
        keys.iter_mut().zip(hashes.outputs()).for_each(|(key, output)| key.copy_from_slice(&output.0[..32]));
    }
}

impl System for XWing {
    const NAME: &'static str = "xwing";
    const SECRET_BYTES: usize = 32;
    const PUBLIC_BYTES: usize = Parts::PUBLIC_BYTES;
    const CIPHERTEXT_BYTES: usize = Parts::CIPHERTEXT_BYTES;
    const SHARED_BYTES: usize = 32;
    const COINS_BYTES: Option<usize> = Some(64);
    const STACK: Depths = Depths { batch: Parts::STACK.batch.beneath(8 << 10), ..Parts::STACK };
    const EXPANDING: Depth = Self::STACK.base;

    type Expanded = Keys;

    #[inline(never)]
    fn expand(cpu: Cpu, keys: &mut Keys, seed: &[u8]) {
        let secret = &mut [[0; _]];
        stretch::<1>(cpu, secret, seed.as_chunks().0);
        Parts::expand(cpu, keys, &secret[0]);
    }

    fn public_key(cpu: Cpu, out: &mut [u8], _: &[u8], keys: &Keys) {
        Parts::public_key(cpu, out, &[], keys);
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], seeds: &[u8]) {
        for (out, seeds) in out.chunks_mut(CHUNK * Self::PUBLIC_BYTES).zip(seeds.as_chunks().0.chunks(CHUNK)) {
            let secrets = &mut [[0; _]; CHUNK][..seeds.len()];
            stretch::<MAX_LANES>(cpu, secrets, seeds);
            Parts::public_keys(cpu, out, secrets.as_flattened());
        }
    }

    #[inline(never)]
    fn encapsulate(
        cpu: Cpu,
        ciphertext: &mut [u8],
        key: &mut [u8],
        public: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        let results = &mut [[0; 64]];
        Parts::encapsulate(cpu, ciphertext, &mut results[0], public, rng)?;
        combine::<1>(cpu, key, results, [[curve_part(ciphertext), curve_part(public)]].into_iter());
        Ok(())
    }

    #[inline(never)]
    fn encapsulate_batch(
        cpu: Cpu,
        ciphertexts: &mut [u8],
        keys: &mut [u8],
        status: &mut Status,
        publics: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        let ciphertexts = ciphertexts.as_chunks_mut::<{ Self::CIPHERTEXT_BYTES }>().0.chunks_mut(CHUNK);
        let outputs = ciphertexts.zip(keys.chunks_mut(CHUNK * 32)).zip(status.chunks_mut(CHUNK));
        let publics = publics.as_chunks::<{ Self::PUBLIC_BYTES }>().0.chunks(CHUNK);
        for (((ciphertexts, keys), status), publics) in outputs.zip(publics) {
            let results = &mut [[0; 64]; CHUNK][..status.len()];
            let (packed_ciphertexts, packed_results) = (ciphertexts.as_flattened_mut(), results.as_flattened_mut());
            Parts::encapsulate_batch(cpu, packed_ciphertexts, packed_results, status, publics.as_flattened(), rng)?;
            let points = ciphertexts.iter().zip(publics).map(|(sent, public)| [curve_part(sent), curve_part(public)]);
            combine::<MAX_LANES>(cpu, keys, results, points);
        }
        Ok(())
    }

    #[inline(never)]
    fn decapsulate(cpu: Cpu, key: &mut [u8], _: &[u8], keys: &Keys, ciphertext: &[u8]) -> Result<(), Error> {
        let results = &mut [[0; 64]];
        Parts::decapsulate(cpu, &mut results[0], &[], keys, ciphertext)?;
        combine::<1>(cpu, key, results, [[curve_part(ciphertext), &keys.point]].into_iter());
        Ok(())
    }

    #[inline(never)]
    fn decapsulate_many(cpu: Cpu, out: &mut [u8], status: &mut Status, _: &[u8], keys: &Keys, ciphertexts: &[u8]) {
        let ciphertexts = ciphertexts.as_chunks::<{ Self::CIPHERTEXT_BYTES }>().0.chunks(CHUNK);
        for ((out, status), ciphertexts) in out.chunks_mut(CHUNK * 32).zip(status.chunks_mut(CHUNK)).zip(ciphertexts) {
            let results = &mut [[0; 64]; CHUNK][..status.len()];
            Parts::decapsulate_many(cpu, results.as_flattened_mut(), status, &[], keys, ciphertexts.as_flattened());
            combine::<MAX_LANES>(cpu, out, results, ciphertexts.iter().map(|sent| [curve_part(sent), &keys.point]));
        }
    }

    fn check_public(public: &[u8]) -> Result<(), Error> {
        Parts::check_public(public)
    }
}

#[cfg(test)]
arith::seeded_kem_tests!(XWing);
