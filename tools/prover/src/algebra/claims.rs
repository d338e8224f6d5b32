//! What a proof can claim of polynomials. Each claim is for all values of the inputs.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::{Algebra, Atom, Definition, Interval, Polynomial, constant, two_to};

/// The most combinations of values that the carries which are left in a residue may take.
const MOST_CASES: u64 = 64;

impl Algebra {
    pub fn prove_within(&mut self, value: &Polynomial, wanted: &Interval) -> Result<()> {
        let mut known = self.interval(value);
        let methods: [fn(&Self, &Polynomial) -> Interval; 3] = [
            |algebra, value| algebra.interval(&algebra.expansion(value)),
            |algebra, value| algebra.interval_by_substitution(value, usize::MAX),
            |algebra, value| algebra.interval_at_corners(&algebra.expansion(value)),
        ];
        for method in methods {
            if !wanted.contains(&known) {
                known = known.intersection(&method(self, value));
            }
        }
        let below = Interval::new(known.min.clone(), &wanted.min - 1);
        let above = Interval::new(&wanted.max + 1, known.max.clone());
        let is_impossible =
            |outside: Interval| outside.width().is_negative() || self.refutes(&[(value.clone(), outside)]);
        ensure!(is_impossible(below) && is_impossible(above), "a value in {known} may lie outside {wanted}");
        Ok(())
    }

    pub fn prove_equal(&mut self, a: &Polynomial, b: &Polynomial) -> Result<()> {
        let is_exact = !self.definitions.iter().any(|definition| matches!(definition, Definition::Congruent(_)));
        ensure!(is_exact, "some values are known only modulo a prime");
        // Two numbers are equal if they are congruent modulo more than their distance.
        let distance = self.interval(&(a - b));
        let bits = distance.min.bits().max(distance.max.bits()) as u32;
        self.prove_congruent(a, b, &(two_to(bits.next_multiple_of(256) + 1) + 1))
    }

    /// The modulus is odd.
    pub fn prove_congruent(&mut self, a: &Polynomial, b: &Polynomial, modulus: &BigInt) -> Result<()> {
        let residue = self.residue(&(a - b), modulus);
        // Each carry's bound may rest on the earlier ones' being constants.
        let mut carries = BTreeSet::from_iter(residue.atoms());
        carries.retain(|&atom| matches!(self.definition(atom), Definition::Quotient(_)));
        let mut cases = BigInt::one();
        for &carry in &carries {
            self.settle(carry)?;
            cases *= self.interval_of_atom(carry).width() + 1;
            ensure!(cases <= MOST_CASES.into(), "several carries may be lost");
        }
        for case in 0..cases.to_u64().expect("there are few") {
            let mut rest = BigInt::from(case);
            let values = Vec::from_iter(carries.iter().map(|&carry| {
                let (interval, digit);
                interval = self.interval_of_atom(carry);
                (rest, digit) = rest.div_rem(&(interval.width() + 1));
                (carry, &interval.min + digit)
            }));
            let value_of =
                |atom| values.iter().find(|(carry, _)| *carry == atom).map(|(_, value)| constant(value.clone()));
            if residue.substitute(value_of).terms().iter().any(|(_, coefficient)| !coefficient.is_multiple_of(modulus))
            {
                ensure!(!cases.is_one(), "the result is another function of the inputs");
                let case = Vec::from_iter(
                    values
                        .into_iter()
                        .filter(|(carry, _)| self.interval_of_atom(*carry).as_point().is_none())
                        .map(|(carry, value)| (carry.into(), Interval::point(value))),
                );
                ensure!(self.refutes(&case), "a carry may be lost");
            }
        }
        Ok(())
    }

    /// Narrows a carry's interval as far as can be proved.
    fn settle(&mut self, carry: Atom) -> Result<()> {
        let mut interval = self.interval_by_substitution(&carry.into(), usize::MAX);
        ensure!(interval.width() < MOST_CASES.into(), "a part of the result, in {interval}, is lost or misplaced");
        let is_impossible = |value: &BigInt| self.refutes(&[(carry.into(), Interval::point(value.clone()))]);
        while interval.min < interval.max && is_impossible(&interval.max) {
            interval.max -= 1;
        }
        while interval.min < interval.max && is_impossible(&interval.min) {
            interval.min += 1;
        }
        self.intervals[carry.0 as usize] = interval;
        Ok(())
    }
}
