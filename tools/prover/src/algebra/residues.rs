//! Polynomials modulo an odd number, in terms of inputs and carries alone.

use num_bigint::BigInt;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::{Algebra, Atom, Definition, I, Monomial, Polynomial, constant, two_to};

#[derive(Default)]
pub(super) struct Memory {
    modulus: BigInt,
    of_atoms: FxHashMap<Atom, Polynomial>,
}

/// The inverse of a number that is prime to the modulus.
pub fn inverse(number: &BigInt, modulus: &BigInt) -> BigInt {
    number.modinv(modulus).expect("the number is prime to the modulus")
}

impl Algebra {
    /// The normal form: every definition is put in, but for those of the remainders' homes. What is left of those are the
    /// carries that went nowhere, or to the wrong place.
    pub fn residue(&mut self, value: &Polynomial, modulus: &BigInt) -> Polynomial {
        if self.residues.modulus != *modulus {
            self.residues = Memory { modulus: modulus.clone(), of_atoms: Default::default() };
        }
        let expanded = value.substitute(|atom| Some(self.residue_of_atom(atom, modulus)));
        let terms = expanded.terms().iter().map(|(monomial, coefficient)| self.without_squares(monomial, coefficient));
        Polynomial::from_iter(terms).map_coefficients(|coefficient| coefficient.mod_floor(modulus))
    }

    /// A bit is its own square, and that of i is -1.
    fn without_squares(&self, monomial: &Monomial, coefficient: &BigInt) -> (Monomial, BigInt) {
        let (mut monomial, mut coefficient) = (monomial.clone(), coefficient.clone());
        monomial.dedup_by(|a, b| a == b && self.interval_of_atom(*a).is_bit());
        while monomial.ends_with(&[I, I]) {
            monomial.truncate(monomial.len() - 2);
            coefficient = -coefficient;
        }
        (monomial, coefficient)
    }

    fn residue_of_atom(&mut self, atom: Atom, modulus: &BigInt) -> Polynomial {
        if let Some(residue) = self.residues.of_atoms.get(&atom) {
            return residue.clone();
        }
        let source = match (self.definition(atom), self.home(atom)) {
            (_, Some((home, division))) => &division.dividend - (&Polynomial::from(home) << division.bits),
            (Definition::Quotient(division), _) if self.home(Atom(atom.0 - 1)).is_none() => {
                (&division.dividend - &division.remainder) * constant(inverse(&two_to(division.bits), modulus))
            }
            (Definition::Name(value) | Definition::Congruent(value), _) => value.clone(),
            (Definition::Choice(bit, [a, b]), _) => a + (b - a) * Polynomial::from(*bit),
            _ => return atom.into(),
        };
        let residue = self.residue(&source, modulus);
        self.residues.of_atoms.insert(atom, residue.clone());
        residue
    }
}
