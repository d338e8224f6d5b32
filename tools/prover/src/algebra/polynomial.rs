//! Sparse polynomials over the integers.

use std::ops::{Add, Mul, Neg, Shl, Shr, Sub};

use num_bigint::BigInt;
use num_traits::{One, Zero};
use smallvec::SmallVec;

/// An integer variable. Atoms are numbered in the order of their creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom(pub u32);

/// A product of atoms, the latest first.
pub type Monomial = SmallVec<[Atom; 4]>;
pub type Term = (Monomial, BigInt);

/// The terms are in the order of their monomials, so the constant comes first and the latest atom last. None is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(Vec<Term>);

pub fn two_to(exponent: u32) -> BigInt {
    BigInt::one() << exponent
}

impl Polynomial {
    pub const ZERO: Self = Self(Vec::new());

    pub fn constant(value: impl Into<BigInt>) -> Self {
        Self::from_iter([(Monomial::new(), value.into())])
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    /// All terms but the constant.
    pub fn variable_terms(&self) -> &[Term] {
        &self.0[usize::from(self.0.first().is_some_and(|(monomial, _)| monomial.is_empty()))..]
    }

    pub fn constant_term(&self) -> BigInt {
        self.coefficient(&[])
    }

    pub fn coefficient(&self, monomial: &[Atom]) -> BigInt {
        let place = self.0.binary_search_by(|(other, _)| other[..].cmp(monomial));
        place.map_or(BigInt::ZERO, |place| self.0[place].1.clone())
    }

    pub fn as_constant(&self) -> Option<BigInt> {
        self.variable_terms().is_empty().then(|| self.constant_term())
    }

    /// Its atom and that atom's coefficient, if the rest is a constant.
    pub fn as_affine(&self) -> Option<(Atom, &BigInt)> {
        match self.variable_terms() {
            [(monomial, coefficient)] if monomial.len() == 1 => Some((monomial[0], coefficient)),
            _ => None,
        }
    }

    /// Each atom, as often as it occurs.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.0.iter().flat_map(|(monomial, _)| monomial.iter().copied())
    }

    /// The terms that are multiples of a lone atom, the latest first.
    pub fn linear_terms(&self) -> impl Iterator<Item = (Atom, &BigInt)> {
        self.0.iter().rev().filter(|(monomial, _)| monomial.len() == 1).map(|(monomial, factor)| (monomial[0], factor))
    }

    /// The exponent of the greatest power of two that divides every coefficient. Zero has none.
    pub fn trailing_zeros(&self) -> Option<u32> {
        self.0.iter().filter_map(|(_, coefficient)| coefficient.trailing_zeros()).min().map(|zeros| zeros as u32)
    }

    pub fn map_coefficients(&self, change: impl Fn(&BigInt) -> BigInt) -> Self {
        let terms = self.0.iter().map(|(monomial, coefficient)| (monomial.clone(), change(coefficient)));
        Self(terms.filter(|(_, coefficient)| !coefficient.is_zero()).collect())
    }

    /// The terms that pass the test, and the others.
    pub fn partition(&self, test: impl Fn(&Term) -> bool) -> (Self, Self) {
        let (passed, failed) = self.0.iter().cloned().partition(test);
        (Self(passed), Self(failed))
    }

    /// Puts in the value of each atom that has one.
    pub fn substitute(&self, mut value: impl FnMut(Atom) -> Option<Self>) -> Self {
        let expand = |(monomial, coefficient): &Term| {
            let factors = monomial.iter().map(|&atom| value(atom).unwrap_or(atom.into()));
            factors.fold(Self::constant(coefficient.clone()), |product, factor| product * factor)
        };
        self.0.iter().map(expand).sum()
    }
}

impl From<Atom> for Polynomial {
    fn from(atom: Atom) -> Self {
        Self(vec![(Monomial::from_slice(&[atom]), BigInt::one())])
    }
}

impl FromIterator<Term> for Polynomial {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        let mut terms = Vec::from_iter(terms);
        terms.sort_by(|a, b| a.0.cmp(&b.0));
        terms.dedup_by(|later, kept| {
            let is_alike = later.0 == kept.0;
            if is_alike {
                kept.1 += &later.1;
            }
            is_alike
        });
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Self(terms)
    }
}

impl std::iter::Sum for Polynomial {
    fn sum<I: Iterator<Item = Self>>(polynomials: I) -> Self {
        polynomials.flat_map(|polynomial| polynomial.0).collect()
    }
}

fn negatives(terms: &[Term]) -> impl Iterator<Item = Term> {
    terms.iter().map(|(monomial, coefficient)| (monomial.clone(), -coefficient))
}

fn product((a, x): &Term, (b, y): &Term) -> Term {
    let mut monomial = a.clone();
    monomial.extend_from_slice(b);
    monomial.sort_unstable_by(|a, b| b.cmp(a));
    (monomial, x * y)
}

/// Defines an operator for polynomials, each by value or by reference.
macro_rules! operator {
    ($name:ident $method:ident |$a:ident, $b:ident| $terms:expr) => {
        impl<B: AsRef<Polynomial>> $name<B> for &Polynomial {
            type Output = Polynomial;

            fn $method(self, other: B) -> Polynomial {
                let ($a, $b) = (&self.0, &other.as_ref().0);
                $terms.collect()
            }
        }

        impl<B: AsRef<Polynomial>> $name<B> for Polynomial {
            type Output = Polynomial;

            fn $method(self, other: B) -> Polynomial {
                (&self).$method(other)
            }
        }
    };
}
operator!(Add add |a, b| a.iter().chain(b).cloned());
operator!(Sub sub |a, b| a.iter().cloned().chain(negatives(b)));
operator!(Mul mul |a, b| a.iter().flat_map(|x| b.iter().map(move |y| product(x, y))));

impl AsRef<Self> for Polynomial {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        Polynomial(negatives(&self.0).collect())
    }
}

impl Shl<u32> for &Polynomial {
    type Output = Polynomial;

    fn shl(self, bits: u32) -> Polynomial {
        self.map_coefficients(|coefficient| coefficient << bits)
    }
}

/// Divides each coefficient, which must be a multiple of that power of two.
impl Shr<u32> for &Polynomial {
    type Output = Polynomial;

    fn shr(self, bits: u32) -> Polynomial {
        assert!(self.trailing_zeros().is_none_or(|zeros| zeros >= bits), "the division is not exact");
        self.map_coefficients(|coefficient| coefficient >> bits)
    }
}
