//! The paper's four chains. Each gives x(aP + bψ(P)), with zeros for infinity, and refuses the points that `agree` does.

use super::chains::{EuclideanVartime, Ladder};
use super::curve::{decode_vartime, y_squared};
use super::djb::{Djb, choices};
use super::endomorphism::differences;
use super::multiscalar::Multiscalar;
use super::multiscalar::{CURVE, TWIST};
use crate::field::{M127Squared, square_mask};
use arith::Error;
use arith::cpu::Cpu;
use arith::field::dispatch::{self, Representations, Spread};
use arith::field::inversion::Fraction;
use arith::field::{FiniteField, Words};

fn encode(Fraction { numerators: [x], denominator }: Fraction<[u64; 4]>) -> [u8; 32] {
    let mut out = [0; 32];
    M127Squared::divide(&x, &M127Squared::canonical(denominator)).write(&mut out);
    out
}

/// LADDER: Montgomery's ladder on one scalar of 254 bits, without the endomorphism. It is constant-time.
///
/// It kills any component of small order, which the other chains do only for the pair of a secret key.
pub fn ladder(cpu: Cpu, multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    let x = decode_vartime(point)?;
    let group = if square_mask(cpu, y_squared(x)) != 0 { &CURVE } else { &TWIST };
    Ok(encode(dispatch::on_gprs(cpu, Ladder { scalar: multiscalar.ladder_scalar(group), point: x.words() })))
}

/// DJB: Bernstein's uniform two-dimensional chain, which `agree` uses. It is constant-time.
pub fn djb(cpu: Cpu, multiscalar: &Multiscalar, point: &[u8; 32]) -> Result<[u8; 32], Error> {
    let differences = &differences(cpu, Spread::Within, &[decode_vartime(point)?.words()]);
    let mut out = [Fraction::zeros()];
    dispatch::single(cpu, Djb { choices: &[choices(multiscalar)], differences, out: &mut out });
    Ok(encode(out[0]))
}

/// The chain of Azarderakhsh and Karabina, or if it `subtracts`, Montgomery's PRAC without its ternary steps.
pub fn euclidean_vartime(
    cpu: Cpu,
    multiscalar: &Multiscalar,
    point: &[u8; 32],
    subtracts: bool,
) -> Result<[u8; 32], Error> {
    let differences = &differences(cpu, Spread::Within, &[decode_vartime(point)?.words()]);
    let result = dispatch::on_gprs(cpu, EuclideanVartime { parts: multiscalar.parts(), differences, subtracts });
    let has_failed = [result.numerators[0], result.denominator].map(M127Squared::canonical) == [[0; 4]; 2];
    if has_failed { djb(cpu, multiscalar, point) } else { Ok(encode(result)) }
}
