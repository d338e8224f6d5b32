//! A value that depends on one small input, compiled so that every input can be tried.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use num_traits::ToPrimitive;

use super::{Algebra, Atom, Definition, Polynomial};

/// Terms, each a coefficient and the numbers of the steps that it multiplies.
type Sum = Vec<(i64, Vec<usize>)>;

#[derive(PartialEq, Eq, Hash, Clone)]
enum Step {
    Input,
    Sum(Sum),
    Quotient(Sum, u32),
    Remainder(Sum, u32),
    Choice(usize, [Sum; 2]),
}

/// Two lanes that compute alike have equal functions.
#[derive(PartialEq, Eq, Hash, Clone)]
pub struct Function(Vec<Step>);

impl Function {
    /// Fails if the value depends on any other input.
    pub fn new(algebra: &Algebra, value: &Polynomial, input: Atom) -> Result<Self> {
        let (mut needed, mut pending) = (BTreeSet::new(), Vec::from_iter(value.atoms()));
        while let Some(atom) = pending.pop() {
            if needed.insert(atom) {
                pending.extend(algebra.sources(atom));
            }
        }
        let order = Vec::from_iter(needed);
        let step_of = |atom: &Atom| order.binary_search(atom).expect("each source is listed");
        let sum = |value: &Polynomial| -> Result<Sum> {
            let terms = value.terms().iter();
            let terms =
                terms.map(|(monomial, factor)| Some((factor.to_i64()?, monomial.iter().map(step_of).collect())));
            terms.collect::<Option<_>>().context("a coefficient is too long")
        };
        let mut steps = Vec::new();
        for &atom in &order {
            steps.push(match (algebra.definition(atom), algebra.home(atom)) {
                (Definition::Input, _) if atom == input => Step::Input,
                (_, Some((_, division))) if division.is_floor => {
                    Step::Remainder(sum(&division.dividend)?, division.bits)
                }
                (Definition::Quotient(division), _) if division.is_floor => {
                    Step::Quotient(sum(&division.dividend)?, division.bits)
                }
                (Definition::Name(value), _) => Step::Sum(sum(value)?),
                (Definition::Choice(bit, [a, b]), _) => Step::Choice(step_of(bit), [sum(a)?, sum(b)?]),
                _ => bail!("the result depends on more than its own input"),
            });
        }
        steps.push(Step::Sum(sum(value)?));
        Ok(Self(steps))
    }

    pub fn at(&self, input: i64) -> i64 {
        let mut values: Vec<i128> = Vec::with_capacity(self.0.len());
        for step in &self.0 {
            let term = |(factor, steps): &(i64, Vec<usize>)| {
                steps.iter().fold(i128::from(*factor), |product, &step| product.strict_mul(values[step]))
            };
            let sum = |terms: &Sum| terms.iter().map(term).fold(0, i128::strict_add);
            values.push(match step {
                Step::Input => input.into(),
                Step::Sum(terms) => sum(terms),
                Step::Quotient(terms, bits) => sum(terms) >> bits,
                Step::Remainder(terms, bits) => sum(terms) & ((1 << bits) - 1),
                Step::Choice(bit, arms) => sum(&arms[values[*bit] as usize]),
            });
        }
        values[self.0.len() - 1].try_into().expect("a lane has at most 64 bits")
    }
}

impl Algebra {
    /// The atoms from which this one is computed.
    fn sources(&self, atom: Atom) -> Vec<Atom> {
        match (self.definition(atom), self.home(atom)) {
            (_, Some((_, division))) | (Definition::Quotient(division), _) => division.dividend.atoms().collect(),
            (Definition::Name(value), _) => value.atoms().collect(),
            (Definition::Choice(bit, [a, b]), _) => a.atoms().chain(b.atoms()).chain([*bit]).collect(),
            _ => Vec::new(),
        }
    }
}
