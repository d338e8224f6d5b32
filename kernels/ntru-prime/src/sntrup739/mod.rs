//! A secret key is f, 1/g and the public key. With C ‖ K the SHA-512 of r, a ciphertext is C and the rounded hr, and the
//! shared key is K.

mod encoding;

use sha2::{Digest, Sha512};

use crate::{Cryptosystem, Key, Parameters, Poly, Stream, small};
use arith::cpu::{Cpu, Depth, Depths, secret};
use arith::system::kem::System;
use arith::{Error, Random};
use encoding::{are_within, decode_public, decode_rounded, encode_public, encode_rounded};

type Ring = crate::Ring<Sntrup739>;

const SMALL: usize = Sntrup739::SMALL_BYTES;

/// Names the kernels of the KEM.
#[derive(Clone, Copy)]
pub enum Sntrup739 {}

impl Parameters for Sntrup739 {
    const P: usize = 739;
    const Q: i16 = 9829;
}

impl Cryptosystem for Sntrup739 {
    const WEIGHT: usize = 492;

    /// Modulo 3 the modulus has the factor x³ + x² + 2, which divides one g in 27. Its next has degree 17.
    fn may_be_unit(g: &Poly) -> u64 {
        // That factor divides x^13 - 1.
        let mut folded = [0i32; 13];
        for coefficients in g.chunks(13) {
            folded.iter_mut().zip(coefficients).for_each(|(sum, &term)| *sum = sum.wrapping_add(term.into()));
        }
        // x³ = 1 - x². The remainder's coefficients stay below 2^14.
        let remainder =
            folded.iter().rev().fold([0; 3], |[a, b, c]: [i32; 3], term| [c.wrapping_add(*term), a, b.wrapping_sub(c)]);
        let modulo_3 = |a: i32| a.wrapping_sub((a.wrapping_mul(10923).wrapping_add(1 << 14) >> 15).wrapping_mul(3));
        secret::mask(modulo_3(remainder[0]) | modulo_3(remainder[1]) | modulo_3(remainder[2]) != 0)
    }
}

/// Writes the ciphertext and the key that `r` gives.
fn hide(ring: &Ring, ciphertext: &mut [u8], key: &mut [u8], r: &Poly, public: &[u8]) {
    let h = &mut decode_public(public);
    let digest = Sha512::digest(&small::encode(ring, r)[..SMALL]);
    ring.map_affine(h, 1, 0);
    ring.encrypt(h, r);
    ciphertext[..32].copy_from_slice(&digest[..32]);
    encode_rounded(&mut ciphertext[32..], h);
    key.copy_from_slice(&digest[32..]);
}

/// The residues from 0 up, where `modulus` is more than any magnitude.
fn least_residues(poly: &Poly, modulus: i16) -> Poly {
    // The shift's count is hidden, or the compiler would see a comparison.
    let mut residues = poly.clone();
    let top = secret::opaque(15) as u32;
    residues.iter_mut().for_each(|residue| *residue = residue.wrapping_add(modulus & residue.wrapping_shr(top)));
    residues
}

impl System for Sntrup739 {
    const NAME: &'static str = "sntrup739";
    const SECRET_BYTES: usize = 1602;
    const PUBLIC_BYTES: usize = 1232;
    const CIPHERTEXT_BYTES: usize = 1141;
    const SHARED_BYTES: usize = 32;
    const STACK: Depths = Depths { base: Depth::kib(56, 56), single: Depth::kib(28, 28), batch: Depth::kib(120, 120) };

    type Expanded = ();

    #[inline(never)]
    fn generate(cpu: Cpu, secrets: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        let ring = &Ring::new(cpu);
        crate::generate(ring, secrets.len() / Self::SECRET_BYTES, rng, &mut |item, Key { f, g_inverse, h }, _| {
            let secret = &mut secrets[item * Self::SECRET_BYTES..][..Self::SECRET_BYTES];
            secret[..SMALL].copy_from_slice(&small::encode(ring, f)[..SMALL]);
            secret[SMALL..2 * SMALL].copy_from_slice(&small::encode(ring, &least_residues(g_inverse, 3))[..SMALL]);
            encode_public(&mut secret[2 * SMALL..], &least_residues(h, Self::Q));
        })
    }

    fn public_keys(_: Cpu, out: &mut [u8], secrets: &[u8]) {
        for (public, secret) in out.chunks_exact_mut(Self::PUBLIC_BYTES).zip(secrets.chunks_exact(Self::SECRET_BYTES)) {
            public.copy_from_slice(&secret[2 * SMALL..]);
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
        let r = &mut decode_rounded(&ciphertext[32..]);
        let is_short = ring.decrypt(r, secret, &secret[SMALL..]);
        hide(ring, &mut expected, key, r, &secret[2 * SMALL..]);
        // This KEM rejects openly. Which of the two tests failed stays hidden.
        if secret::declassify(is_short & secret::equal_mask(&expected, ciphertext)) {
            Ok(())
        } else {
            Err(Error::WrongCiphertext)
        }
    }

    fn check_secret(secret: &[u8]) -> Result<(), Error> {
        Self::check_public(&secret[2 * SMALL..])
    }

    #[inline(never)]
    fn check_public(public: &[u8]) -> Result<(), Error> {
        if are_within(&decode_public(public), Self::Q - 1) { Ok(()) } else { Err(Error::NonCanonical) }
    }

    #[inline(never)]
    fn check_ciphertext(ciphertext: &[u8]) -> Result<(), Error> {
        if are_within(&decode_rounded(&ciphertext[32..]), Self::Q / 3) {
            Ok(())
        } else {
            Err(Error::MalformedCiphertext)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing as any_kem;
    use arith::testing::Seeded;
    use arith::testing::kem::cases;

    kem_tests!(Sntrup739);

    #[test]
    fn a_chosen_r_gives_the_known_ciphertext() {
        any_kem::a_chosen_r_gives_the_known_ciphertext::<Sntrup739>(hide);
    }

    #[test]
    fn short_polynomials_are_spread_evenly() {
        any_kem::short_polynomials_are_spread_evenly::<Sntrup739>();
    }

    #[test]
    fn each_refusal_names_its_cause() {
        for case in cases::<Sntrup739>().iter().filter(|case| case.shared.is_none()) {
            let expected = match &case.name {
                name if name.contains("short") => Error::check_length(1141, 1140).unwrap_err(),
                name if name.contains("public key") => Error::NonCanonical,
                name if name.contains("3277") || name.contains("spare bit") => Error::MalformedCiphertext,
                _ => Error::WrongCiphertext,
            };
            assert_eq!(case.open::<Sntrup739>(Cpu::current()), Err(expected), "{}", case.name);
        }
    }

    #[test]
    fn the_quick_test_finds_the_polynomials_that_are_not_units() {
        let (ring, mut stream) = (&Ring::new(Cpu::current()), Stream::new(&mut Seeded::new(27)).unwrap());
        let verdicts =
            [(); 200].map(|()| stream.small(ring)).map(|g| (Sntrup739::may_be_unit(&g), ring.invert_3(&g).1));
        assert!(verdicts.iter().all(|(quick, full)| quick == full) && verdicts.contains(&(0, 0)));
    }
}
