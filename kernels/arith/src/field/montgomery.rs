//! Arithmetic modulo any odd number, on full words, by Montgomery's reduction. Everything here is constant-time.
//!
//! R is 2^64 to the power of the number of words, and the modulus p is below R/2.

use super::{Words, safegcd, words};
use crate::cpu::{Gpr, Portable, carry, secret};

/// The products of [`words`], in code that is generic over the length.
pub trait Factor: Words {
    const ZEROS: Self;

    fn mul_wide(gpr: impl Gpr, a: &Self, b: &Self) -> [Self; 2];
    fn square_wide(gpr: impl Gpr, a: &Self) -> [Self; 2];
    fn add_mul_word(gpr: impl Gpr, sum: Self, a: &Self, b: u64) -> (Self, u64);
}

#[rustfmt::skip]
impl<const N: usize> Factor for [u64; N] {
    const ZEROS: Self = [0; N];

    #[inline(always)] fn mul_wide(gpr: impl Gpr, a: &Self, b: &Self) -> [Self; 2] { words::mul_wide(gpr, a, b) }
    #[inline(always)] fn square_wide(gpr: impl Gpr, a: &Self) -> [Self; 2] { words::square_wide(gpr, a) }
    #[inline(always)] fn add_mul_word(gpr: impl Gpr, sum: Self, a: &Self, b: u64) -> (Self, u64) { gpr.add_mul_word(sum, a, b) }
}

pub struct Modulus<W> {
    pub value: W,
    /// -1/value modulo 2^64.
    pub minus_inverse: u64,
    /// R, R² and R³, reduced.
    pub powers: [W; 3],
}

impl<const N: usize> Modulus<[u64; N]> {
    pub const fn new(value: [u64; N]) -> Self {
        let mut powers = [[0; N]; 3];
        let mut power = [0; N];
        let mut exponent = 0;
        power[0] = 1;
        while exponent < 128 * N {
            let (mut i, mut shifted_out) = (0, 0);
            while i < N {
                (power[i], shifted_out, i) = (power[i] << 1 | shifted_out, power[i] >> 63, i + 1);
            }
            if let Some(reduced) = sub_constant(power, &value) {
                power = reduced;
            }
            (powers[exponent / (64 * N)], exponent) = (power, exponent + 1);
        }
        let mut modulus = Self { value, minus_inverse: words::inverse_mod_2_64(value[0]).wrapping_neg(), powers };
        modulus.powers[2] = modulus.times_r(&powers[1]);
        modulus
    }

    /// `a * R`, reduced, at compile time.
    pub const fn times_r(&self, a: &[u64; N]) -> [u64; N] {
        let mut sum = [0; N];
        let mut i = 0;
        while i < N {
            let quotient = a[i].wrapping_mul(self.powers[1][0]).wrapping_add(sum[0]).wrapping_mul(self.minus_inverse);
            let (mut product, mut reduced, mut k) = (0, 0, 0);
            while k < N {
                product = (product >> 64) + sum[k] as u128 + a[i] as u128 * self.powers[1][k] as u128;
                reduced = (reduced >> 64) + product as u64 as u128 + quotient as u128 * self.value[k] as u128;
                (sum[k.saturating_sub(1)], k) = (reduced as u64, k + 1);
            }
            (sum[N - 1], i) = (((product >> 64) + (reduced >> 64)) as u64, i + 1);
        }
        if let Some(reduced) = sub_constant(sum, &self.value) { reduced } else { sum }
    }
}

/// `a - b` at compile time, unless that is negative.
pub const fn sub_constant<const N: usize>(mut a: [u64; N], b: &[u64; N]) -> Option<[u64; N]> {
    let (mut i, mut borrow) = (0, 0);
    while i < N {
        let difference = a[i] as i128 - b[i] as i128 + borrow;
        (a[i], borrow, i) = (difference as u64, difference >> 64, i + 1);
    }
    if borrow == 0 { Some(a) } else { None }
}

impl<W: Factor> Modulus<W> {
    /// Adds p if `is_needed`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lift(&self, a: W, is_needed: bool) -> W {
        let mask = secret::mask(is_needed);
        let mut addend = self.value;
        unroll!(i in W::LEN => { addend[i] &= mask });
        a.overflowing_add(&addend).0
    }

    /// Adds two numbers whose sum is below 2p, and gives its least residue.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&self, a: &W, b: &W) -> W {
        self.reduce_once(a.overflowing_add(b).0)
    }

    /// Subtracts two numbers whose difference is from -p to p - 1, and gives its least residue.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sub(&self, a: &W, b: &W) -> W {
        let (difference, borrow) = a.overflowing_sub(b);
        self.lift(difference, borrow)
    }

    /// Gives the least residue of a number below 2p.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reduce_once(&self, mut a: W) -> W {
        carry::sub_if_no_less(a.as_mut(), self.value.as_ref());
        a
    }

    /// `low / R`, as a number of at most p.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn shift_down(&self, gpr: impl Gpr, mut low: W) -> W {
        unroll!(_row in W::LEN => {
            let (row, top) = W::add_mul_word(gpr, low, &self.value, low[0].wrapping_mul(self.minus_inverse));
            unroll!(k in W::LEN => { low[k] = if k + 1 < W::LEN { row[(k + 1) % W::LEN] } else { top } });
        });
        low
    }

    /// A number below pR, divided by R.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reduce_product(&self, gpr: impl Gpr, [low, high]: [W; 2]) -> W {
        debug_assert!(high.overflowing_sub(&self.value).1, "a sum of products is out of range");
        self.add(&self.shift_down(gpr, low), &high)
    }

    /// Adds pR to a number in two's complement if it is negative. This takes and gives the high half.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lift_high(&self, high: W) -> W {
        self.lift(high, high[W::LEN - 1] >> 63 == 1)
    }

    /// `numerator / (denominator * R)`, or zero if the denominator is. Needs both reduced, and a prime modulus.
    #[inline(always)]
    pub fn divide(&self, numerator: &W, denominator: &W) -> W {
        let [low, high] = match W::LEN {
            4 => safegcd::divide_unreduced::<W, 5>(&self.value, 255, numerator, denominator),
            6 => safegcd::divide_unreduced::<W, 7>(&self.value, 383, numerator, denominator),
            _ => unreachable!("no field has another length"),
        };
        self.reduce_product(Portable, [low, self.lift_high(high)])
    }
}
