//! The paper's four chains, and its decomposition of a given scalar.
//!
//! Each chain gives x(aP + bψ(P)), with zeros for infinity, and refuses the points that `agree` does. Results are not
//! wiped.
//!
//! ```
//! use curvet::xline::{SecretKey, hazmat};
//!
//! let (secret, peer) = ([1; 32], SecretKey::from_bytes(&[2; 32]).public_key());
//! let shared = hazmat::prac_vartime(&hazmat::Multiscalar::from_secret(&secret), peer.as_bytes())?;
//! assert_eq!(&shared, SecretKey::from_bytes(&secret).agree(&peer)?.raw_bytes());
//! # Ok::<(), curvet::Error>(())
//! ```

use super::XLine;
use super::chains::{EuclideanVartime, Ladder};
use super::curve::{decode_vartime, y_squared};
use super::djb::{Djb, choices};
use super::endomorphism::differences;
pub use super::multiscalar::Multiscalar;
use super::multiscalar::{CURVE, TWIST};
use crate::Error;
use crate::agreement::system::System;
use crate::cpu::{Cpu, guarded};
use crate::field::dispatch::{self, Representations, Spread};
use crate::field::inversion::Fraction;
use crate::field::m127::{M127Squared, square_mask};
use crate::field::{FiniteField, Words};

fn encode(Fraction { numerators: [x], denominator }: Fraction<[u64; 4]>) -> [u8; 32] {
    let mut out = [0; 32];
    M127Squared::divide(&x, &M127Squared::canonical(denominator)).write(&mut out);
    out
}

/// LADDER: Montgomery's ladder on one scalar of 254 bits, without the endomorphism. It is constant-time.
///
/// It kills any component of small order, which the other chains do only for the pair of a secret key.
pub fn ladder(multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    guarded(XLine::STACK.single, |cpu| ladder_on(cpu, multiscalar, point))
}

pub(super) fn ladder_on(cpu: Cpu, multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    let x = decode_vartime(point)?;
    let group = if square_mask(cpu, y_squared(x)) != 0 { &CURVE } else { &TWIST };
    Ok(encode(dispatch::scalar(cpu, Ladder { scalar: multiscalar.ladder_scalar(group), point: x.words() })))
}

/// DJB: Bernstein's uniform two-dimensional chain, which `agree` uses. It is constant-time.
pub fn djb(multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    guarded(XLine::STACK.single, |cpu| djb_on(cpu, multiscalar, point))
}

pub(super) fn djb_on(cpu: Cpu, multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    let (differences, mut out) =
        (&differences(cpu, Spread::Within, &[decode_vartime(point)?.words()]), [Fraction::zeros()]);
    dispatch::single(cpu, Djb { choices: &[choices(multiscalar)], differences, out: &mut out });
    Ok(encode(out[0]))
}

/// AK: the chain of Azarderakhsh and Karabina. Every step is alike, but **their number depends on the multiscalar**, and so
/// do this function's branches.
pub fn ak_vartime(multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    guarded(XLine::STACK.single, |cpu| euclidean_vartime(cpu, multiscalar, point, false))
}

/// PRAC: Montgomery's Euclidean chain, without its ternary steps. **Its steps depend on the multiscalar.**
pub fn prac_vartime(multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    guarded(XLine::STACK.single, |cpu| euclidean_vartime(cpu, multiscalar, point, true))
}

pub(super) fn euclidean_vartime(
    cpu: Cpu,
    multiscalar: &Multiscalar,
    point: &[u8; 32],
    subtracts: bool,
) -> Result<[u8; 32], Error> {
    let differences = &differences(cpu, Spread::Within, &[decode_vartime(point)?.words()]);
    let result = dispatch::scalar(cpu, EuclideanVartime { parts: multiscalar.parts(), differences, subtracts });
    let has_failed = [result.numerators[0], result.denominator].map(M127Squared::canonical) == [[0; 4]; 2];
    if has_failed { djb_on(cpu, multiscalar, point) } else { Ok(encode(result)) }
}
