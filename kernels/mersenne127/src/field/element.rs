//! Single elements of the field and of its extension, by value. Everything here is constant-time.

use core::ops::{Add, Mul, Neg, Sub};

use super::M127;
use arith::cpu::{secret, wide};
use arith::field::{Words, safegcd};

const P: u128 = (1 << 127) - 1;

/// An element as a number of at most p, so that zero has two forms.
#[derive(Clone, Copy, Debug)]
pub struct Fp(u128);

/// `re + im * i`, where i² = -1.
#[derive(Clone, Copy, Debug)]
pub struct Fp2 {
    pub re: Fp,
    pub im: Fp,
}

/// A product of 254 bits, or a sum of two.
struct Wide {
    low: u128,
    high: u128,
}

impl Wide {
    #[inline(always)]
    fn product(a: Fp, b: Fp) -> Self {
        let ([a0, a1], [b0, b1]) = (a.words(), b.words());
        // The top words have 63 bits, so the middle sum cannot overflow.
        Self::from_parts(wide::mul(a0, b0), wide::mul(a0, b1) + wide::mul(a1, b0), wide::mul(a1, b1))
    }

    #[inline(always)]
    fn from_parts(low: u128, middle: u128, high: u128) -> Self {
        let middle = middle + (low >> 64);
        Self { low: middle << 64 | u128::from(low as u64), high: high + (middle >> 64) }
    }

    /// The bits below 127, and the rest.
    #[inline(always)]
    fn split(self) -> (u128, u128) {
        (self.low & P, self.high << 1 | self.low >> 127)
    }

    #[inline(always)]
    fn reduce(self) -> Fp {
        let (low, high) = self.split();
        Fp::fold(low + high)
    }
}

impl Fp {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);

    /// The low 127 bits of `value`.
    pub const fn new(value: u128) -> Self {
        Self(value & P)
    }

    pub const fn signed(value: i64) -> Self {
        Self::fold((P as i128).wrapping_add(value as i128) as u128)
    }

    /// Reduces a value of at most 2p.
    #[inline(always)]
    const fn fold(value: u128) -> Self {
        Self((value & P) + (value >> 127))
    }

    /// Takes a number below 2^127.
    #[inline(always)]
    pub const fn from_words([low, high]: [u64; 2]) -> Self {
        Self((high as u128) << 64 | low as u128)
    }

    #[inline(always)]
    pub const fn words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    /// The element of 16 little-endian bytes, if they are its least residue. That verdict is public.
    pub fn read_canonical(bytes: &[u8]) -> Option<Self> {
        let value = Self::from_words(Words::read(bytes)).0;
        (value < P).then_some(Self(value))
    }

    /// The least residue.
    #[inline(always)]
    pub const fn canonical(self) -> Self {
        Self((self.0 + ((self.0 + 1) >> 127)) & P)
    }

    #[inline(always)]
    pub fn zero_mask(self) -> u64 {
        self.canonical().words().zero_mask()
    }

    #[inline(always)]
    pub fn select(mask: u64, if_clear: Self, if_set: Self) -> Self {
        Self::from_words(Words::select(mask, if_clear.words(), &if_set.words()))
    }

    #[inline(always)]
    pub fn square(self) -> Self {
        let [low, high] = self.words();
        Wide::from_parts(wide::mul(low, low), wide::mul(low, 2 * high), wide::mul(high, high)).reduce()
    }

    /// `a * b + c * d`, with one reduction.
    #[inline(always)]
    fn dot(a: Self, b: Self, c: Self, d: Self) -> Self {
        let (first, second) = (Wide::product(a, b), Wide::product(c, d));
        let (low, carry) = first.low.overflowing_add(second.low);
        let (low, high) = Wide { low, high: first.high + second.high + u128::from(carry) }.split();
        Self(low) + Self::fold(high)
    }

    /// Zero if `denominator` is.
    #[inline(never)]
    pub fn divide(self, denominator: Self) -> Self {
        Self::from_words(safegcd::divide::<M127, 3>(&self.words(), &denominator.canonical().words()))
    }
}

impl Add for Fp {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::fold(self.0 + other.0)
    }
}

impl Sub for Fp {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // A negative difference has bit 127 set. Clearing it adds 2^127, which is one more than p.
        let difference = self.0.wrapping_sub(other.0);
        Self((difference & P) - (difference >> 127))
    }
}

impl Neg for Fp {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ P)
    }
}

impl Mul for Fp {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Wide::product(self, other).reduce()
    }
}

impl Fp2 {
    pub const ZERO: Self = Self::new(0, 0);
    pub const ONE: Self = Self::new(1, 0);

    /// The low 127 bits of each part.
    pub const fn new(re: u128, im: u128) -> Self {
        Self { re: Fp::new(re), im: Fp::new(im) }
    }

    /// Takes the real and then the imaginary part, each below 2^127.
    #[inline(always)]
    pub const fn from_words([a, b, c, d]: [u64; 4]) -> Self {
        Self { re: Fp::from_words([a, b]), im: Fp::from_words([c, d]) }
    }

    #[inline(always)]
    pub const fn words(self) -> [u64; 4] {
        let ([a, b], [c, d]) = (self.re.words(), self.im.words());
        [a, b, c, d]
    }

    /// The element of 32 bytes, if each half is a least residue. That verdict is public.
    pub fn read_canonical(bytes: &[u8]) -> Option<Self> {
        Some(Self { re: Fp::read_canonical(&bytes[..16])?, im: Fp::read_canonical(&bytes[16..])? })
    }

    #[inline(always)]
    pub const fn canonical(self) -> Self {
        Self { re: self.re.canonical(), im: self.im.canonical() }
    }

    #[inline(always)]
    pub fn zero_mask(self) -> u64 {
        self.canonical().words().zero_mask()
    }

    #[inline(always)]
    pub fn select(mask: u64, if_clear: Self, if_set: Self) -> Self {
        Self::from_words(Words::select(mask, if_clear.words(), &if_set.words()))
    }

    /// Bit 126 of the real part, or of the imaginary part if that is zero. Of x and -x, one has each sign.
    pub fn sign(self) -> u64 {
        Fp::select(self.re.zero_mask(), self.re, self.im).canonical().words()[1] >> 62
    }

    /// Whichever of ±`self` has this sign, which is 0 or 1.
    pub fn with_sign(self, sign: u64) -> Self {
        Self::select(secret::mask(self.sign() != sign), self, -self)
    }

    #[inline(always)]
    pub fn conjugate(self) -> Self {
        Self { im: -self.im, ..self }
    }

    pub fn norm(self) -> Fp {
        Fp::dot(self.re, self.re, self.im, self.im)
    }

    #[inline(always)]
    pub fn square(self) -> Self {
        Self { re: (self.re + self.im) * (self.re - self.im), im: (self.re + self.re) * self.im }
    }

    pub fn scale(self, factor: Fp) -> Self {
        Self { re: self.re * factor, im: self.im * factor }
    }

    #[inline(always)]
    pub(super) fn mul_inline(self, other: Self) -> Self {
        Self { re: Fp::dot(self.re, other.re, -self.im, other.im), im: Fp::dot(self.re, other.im, self.im, other.re) }
    }

    /// Zero if `denominator` is.
    pub fn divide(self, denominator: Self) -> Self {
        (self * denominator.conjugate()).scale(Fp::ONE.divide(denominator.norm()))
    }
}

impl Add for Fp2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl Sub for Fp2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

impl Neg for Fp2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self { re: -self.re, im: -self.im }
    }
}

impl Mul for Fp2 {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        self.mul_inline(other)
    }
}
