//! The three algorithms of ML-KEM, each on a group of up to `MOST` items.
//!
//! The items of a group hash side by side. The lanes that they leave go to work that nothing waits for yet: the matrix, or the
//! hash that gives the key for a bad ciphertext. So a single call fills its permutations nearly as well as a batch.
//! The matrices of `TOGETHER` items are sampled side by side, for ranks at which one has too few entries to fill the lanes.

use arith::cpu::{Cpu, secret, with_i16_groups};

use crate::encryption;
use crate::expanded::Expanded;
use crate::keccak::{Hashes, SHA3_256, SHA3_512, SHAKE256, State};
use crate::matrix::{Entry, Matrix, sample};
use crate::ring::{N, POLY_BYTES};

/// The most polynomials of noise that an item has.
const MOST_NOISE: usize = 2 * 4 + 1;
const MOST_CIPHERTEXT_BYTES: usize = 1568;

/// The buffers of one public key.
#[derive(Default)]
pub struct Derivation<'a> {
    pub public: &'a mut [u8],
    /// It opens with d.
    pub seed: &'a [u8],
}

/// The buffers of one encapsulation.
#[derive(Default)]
pub struct Encapsulation<'a> {
    pub ciphertext: &'a mut [u8],
    pub key: &'a mut [u8],
    pub public: &'a [u8],
    /// The standard's m, which is 32 random bytes.
    pub message: &'a [u8],
}

/// The buffers of one decapsulation.
#[derive(Default)]
pub struct Decapsulation<'a> {
    pub key: &'a mut [u8],
    pub ciphertext: &'a [u8],
}

#[inline(always)]
pub fn rho_of(public: &[u8]) -> &[u8; 32] {
    public.last_chunk().expect("a public key ends with its seed")
}

/// The seeds of the matrices of the first `most` items.
#[inline(always)]
fn next_rhos<'a>(items: &[Encapsulation<'a>], most: usize) -> impl ExactSizeIterator<Item = &'a [u8; 32]> {
    items.iter().take(most).map(|item| rho_of(item.public))
}

/// The two halves of the output of G.
#[inline(always)]
fn halves(output: &State) -> [&[u8; 32]; 2] {
    let chunks = output.0.as_chunks().0;
    [&chunks[0], &chunks[1]]
}

/// Starts `count` streams of noise for each output of G, from its second half.
#[inline(always)]
fn start_noise<const MOST: usize>(noise: &mut Hashes<MOST, MOST_NOISE>, seeds: &[State], count: usize) {
    static NONCES: [[u8; 1]; MOST_NOISE] = [[0], [1], [2], [3], [4], [5], [6], [7], [8]];
    for seed in seeds {
        NONCES[..count].iter().for_each(|nonce| noise.start(SHAKE256, halves(seed)[1], nonce));
    }
}

/// The parameter set of rank `K`, whose ciphertexts keep `DU` and `DV` bits of each coefficient.
pub struct Kem<const K: usize, const DU: usize, const DV: usize>;

impl<const K: usize, const DU: usize, const DV: usize> Kem<K, DU, DV> {
    pub const CIPHERTEXT_BYTES: usize = N / 8 * (K * DU + DV);

    /// Writes each public key. Of a single item it leaves the matrix and s.
    #[inline(always)]
    pub fn derive<const MOST: usize, const TOGETHER: usize>(
        cpu: Cpu,
        items: &mut [Derivation],
        matrices: &mut [Matrix<K>; TOGETHER],
        s: &mut [u8],
    ) {
        let rank = [K as u8];
        let mut seeds = Hashes::<MOST>::NONE;
        items.iter().for_each(|item| seeds.start(SHA3_512, &item.seed[..32], &rank));
        seeds.finish(cpu);
        Self::derive_from::<MOST, TOGETHER>(cpu, items, seeds.outputs(), matrices, s);
    }

    /// The same from each item's ρ ‖ σ.
    #[inline(never)]
    pub fn derive_from<const MOST: usize, const TOGETHER: usize>(
        cpu: Cpu,
        items: &mut [Derivation],
        seeds: &[State],
        matrices: &mut [Matrix<K>; TOGETHER],
        s: &mut [u8],
    ) {
        let sponges = &mut [[[State::ZERO; K]; K]; TOGETHER];
        let mut noise = Hashes::<MOST, MOST_NOISE>::NONE;
        start_noise(&mut noise, seeds, 2 * K);
        for (index, (item, seed)) in items.iter_mut().zip(seeds).enumerate() {
            if index % TOGETHER == 0 {
                let rhos = seeds[index..].iter().take(TOGETHER).map(|seed| halves(seed)[0]);
                let mut sampling = sample(matrices, sponges, rhos);
                if index == 0 {
                    noise.queue().finish_beside(cpu, &mut sampling);
                }
                sampling.finish(cpu);
            }
            Self::derive_key(cpu, item.public, s, &matrices[index % TOGETHER], &noise.outputs()[index * 2 * K..]);
            item.public[K * POLY_BYTES..].copy_from_slice(halves(seed)[0]);
        }
    }

    #[inline(never)]
    pub fn encapsulate<const MOST: usize, const TOGETHER: usize>(cpu: Cpu, items: &mut [Encapsulation]) {
        let matrices = &mut [[[Entry::EMPTY; K]; K]; TOGETHER];
        let sponges = &mut [[[State::ZERO; K]; K]; TOGETHER];
        let mut first_matrices = sample(matrices, sponges, next_rhos(items, TOGETHER));

        let mut public_hashes = Hashes::<MOST>::NONE;
        items.iter().for_each(|item| public_hashes.start(SHA3_256, &[], item.public));
        public_hashes.queue().finish_beside(cpu, &mut first_matrices);

        // The standard hashes the message and then encrypts it, and both must see the same bytes.
        let mut messages = [[0; 32]; MOST];
        let mut seeds = Hashes::<MOST>::NONE;
        for ((item, message), hash) in items.iter().zip(&mut messages).zip(public_hashes.outputs()) {
            message.copy_from_slice(item.message);
            seeds.start(SHA3_512, message, &hash.0[..32]);
        }
        seeds.queue().finish_beside(cpu, &mut first_matrices);

        let mut noise = Hashes::<MOST, MOST_NOISE>::NONE;
        start_noise(&mut noise, seeds.outputs(), 2 * K + 1);
        noise.queue().finish_beside(cpu, &mut first_matrices);
        first_matrices.finish(cpu);

        for (index, seed) in seeds.outputs().iter().enumerate() {
            if index > 0 && index % TOGETHER == 0 {
                sample(matrices, sponges, next_rhos(&items[index..], TOGETHER)).finish(cpu);
            }
            let (item, matrix) = (&mut items[index], &matrices[index % TOGETHER]);
            let noise = &noise.outputs()[index * (2 * K + 1)..];
            Self::encrypt(cpu, item.ciphertext, (item.public, matrix), noise, &messages[index]);
            item.key.copy_from_slice(halves(seed)[0]);
        }
    }

    /// Both keys are always computed, and a mask chooses. Whether a ciphertext is genuine reaches no branch.
    #[inline(never)]
    pub fn decapsulate<const MOST: usize>(cpu: Cpu, items: &mut [Decapsulation], secret: &Expanded<K>) {
        let mut rejections = Hashes::<MOST>::NONE;
        items.iter().for_each(|item| rejections.start(SHAKE256, &secret.z, item.ciphertext));
        let mut rejecting = rejections.queue();

        let public_hash = secret.public_hash.get().unwrap_or_else(|| {
            let mut hashes = Hashes::<1>::NONE;
            hashes.start(SHA3_256, &[], secret.public_key());
            hashes.queue().finish_beside(cpu, &mut rejecting);
            let [hash, _] = halves(&hashes.outputs()[0]);
            secret.public_hash.set(hash);
            *hash
        });

        let mut messages = [[0; 32]; MOST];
        let mut seeds = Hashes::<MOST>::NONE;
        for (item, message) in items.iter().zip(&mut messages) {
            Self::decrypt(cpu, message, secret.s.as_flattened(), item.ciphertext);
            seeds.start(SHA3_512, message, &public_hash);
        }
        seeds.queue().finish_beside(cpu, &mut rejecting);

        let mut noise = Hashes::<MOST, MOST_NOISE>::NONE;
        start_noise(&mut noise, seeds.outputs(), 2 * K + 1);
        noise.queue().finish_beside(cpu, &mut rejecting);
        rejecting.finish(cpu);

        let expected = &mut [0; MOST_CIPHERTEXT_BYTES][..Self::CIPHERTEXT_BYTES];
        for (index, item) in items.iter_mut().enumerate() {
            let noise = &noise.outputs()[index * (2 * K + 1)..];
            Self::encrypt(cpu, expected, (secret.public_key(), &secret.matrix), noise, &messages[index]);
            let is_genuine = secret::equal_mask(expected, item.ciphertext) as u8;
            let candidates = halves(&seeds.outputs()[index])[0].iter().zip(halves(&rejections.outputs()[index])[0]);
            for (byte, (genuine, other)) in item.key.iter_mut().zip(candidates) {
                *byte = other ^ (is_genuine & (genuine ^ other));
            }
        }
    }

    #[inline(never)]
    fn derive_key(cpu: Cpu, t: &mut [u8], s: &mut [u8], matrix: &Matrix<K>, noise: &[State]) {
        with_i16_groups!(cpu, |lanes| encryption::derive_key(lanes, t, s, matrix, noise));
    }

    #[inline(never)]
    fn encrypt(cpu: Cpu, ciphertext: &mut [u8], public: (&[u8], &Matrix<K>), noise: &[State], message: &[u8; 32]) {
        with_i16_groups!(cpu, |lanes| encryption::encrypt::<_, K, DU, DV>(lanes, ciphertext, public, noise, message));
    }

    #[inline(never)]
    fn decrypt(cpu: Cpu, message: &mut [u8; 32], s: &[u8], ciphertext: &[u8]) {
        with_i16_groups!(cpu, |lanes| encryption::decrypt::<_, K, DU, DV>(lanes, message, s, ciphertext));
    }

    #[inline(never)]
    pub fn is_canonical_vartime(cpu: Cpu, public: &[u8]) -> bool {
        with_i16_groups!(cpu, |lanes| encryption::is_canonical_vartime::<_, K>(lanes, public))
    }
}
