//! Signing and verifying. H is the first half of SHA-512, as a little-endian number, and N is the order of G.
//!
//! ```text
//! s ‖ prefix = SHA-512(secret)    A = s G
//! r = H(prefix ‖ message)         R = r G
//! h = H(R ‖ A ‖ message)          S = r - s h  (mod N)
//! ```

use zeroize::Zeroizing;

use super::SchnorrQ;
use crate::agreement::driver::{gather, multiply_all, nth, nth_mut};
use crate::field::Words;
use crate::field::m127::{Fp2, M127Squared};
use crate::fourq::curve::{Affine, D, GENERATOR, ORDER};
use crate::fourq::double_scalar::double_scalar_mul_vartime;
use crate::fourq::exchange::{has_small_order_vartime, multiply_generator};
use crate::sign::{sha512, system::System};
use crate::{Error, cpu::Cpu};

type Scalar = [u64; 4];

/// H, which is not reduced.
fn hash_to_scalar(parts: &[&[u8]]) -> Scalar {
    Words::read(&sha512(parts).0[..32])
}

/// Gives `finish` G times each item's scalar. The items share an inversion.
fn multiples_of_generator(
    cpu: Cpu,
    items: usize,
    scalar: &dyn Fn(usize) -> Scalar,
    finish: &mut dyn FnMut(usize, Affine),
) {
    multiply_all::<M127Squared, 2>(
        cpu,
        items,
        &mut |group, lanes, out| multiply_generator(cpu, lanes, &gather(&group, scalar), out),
        &mut |item, &[x, y]| finish(item, Affine { x: Fp2::from_words(x), y: Fp2::from_words(y) }),
    );
}

/// `p - q`. The addition law is complete, so neither denominator is zero.
fn difference(p: &Affine, q: &Affine) -> Affine {
    let t = D * p.x * q.x * p.y * q.y;
    Affine { x: (p.x * q.y - p.y * q.x).divide(Fp2::ONE - t), y: (p.y * q.y - p.x * q.x).divide(Fp2::ONE + t) }
}

impl System for SchnorrQ {
    type Point = Affine;

    /// The point has order N, unless H(secret) is a multiple of N; to find such a secret is to break SHA-512.
    #[inline(never)]
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Affine {
        let mut public = GENERATOR;
        multiples_of_generator(cpu, 1, &|_| hash_to_scalar(&[secret]), &mut |_, point| public = point);
        public.encode(out);
        public
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        let s = &|item| hash_to_scalar(&[nth(secrets, 32, item)]);
        multiples_of_generator(cpu, secrets.len() / 32, s, &mut |item, point| point.encode(nth_mut(out, 32, item)));
    }

    #[inline(never)]
    fn sign(cpu: Cpu, out: &mut [u8], secret: &[u8], public: Option<&[u8]>, message: &[u8]) {
        let expanded = sha512(&[secret]);
        let (s, prefix) = expanded.0.split_at(32);
        let scalars = Zeroizing::new([hash_to_scalar(&[prefix, message]), Words::read(s)]);
        let [r, s] = &*scalars;

        let mut points = [[0; 32]; 2];
        let unknown = if public.is_some() { 1 } else { 2 };
        multiples_of_generator(cpu, unknown, &|item| scalars[item], &mut |item, point| point.encode(&mut points[item]));
        let (commitment, public) = (&points[0], public.unwrap_or(&points[1]));

        let h = hash_to_scalar(&[commitment, public, message]);
        let terms = Zeroizing::new([ORDER.reduce(r), ORDER.mul(s, &h)]);
        out[..32].copy_from_slice(commitment);
        ORDER.sub(&terms[0], &terms[1]).write(&mut out[32..]);
    }

    #[inline(never)]
    fn decode_public_vartime(cpu: Cpu, public: &[u8]) -> Result<Affine, Error> {
        let point = Affine::decode_vartime(cpu, public)?;
        if has_small_order_vartime(cpu, &point) { Err(Error::SmallOrder) } else { Ok(point) }
    }

    fn check_signature_vartime(signature: &[u8]) -> Result<(), Error> {
        let (_, is_reduced) = Scalar::read(&signature[32..]).minus(&ORDER.value);
        if is_reduced { Ok(()) } else { Err(Error::MalformedSignature) }
    }

    #[inline(never)]
    fn verify_vartime(cpu: Cpu, signature: &[u8], public: &[u8], point: &Affine, message: &[u8]) -> Result<(), Error> {
        let (commitment, response) = signature.split_at(32);
        let h = hash_to_scalar(&[commitment, public, message]);
        let (expected, mut encoded) = (double_scalar_mul_vartime(cpu, &Words::read(response), &h, point), [0; 32]);
        expected.encode(&mut encoded);
        // Every signature that `sign` makes ends here, and its R is never decoded.
        if encoded == commitment {
            return Ok(());
        }
        let found = Affine::decode_vartime(cpu, commitment).or(Err(Error::MalformedSignature))?;
        if has_small_order_vartime(cpu, &difference(&expected, &found)) { Ok(()) } else { Err(Error::WrongSignature) }
    }
}
