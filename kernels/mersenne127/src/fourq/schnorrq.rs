//! SchnorrQ as a [`Schnorr`] scheme, and its verifier. H is the first half of SHA-512, as a little-endian number.

use super::curve::{Affine, D, ORDER};
use super::double_scalar::double_scalar_mul_vartime;
use super::exchange::{check_peer_vartime, has_small_order_vartime, multiply_generator};
use crate::field::{Fp2, M127Squared};
use arith::cpu::{Cpu, Depth, Depths};
use arith::curve::sums::Number;
use arith::field::Words;
use arith::field::dispatch::Spread;
use arith::field::order::Order;
use arith::group::edwards::Projective;
use arith::schnorr::{self, Coordinates, Schnorr};
use arith::system::sign::{Kept, System};
use arith::{Error, Message};

/// Names the kernels of the signature scheme.
#[derive(Clone, Copy)]
pub enum SchnorrQ {}

impl Schnorr for SchnorrQ {
    type Over = M127Squared;
    const ORDER: &'static Order = &ORDER;
    const SUBTRACTS: bool = true;

    fn reduce(digest: &[u8; 64]) -> Number {
        ORDER.reduce(&Words::read(&digest[..32]))
    }

    fn multiply_generator(cpu: Cpu, spread: Spread, scalars: &[Number], out: &mut [Projective]) {
        multiply_generator(cpu, spread, scalars, out);
    }

    fn encode(point: &Coordinates, out: &mut [u8]) {
        Affine::from_numbers(point).encode(out);
    }
}

/// `p - q`. The addition law is complete, so neither denominator is zero.
fn difference(p: &Affine, q: &Affine) -> Affine {
    let t = D * p.x * q.x * p.y * q.y;
    Affine { x: (p.x * q.y - p.y * q.x).divide(Fp2::ONE - t), y: (p.y * q.y - p.x * q.x).divide(Fp2::ONE + t) }
}

impl System for SchnorrQ {
    const NAME: &'static str = "schnorrq";
    const SECRET_BYTES: usize = 32;
    const PUBLIC_BYTES: usize = 32;
    const SIGNATURE_BYTES: usize = 64;
    const STACK: Depths = Depths {
        base: Depth::kib(7, 9).without_table(14, 20),
        single: Depth::kib(10, 14).without_table(20, 24),
        batch: Depth::kib(20, 32).without_table(28, 104),
    };

    type Point = Affine;

    /// The point has order N, unless H(secret) is a multiple of N; to find such a secret is to break SHA-512.
    #[inline(never)]
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Affine {
        Affine::from_numbers(&schnorr::public_key::<Self>(cpu, out, secret))
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        schnorr::public_keys::<Self>(cpu, out, secrets);
    }

    fn expand(secret: &[u8]) -> [u8; 64] {
        <Self as Schnorr>::expand(secret)
    }

    #[inline(never)]
    fn sign(
        cpu: Cpu,
        out: &mut [u8],
        secret: &[u8],
        kept: Option<Kept>,
        message: &mut dyn Message,
    ) -> Result<(), Error> {
        schnorr::sign::<Self>(cpu, out, secret, kept, message)
    }

    #[inline(never)]
    fn decode_public_vartime(cpu: Cpu, public: &[u8]) -> Result<Affine, Error> {
        check_peer_vartime(cpu, public)
    }

    fn check_signature_vartime(signature: &[u8]) -> Result<(), Error> {
        schnorr::check_signature_vartime::<Self>(signature)
    }

    #[inline(never)]
    fn verify_vartime(
        cpu: Cpu,
        signature: &[u8],
        public: &[u8],
        point: &Affine,
        message: &mut dyn Message,
    ) -> Result<(), Error> {
        let (commitment, response) = signature.split_at(32);
        let h = schnorr::challenge::<Self>(commitment, public, message)?;
        let expected = double_scalar_mul_vartime(cpu, &Words::read(response), &h, point);
        let mut encoded = [0; 32];
        expected.encode(&mut encoded);
        // Every signature that `sign` makes ends here, and its R is never decoded.
        if encoded == commitment {
            return Ok(());
        }
        let found = Affine::decode_vartime(cpu, commitment).or(Err(Error::MalformedSignature))?;
        if has_small_order_vartime(cpu, &difference(&expected, &found)) { Ok(()) } else { Err(Error::WrongSignature) }
    }
}
