//! Sums of products of transformed polynomials.
//!
//! Modulo x² - γ, the product of a0 + a1 x and b0 + b1 x is (a0 b0 + a1 γb1) + (a0 b1 + a1 b0) x. Each part is the dot
//! product of the pair (a0, a1) with a pair that is made from b, and lanes have one operation for that. So one operand is
//! used just as it was sampled or unpacked, and a whole row's sum is reduced once.

use arith::cpu::I16Groups;

use super::residue::{Factors, product, root_of_unity};
use super::{N, Poly, Q, places};

/// The inverse of q modulo 2^16.
const Q_INVERSE: i16 = arith::field::words::inverse_mod_2_64(Q as u64) as i16;

/// A constant c by which a [`Multiplier`] is scaled: for each quadratic, c and cγ.
pub struct Scale(Factors<N>);

impl Scale {
    const fn new(constant: i16) -> Self {
        let (mut factors, mut pair) = ([constant; N], 0);
        while pair < N / 2 {
            factors[2 * pair + 1] = product(constant, root_of_unity((pair as u8).reverse_bits() as usize + 1));
            pair += 1;
        }
        Self(Factors::new(factors))
    }
}

/// It cancels the 2^16 by which Montgomery's reduction divides.
pub static TO_KEEP: Scale = Scale::new(product(1 << 8, 1 << 8));
/// It also cancels the 128 by which the inverse transform multiplies.
pub static TO_INVERT: Scale = Scale::new(1 << 9);

/// The two forms of a transformed polynomial b, whose magnitudes are at most 2700.
pub struct Multiplier {
    /// The pairs (b0, γb1), scaled.
    straight: Poly,
    /// The pairs (b1, b0), scaled.
    crossed: Poly,
}

impl Multiplier {
    pub const ZERO: Self = Self { straight: Poly::ZERO, crossed: Poly::ZERO };

    #[inline(always)]
    pub fn set<L: I16Groups>(&mut self, lanes: L, transformed: &Poly, Scale(factors): &Scale) {
        const SWAP_IN_PAIRS: [u8; 16] = [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13];
        lanes.outlined(
            #[inline(always)]
            move || {
                for place in places(lanes) {
                    let b = transformed.get(lanes, place);
                    self.straight.set(lanes, place, factors.mul_each(lanes, b, place));
                    self.crossed.set(lanes, place, factors.mul_all(lanes, lanes.shuffle_bytes(b, SWAP_IN_PAIRS), 0));
                }
            },
        );
    }
}

/// One vector of the sum of `a(k)` times `multipliers[k]`, where `a(k)` has 12-bit numbers. For up to four terms its
/// magnitude is at most 3100. `a` must be forced inline.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sum_of_products<L: I16Groups, const K: usize>(
    lanes: L,
    a: impl Fn(usize) -> L::I16s,
    multipliers: &[Multiplier; K],
    place: usize,
) -> L::I16s {
    let first = a(0);
    let mut constant = lanes.dots(first, multipliers[0].straight.get(lanes, place));
    let mut linear = lanes.dots(first, multipliers[0].crossed.get(lanes, place));
    for k in 1..K {
        let term = a(k);
        constant = lanes.add_dots(constant, term, multipliers[k].straight.get(lanes, place));
        linear = lanes.add_dots(linear, term, multipliers[k].crossed.get(lanes, place));
    }
    lanes.reduce_dots([constant, linear], Q, Q_INVERSE)
}
