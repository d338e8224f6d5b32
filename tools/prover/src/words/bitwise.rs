//! And, or and exclusive or. Masks and selections are settled byte by byte, and the rest by the algebra.

use anyhow::Result;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::{Byte, Bytes, Symbol, View, Words};
use crate::algebra::{Interval, Polynomial, constant, two_to};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bitwise {
    And,
    Or,
    Xor,
}

impl Bitwise {
    pub fn on_known(self, a: u128, b: u128) -> u128 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
        }
    }
}

impl Words {
    pub fn bitwise(&mut self, operation: Bitwise, a: &[Byte], b: &[Byte]) -> Result<Bytes> {
        if self.has_bits(a) || self.has_bits(b) {
            return self.on_bits(operation, a, b);
        } else if let Some(result) = self.on_booleans(operation, a, b)? {
            return Ok(result);
        }
        if let Some(result) = a.iter().zip(b).map(|(&a, &b)| self.on_bytes(operation, a, b)).collect() {
            return Ok(result);
        }
        // A lane may hold several numbers side by side, each with a mask of its own.
        let is_whole = |place: usize| [a, b].iter().all(|bytes| self.continues(bytes[place - 1], bytes[place]));
        let is_plain = self.deciding_bit(a).or(self.deciding_bit(b)).is_none();
        if let Some(cut) = (1..a.len()).find(|&place| is_plain && !is_whole(place)) {
            return Ok([
                self.bitwise(operation, &a[..cut], &b[..cut])?,
                self.bitwise(operation, &a[cut..], &b[cut..])?,
            ]
            .concat());
        }
        let value = self.on_numbers(operation, a, b)?;
        Ok(self.write(value, a.len()))
    }

    fn on_bytes(&mut self, operation: Bitwise, a: Byte, b: Byte) -> Option<Byte> {
        if let (Some(a), Some(b)) = (a.known(), b.known()) {
            return Some((operation.on_known(a.into(), b.into()) as u8).into());
        }
        for (first, second) in [(a, b), (b, a)] {
            match (operation, first, self.symbol(first)) {
                (Bitwise::And, Byte::ZERO, _) | (Bitwise::Or, Byte::ONES, _) | (_, Byte::UNDEFINED, _) => {
                    return Some(first);
                }
                (Bitwise::And, Byte::ONES, _) | (Bitwise::Or | Bitwise::Xor, Byte::ZERO, _) => return Some(second),
                (Bitwise::Xor, _, Some(Symbol::Xor([x, y]))) if second == x => return Some(y),
                (Bitwise::Xor, _, Some(Symbol::Xor([x, y]))) if second == y => return Some(x),
                _ => {}
            }
        }
        if a == b {
            return Some(if operation == Bitwise::Xor { Byte::ZERO } else { a });
        }
        let Some(bit) = self.deciding_bit(&[a, b]) else {
            return (operation == Bitwise::Xor).then(|| self.new_byte(Symbol::Xor([a, b])));
        };
        if operation == Bitwise::Or && self.is_flag(a) && self.is_flag(b) {
            return None;
        }
        let [first, second] = self.cases(&[a, b], bit).map(|pair| self.on_bytes(operation, pair[0], pair[1]));
        Some(self.choice(bit, [first?, second?]))
    }

    /// Whether the byte is 0 or 1, as a bit decides. The `or` of two carries is better taken as their sum.
    fn is_flag(&self, byte: Byte) -> bool {
        matches!(self.symbol(byte), Some(Symbol::Choice(_, [Byte(0), Byte(1)] | [Byte(1), Byte(0)])))
    }

    /// Reads bytes that are all of one exclusive or.
    pub(super) fn read_xor(&mut self, bytes: &[Byte]) -> Result<Polynomial> {
        let operands = bytes.iter().map(|&byte| match self.symbol(byte) {
            Some(Symbol::Xor([a, b])) => (a, b),
            _ => unreachable!("the run is of one kind"),
        });
        let (a, b): (Bytes, Bytes) = operands.unzip();
        self.on_numbers(Bitwise::Xor, &a, &b)
    }

    fn on_numbers(&mut self, operation: Bitwise, a: &[Byte], b: &[Byte]) -> Result<Polynomial> {
        let bits = 8 * a.len() as u32;
        let (a, b) = if a.iter().all(|byte| byte.known().is_some()) { (b, a) } else { (a, b) };
        let second = self.read(b, View::Unsigned)?;
        match (operation, second.as_constant()) {
            (Bitwise::And, Some(mask)) => {
                let first = self.read(a, View::Any)?;
                return Ok(self.masked(&first, &mask));
            }
            (Bitwise::Xor, Some(mask)) if mask == two_to(bits) - 1 => {
                return Ok(constant(-1) - self.read(a, View::Any)?);
            }
            _ => {}
        }
        let first = self.read(a, View::Unsigned)?;
        let sum = &first + &second;
        let are_bits = [&first, &second].iter().all(|value| self.algebra.interval(value).is_bit());
        if operation != Bitwise::And && are_bits && self.algebra.prove_within(&sum, &Interval::unsigned(1)).is_ok() {
            return Ok(self.algebra.as_bit(sum));
        }
        let (in_first, in_second) = (self.possible_bits(&first), self.possible_bits(&second));
        let shared = &in_first & &in_second;
        let both = match second.as_constant() {
            _ if shared.is_zero() => Polynomial::ZERO,
            Some(mask) => self.masked(&first, &mask),
            None => return Ok(self.bit_by_bit(operation, &first, &second, bits)),
        };
        let value = match operation {
            Bitwise::And => both,
            Bitwise::Or => sum - both,
            Bitwise::Xor => sum - (&both << 1),
        };
        Ok(self.algebra.known_within(value, Interval::new(0, in_first | in_second)))
    }

    /// The sum of the value's fields at each run of ones.
    fn masked(&mut self, value: &Polynomial, mask: &BigInt) -> Polynomial {
        let (mut rest, mut sum) = (mask.clone(), Polynomial::ZERO);
        while let Some(start) = rest.trailing_zeros() {
            let carried = &rest + two_to(start as u32);
            let end = carried.trailing_zeros().expect("it is positive");
            sum = sum + (&self.algebra.bit_field(value, start as u32, end as u32) << start as u32);
            rest &= carried;
        }
        sum
    }

    /// A mask of the bits that may be set in a value that is not negative.
    fn possible_bits(&self, value: &Polynomial) -> BigInt {
        let span = |value: &Polynomial| {
            let interval = self.algebra.interval(value);
            let zeros = value.trailing_zeros().unwrap_or(0);
            (!interval.min.is_negative()).then(|| (two_to(interval.max.bits() as u32) - 1) >> zeros << zeros)
        };
        // Where no two terms overlap, nothing carries between them.
        let by_terms = value.terms().iter().try_fold(BigInt::ZERO, |mask, term| {
            let own = if term.0.is_empty() { term.1.clone() } else { span(&Polynomial::from_iter([term.clone()]))? };
            (!own.is_negative() && (&mask & &own).is_zero()).then(|| mask | own)
        });
        by_terms.or_else(|| span(value)).unwrap_or_else(|| two_to(self.algebra.interval(value).max.bits() as u32) - 1)
    }

    fn bit_by_bit(&mut self, operation: Bitwise, a: &Polynomial, b: &Polynomial, bits: u32) -> Polynomial {
        let mut sum = Polynomial::ZERO;
        for place in 0..bits {
            let [x, y] = [a, b].map(|value| self.algebra.bit_field(value, place, place + 1));
            let y = self.algebra.as_bit(y);
            let given = |y: &BigInt| match (operation, y.is_zero()) {
                (Bitwise::And, true) => Polynomial::ZERO,
                (Bitwise::Or, false) => constant(1),
                (Bitwise::Xor, false) => constant(1) - &x,
                _ => x.clone(),
            };
            let result = match self.algebra.as_two_valued(&y) {
                Some((bit, values)) => self.algebra.choice(bit, values.each_ref().map(given)),
                None => given(&y.constant_term()),
            };
            sum = sum + (&result << place);
        }
        sum
    }
}
