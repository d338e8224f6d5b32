//! What the bytes of an element mean: which are each limb's, and what that limb is worth.

use anyhow::{Context, Result};
use num_bigint::BigInt;

use super::Vector;
use crate::algebra::{Interval, Polynomial};
use crate::words::{Byte, Bytes, Float, View, Words};

/// The bounds that a field states. The crate `arith` explains them at its trait `Field`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Product,
    Operand,
    /// What may be added or subtracted. Only on IFMA is that more than a product.
    Summand,
    /// A sum or difference of two products.
    FirstSum,
    /// Anything that may be made an operand.
    Sum,
    Uncarried,
    /// What `to_summand` gives: a product, or in a field with room an operand.
    Converted,
}

/// An interval for each limb of each lane, in order.
pub type Bounds = Vec<Interval>;

#[derive(Clone, Copy)]
pub enum Reading {
    Integer(View),
    /// A double that counts this power of two.
    Double(i32),
}

#[derive(Clone)]
pub struct Limb {
    /// The offset of each of its bytes. A saturated number is one limb.
    pub places: Vec<usize>,
    pub reading: Reading,
    /// The first limb's is 1.
    pub weight: Polynomial,
    /// Its interval in each [`Class`].
    pub classes: [Interval; 7],
}

impl Limb {
    /// Whether it is a whole saturated number, whose bound takes more than intervals to show.
    pub fn is_whole(&self) -> bool {
        self.places.len() > 8
    }

    fn read(&self, words: &mut Words, element: &[Byte]) -> Result<Polynomial> {
        let bytes = Vec::from_iter(self.places.iter().map(|&place| element[place]));
        match self.reading {
            Reading::Integer(view) => words.read(&bytes, view),
            Reading::Double(exponent) => words.read_float(&bytes)?.count_of(exponent),
        }
    }

    fn write(&self, words: &mut Words, element: &mut [Byte], value: Polynomial) -> Result<()> {
        let bytes = match self.reading {
            Reading::Integer(_) => words.write(value, self.places.len()),
            Reading::Double(exponent) => words.write_float(Float { count: value, exponent })?,
        };
        self.places.iter().zip(bytes).for_each(|(&place, byte)| element[place] = byte);
        Ok(())
    }
}

#[derive(Clone)]
pub struct Representation {
    pub name: String,
    pub prime: BigInt,
    /// In the quadratic extension, the representation of each part.
    pub base: Option<Box<Self>>,
    pub vector: Vector,
    /// The bytes of an element.
    pub length: usize,
    pub lanes: Vec<Vec<Limb>>,
    /// Whether formulas may pass its stated bounds, so that each use needs a proof for the bounds that it has.
    pub has_room: bool,
}

impl Representation {
    pub fn degree(&self) -> usize {
        1 + usize::from(self.base.is_some())
    }

    pub fn limbs(&self) -> impl Iterator<Item = &Limb> {
        self.lanes.iter().flatten()
    }

    pub fn bounds(&self, class: Class) -> Bounds {
        self.limbs().map(|limb| limb.classes[class as usize].clone()).collect()
    }

    /// The limbs of all lanes, in order.
    pub fn read(&self, words: &mut Words, element: &[Byte]) -> Result<Vec<Polynomial>> {
        self.limbs().map(|limb| limb.read(words, element)).collect()
    }

    /// The number in each lane.
    pub fn values(&self, limbs: &[Polynomial]) -> Vec<Polynomial> {
        let mut limbs = limbs.iter();
        self.lanes
            .iter()
            .map(|lane| lane.iter().zip(&mut limbs).map(|(limb, value)| value * &limb.weight).sum())
            .collect()
    }

    /// The residue in each lane, and the bounds of the limbs.
    pub fn examine(&self, words: &mut Words, element: &[Byte]) -> Result<(Vec<Polynomial>, Bounds)> {
        let limbs = self.read(words, element)?;
        let residues = self.values(&limbs).iter().map(|value| words.algebra.residue(value, &self.prime)).collect();
        Ok((residues, limbs.iter().map(|limb| words.algebra.interval(limb)).collect()))
    }

    /// Any element within the bounds, and the number in each lane.
    pub fn any(&self, words: &mut Words, bounds: &Bounds) -> Result<(Vec<Polynomial>, Bytes)> {
        let limbs = Vec::from_iter(bounds.iter().map(|interval| words.algebra.input(interval.clone())));
        Ok((self.values(&limbs), self.write(words, limbs)?))
    }

    /// Any element within the bounds that has these residues.
    pub fn congruent_to(&self, words: &mut Words, residues: &[Polynomial], bounds: &Bounds) -> Result<Bytes> {
        let (mut limbs, mut bounds) = (Vec::new(), bounds.iter().cloned());
        for (lane, residue) in self.lanes.iter().zip(residues) {
            let first = bounds.next().context("a lane has no bounds")?;
            let others =
                Vec::from_iter(bounds.by_ref().take(lane.len() - 1).map(|interval| words.algebra.input(interval)));
            let rest: Polynomial = others.iter().zip(&lane[1..]).map(|(value, limb)| value * &limb.weight).sum();
            limbs.push(words.algebra.congruent_to(residue - rest, first));
            limbs.extend(others);
        }
        self.write(words, limbs)
    }

    /// Bytes that belong to no limb are left undefined.
    fn write(&self, words: &mut Words, limbs: Vec<Polynomial>) -> Result<Bytes> {
        let mut element = vec![Byte::UNDEFINED; self.length];
        self.limbs().zip(limbs).try_for_each(|(limb, value)| limb.write(words, &mut element, value))?;
        Ok(element)
    }
}
