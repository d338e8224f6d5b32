//! A prime field that counts its multiplications and squarings.

use std::cell::Cell;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigUint;
use serde::Serialize;

use crate::Result;
use crate::integer::{is_prime, residue};

/// Elements are arrays, so that a formula can use one twice. That is room for P-521.
const WORDS: usize = 17;

/// Sums, inversions and products by a [`Constant`] or a small integer are free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Count {
    /// M.
    #[serde(rename = "M")]
    pub multiplications: u64,
    /// S.
    #[serde(rename = "S")]
    pub squarings: u64,
}

/// The integers modulo a prime.
#[derive(Debug, PartialEq)]
pub struct Field {
    p: BigUint,
    tally: Cell<Count>,
}

/// A member of a [`Field`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Element<'f> {
    field: &'f Field,
    words: [u32; WORDS],
}

/// A parameter of the curve, which a designer would choose small.
#[derive(Clone, Copy, Debug)]
pub struct Constant<'f>(pub Element<'f>);

impl Field {
    /// For a prime of at least 5 and at most 544 bits.
    pub fn new(p: BigUint) -> Result<Self> {
        require!(p.bits() <= 32 * WORDS as u64, "the counting field's modulus has more than {} bits", 32 * WORDS);
        require!(p.bits() > 2 && is_prime(&p), "the modulus is below 5 or composite");
        Ok(Self { p, tally: Cell::default() })
    }

    /// Modulo 2^255 - 19.
    pub fn p25519() -> Self {
        Self { p: (BigUint::from(1u8) << 255) - 19u8, tally: Cell::default() }
    }

    /// Reduces a number.
    pub fn element(&self, value: BigUint) -> Element<'_> {
        let mut words = [0; WORDS];
        words.iter_mut().zip((value % &self.p).iter_u32_digits()).for_each(|(word, digit)| *word = digit);
        Element { field: self, words }
    }

    /// Reduces a small one.
    pub fn small(&self, value: i64) -> Element<'_> {
        self.element(residue(&value.into(), &self.p))
    }

    /// A cube root of 1 other than 1, which exists if p is 1 modulo 3.
    pub fn omega(&self) -> Option<Element<'_>> {
        let one = BigUint::from(1u8);
        let mut roots = (2u32..).map(|base| BigUint::from(base).modpow(&(&self.p / 3u8), &self.p));
        (&self.p % 3u8 == one).then(|| roots.find(|root| *root != one)).flatten().map(|root| self.element(root))
    }

    /// The result of `work`, and what it cost.
    pub fn count<T>(&self, work: impl FnOnce() -> T) -> (T, Count) {
        let (before, result, after) = (self.tally.get(), work(), self.tally.get());
        let multiplications = after.multiplications - before.multiplications;
        (result, Count { multiplications, squarings: after.squarings - before.squarings })
    }

    fn note(&self, m: u64, s: u64) {
        self.tally.update(|count| Count { multiplications: count.multiplications + m, squarings: count.squarings + s });
    }
}

impl<'f> Element<'f> {
    /// The field that it is in.
    pub fn field(self) -> &'f Field {
        self.field
    }

    /// The least residue.
    pub fn value(self) -> BigUint {
        BigUint::from_slice(&self.words)
    }

    /// Whether it is 0.
    pub fn is_zero(self) -> bool {
        self.words == [0; WORDS]
    }

    /// 1S.
    pub fn square(self) -> Self {
        self.field.note(0, 1);
        Constant(self) * self
    }

    /// 1M + 1S.
    pub fn cube(self) -> Self {
        self.square() * self
    }

    /// That of 0 is 0.
    pub fn inverse(self) -> Self {
        self.field.element(self.value().modinv(&self.field.p).unwrap_or_default())
    }
}

impl Add for Element<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.field.element(self.value() + other.value())
    }
}

impl Sub for Element<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.field.element(self.value() + &self.field.p - other.value())
    }
}

impl Neg for Element<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.field.small(0) - self
    }
}

impl Mul for Element<'_> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.field.note(1, 0);
        Constant(self) * other
    }
}

impl<'f> Mul<Element<'f>> for Constant<'f> {
    type Output = Element<'f>;

    fn mul(self, other: Element<'f>) -> Element<'f> {
        other.field.element(self.0.value() * other.value())
    }
}

impl<'f> Mul<Element<'f>> for i32 {
    type Output = Element<'f>;

    fn mul(self, other: Element<'f>) -> Element<'f> {
        Constant(other.field.small(self.into())) * other
    }
}
