//! Single elements of a prime field that has no special form. Everything here is constant-time.
//!
//! The methods take references, since the compiler would copy the operands of an operator. Each product chooses its
//! multiplier as it runs, so the long formulas above this module compile once.

use super::montgomery::{Factor, Modulus, sub_constant};
use super::words::hex;
use super::{Array, Words};
use crate::cpu::{Gpr, carry, secret};

/// Names a prime p.
pub trait Characteristic: Copy + Send + Sync + 'static {
    type Words: Factor;
    const MODULUS: &'static Modulus<Self::Words>;
}

/// Evaluates `body` in a function of its own, with `gpr` as the best multiplier. See `outlined!`.
#[macro_export]
macro_rules! on_multiplier {
    ($gpr:ident, $a:ident = $first:expr, $b:ident = $second:expr => $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($gpr) = $crate::cpu::Cpu::chosen().adx() {
                break 'chosen outlined!($gpr, $a = $first, $b = $second => $body);
            }
            let $gpr = $crate::cpu::Portable;
            break 'chosen outlined!($gpr, $a = $first, $b = $second => $body);
        }
    };
    ($gpr:ident, $a:ident = $first:expr => $body:expr) => {
        on_multiplier!($gpr, $a = $first, _b = &() => $body)
    };
}
pub use on_multiplier;

/// An element times R, reduced.
#[derive(Clone, Copy)]
pub struct Fp<P: Characteristic>(pub P::Words);

/// A sum of products that is yet to be reduced, in two's complement. By then it must be below pR in magnitude.
#[derive(Clone, Copy)]
pub struct Wide<P: Characteristic>([P::Words; 2]);

impl<P: Characteristic<Words = [u64; N]>, const N: usize> Fp<P> {
    /// A constant from big-endian hexadecimal digits, after a minus sign if it is negative.
    pub const fn hex(digits: &str) -> Self {
        if let [b'-', ..] = digits.as_bytes() {
            return Self(sub_constant(P::MODULUS.value, &Self::hex(digits.split_at(1).1).0).unwrap());
        }
        Self(P::MODULUS.times_r(&hex(digits)))
    }
}

impl<P: Characteristic> Fp<P> {
    pub const ZERO: Self = Self(Factor::ZEROS);
    pub const ONE: Self = Self(P::MODULUS.powers[0]);
    pub const BYTES: usize = size_of::<P::Words>();

    /// Reduces any number, and brings it into Montgomery's form.
    pub fn from_number(number: &P::Words) -> Self {
        Self(*number).mul(&Self(P::MODULUS.powers[1]))
    }

    /// Reduces any number of twice the length, given its low and high halves.
    pub fn from_wide_number([low, high]: &[P::Words; 2]) -> Self {
        Self::from_number(low).add(&Self(*high).mul(&Self(P::MODULUS.powers[2])))
    }

    /// The least residue.
    pub fn number(&self) -> P::Words {
        self.mul(&Self(Words::small(1))).0
    }

    /// All ones if `number` is a least residue.
    pub fn canonical_mask(number: &P::Words) -> u64 {
        secret::mask(number.overflowing_sub(&P::MODULUS.value).1)
    }

    #[inline(always)]
    pub fn zero_mask(&self) -> u64 {
        self.0.zero_mask()
    }

    #[inline(always)]
    pub fn select(mask: u64, if_clear: &Self, if_set: &Self) -> Self {
        Self(Words::select(mask, if_clear.0, &if_set.0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&self, other: &Self) -> Self {
        Self(P::MODULUS.add(&self.0, &other.0))
    }

    /// A sum that is fit only to multiply, and counts as many times in the product's bound as it has terms.
    #[inline(always)]
    pub fn add_unreduced(&self, other: &Self) -> Self {
        Self(self.0.overflowing_add(&other.0).0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sub(&self, other: &Self) -> Self {
        Self(P::MODULUS.sub(&self.0, &other.0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negate(&self) -> Self {
        Self::ZERO.sub(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn half(&self) -> Self {
        Self(P::MODULUS.lift(self.0, self.0[0] & 1 == 1).shifted_right(1))
    }

    #[inline(always)]
    pub fn mul(&self, other: &Self) -> Self {
        on_multiplier!(gpr, a = self, b = other => a.mul_on(gpr, b).reduce_positive_on(gpr))
    }

    #[inline(always)]
    pub fn square(&self) -> Self {
        on_multiplier!(gpr, a = self => Wide(Factor::square_wide(gpr, &a.0)).reduce_positive_on(gpr))
    }

    #[inline(always)]
    pub fn mul_wide(&self, other: &Self) -> Wide<P> {
        on_multiplier!(gpr, a = self, b = other => a.mul_on(gpr, b))
    }

    #[inline(always)]
    pub fn mul_on(&self, gpr: impl Gpr, other: &Self) -> Wide<P> {
        Wide(Factor::mul_wide(gpr, &self.0, &other.0))
    }

    /// Gives the inverse, or zero for zero.
    #[inline(never)]
    pub fn invert(&self) -> Self {
        Self(P::MODULUS.divide(&P::MODULUS.powers[2], &self.0))
    }

    /// Raises each to the power (p - 3)/4. For p ≡ 3 mod 4 that is 1/√a, or 1/√-a if a is not a square. Needs p < R/4.
    ///
    /// The windows slide over the bits of p, and do not depend on the elements. One chain of squarings is bound by
    /// latency, so two take much less than twice as long.
    #[inline(never)]
    pub fn inverse_roots<const N: usize>(bases: &[Self; N]) -> [Self; N] {
        let width = if P::Words::LEN > 4 { 5 } else { 4 };
        let mul = |a: &[Self; N], b: &[Self; N]| core::array::from_fn(|i| a[i].mul(&b[i]));
        let squares = mul(bases, bases);
        let mut odd_powers = [*bases; 16];
        for i in 1..1 << (width - 1) {
            odd_powers[i] = mul(&odd_powers[i - 1], &squares);
        }
        let is_set = |bit: usize| P::MODULUS.value[bit / 64] >> (bit % 64) & 1 == 1;
        let mut powers = None;
        let mut end = 64 * P::Words::LEN;
        while let Some(top) = (2..end).rfind(|&bit| is_set(bit)) {
            let bottom = (top.saturating_sub(width - 1).max(2)..top).find(|&bit| is_set(bit)).unwrap_or(top);
            let factors = &odd_powers[(bottom + 1..=top).rfold(0, |index, bit| 2 * index + usize::from(is_set(bit)))];
            match &mut powers {
                Some(powers) => Self::square_and_multiply(powers, end - bottom, factors),
                None => powers = Some(*factors),
            }
            end = bottom;
        }
        let mut powers = powers.unwrap_or(*bases);
        Self::square_and_multiply(&mut powers, end - 2, &[Self::ONE; N]);
        powers
    }

    /// The squares in between are only reduced to below 2p.
    #[inline(always)]
    fn square_and_multiply<const N: usize>(powers: &mut [Self; N], squarings: usize, factors: &[Self; N]) {
        on_multiplier!(gpr, factors = factors => {
            for _ in 0..squarings {
                for Self(power) in &mut *powers {
                    let [low, high] = Factor::square_wide(gpr, power);
                    *power = P::MODULUS.shift_down(gpr, low).overflowing_add(&high).0;
                }
            }
            for (power, factor) in powers.iter_mut().zip(factors) {
                *power = power.mul_on(gpr, factor).reduce_positive_on(gpr);
            }
        })
    }
}

impl<P: Characteristic> Wide<P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&self, Self([low, high]): &Self) -> Self {
        let mut sum = self.0;
        let overflow = carry::add(sum[0].as_mut(), low.as_ref());
        carry::carrying_add(sum[1].as_mut(), high.as_ref(), overflow);
        Self(sum)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sub(&self, Self([low, high]): &Self) -> Self {
        let mut rest = self.0;
        let borrow = carry::sub(rest[0].as_mut(), low.as_ref());
        carry::borrowing_sub(rest[1].as_mut(), high.as_ref(), borrow);
        Self(rest)
    }

    /// Adds pR to a negative sum, so that the result is from 0 to pR.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lifted(&self) -> Self {
        Self([self.0[0], P::MODULUS.lift_high(self.0[1])])
    }

    #[inline(always)]
    pub fn reduce(&self) -> Fp<P> {
        on_multiplier!(gpr, a = self => a.reduce_on(gpr))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reduce_on(&self, gpr: impl Gpr) -> Fp<P> {
        self.lifted().reduce_positive_on(gpr)
    }

    /// Reduces a sum that is not negative.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reduce_positive_on(&self, gpr: impl Gpr) -> Fp<P> {
        Fp(P::MODULUS.reduce_product(gpr, self.0))
    }
}
