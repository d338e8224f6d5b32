//! What the atoms mean, and that no false claim is proved.

use num_bigint::BigInt;
use num_integer::Integer;

use super::{Algebra, Definition, Interval, Polynomial, constant, two_to};

/// A value for every atom.
pub struct Assignment(Vec<BigInt>);

impl Assignment {
    /// The inputs are in the order of their creation. It checks every definition and every interval.
    pub fn of(algebra: &Algebra, inputs: &[BigInt]) -> Self {
        let (mut values, mut inputs) = (Self(vec![0.into()]), inputs.iter());
        for number in 1..algebra.definitions.len() {
            let value = match &algebra.definitions[number..] {
                [Definition::Input, ..] => inputs.next().unwrap().clone(),
                [Definition::Remainder, Definition::Quotient(division), ..] => {
                    let offset = if division.is_floor { 0.into() } else { two_to(division.bits - 1) };
                    (values.at(&division.dividend) + &offset).mod_floor(&two_to(division.bits)) - offset
                }
                [Definition::Quotient(division), ..] => {
                    let multiple = values.at(&(&division.dividend - &division.remainder));
                    assert!(multiple.is_multiple_of(&two_to(division.bits)));
                    multiple >> division.bits
                }
                [Definition::Name(value), ..] => values.at(value),
                [Definition::Choice(bit, arms), ..] => {
                    values.at(&arms[usize::try_from(&values.0[bit.0 as usize]).unwrap()])
                }
                other => panic!("{:?} has no value", other[0]),
            };
            assert!(
                algebra.intervals[number].contains(&Interval::point(value.clone())),
                "{:?}",
                algebra.definitions[number]
            );
            values.0.push(value);
        }
        values
    }

    pub fn at(&self, value: &Polynomial) -> BigInt {
        value.substitute(|atom| Some(constant(self.0[atom.0 as usize].clone()))).constant_term()
    }
}

/// A sum of two numbers below `end`, modulo 2^16 - 3, in two bytes. Its overflow is made good in the low byte alone.
fn short_correction(end: u32) -> anyhow::Result<()> {
    let mut algebra = Algebra::default();
    let [a, b] = [(); 2].map(|()| algebra.input(Interval::below(end)));
    let [overflow, sum] = algebra.split(&(&a + &b), 16);
    let [high, low] = algebra.split(&sum, 8);
    let [_, low] = algebra.split(&(low + overflow * constant(3)), 8);
    algebra.prove_congruent(&((&high << 8) + low), &(a + b), &65533.into())
}

#[test]
fn a_dropped_carry_passes_exactly_while_it_is_zero() {
    assert!(short_correction(32768 + 127).is_ok());
    assert!(short_correction(32768 + 128).is_err());
}

#[test]
fn a_bound_is_proved_exactly_when_it_holds() {
    let mut algebra = Algebra::default();
    let sum = algebra.input(Interval::new(0, 254));
    let [high, low] = algebra.split(&sum, 7);
    assert!(algebra.prove_within(&(&high + &low), &Interval::new(0, 127)).is_ok());
    assert!(algebra.prove_within(&(high + low), &Interval::new(0, 126)).is_err());
}

#[test]
fn products_that_share_factors_are_bounded_together() {
    let mut algebra = Algebra::default();
    let [a, b, c, d] = [(); 4].map(|()| algebra.input(Interval::new(0, 10)));
    let value = &a * (&c - &d) - b * (c + d);
    assert!(algebra.prove_within(&value, &Interval::new(-200, 100)).is_ok());
    assert!(algebra.prove_within(&value, &Interval::new(-199, 100)).is_err());
    assert!(algebra.prove_within(&(&a * &a - a * constant(10)), &Interval::point(0)).is_err());
}
