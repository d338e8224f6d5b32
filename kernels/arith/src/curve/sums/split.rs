//! Cuts a scalar into short parts for an endomorphism (Gallant, Lambert and Vanstone; Galbraith, Lin and Scott), and a
//! part into digits. Everything here is constant-time.

use super::Number;
use crate::cpu::{Portable, secret, wide};
use crate::field::words::mul_wide;

#[derive(Clone, Copy)]
pub struct Part {
    pub magnitude: Number,
    /// A mask.
    pub is_negative: u64,
}

/// The parts of a scalar. Only as many as the group has are read.
pub type Parts = [Part; 4];

impl Part {
    /// `width` bits from `start` on, where those past the end are zeros. Needs `width < 64`.
    #[inline(always)]
    pub fn bits(&self, start: u32, width: u32) -> u64 {
        let word = |i: u32| self.magnitude.get(i as usize).copied().unwrap_or(0);
        let shift = start % 64;
        (word(start / 64) >> shift | word(start / 64 + 1) << 1 << (63 - shift)) & ((1 << width) - 1)
    }

    /// Booth's digit of this window: its magnitude, which is at most `2^(width - 1)`, and a mask for its sign. The
    /// windows must reach one bit past the top of the part.
    #[inline(always)]
    pub fn digit(&self, window: u32, width: u32) -> (u64, u64) {
        let bits = if window == 0 { self.bits(0, width) << 1 } else { self.bits(window * width - 1, width + 1) };
        let is_negative = secret::opaque((bits >> width).wrapping_neg());
        ((((bits ^ is_negative) & ((1 << width) - 1)) + 1) >> 1, is_negative ^ self.is_negative)
    }
}

/// A short basis of the parts that stand for zero.
pub struct Lattice<const PARTS: usize> {
    /// Modulo 2^128.
    pub basis: [[i128; PARTS]; PARTS],
    /// 2^256 times the coordinates of (1, 0, …) in that basis, rounded to nearest. The rows' signs make them positive.
    pub coordinates: [Number; PARTS],
}

impl<const PARTS: usize> Lattice<PARTS> {
    /// Babai's rounding. The parts are below 2^127 in magnitude, so only the low half of anything else matters.
    #[inline(always)]
    pub fn split(&self, scalar: &Number) -> Parts {
        let join = |low: u64, high: u64| u128::from(high) << 64 | u128::from(low);
        let mut parts = [join(scalar[0], scalar[1]), 0, 0, 0];
        for (row, coordinate) in self.basis.iter().zip(&self.coordinates) {
            let [[.., fraction], [low, high, ..]] = mul_wide(Portable, scalar, coordinate);
            let rounded = join(low, high).wrapping_add(u128::from(fraction >> 63));
            for (part, entry) in parts.iter_mut().zip(row) {
                *part = part.wrapping_sub(wide::wrapping_mul(rounded, *entry as u128));
            }
        }
        parts.map(|part| {
            let is_negative = secret::mask(part >> 127 == 1);
            let sign = join(is_negative, is_negative);
            let magnitude = (part ^ sign).wrapping_sub(sign);
            Part { magnitude: [magnitude as u64, (magnitude >> 64) as u64, 0, 0], is_negative }
        })
    }

    /// The length of the longest part that any reduced scalar can give. `lift` gives the true value of an entry.
    #[cfg(feature = "testing")]
    pub fn worst_bits(&self, order: &Number, lift: fn(i128) -> num_bigint::BigInt) -> u32 {
        use num_bigint::BigInt;
        let big = |number| BigInt::from(crate::testing::field::big(number));
        // Part j is k times `drift` over 2^256, plus at most half of each entry of its column.
        let worst = |j: usize| {
            let terms =
                self.basis.iter().zip(&self.coordinates).map(|(row, coordinate)| big(coordinate) * lift(row[j]));
            let drift = terms.sum::<BigInt>() - (BigInt::from(u8::from(j == 0)) << 256u32);
            let halves = self.basis.iter().map(|row| lift(row[j]).magnitude() / 2u8 + 1u8);
            halves.fold((drift * big(order)).magnitude() >> 256u32, |sum, half| sum + half).bits() as u32
        };
        (0..PARTS).map(worst).max().unwrap()
    }
}
