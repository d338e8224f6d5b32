//! Intervals of integers.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::two_to;

/// Both ends belong to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub min: BigInt,
    pub max: BigInt,
}

impl Interval {
    pub fn new(min: impl Into<BigInt>, max: impl Into<BigInt>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub fn point(value: impl Into<BigInt>) -> Self {
        let value = value.into();
        Self::new(value.clone(), value)
    }

    /// From zero to one less than `end`.
    pub fn below(end: impl Into<BigInt>) -> Self {
        Self::new(0, end.into() - 1)
    }

    pub fn unsigned(bits: u32) -> Self {
        Self::below(two_to(bits))
    }

    pub fn signed(bits: u32) -> Self {
        Self::new(-two_to(bits - 1), two_to(bits - 1) - 1)
    }

    /// From `-most` to `most`.
    pub fn magnitude(most: impl Into<BigInt>) -> Self {
        let most = most.into();
        Self::new(-&most, most)
    }

    /// One less than the number of its values.
    pub fn width(&self) -> BigInt {
        &self.max - &self.min
    }

    pub fn as_point(&self) -> Option<&BigInt> {
        (self.min == self.max).then_some(&self.min)
    }

    pub fn is_bit(&self) -> bool {
        (self.min.to_u8(), self.max.to_u8()) == (Some(0), Some(1))
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub fn hull(&self, other: &Self) -> Self {
        Self::new((&self.min).min(&other.min).clone(), (&self.max).max(&other.max).clone())
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self::new((&self.min).max(&other.min).clone(), (&self.max).min(&other.max).clone())
    }

    /// Adds `factor` times another interval.
    pub fn add_multiple(&mut self, factor: &BigInt, other: &Self) {
        let (least, greatest) = if factor.is_negative() { (&other.max, &other.min) } else { (&other.min, &other.max) };
        self.min += factor * least;
        self.max += factor * greatest;
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut corners = [&self.min, &self.max].map(|end| [end * &other.min, end * &other.max]).concat();
        corners.sort();
        Self::new(corners[0].clone(), corners[3].clone())
    }

    /// The quotients of its values by `2^bits`, rounded down.
    pub fn floors(&self, bits: u32) -> Self {
        Self::new(&self.min >> bits, &self.max >> bits)
    }

    /// The integers whose products with `2^bits` lie in it.
    pub fn exact_quotients(&self, bits: u32) -> Self {
        Self::new(-(-&self.min >> bits), &self.max >> bits)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "[{:#x}, {:#x}]", self.min, self.max)
    }
}
