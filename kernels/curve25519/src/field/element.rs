//! Single elements outside any kernel, for the few products around a square root. Everything here is constant-time.

use core::ops::{Add, Mul, Neg, Sub};

use arith::cpu::{Portable, secret};
use arith::field::dispatch::Representations;
use arith::field::words::hex;
use arith::field::{Field, Prime, Words};

use super::P25519;
use super::saturated::Saturated;

/// Four words within the bound of a product, so that any two may be added or multiplied.
#[derive(Clone, Copy)]
pub struct Fp([u64; 4]);

/// Sums use no multiplier, so they need not choose one.
const SUMS: Saturated<Portable> = Saturated(Portable);

impl Fp {
    pub const ZERO: Self = Self([0; 4]);
    pub const ONE: Self = Self([1, 0, 0, 0]);
    pub const ROOT_OF_MINUS_ONE: Self = Self(super::ROOT_OF_MINUS_ONE);

    /// A constant below 2^255, from big-endian hexadecimal digits.
    pub const fn hex(digits: &str) -> Self {
        Self(hex(digits))
    }

    /// Takes any four words.
    pub fn from_words(words: [u64; 4]) -> Self {
        Self(SUMS.to_summand(words))
    }

    /// The least residue.
    pub fn words(self) -> [u64; 4] {
        let mut number = [[0; 4]];
        SUMS.pack(&self.0, &mut number);
        P25519::least_residue(number[0])
    }

    /// All ones if the words are a least residue.
    pub fn canonical_mask(words: &[u64; 4]) -> u64 {
        secret::mask(words.overflowing_sub(&P25519::modulus()).1)
    }

    pub fn zero_mask(self) -> u64 {
        self.words().zero_mask()
    }

    /// All ones if the least residue is odd, which RFC 9496 calls negative.
    pub fn negative_mask(self) -> u64 {
        secret::mask(self.words()[0] & 1 == 1)
    }

    pub fn select(mask: u64, if_clear: Self, if_set: Self) -> Self {
        Self(Words::select(mask, if_clear.0, &if_set.0))
    }

    pub fn negate_if(self, mask: u64) -> Self {
        Self::select(mask, self, -self)
    }

    /// Whichever of it and its negative is even.
    pub fn absolute(self) -> Self {
        self.negate_if(self.negative_mask())
    }

    pub fn square(self) -> Self {
        self * self
    }

    /// Gives zero if the denominator is zero.
    pub fn divide(self, denominator: Self) -> Self {
        Self(P25519::divide(&self.words(), &denominator.words()))
    }
}

impl Add for Fp {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_words(SUMS.add(&self.0, &other.0))
    }
}

impl Sub for Fp {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_words(SUMS.sub(&self.0, &other.0))
    }
}

impl Neg for Fp {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul for Fp {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        on_multiplier!(gpr, a = &self.0, b = &other.0 => Self(Saturated(gpr).mul(a, b)))
    }
}

#[test]
fn operations_on_edge_words_are_those_of_integers() {
    use arith::testing::field::big;

    let mut rng = arith::testing::Seeded::new(19);
    let p = big(&P25519::modulus());
    for _ in 0..2000 {
        let words: [[u64; 4]; 2] = [rng.edge_words(), rng.edge_words()];
        let [a, b] = words.map(Fp::from_words);
        let [x, y] = words.map(|words| big(&words) % &p);
        let found = [a + b, a - b, a * b, -a, (a + b) * (a - b) - a.square()].map(|element| big(&element.words()));
        let expected = [&x + &y, &x + &p - &y, &x * &y, &p - &x, (&p - &y) * &y].map(|integer| integer % &p);
        assert_eq!(found, expected, "{words:x?}");
        assert_eq!(Fp::canonical_mask(&words[0]) != 0, big(&words[0]) < p);
        assert!(b.zero_mask() != 0 || (a.divide(b) * b).words() == a.words());
    }
}
