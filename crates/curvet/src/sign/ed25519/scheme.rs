//! Signing and verifying. H is SHA-512 as a little-endian number, and L is the order of B.
//!
//! ```text
//! a ‖ prefix = SHA-512(secret)    A = a B, with a clamped
//! r = H(prefix ‖ message)         R = r B
//! h = H(R ‖ A ‖ message)          S = r + h a  (mod L)
//! ```

use zeroize::Zeroizing;

use super::Ed25519;
use crate::agreement::driver::{gather, multiply_all, nth, nth_mut};
use crate::agreement::rfc7748::clamp;
use crate::bytes::Secret;
use crate::curve::sums::Number;
use crate::field::{Words, p25519::P25519, residue::Fp};
use crate::group::ed25519::curve::{Curve, ORDER, multiply_generator};
use crate::group::ed25519::double_scalar::{has_small_order_vartime, is_balanced_vartime};
use crate::group::ed25519::encoding::{Element, decode, decode_all, encode};
use crate::group::edwards::Extended;
use crate::sign::{sha512, system::System};
use crate::{Error, cpu::Cpu};

/// The clamped scalar, and then the prefix.
pub fn expand(secret: &[u8]) -> Secret<[u8; 64]> {
    let mut expanded = sha512(&[secret]);
    clamp::<crate::x25519::curve::Curve>(&expanded.0[..32]).write(&mut expanded.0[..32]);
    expanded
}

/// H, reduced.
pub fn hash_to_scalar(parts: &[&[u8]]) -> Number {
    let digest = sha512(parts);
    ORDER.reduce_wide(&[Words::read(&digest.0[..32]), Words::read(&digest.0[32..])])
}

/// (1 + y)/(1 - y).
pub fn montgomery_u(point: &Extended<Curve>) -> [u8; 32] {
    let ([_, y, _, z], mut out) = (point.0.map(|number| Element::from_number(&number)), [0; 32]);
    z.plus(&y).times(&z.minus(&y).invert()).number().write(&mut out);
    out
}

/// Gives `finish` the x and y of B times each item's scalar. The items share an inversion.
fn multiples_of_generator(
    cpu: Cpu,
    items: usize,
    scalar: &dyn Fn(usize) -> Number,
    finish: &mut dyn FnMut(usize, &[[u64; 4]; 2]),
) {
    let multiply = &mut |group, lanes, out: &mut _| multiply_generator(cpu, lanes, &gather(&group, scalar), out);
    multiply_all::<P25519, 2>(cpu, items, multiply, finish);
}

impl System for Ed25519 {
    type Point = Extended<Curve>;

    /// The point has order L, since no clamped scalar is a multiple of it.
    #[inline(never)]
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Self::Point {
        let mut public = [[0; 4]; 2];
        multiples_of_generator(cpu, 1, &|_| Words::read(&expand(secret).0[..32]), &mut |_, point| public = *point);
        encode(&public, out);
        let [x, y] = public;
        Extended::new([x, y, Element::from_number(&x).times(&Fp(y)).0, Words::small(1)])
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        let a = &|item| Words::read(&expand(nth(secrets, 32, item)).0[..32]);
        multiples_of_generator(cpu, secrets.len() / 32, a, &mut |item, point| encode(point, nth_mut(out, 32, item)));
    }

    #[inline(never)]
    fn sign(cpu: Cpu, out: &mut [u8], secret: &[u8], public: Option<&[u8]>, message: &[u8]) {
        let expanded = expand(secret);
        let (a, prefix) = expanded.0.split_at(32);
        let scalars = Zeroizing::new([hash_to_scalar(&[prefix, message]), Words::read(a)]);
        let [r, a] = &*scalars;

        let mut points = [[0; 32]; 2];
        let unknown = if public.is_some() { 1 } else { 2 };
        multiples_of_generator(cpu, unknown, &|item| scalars[item], &mut |item, point| {
            encode(point, &mut points[item])
        });
        let (commitment, public) = (&points[0], public.unwrap_or(&points[1]));

        let product = Zeroizing::new(ORDER.mul(a, &hash_to_scalar(&[commitment, public, message])));
        out[..32].copy_from_slice(commitment);
        ORDER.add(r, &product).write(&mut out[32..]);
    }

    #[inline(never)]
    fn decode_public_vartime(cpu: Cpu, public: &[u8]) -> Result<Self::Point, Error> {
        decode(cpu, public).and_then(check_order_vartime)
    }

    fn check_signature_vartime(signature: &[u8]) -> Result<(), Error> {
        let (_, is_reduced) = Number::read(&signature[32..]).minus(&ORDER.value);
        if is_reduced { Ok(()) } else { Err(Error::MalformedSignature) }
    }

    #[inline(never)]
    fn verify_vartime(
        cpu: Cpu,
        signature: &[u8],
        public: &[u8],
        key: &Self::Point,
        message: &[u8],
    ) -> Result<(), Error> {
        check_equation_vartime(cpu, [signature, public, message], decode(cpu, &signature[..32]), key)
    }

    /// Both points are decoded together.
    #[inline(never)]
    fn verify_once_vartime(cpu: Cpu, signature: &[u8], public: &[u8], message: &[u8]) -> Result<(), Error> {
        let [key, r, ..] = decode_all(cpu, &[public.as_chunks().0[0], signature.as_chunks().0[0]]);
        let key = key.and_then(check_order_vartime)?;
        Self::check_signature_vartime(signature)?;
        check_equation_vartime(cpu, [signature, public, message], r, &key)
    }
}

fn check_order_vartime(key: Extended<Curve>) -> Result<Extended<Curve>, Error> {
    if has_small_order_vartime(&key) { Err(Error::SmallOrder) } else { Ok(key) }
}

fn check_equation_vartime(
    cpu: Cpu,
    [signature, public, message]: [&[u8]; 3],
    r: Result<Extended<Curve>, Error>,
    key: &Extended<Curve>,
) -> Result<(), Error> {
    let (r, (commitment, response)) = (r.or(Err(Error::MalformedSignature))?, signature.split_at(32));
    let h = hash_to_scalar(&[commitment, public, message]);
    if is_balanced_vartime(cpu, [&r, key], &h, &Words::read(response)) { Ok(()) } else { Err(Error::WrongSignature) }
}
