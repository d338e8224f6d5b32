//! Bounds on a polynomial, from those of its atoms and from their definitions.

use std::collections::BTreeSet;

use num_bigint::BigInt;

use super::{Algebra, Atom, Definition, Interval, Polynomial, constant, two_to};

/// The definitions that are put in to narrow a value as it is computed. A rounded product on SSE2 takes the most.
const FEW_STEPS: usize = 6;
/// The most atoms whose corners are tried. A product in Fp2 has four.
const MOST_CORNERED: usize = 8;

impl Algebra {
    pub(super) fn interval_of_monomial(&self, monomial: &[Atom]) -> Interval {
        let factors = monomial.iter().map(|&atom| self.interval_of_atom(atom));
        factors.fold(Interval::point(1), |product, factor| product.times(factor))
    }

    /// The bounds that follow if each term varies on its own.
    pub fn interval(&self, value: &Polynomial) -> Interval {
        let mut sum = Interval::point(0);
        for (monomial, coefficient) in value.terms() {
            match monomial[..] {
                [atom] => sum.add_multiple(coefficient, self.interval_of_atom(atom)),
                _ => sum.add_multiple(coefficient, &self.interval_of_monomial(monomial)),
            }
        }
        sum
    }

    /// A power of two times the atom, in terms of earlier atoms. A remainder stays as it is, unless its home is a constant.
    fn elimination(&self, atom: Atom) -> Option<(u32, Polynomial)> {
        match (self.definition(atom), self.home(atom)) {
            _ if self.interval_of_atom(atom).as_point().is_some() => None,
            (Definition::Name(value), _) => Some((0, value.clone())),
            (Definition::Quotient(division), _) => Some((division.bits, &division.dividend - &division.remainder)),
            (_, Some((home, division))) => {
                let quotient = self.interval_of_atom(home).as_point()?;
                Some((0, &division.dividend - constant(quotient << division.bits)))
            }
            _ => None,
        }
    }

    /// The best bounds that are met on putting in so many definitions, the latest first.
    ///
    /// Along a chain of carries the remainders cancel, so this bounds the last carry by the whole numbers that went in.
    pub fn interval_by_substitution(&self, value: &Polynomial, steps: usize) -> Interval {
        let mut best = self.interval(value);
        // `form` is the value times `2^scale`.
        let (mut form, mut scale) = (value.clone(), 0);
        for _ in 0..steps {
            let eliminate = |(atom, factor): (Atom, &BigInt)| Some((atom, factor.clone(), self.elimination(atom)?));
            let Some((atom, factor, (bits, source))) = form.linear_terms().find_map(eliminate) else { break };
            let lacking = bits.saturating_sub(factor.trailing_zeros().expect("no term is zero") as u32);
            let change = (source - (&Polynomial::from(atom) << bits)) * constant(factor << lacking >> bits);
            (form, scale) = ((&form << lacking) + change, scale + lacking);
            best = best.intersection(&self.interval(&form).exact_quotients(scale));
        }
        best
    }

    /// The value with the factors of each product multiplied out, so that Karatsuba's terms cancel.
    pub(super) fn expansion(&self, value: &Polynomial) -> Polynomial {
        let (products, rest) = value.partition(|(monomial, _)| monomial.len() > 1);
        let expanded = products.substitute(|atom| match self.definition(atom) {
            Definition::Name(value) => Some(value.clone()),
            _ => None,
        });
        expanded + rest
    }

    /// Terms that share atoms are bounded together. Unless they hold a square, their extremes are at corners of the atoms' intervals.
    pub(super) fn interval_at_corners(&self, value: &Polynomial) -> Interval {
        let (mut rest, mut sum) = (value.clone(), Interval::point(0));
        while let Some((monomial, _)) = rest.variable_terms().first() {
            let mut atoms = BTreeSet::from_iter(monomial.iter().copied());
            let group = loop {
                let (group, others) = rest.partition(|(monomial, _)| monomial.iter().any(|atom| atoms.contains(atom)));
                if group.atoms().all(|atom| atoms.contains(&atom)) {
                    rest = others;
                    break group;
                }
                atoms.extend(group.atoms());
            };
            let has_square =
                group.terms().iter().any(|(monomial, _)| monomial.windows(2).any(|pair| pair[0] == pair[1]));
            let at_corner = |corner: u32| {
                let end = |atom| {
                    let Interval { min, max } = self.interval_of_atom(atom);
                    Some(constant(if corner >> atoms.range(..atom).count() & 1 == 1 { max } else { min }.clone()))
                };
                Interval::point(group.substitute(end).constant_term())
            };
            let corners = (!has_square && atoms.len() <= MOST_CORNERED).then(|| (0..1 << atoms.len()).map(at_corner));
            let interval = corners.and_then(|corners| corners.reduce(|a, b| a.hull(&b)));
            sum.add_multiple(&1.into(), &interval.unwrap_or_else(|| self.interval(&group)));
        }
        sum.add_multiple(&1.into(), &self.interval(&rest));
        sum
    }

    /// The same value, with a narrower interval if its latest atom is a quotient that nearly cancels other terms.
    pub fn narrowed(&mut self, value: Polynomial, steps: Option<usize>) -> Polynomial {
        let latest = value.linear_terms().next().map(|(atom, _)| self.definition(atom));
        if value.as_affine().is_some() || !matches!(latest, Some(Definition::Quotient(_))) {
            return value;
        }
        let narrower = self.interval_by_substitution(&value, steps.unwrap_or(FEW_STEPS));
        if narrower.width() * 2 > self.interval(&value).width() {
            return value;
        }
        self.known_within(value, narrower)
    }

    /// The same value, with the bounds of its [expansion](Self::expansion) if those are within `wanted`.
    pub fn expanded_into(&mut self, value: &Polynomial, wanted: &Interval) -> Polynomial {
        if value.terms().len() > 1 && !wanted.contains(&self.interval(value)) {
            let interval = self.interval(&self.expansion(value));
            if wanted.contains(&interval) {
                return self.known_within(value.clone(), interval);
            }
        }
        value.clone()
    }

    /// The number from 0 to `2^bits - 1` that is congruent to the value.
    pub fn unsigned(&mut self, value: &Polynomial, bits: u32) -> Polynomial {
        let value = self.expanded_into(value, &Interval::unsigned(bits));
        let [_, remainder] = self.split(&value, bits);
        remainder
    }

    /// The number from `-2^(bits - 1)` to `2^(bits - 1) - 1` that is congruent to the value.
    pub fn signed(&mut self, value: &Polynomial, bits: u32) -> Polynomial {
        let half = constant(two_to(bits - 1));
        self.unsigned(&(value + &half), bits) - half
    }
}
