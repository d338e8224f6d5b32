//! The two parts, joined.

use sha2::{Digest, Sha512};

use arith::cpu::{Cpu, Depth, Depths};
use arith::system::{agreement::System as _, kem::System};
use curve25519::x25519::X25519;
use ntru_prime::sntrup761::Sntrup761;

use crate::{Error, Random};

/// Names the kernels of both parts.
#[derive(Clone, Copy)]
pub enum Sntrup761X25519 {}

/// Public keys that share the inversion of X25519.
const GROUP: usize = 32;

/// The lattice's result, and then the curve's.
type Results = [u8; 64];

fn finish(key: &mut [u8], results: &Results) {
    key.copy_from_slice(&Sha512::digest(results));
}

impl System for Sntrup761X25519 {
    const NAME: &'static str = "sntrup761x25519";
    const SECRET_BYTES: usize = Sntrup761::SECRET_BYTES + 32;
    const PUBLIC_BYTES: usize = Sntrup761::PUBLIC_BYTES + 32;
    const CIPHERTEXT_BYTES: usize = Sntrup761::CIPHERTEXT_BYTES + 32;
    const SHARED_BYTES: usize = 64;
    const STACK: Depths = Depths { base: Depth::kib(56, 56), single: Depth::kib(32, 32), batch: Depth::kib(120, 120) };

    type Expanded = ();

    #[inline(never)]
    fn generate(cpu: Cpu, secrets: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        Sntrup761::generate_spaced::<{ Self::SECRET_BYTES }>(cpu, secrets, rng)
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        let out = out.as_chunks_mut::<{ Self::PUBLIC_BYTES }>().0;
        let secrets = secrets.as_chunks::<{ Self::SECRET_BYTES }>().0;
        for (publics, secrets) in out.chunks_mut(GROUP).zip(secrets.chunks(GROUP)) {
            let mut scalars = [0; 32 * GROUP];
            let mut points = [[0; 32]; GROUP];
            for (scalar, secret) in scalars.as_chunks_mut::<32>().0.iter_mut().zip(secrets) {
                scalar.copy_from_slice(&secret[Sntrup761::SECRET_BYTES..]);
            }
            X25519::public_keys(cpu, points[..secrets.len()].as_flattened_mut(), &scalars[..32 * secrets.len()]);
            for ((public, secret), point) in publics.iter_mut().zip(secrets).zip(&points) {
                let (lattice, curve) = public.split_at_mut(Sntrup761::PUBLIC_BYTES);
                Sntrup761::public_keys(cpu, lattice, &secret[..Sntrup761::SECRET_BYTES]);
                curve.copy_from_slice(point);
            }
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
        let (sealed, point) = ciphertext.split_at_mut(Sntrup761::CIPHERTEXT_BYTES);
        let (lattice, curve) = public.split_at(Sntrup761::PUBLIC_BYTES);
        let (mut scalar, mut results) = ([0; 32], [0; 64]);
        rng.fill(&mut scalar)?;
        X25519::exchange(cpu, point, &mut results[32..], &scalar, curve)?;
        Sntrup761::encapsulate(cpu, sealed, &mut results[..32], lattice, rng)?;
        finish(key, &results);
        Ok(())
    }

    #[inline(never)]
    fn decapsulate(cpu: Cpu, key: &mut [u8], secret: &[u8], _: &(), ciphertext: &[u8]) -> Result<(), Error> {
        let (sealed, point) = ciphertext.split_at(Sntrup761::CIPHERTEXT_BYTES);
        let (lattice, scalar) = secret.split_at(Sntrup761::SECRET_BYTES);
        let mut results = [0; 64];
        X25519::agree(cpu, &mut results[32..], scalar, point)?;
        Sntrup761::decapsulate(cpu, &mut results[..32], lattice, &(), sealed)?;
        finish(key, &results);
        Ok(())
    }
}

#[cfg(test)]
arith::kem_tests!(Sntrup761X25519);
