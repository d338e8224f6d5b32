//! Ed25519 as a [`Schnorr`] scheme, and its verifier. H is all of SHA-512, as a little-endian number.

use super::Ed25519;
use crate::agreement::rfc7748::clamp;
use crate::cpu::{Depth, Depths};
use crate::curve::sums::Number;
use crate::field::{Words, dispatch::Spread, order::Order, p25519::P25519, residue::Fp};
use crate::group::ed25519::curve::{Curve, ORDER, multiply_generator};
use crate::group::ed25519::double_scalar::{has_small_order_vartime, is_balanced_vartime};
use crate::group::ed25519::encoding::{decode, decode_all, encode};
use crate::group::ed25519::roots::Element;
use crate::group::edwards::{Extended, Projective};
use crate::sign::Message;
use crate::sign::schnorr::{self, Coordinates, Schnorr, sha512};
use crate::sign::system::System;
use crate::{Error, cpu::Cpu};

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

/// (1 + y)/(1 - y).
pub fn montgomery_u(point: &Extended<Curve>) -> [u8; 32] {
    let ([_, y, _, z], mut out) = (point.0.map(|number| Element::from_number(&number)), [0; 32]);
    z.plus(&y).times(&z.minus(&y).invert()).number().write(&mut out);
    out
}

impl System for Ed25519 {
    const STACK: Depths = Depths {
        base: Depth::kib(7, 14).without_table(20, 32),
        single: Depth::kib(10, 16).without_table(24, 32),
        batch: Depth::kib(20, 32).without_table(40, 72),
    };

    type Point = Extended<Curve>;

    /// The point has order N, since no clamped scalar is a multiple of it.
    #[inline(never)]
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Self::Point {
        let [x, y] = schnorr::public_key::<Self>(cpu, out, secret);
        Extended::new([x, y, Element::from_number(&x).times(&Fp(y)).0, Words::small(1)])
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        schnorr::public_keys::<Self>(cpu, out, secrets);
    }

    #[inline(never)]
    fn sign(
        cpu: Cpu,
        out: &mut [u8],
        secret: &[u8],
        public: Option<&[u8]>,
        message: &mut dyn Message,
    ) -> Result<(), Error> {
        schnorr::sign::<Self>(cpu, out, secret, public, message)
    }

    #[inline(never)]
    fn decode_public_vartime(cpu: Cpu, public: &[u8]) -> Result<Self::Point, Error> {
        decode(cpu, public).and_then(check_order_vartime)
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
        let [key, r, ..] = decode_all(cpu, &[public.as_chunks().0[0], signature.as_chunks().0[0]]);
        let key = key.and_then(check_order_vartime)?;
        Self::check_signature_vartime(signature)?;
        check_equation_vartime(cpu, [signature, public], message, r, &key)
    }
}

fn check_order_vartime(key: Extended<Curve>) -> Result<Extended<Curve>, Error> {
    if has_small_order_vartime(&key) { Err(Error::SmallOrder) } else { Ok(key) }
}

fn check_equation_vartime(
    cpu: Cpu,
    [signature, public]: [&[u8]; 2],
    message: &mut dyn Message,
    r: Result<Extended<Curve>, Error>,
    key: &Extended<Curve>,
) -> Result<(), Error> {
    let (r, (commitment, response)) = (r.or(Err(Error::MalformedSignature))?, signature.split_at(32));
    let h = schnorr::challenge::<Ed25519>(commitment, public, message)?;
    if is_balanced_vartime(cpu, [&r, key], &h, &Words::read(response)) { Ok(()) } else { Err(Error::WrongSignature) }
}
