//! Quotients and remainders by powers of two.
//!
//! A kernel reaches the same low bits by many routes: a mask, a cast, two shifts, the low half of a product. The rules here give
//! all routes the same atom, so that the parts of a number add up to it again. Each rule is an identity of integers, and a
//! missing one can only make a proof fail.

use num_bigint::BigInt;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::{Algebra, Definition, Division, Interval, Polynomial, constant, two_to};

#[derive(Default)]
pub(super) struct Memory {
    /// The quotient and remainder of each dividend so far.
    results: FxHashMap<(Polynomial, u32), [Polynomial; 2]>,
    /// The remainder of each class, by its simplest member.
    remainders: FxHashMap<(Polynomial, u32), Polynomial>,
}

/// A congruent polynomial whose coefficients are as small as can be.
fn reduced(value: &Polynomial, bits: u32) -> Polynomial {
    let (mask, offset) = (two_to(bits) - 1, two_to(bits - 1) - 1);
    value.map_coefficients(|coefficient| ((coefficient + &offset) & &mask) - &offset)
}

/// -1 - x, whose bits are the opposites of those of x.
fn complement(value: &Polynomial) -> Polynomial {
    constant(-1) - value
}

impl Algebra {
    /// The quotient by `2^bits`, rounded down, and the remainder.
    pub fn split(&mut self, value: &Polynomial, bits: u32) -> [Polynomial; 2] {
        if bits == 0 {
            return [value.clone(), Polynomial::ZERO];
        }
        let quotients = self.interval(value).floors(bits);
        if let Some(quotient) = quotients.as_point() {
            return [constant(quotient.clone()), value - constant(quotient << bits)];
        }
        let key = (value.clone(), bits);
        if let Some(result) = self.splits.results.get(&key) {
            return result.clone();
        }
        let remainder = match self.find_remainder(value, bits) {
            Ok(remainder) => remainder,
            Err(class) => {
                let remainder = Polynomial::from(self.define(Definition::Remainder, Interval::unsigned(bits)));
                let of_complement = constant(two_to(bits) - 1) - &remainder;
                self.splits.remainders.insert((reduced(&complement(&class), bits), bits), of_complement);
                self.splits.remainders.insert((class, bits), remainder.clone());
                remainder
            }
        };
        let multiple = value - &remainder;
        let quotient = if multiple.trailing_zeros().is_none_or(|zeros| zeros >= bits) {
            self.known_within(&multiple >> bits, quotients)
        } else {
            self.quotient(
                Division { dividend: value.clone(), bits, remainder: remainder.clone(), is_floor: true },
                quotients,
            )
        };
        self.splits.results.insert(key, [quotient.clone(), remainder.clone()]);
        [quotient, remainder]
    }

    /// The quotient by `2^bits`, rounded to nearest. A tie may go either way.
    pub fn round(&mut self, value: &Polynomial, bits: u32) -> Polynomial {
        let (exact, rest) = value.partition(|(_, coefficient)| coefficient.trailing_zeros() >= Some(bits.into()));
        let errors = Interval::magnitude(two_to(bits - 1));
        let mut multiples = self.interval(&rest);
        multiples.add_multiple(&BigInt::one(), &errors);
        let remainder = self.define(Definition::Remainder, errors).into();
        let division = Division { dividend: rest, bits, remainder, is_floor: false };
        (&exact >> bits) + self.quotient(division, multiples.exact_quotients(bits))
    }

    /// A quotient that has two values becomes the lesser plus a bit.
    fn quotient(&mut self, mut division: Division, interval: Interval) -> Polynomial {
        if !interval.width().is_one() {
            return self.define(Definition::Quotient(division), interval).into();
        }
        division.dividend = &division.dividend - constant(&interval.min << division.bits);
        constant(interval.min) + Polynomial::from(self.define(Definition::Quotient(division), Interval::unsigned(1)))
    }

    /// The bits from `start` to just below `end`.
    pub fn bit_field(&mut self, value: &Polynomial, start: u32, end: u32) -> Polynomial {
        let [_, low] = self.split(value, end);
        let [field, _] = self.split(&low, start);
        field
    }

    /// The remainder, if the quotient is a constant.
    fn plain_remainder(&self, value: &Polynomial, bits: u32) -> Option<Polynomial> {
        self.interval(value).floors(bits).as_point().map(|quotient| value - constant(quotient << bits))
    }

    /// Gives the remainder in terms of other atoms, or else the simplest member of the value's class.
    fn find_remainder(&mut self, value: &Polynomial, bits: u32) -> Result<Polynomial, Polynomial> {
        let mut class = reduced(value, bits);
        loop {
            if let Some(remainder) = self.remainder_by_rule(&class, bits) {
                return Ok(remainder);
            }
            match self.unwrapped(&class, bits).filter(|_| class.as_affine().is_some()) {
                Some(simpler) => class = simpler,
                None => break,
            }
        }
        // Earlier remainders may cancel, as in the word that Montgomery's reduction clears.
        let mut attempt = Some(class.clone()).filter(|class| class.terms().len() <= 4);
        for _ in 0..3 {
            attempt = attempt.and_then(|attempt| self.unwrapped(&attempt, bits));
            if let Some(remainder) = attempt.as_ref().and_then(|attempt| self.plain_remainder(attempt, bits)) {
                return Ok(remainder);
            }
        }
        self.splits.remainders.get(&(class.clone(), bits)).cloned().ok_or(class)
    }

    /// A congruent value, in which the latest name or long enough remainder is replaced by what it came from.
    fn unwrapped(&self, value: &Polynomial, bits: u32) -> Option<Polynomial> {
        value.linear_terms().find_map(|(atom, factor)| {
            let source = match (self.definition(atom), self.home(atom)) {
                (Definition::Name(source), _) => source,
                (_, Some((_, division))) if division.bits >= bits => &division.dividend,
                _ => return None,
            };
            Some(reduced(&(value + (source - Polynomial::from(atom)) * constant(factor.clone())), bits))
        })
    }

    fn remainder_by_rule(&mut self, value: &Polynomial, bits: u32) -> Option<Polynomial> {
        if let Some(remainder) = self.plain_remainder(value, bits) {
            return Some(remainder);
        }
        if let Some((bit, values)) = self.as_two_valued(value) {
            return Some(self.choice(bit, values.map(|value| constant(value & (two_to(bits) - 1)))));
        }
        // If the value is 2^j q + r with 0 <= r < 2^j, only q needs dividing.
        let zeros_of = |coefficient: &BigInt| coefficient.trailing_zeros().expect("no term is zero") as u32;
        let mut places = Vec::from_iter(value.variable_terms().iter().map(|(_, coefficient)| zeros_of(coefficient)));
        places.sort_unstable();
        places.dedup();
        for &place in places.iter().rev().filter(|&&place| place > 0) {
            let (_, low) = value.partition(|(monomial, factor)| !monomial.is_empty() && zeros_of(factor) >= place);
            if let Some(low) = self.plain_remainder(&low, place) {
                let [_, middle] = self.split(&(&(value - &low) >> place), bits - place);
                return Some(low + (&middle << place));
            }
        }
        // The low bits of a quotient are middle bits of its dividend.
        let (atom, factor) = value.as_affine()?;
        match self.definition(atom) {
            Definition::Quotient(division) if division.is_floor && factor.is_one() => {
                let start = division.bits;
                let dividend = &division.dividend + constant(value.constant_term() << start);
                Some(self.bit_field(&dividend, start, start + bits))
            }
            _ => None,
        }
    }
}
