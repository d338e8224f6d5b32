//! Schnorr's signer with a nonce from a hash, once for both curves. G is the generator, and N its order.
//!
//! ```text
//! s ‖ prefix = SHA-512(secret)    A = s G
//! r = H(prefix ‖ message)         R = r G
//! h = H(R ‖ A ‖ message)          S = r ± h s  (mod N)
//! ```
//!
//! If r and h came from different messages, two signatures could share R and differ in S, which gives s away. So both
//! hashes read a private copy. A message that is too long to keep is read twice, and the second reading must give r again.

mod window;

use sha2::{Digest, Sha512};

use crate::cpu::Cpu;
use crate::curve::driver::{gather, multiply_all, multiply_one};
use crate::curve::sums::Number;
use crate::field::Words;
use crate::field::choice::BatchGain;
use crate::field::dispatch::{Representations, Spread};
use crate::field::order::Order;
use crate::group::edwards::Projective;
use crate::packed::{nth, nth_mut};
use crate::system::sign::Kept;
use crate::{Error, Message};
use window::Window;

/// Canonical x and y.
pub type Coordinates = [Number; 2];

pub trait Schnorr {
    type Over: Representations<Words = Number>;
    const ORDER: &'static Order;
    /// Whether S is r - h s.
    const SUBTRACTS: bool;

    /// s, and then the prefix.
    fn expand(secret: &[u8]) -> [u8; 64] {
        sha512(&[secret])
    }
    /// H, from a digest of SHA-512.
    fn reduce(digest: &[u8; 64]) -> Number;
    /// The scalars may be any numbers.
    fn multiply_generator(cpu: Cpu, spread: Spread, scalars: &[Number], out: &mut [Projective]);
    fn encode(point: &Coordinates, out: &mut [u8]);
}

fn hasher_after(parts: &[&[u8]]) -> Sha512 {
    let mut hasher = Sha512::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher
}

pub fn sha512(parts: &[&[u8]]) -> [u8; 64] {
    hasher_after(parts).finalize().into()
}

/// h, for a verifier.
pub fn challenge<S: Schnorr>(commitment: &[u8], public: &[u8], message: &mut dyn Message) -> Result<Number, Error> {
    let mut hasher = hasher_after(&[commitment, public]);
    message.read(&mut |piece| hasher.update(piece))?;
    Ok(S::reduce(&hasher.finalize().0))
}

fn scalar<S: Schnorr>(secret: &[u8]) -> Number {
    Words::read(&S::expand(secret)[..32])
}

/// Gives `finish` G times each item's scalar. The items share an inversion.
fn multiples_of_generator<S: Schnorr>(
    cpu: Cpu,
    items: usize,
    scalar: &dyn Fn(usize) -> Number,
    finish: &mut dyn FnMut(usize, &Coordinates),
) {
    let multiply = &mut |group, spread, out: &mut _| S::multiply_generator(cpu, spread, &gather(&group, scalar), out);
    multiply_all::<S::Over, 2>(cpu, items, BatchGain::Small, multiply, finish);
}

fn multiple_of_generator<S: Schnorr>(cpu: Cpu, scalar: &Number) -> Coordinates {
    multiply_one::<S::Over, 2>(cpu, |out| {
        S::multiply_generator(cpu, Spread::Within, core::slice::from_ref(scalar), out)
    })
}

pub fn public_key<S: Schnorr>(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Coordinates {
    let public = multiple_of_generator::<S>(cpu, &scalar::<S>(secret));
    S::encode(&public, out);
    public
}

pub fn public_keys<S: Schnorr>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    let s = &|item| scalar::<S>(nth(secrets, 32, item));
    let items = secrets.len() / 32;
    multiples_of_generator::<S>(cpu, items, s, &mut |item, point| S::encode(point, nth_mut(out, 32, item)));
}

pub fn sign<S: Schnorr>(
    cpu: Cpu,
    out: &mut [u8],
    secret: &[u8],
    kept: Option<Kept>,
    message: &mut dyn Message,
) -> Result<(), Error> {
    let expanded = kept.map_or_else(|| S::expand(secret), |kept| *kept.expanded);
    let public = kept.map(|kept| kept.public);
    let (s, prefix) = expanded.split_at(32);
    let mut window = Window::EMPTY;
    let mut nonce = hasher_after(&[prefix]);
    window.read(message, &mut |piece| nonce.update(piece))?;
    let scalars = [S::reduce(&nonce.finalize().0), Words::read(s)];
    let [r, s] = &scalars;

    let mut points = [[0; 32]; 2];
    if public.is_some() {
        S::encode(&multiple_of_generator::<S>(cpu, r), &mut points[0]);
    } else {
        multiples_of_generator::<S>(cpu, 2, &|i| scalars[i], &mut |i, point| S::encode(point, &mut points[i]));
    }
    let commitment = &points[0];

    let mut challenge = hasher_after(&[commitment, public.unwrap_or(&points[1])]);
    if let Some(message) = window.whole_message() {
        challenge.update(message);
    } else {
        let mut nonce = hasher_after(&[prefix]);
        window.read(message, &mut |piece| {
            nonce.update(piece);
            challenge.update(piece);
        })?;
        Error::MessageChanged.unless(S::reduce(&nonce.finalize().0).overflowing_sub(r).0.zero_mask())?;
    }

    let product = S::ORDER.mul(s, &S::reduce(&challenge.finalize().0));
    out[..32].copy_from_slice(commitment);
    if S::SUBTRACTS { S::ORDER.sub(r, &product) } else { S::ORDER.add(r, &product) }.write(&mut out[32..]);
    Ok(())
}

/// Refuses an S that is not reduced.
pub fn check_signature_vartime<S: Schnorr>(signature: &[u8]) -> Result<(), Error> {
    let (_, is_reduced) = Number::read(&signature[32..]).overflowing_sub(&S::ORDER.value);
    if is_reduced { Ok(()) } else { Err(Error::MalformedSignature) }
}
