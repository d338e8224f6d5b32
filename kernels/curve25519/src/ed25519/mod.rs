//! Ed25519 as a [`Schnorr`] scheme, and its verifier. H is all of SHA-512, as a little-endian number.

#[cfg(feature = "alloc")]
pub mod batch;
pub mod each;

use crate::edwards::curve::{Curve, ORDER, multiply_generator};
use crate::edwards::double_scalar::is_balanced_vartime;
use crate::edwards::encoding::{decode, decode_all, encode, extend};
use crate::edwards::roots::negated;
use crate::field::{Fp, P25519};
use arith::cpu::{Cpu, Depth, Depths};
use arith::curve::rfc7748::clamp;
use arith::curve::sums::Number;
use arith::field::Words;
use arith::field::dispatch::Spread;
use arith::field::order::Order;
use arith::field::words::hex;
use arith::group::edwards::{Extended, Projective};
use arith::schnorr::{self, Coordinates, Schnorr, sha512};
use arith::system::sign::{Kept, System};
use arith::{Error, Message};

/// Names the kernels of the signature scheme.
#[derive(Clone, Copy)]
pub enum Ed25519 {}

impl Schnorr for Ed25519 {
    type Over = P25519;
    const ORDER: &'static Order = &ORDER;
    const SUBTRACTS: bool = false;

    fn expand(secret: &[u8]) -> [u8; 64] {
        let mut expanded = sha512(&[secret]);
        clamp::<crate::x25519::curve::Curve>(&expanded[..32]).write(&mut expanded[..32]);
        expanded
    }

    fn reduce(digest: &[u8; 64]) -> Number {
        ORDER.reduce_wide(&[Words::read(&digest[..32]), Words::read(&digest[32..])])
    }

    fn multiply_generator(cpu: Cpu, spread: Spread, scalars: &[Number], out: &mut [Projective]) {
        multiply_generator(cpu, spread, scalars, out);
    }

    fn encode(point: &Coordinates, out: &mut [u8]) {
        encode(point, out);
    }
}

/// The X25519 key (1 + y)/(1 - y). It refuses a point with a component of small order, which no secret has.
pub fn montgomery_u(cpu: Cpu, point: &Extended<Curve>) -> Result<[u8; 32], Error> {
    Error::WrongSubgroup.unless(point.subgroup_mask(cpu))?;
    let [_, y, _, z] = point.0.map(Fp::from_words);
    let mut out = [0; 32];
    (z + y).divide(z - y).words().write(&mut out);
    Ok(out)
}

impl System for Ed25519 {
    const NAME: &'static str = "ed25519";
    const SECRET_BYTES: usize = 32;
    const PUBLIC_BYTES: usize = 32;
    const SIGNATURE_BYTES: usize = 64;
    const STACK: Depths = Depths {
        base: Depth::kib(7, 9).without_table(20, 32),
        single: Depth::kib(10, 14).without_table(24, 32),
        batch: Depth::kib(20, 32).without_table(40, 72),
    };

    type Point = Extended<Curve>;

    /// The point has order N, since no clamped scalar is a multiple of it.
    #[inline(never)]
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Self::Point {
        extend(&schnorr::public_key::<Self>(cpu, out, secret))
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
    fn decode_public_vartime(cpu: Cpu, public: &[u8]) -> Result<Self::Point, Error> {
        decode_all::<1>(cpu, public.as_chunks().0)[0].and_then(check_order_vartime).map(|key| extend(&key))
    }

    fn check_signature_vartime(signature: &[u8]) -> Result<(), Error> {
        schnorr::check_signature_vartime::<Self>(signature)
    }

    #[inline(never)]
    fn verify_vartime(
        cpu: Cpu,
        signature: &[u8],
        public: &[u8],
        key: &Self::Point,
        message: &mut dyn Message,
    ) -> Result<(), Error> {
        check_equation_vartime(cpu, [signature, public], message, decode(cpu, &signature[..32]), key)
    }

    /// Both points are decoded together.
    #[inline(never)]
    fn verify_once_vartime(cpu: Cpu, signature: &[u8], public: &[u8], message: &mut dyn Message) -> Result<(), Error> {
        let [key, r] = decode_all(cpu, &[public.as_chunks().0[0], signature.as_chunks().0[0]]);
        let key = key.and_then(check_order_vartime)?;
        Self::check_signature_vartime(signature)?;
        check_equation_vartime(cpu, [signature, public], message, r.map(|r| extend(&r)), &extend(&key))
    }
}

/// Refuses the eight points of small order, by their canonical y.
fn check_order_vartime(key: Coordinates) -> Result<Coordinates, Error> {
    const OF_ORDER_EIGHT: Number = hex("05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826");
    let is_small = |y: Number| [Words::small(0), Words::small(1), OF_ORDER_EIGHT].contains(&y);
    if is_small(key[1]) || is_small(negated(&key[1])) { Err(Error::SmallOrder) } else { Ok(key) }
}

fn check_equation_vartime(
    cpu: Cpu,
    [signature, public]: [&[u8]; 2],
    message: &mut dyn Message,
    r: Result<Extended<Curve>, Error>,
    key: &Extended<Curve>,
) -> Result<(), Error> {
    let r = r.or(Err(Error::MalformedSignature))?;
    let (commitment, response) = signature.split_at(32);
    let h = schnorr::challenge::<Ed25519>(commitment, public, message)?;
    if is_balanced_vartime(cpu, [&r, key], &h, &Words::read(response)) { Ok(()) } else { Err(Error::WrongSignature) }
}
