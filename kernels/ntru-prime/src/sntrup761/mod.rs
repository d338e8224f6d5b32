//! With Hₙ the first half of the SHA-512 of the byte n and its input:
//!
//! - a secret key is f, 1/g, the public key, a random ρ and H₄ of the public key;
//! - a ciphertext is the rounded hr, and H₂(H₃(r) ‖ H₄(public key));
//! - the shared key is H₁(H₃(r) ‖ ciphertext), or for a bad ciphertext H₀(H₃(ρ) ‖ ciphertext).

mod encoding;

use core::ops::Range;

use sha2::{Digest, Sha512};

use crate::{Cryptosystem, Key, Parameters, Poly, Stream, small};
use arith::cpu::{Cpu, Depth, Depths, secret};
use arith::system::kem::System;
use arith::{Error, Random};
use encoding::{decode, encode};

type Ring = crate::Ring<Sntrup761>;
type Hash = [u8; 32];

const SMALL: usize = Sntrup761::SMALL_BYTES;
const RESIDUES: u32 = Sntrup761::Q as u32;
const ROUNDED: u32 = RESIDUES / 3 + 1;
/// The parts of a secret key.
const PUBLIC: Range<usize> = 2 * SMALL..2 * SMALL + Sntrup761::PUBLIC_BYTES;
const RHO: Range<usize> = PUBLIC.end..PUBLIC.end + SMALL;
const PUBLIC_HASH: Range<usize> = RHO.end..Sntrup761::SECRET_BYTES;
/// Where a ciphertext's hash begins.
const CONFIRMATION: usize = Sntrup761::CIPHERTEXT_BYTES - 32;

/// Names the kernels of the KEM.
#[derive(Clone, Copy)]
pub enum Sntrup761 {}

impl Parameters for Sntrup761 {
    const P: usize = 761;
    const Q: i16 = 4591;
}

impl Cryptosystem for Sntrup761 {
    const WEIGHT: usize = 286;
}

fn hash(tag: u8, first: &[u8], second: &[u8]) -> Hash {
    let mut hasher = Sha512::new();
    let mut digest = [0; 64];
    [&[tag], first, second].into_iter().for_each(|part| hasher.update(part));
    hasher.finalize_into((&mut digest).into());
    digest.as_chunks().0[0]
}

/// Writes the ciphertext that `r` gives, and returns H₃(r).
fn seal(ring: &Ring, ciphertext: &mut [u8], r: &Poly, public: &[u8], public_hash: &[u8]) -> Hash {
    let r_hash = hash(3, &small::encode(ring, r)[..SMALL], &[]);
    let mut h = Poly::ZERO;
    decode::<RESIDUES>(ring.cpu, &mut h, public);
    ring.map_affine(&mut h, 1, -Sntrup761::HALF);
    ring.encrypt(&mut h, r);
    encode::<ROUNDED>(ring.cpu, &mut ciphertext[..CONFIRMATION], &mut h);
    ciphertext[CONFIRMATION..].copy_from_slice(&hash(2, &r_hash, public_hash));
    r_hash
}

/// Writes the ciphertext and the key that `r` gives.
fn hide(ring: &Ring, ciphertext: &mut [u8], key: &mut [u8], r: &Poly, public: &[u8]) {
    let r_hash = seal(ring, ciphertext, r, public, &hash(4, public, &[]));
    key.copy_from_slice(&hash(1, &r_hash, ciphertext));
}

impl Sntrup761 {
    /// Makes a key at the start of each `STRIDE` bytes. What follows it is random.
    pub fn generate_spaced<const STRIDE: usize>(
        cpu: Cpu,
        secrets: &mut [u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        let ring = &Ring::new(cpu);
        let secrets = secrets.as_chunks_mut::<STRIDE>().0;
        crate::generate(ring, secrets.len(), rng, &mut |item, Key { f, g_inverse, h }, stream| {
            let secret = &mut secrets[item];
            let mut digits = h.clone();
            secret[..SMALL].copy_from_slice(&small::encode(ring, f)[..SMALL]);
            secret[SMALL..2 * SMALL].copy_from_slice(&small::encode(ring, g_inverse)[..SMALL]);
            digits.iter_mut().for_each(|digit| *digit = digit.wrapping_add(Self::HALF));
            encode::<RESIDUES>(cpu, &mut secret[PUBLIC], &mut digits);
            stream.fill(&mut secret[RHO.start..]);
            let public_hash = hash(4, &secret[PUBLIC], &[]);
            secret[PUBLIC_HASH].copy_from_slice(&public_hash);
        })
    }
}

impl System for Sntrup761 {
    const NAME: &'static str = "sntrup761";
    const SECRET_BYTES: usize = 1763;
    const PUBLIC_BYTES: usize = 1158;
    const CIPHERTEXT_BYTES: usize = 1039;
    const SHARED_BYTES: usize = 32;
    const STACK: Depths = Depths { base: Depth::kib(56, 56), single: Depth::kib(28, 28), batch: Depth::kib(120, 120) };

    type Expanded = ();

    #[inline(never)]
    fn generate(cpu: Cpu, secrets: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        Self::generate_spaced::<{ Self::SECRET_BYTES }>(cpu, secrets, rng)
    }

    fn public_keys(_: Cpu, out: &mut [u8], secrets: &[u8]) {
        for (public, secret) in out.chunks_exact_mut(Self::PUBLIC_BYTES).zip(secrets.chunks_exact(Self::SECRET_BYTES)) {
            public.copy_from_slice(&secret[PUBLIC]);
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
        let ring = &Ring::new(cpu);
        let mut r = Poly::ZERO;
        Stream::new(rng)?.short(ring, &mut r);
        hide(ring, ciphertext, key, &r, public);
        Ok(())
    }

    #[inline(never)]
    fn decapsulate(cpu: Cpu, key: &mut [u8], secret: &[u8], _: &(), ciphertext: &[u8]) -> Result<(), Error> {
        let ring = &Ring::new(cpu);
        let mut expected = [0; Self::CIPHERTEXT_BYTES];
        let mut r = Poly::ZERO;
        decode::<ROUNDED>(cpu, &mut r, &ciphertext[..CONFIRMATION]);
        let is_short = ring.decrypt(&mut r, secret, &secret[SMALL..]);
        // Any other r becomes `WEIGHT` ones and then zeros.
        r.iter_mut().for_each(|coefficient| *coefficient &= is_short as i16);
        r[..Self::WEIGHT].iter_mut().for_each(|coefficient| *coefficient |= !is_short as i16 & 1);

        let mut chosen = seal(ring, &mut expected, &r, &secret[PUBLIC], &secret[PUBLIC_HASH]);
        let is_genuine = secret::equal_mask(&expected, ciphertext) as u8;
        let rho_hash = hash(3, &secret[RHO], &[]);
        chosen.iter_mut().zip(&rho_hash).for_each(|(byte, other)| *byte ^= !is_genuine & (*byte ^ other));
        key.copy_from_slice(&hash(is_genuine & 1, &chosen, ciphertext));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::ToOwned;

    use super::*;
    use crate::testing as any_kem;

    kem_tests!(Sntrup761);

    #[test]
    fn a_chosen_r_gives_the_known_ciphertext() {
        any_kem::a_chosen_r_gives_the_known_ciphertext::<Sntrup761>(hide);
    }

    #[test]
    fn short_polynomials_are_spread_evenly() {
        any_kem::short_polynomials_are_spread_evenly::<Sntrup761>();
    }

    #[test]
    fn any_bytes_decode_to_digits_that_encode_and_decode_again() {
        fn check<const RADIX: u32>(cpu: Cpu, bytes: &mut [u8]) {
            let (mut digits, mut again) = (Poly::ZERO, Poly([-1; 768]));
            decode::<RADIX>(cpu, &mut digits, bytes);
            assert!(digits.iter().all(|&digit| (0..RADIX as i16).contains(&digit)) && digits[761..] == [0; 7]);
            encode::<RADIX>(cpu, bytes, &mut digits.clone());
            decode::<RADIX>(cpu, &mut again, bytes);
            assert_eq!(again, digits);
        }

        let mut rng = arith::testing::Seeded::new(1531);
        for (round, cpu) in (0..30).flat_map(|round| Cpu::each().map(move |cpu| (round, cpu))) {
            let mut bytes = [0; 1158].map(|_| if rng.word() % 29 < round { 0xff } else { rng.word() as u8 });
            check::<ROUNDED>(cpu, &mut bytes[..CONFIRMATION].to_owned());
            check::<RESIDUES>(cpu, &mut bytes);
        }
    }
}
