//! Integers that depend on a kernel's inputs, as polynomials in atoms.
//!
//! Each atom has an interval, and all but the inputs have a definition in terms of earlier atoms. Nothing here approximates a
//! value: an overflow or a lost carry is an atom that fails to cancel in the end.

mod bounds;
mod claims;
mod function;
mod interval;
mod polynomial;
mod refutation;
mod residues;
mod simplex;
mod splits;
#[cfg(test)]
pub mod tests;

pub use function::Function;
pub use interval::Interval;
pub use polynomial::{Atom, Monomial, Polynomial, two_to};
pub use residues::inverse;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;
use rustc_hash::FxHashMap;

/// `dividend = 2^bits * quotient + remainder`.
#[derive(Clone, Debug)]
struct Division {
    dividend: Polynomial,
    bits: u32,
    remainder: Polynomial,
    /// Whether it rounds down. Otherwise it rounds to nearest, and a tie goes either way.
    is_floor: bool,
}

#[derive(Clone, Debug)]
enum Definition {
    /// Any value of its interval.
    Input,
    /// Any value of its interval that is congruent to this, modulo the prime of the proof.
    Congruent(Polynomial),
    /// A square root of -1, which occurs only in residues.
    ImaginaryUnit,
    /// The remainder of the division that defines the next atom, its *home*.
    Remainder,
    Quotient(Division),
    /// A polynomial as one atom, whose interval may be narrower than that of its terms.
    Name(Polynomial),
    /// The first if the bit is zero, and otherwise the second.
    Choice(Atom, [Polynomial; 2]),
}

/// The atoms of one proof.
pub struct Algebra {
    definitions: Vec<Definition>,
    intervals: Vec<Interval>,
    names: FxHashMap<Polynomial, Atom>,
    choices: FxHashMap<(Atom, [Polynomial; 2]), Atom>,
    splits: splits::Memory,
    residues: residues::Memory,
}

/// The square root of -1.
pub const I: Atom = Atom(0);

pub fn constant(value: impl Into<BigInt>) -> Polynomial {
    Polynomial::constant(value)
}

impl Default for Algebra {
    fn default() -> Self {
        Self {
            definitions: vec![Definition::ImaginaryUnit],
            intervals: vec![Interval::magnitude(2)],
            names: Default::default(),
            choices: Default::default(),
            splits: Default::default(),
            residues: Default::default(),
        }
    }
}

impl Algebra {
    fn define(&mut self, definition: Definition, interval: Interval) -> Atom {
        self.definitions.push(definition);
        self.intervals.push(interval);
        Atom(self.definitions.len() as u32 - 1)
    }

    fn definition(&self, atom: Atom) -> &Definition {
        &self.definitions[atom.0 as usize]
    }

    pub fn interval_of_atom(&self, atom: Atom) -> &Interval {
        &self.intervals[atom.0 as usize]
    }

    /// The quotient that was made together with this remainder, and their division.
    fn home(&self, remainder: Atom) -> Option<(Atom, &Division)> {
        let home = Atom(remainder.0 + 1);
        match self.definitions.get(remainder.0 as usize..=home.0 as usize)? {
            [Definition::Remainder, Definition::Quotient(division)] => Some((home, division)),
            _ => None,
        }
    }

    /// Any value of the interval.
    pub fn input(&mut self, interval: Interval) -> Polynomial {
        match interval.as_point() {
            Some(value) => constant(value.clone()),
            None => self.define(Definition::Input, interval).into(),
        }
    }

    /// Any element of the field. It is for residues alone, so its interval means nothing.
    pub fn unknown(&mut self) -> Polynomial {
        self.input(Interval::unsigned(64))
    }

    /// Any value of the interval that has this residue.
    pub fn congruent_to(&mut self, residue: Polynomial, interval: Interval) -> Polynomial {
        self.define(Definition::Congruent(residue), interval).into()
    }

    /// An atom for a polynomial that is known to lie in this interval.
    fn name(&mut self, value: &Polynomial, interval: Interval) -> Atom {
        if let Some(&atom) = self.names.get(value) {
            self.intervals[atom.0 as usize] = interval.intersection(self.interval_of_atom(atom));
            return atom;
        }
        let atom = self.define(Definition::Name(value.clone()), interval);
        self.names.insert(value.clone(), atom);
        atom
    }

    /// The same value, in a form whose terms show that it lies in this interval. The caller knows that it does.
    pub fn known_within(&mut self, value: Polynomial, interval: Interval) -> Polynomial {
        let present = self.interval(&value);
        if interval.contains(&present) {
            return value;
        }
        let interval = interval.intersection(&present);
        match interval.as_point() {
            Some(point) => constant(point.clone()),
            None => self.name(&value, interval).into(),
        }
    }

    /// The same value as a multiple of one monomial, so that a product has one term, with the product of two intervals.
    fn as_factor(&mut self, value: &Polynomial) -> Polynomial {
        let [_, .., (_, last)] = value.terms() else { return value.clone() };
        let content = value.terms().iter().fold(BigInt::ZERO, |gcd, (_, coefficient)| gcd.gcd(coefficient));
        let content = content * last.signum();
        let primitive = value.map_coefficients(|coefficient| coefficient / &content);
        let interval = self.interval(&primitive);
        constant(content) * Polynomial::from(self.name(&primitive, interval))
    }

    pub fn product(&mut self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        if a.as_constant().is_some() || b.as_constant().is_some() {
            return a * b;
        }
        self.as_factor(a) * self.as_factor(b)
    }

    /// The first arm if the bit is zero, and otherwise the second.
    pub fn choice(&mut self, bit: Atom, arms: [Polynomial; 2]) -> Polynomial {
        let step = &arms[1] - &arms[0];
        if step.as_constant().is_some() {
            return &arms[0] + step * Polynomial::from(bit);
        }
        let key = (bit, arms);
        if let Some(&atom) = self.choices.get(&key) {
            return atom.into();
        }
        let interval = self.interval(&key.1[0]).hull(&self.interval(&key.1[1]));
        let atom = self.define(Definition::Choice(bit, key.1.clone()), interval);
        self.choices.insert(key, atom);
        atom.into()
    }

    /// The bit on which alone a polynomial depends, and its value for each of that bit's.
    pub fn as_two_valued(&self, value: &Polynomial) -> Option<(Atom, [BigInt; 2])> {
        let (bit, step) = value.as_affine().filter(|&(atom, _)| self.interval_of_atom(atom).is_bit())?;
        Some((bit, [value.constant_term(), value.constant_term() + step]))
    }

    /// The same value, which is 0 or 1, as a constant or [two-valued](Self::as_two_valued).
    pub fn as_bit(&mut self, value: Polynomial) -> Polynomial {
        if value.as_constant().is_some() || self.as_two_valued(&value).is_some() {
            return value;
        }
        self.name(&value, Interval::unsigned(1)).into()
    }
}
