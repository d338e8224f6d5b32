//! All that a decapsulation needs of a seed.

use core::iter::once;
use core::slice::from_mut;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU32};

use arith::Error;
use arith::cpu::{Cpu, secret};

use crate::keccak::{SHA3_256, State};
use crate::kem::rho_of;
use crate::matrix::{Entry, Matrix, sample};
use crate::ring::POLY_BYTES;

/// The standard's decapsulation key of rank `K`, and its matrix. Its secrets are wiped on drop.
#[derive(Clone)]
pub struct Expanded<const K: usize> {
    pub(crate) matrix: Matrix<K>,
    pub(crate) s: [[u8; POLY_BYTES]; K],
    /// It has room for the largest rank.
    pub(crate) public: [u8; 4 * POLY_BYTES + 32],
    pub(crate) z: [u8; 32],
    pub(crate) public_hash: LazyHash,
}

impl<const K: usize> Expanded<K> {
    pub const PUBLIC_BYTES: usize = K * POLY_BYTES + 32;
    /// The length of the standard's form: s, the public key, its hash, and z.
    pub const STANDARD_BYTES: usize = K * POLY_BYTES + Self::PUBLIC_BYTES + 64;

    #[inline]
    pub fn public_key(&self) -> &[u8] {
        &self.public[..Self::PUBLIC_BYTES]
    }

    pub fn write_standard(&self, cpu: Cpu, out: &mut [u8]) {
        let (s, rest) = out.split_at_mut(K * POLY_BYTES);
        let (public, rest) = rest.split_at_mut(Self::PUBLIC_BYTES);
        let (hash, z) = rest.split_at_mut(32);
        s.copy_from_slice(self.s.as_flattened());
        public.copy_from_slice(self.public_key());
        SHA3_256.digest(cpu, hash, &[public]);
        z.copy_from_slice(&self.z);
    }

    /// Becomes the key that has this standard form, whose public key the caller has checked.
    ///
    /// # Errors
    /// If the hash in it is not that of its public key.
    pub fn read_standard(&mut self, cpu: Cpu, standard: &[u8]) -> Result<(), Error> {
        let (s, rest) = standard.split_at(K * POLY_BYTES);
        let (public, rest) = rest.split_at(Self::PUBLIC_BYTES);
        let (claimed_hash, z) = rest.split_at(32);
        let mut hash = [0; 32];
        SHA3_256.digest(cpu, &mut hash, &[public]);
        if hash != claimed_hash {
            return Err(Error::NonCanonical);
        }
        self.s.as_flattened_mut().copy_from_slice(s);
        self.public[..Self::PUBLIC_BYTES].copy_from_slice(public);
        self.z.copy_from_slice(z);
        self.public_hash.set(&hash);
        sample(from_mut(&mut self.matrix), &mut [[[State::ZERO; K]; K]], once(rho_of(public))).finish(cpu);
        Ok(())
    }
}

impl<const K: usize> Default for Expanded<K> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            matrix: [[Entry::EMPTY; K]; K],
            s: [[0; _]; K],
            public: [0; _],
            z: [0; _],
            public_hash: LazyHash::default(),
        }
    }
}

impl<const K: usize> Drop for Expanded<K> {
    fn drop(&mut self) {
        secret::wipe(self.s.as_flattened_mut(), 0);
        secret::wipe(&mut self.z, 0);
    }
}

/// The hash of the public key, once a decapsulation has needed it.
///
/// Alone it would take a long run of permutations. The first decapsulation has a hash just as long, beside which it is free.
/// Threads that race to set it write the same words, so it needs no lock.
#[derive(Default)]
pub struct LazyHash {
    words: [AtomicU32; 8],
    is_known: AtomicBool,
}

impl LazyHash {
    pub fn get(&self) -> Option<[u8; 32]> {
        self.is_known.load(Acquire).then(|| {
            let mut hash = [0; 32];
            let places = hash.as_chunks_mut().0.iter_mut().zip(&self.words);
            places.for_each(|(bytes, word)| *bytes = word.load(Relaxed).to_ne_bytes());
            hash
        })
    }

    pub fn set(&self, hash: &[u8; 32]) {
        let places = hash.as_chunks().0.iter().zip(&self.words);
        places.for_each(|(bytes, word)| word.store(u32::from_ne_bytes(*bytes), Relaxed));
        self.is_known.store(true, Release);
    }
}

impl Clone for LazyHash {
    fn clone(&self) -> Self {
        let copy = Self::default();
        self.get().inspect(|hash| copy.set(hash));
        copy
    }
}
