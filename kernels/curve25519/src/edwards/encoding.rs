//! Any point of the curve as bytes (RFC 8032, sections 5.1.2 and 5.1.3). It is constant-time, but for whether bytes are
//! refused.

use super::curve::Curve;
use super::roots::square_roots;
use crate::field::{Fp, P25519};
use arith::Error;
use arith::cpu::{Cpu, secret};
use arith::field::{Prime, Words};
use arith::group::edwards::Extended;

pub const D: Fp = Fp::hex("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3");

/// Encodes the point that has these canonical x and y.
pub fn encode([x, y]: &[[u64; 4]; 2], out: &mut [u8]) {
    [y[0], y[1], y[2], y[3] | x[0] << 63].write(out);
}

pub fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Extended<Curve>, Error> {
    decode_all::<1>(cpu, bytes.as_chunks().0)[0]
}

/// Decodes at most `MOST` points. It accepts exactly what `encode` writes.
pub fn decode_all<const MOST: usize>(cpu: Cpu, encodings: &[[u8; 32]]) -> [Result<Extended<Curve>, Error>; MOST] {
    let mut points = [Ok(Extended::IDENTITY); MOST];
    let mut ratios = [[Fp::ONE; 2]; MOST];
    let y_of = |bytes: &[u8; 32]| P25519::truncate(Words::read(bytes));
    for (ratio, bytes) in ratios.iter_mut().zip(encodings) {
        let yy = Fp::from_words(y_of(bytes)).square();
        *ratio = [yy - Fp::ONE, D * yy + Fp::ONE];
    }
    let roots = square_roots::<MOST>(cpu, &ratios[..encodings.len()]);
    for ((point, (is_square, root)), bytes) in points.iter_mut().zip(roots).zip(encodings) {
        let y = y_of(bytes);
        let is_odd = secret::mask(bytes[31] >> 7 == 1);
        let is_canonical = Fp::canonical_mask(&y) & !(is_square & root.zero_mask() & is_odd);
        let x = root.negate_if(is_odd);
        let numbers = [x.words(), y, (x * Fp::from_words(y)).words(), Words::small(1)];
        *point = Error::NonCanonical
            .unless(is_canonical)
            .and(Error::NotOnCurve.unless(is_square))
            .map(|()| Extended::new(numbers));
    }
    points
}
