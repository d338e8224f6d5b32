//! Arithmetic on single coefficients, in lanes. Nothing here divides, and the tests try every input.

use arith::cpu::I16Groups;

use super::Q;

/// The integer that is nearest to `a * 2^bits / q`. Only constants go through it.
#[inline]
const fn over_q(a: i16, bits: u32) -> i16 {
    (((a as i64) << (bits + 1)) + Q as i64).div_euclid(2 * Q as i64) as i16
}

/// `a * b` as a residue from -(q - 1)/2 to (q - 1)/2, for constants.
pub const fn product(a: i16, b: i16) -> i16 {
    let half = Q as i32 / 2;
    ((a as i32 * b as i32 + half).rem_euclid(Q as i32) - half) as i16
}

/// A power of 17, which has order 256, for constants.
pub const fn root_of_unity(exponent: usize) -> i16 {
    let (mut power, mut square, mut rest) = (1, 17, exponent % 256);
    while rest > 0 {
        if rest & 1 == 1 {
            power = product(power, square);
        }
        (square, rest) = (product(square, square), rest >> 1);
    }
    power
}

/// Constant factors, each with the quotient that Barrett's product needs.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Factors<const COUNT: usize> {
    factors: [i16; COUNT],
    quotients: [i16; COUNT],
}

impl<const COUNT: usize> Factors<COUNT> {
    /// Each is at most q/2 in magnitude.
    pub const fn new(factors: [i16; COUNT]) -> Self {
        let (mut quotients, mut i) = (factors, 0);
        while i < COUNT {
            quotients[i] = over_q(factors[i], 15);
            i += 1;
        }
        Self { factors, quotients }
    }

    /// Multiplies each lane by its own factor, from `place` on. The result is at most q/2 + |a|/19 in magnitude.
    #[inline(always)]
    pub fn mul_each<L: I16Groups>(&self, lanes: L, a: L::I16s, place: usize) -> L::I16s {
        lanes.mul_modulo(a, [lanes.read(&self.factors[place..]), lanes.read(&self.quotients[place..])], Q)
    }

    /// Multiplies every lane by one factor, with the same bound.
    #[inline(always)]
    pub fn mul_all<L: I16Groups>(&self, lanes: L, a: L::I16s, index: usize) -> L::I16s {
        // The compiler would turn a product by a known constant into shifts and sums, which take longer.
        let factor = lanes.hidden(lanes.splat(self.factors[index]));
        lanes.mul_modulo(a, [factor, lanes.splat(self.quotients[index])], Q)
    }
}

/// A residue of magnitude at most 2187.
#[inline(always)]
pub fn reduce<L: I16Groups>(lanes: L, a: L::I16s) -> L::I16s {
    lanes.mul_modulo(a, [lanes.splat(1), lanes.splat(const { over_q(1, 15) })], Q)
}

/// The integer that is nearest to `a / q`.
#[inline(always)]
fn nearest_quotient<L: I16Groups>(lanes: L, a: L::I16s) -> L::I16s {
    lanes.mul_rounded(lanes.mul_high(a, lanes.splat(const { over_q(1, 26) })), lanes.splat(1 << 5))
}

/// The residue from 0 to q - 1.
#[inline(always)]
pub fn canonical<L: I16Groups>(lanes: L, a: L::I16s) -> L::I16s {
    let small = reduce(lanes, a);
    let is_negative = lanes.hidden(lanes.mul_high(small, lanes.splat(2)));
    lanes.add(small, lanes.and(is_negative, lanes.splat(Q)))
}

/// The integer nearest to `a * 2^BITS / q`, modulo 2^BITS, for `BITS <= 11`. It is the same for all numbers of a class.
///
/// An estimate leaves a remainder of at most q in magnitude, which therefore fits a lane, and corrects it.
#[inline(always)]
pub fn compress<L: I16Groups, const BITS: usize>(lanes: L, a: L::I16s) -> L::I16s {
    let estimate = lanes.mul_rounded(a, lanes.splat(const { over_q(1, 15 + BITS as u32) }));
    let remainder = lanes.sub(lanes.mul_low(a, lanes.splat(1 << BITS)), lanes.mul_low(estimate, lanes.splat(Q)));
    lanes.and(lanes.add(estimate, nearest_quotient(lanes, remainder)), lanes.splat((1 << BITS) - 1))
}

/// The integer nearest to `a * q / 2^BITS`, for `a` below 2^BITS. A half rounds up.
#[inline(always)]
pub fn decompress<L: I16Groups, const BITS: usize>(lanes: L, a: L::I16s) -> L::I16s {
    // A message's bit becomes 0 or 1665, which a compiler that saw it for a bit might choose between by a branch.
    lanes.mul_rounded(lanes.hidden(lanes.mul_low(a, lanes.splat(1 << (15 - BITS)))), lanes.splat(Q))
}
