//! Any point of the curve as bytes (RFC 8032, sections 5.1.2 and 5.1.3). It is constant-time, but for whether bytes are
//! refused.

use super::curve::Curve;
use super::roots::{Ratios, Root, negated, square_roots};
use crate::field::{Fp, P25519};
use arith::Error;
use arith::cpu::{Cpu, secret};
use arith::field::{Prime, Words};
use arith::group::edwards::Extended;
use arith::schnorr::Coordinates;

pub const D: Fp = Fp::hex("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3");

/// Encodes the point that has these canonical x and y.
pub fn encode([x, y]: &Coordinates, out: &mut [u8]) {
    [y[0], y[1], y[2], y[3] | x[0] << 63].write(out);
}

pub fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Extended<Curve>, Error> {
    decode_all::<1>(cpu, bytes.as_chunks().0)[0].map(|point| extend(&point))
}

/// The canonical x and y of at most `MOST` points. It accepts exactly what `encode` writes.
pub fn decode_all<const MOST: usize>(cpu: Cpu, encodings: &[[u8; 32]]) -> [Result<Coordinates, Error>; MOST] {
    let (mut each_y, mut roots) = ([[0; 4]; MOST], [Root::default(); MOST]);
    each_y.iter_mut().zip(encodings).for_each(|(y, bytes)| *y = P25519::truncate(Words::read(bytes)));
    square_roots(cpu, Ratios::OfEachY(&each_y), &mut roots[..encodings.len()]);
    let mut points = [Err(Error::NotOnCurve); MOST];
    for (item, bytes) in encodings.iter().enumerate() {
        let (y, Root { is_square, even }) = (each_y[item], roots[item]);
        let is_odd = secret::mask(bytes[31] >> 7 == 1);
        let is_canonical = Fp::canonical_mask(&y) & !(is_square & even.zero_mask() & is_odd);
        let x = Words::select(is_odd, even, &negated(&even));
        points[item] =
            Error::NonCanonical.unless(is_canonical).and(Error::NotOnCurve.unless(is_square)).map(|()| [x, y]);
    }
    points
}

pub fn extend(&[x, y]: &Coordinates) -> Extended<Curve> {
    Extended::new([x, y, (Fp::from_words(x) * Fp::from_words(y)).words(), Words::small(1)])
}
