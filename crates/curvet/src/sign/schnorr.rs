//! Schnorr's signer with a nonce from a hash, once for both curves. G is the generator, and N its order.
//!
//! ```text
//! s ‖ prefix = SHA-512(secret)    A = s G
//! r = H(prefix ‖ message)         R = r G
//! h = H(R ‖ A ‖ message)          S = r ± h s  (mod N)
//! ```

use sha2::{Digest, Sha512};
use zeroize::Zeroizing;

use crate::Error;
use crate::bytes::{Secret, nth, nth_mut};
use crate::cpu::Cpu;
use crate::curve::driver::{gather, multiply_all};
use crate::curve::sums::Number;
use crate::field::dispatch::{Representations, Saving, Spread};
use crate::field::{Words, order::Order};
use crate::group::edwards::Projective;

/// Canonical x and y.
pub type Coordinates = [Number; 2];

pub trait Schnorr {
    type Over: Representations<Words = Number>;
    const ORDER: &'static Order;
    /// Whether S is r - h s.
    const SUBTRACTS: bool;

    /// s, and then the prefix.
    fn expand(secret: &[u8]) -> Secret<[u8; 64]> {
        sha512(&[secret])
    }
    /// H, reduced.
    fn hash_to_scalar(parts: &[&[u8]]) -> Number;
    /// The scalars may be any numbers.
    fn multiply_generator(cpu: Cpu, spread: Spread, scalars: &[Number], out: &mut [Projective]);
    fn encode(point: &Coordinates, out: &mut [u8]);
}

pub fn sha512(parts: &[&[u8]]) -> Secret<[u8; 64]> {
    let (mut hasher, mut digest) = (Sha512::new(), Secret([0; 64]));
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize_into((&mut digest.0).into());
    digest
}

fn scalar<S: Schnorr>(secret: &[u8]) -> Number {
    Words::read(&S::expand(secret).0[..32])
}

/// Gives `finish` G times each item's scalar. The items share an inversion.
fn multiples_of_generator<S: Schnorr>(
    cpu: Cpu,
    items: usize,
    scalar: &dyn Fn(usize) -> Number,
    finish: &mut dyn FnMut(usize, &Coordinates),
) {
    let multiply = &mut |group, spread, out: &mut _| S::multiply_generator(cpu, spread, &gather(&group, scalar), out);
    multiply_all::<S::Over, 2>(cpu, items, Saving::Small, multiply, finish);
}

pub fn public_key<S: Schnorr>(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Coordinates {
    let mut public = [[0; 4]; 2];
    multiples_of_generator::<S>(cpu, 1, &|_| scalar::<S>(secret), &mut |_, point| public = *point);
    S::encode(&public, out);
    public
}

pub fn public_keys<S: Schnorr>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    let (s, items) = (&|item| scalar::<S>(nth(secrets, 32, item)), secrets.len() / 32);
    multiples_of_generator::<S>(cpu, items, s, &mut |item, point| S::encode(point, nth_mut(out, 32, item)));
}

pub fn sign<S: Schnorr>(cpu: Cpu, out: &mut [u8], secret: &[u8], public: Option<&[u8]>, message: &[u8]) {
    let expanded = S::expand(secret);
    let (s, prefix) = expanded.0.split_at(32);
    let scalars = Zeroizing::new([S::hash_to_scalar(&[prefix, message]), Words::read(s)]);
    let [r, s] = &*scalars;

    let (mut points, unknown) = ([[0; 32]; 2], if public.is_some() { 1 } else { 2 });
    multiples_of_generator::<S>(cpu, unknown, &|i| scalars[i], &mut |i, point| S::encode(point, &mut points[i]));
    let (commitment, public) = (&points[0], public.unwrap_or(&points[1]));

    let product = Zeroizing::new(S::ORDER.mul(s, &S::hash_to_scalar(&[commitment, public, message])));
    out[..32].copy_from_slice(commitment);
    if S::SUBTRACTS { S::ORDER.sub(r, &product) } else { S::ORDER.add(r, &product) }.write(&mut out[32..]);
}

/// Refuses an S that is not reduced.
pub fn check_signature_vartime<S: Schnorr>(signature: &[u8]) -> Result<(), Error> {
    let (_, is_reduced) = Number::read(&signature[32..]).minus(&S::ORDER.value);
    if is_reduced { Ok(()) } else { Err(Error::MalformedSignature) }
}
