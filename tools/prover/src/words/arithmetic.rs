//! Operations on one lane of integers, with the meanings that LLVM gives them.

use anyhow::{Result, bail};

use super::{Bitwise, Byte, Bytes, View, Words, bytes_of, known};
use crate::algebra::{Polynomial, constant, two_to};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    Divide,
    Remainder,
    Bitwise(Bitwise),
}

#[derive(Clone, Copy, Debug)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less(View),
    NotLess(View),
    Greater(View),
    NotGreater(View),
}

fn extend_sign(value: u128, bits: u32) -> i128 {
    (value << (128 - bits)) as i128 >> (128 - bits)
}

impl Operation {
    /// There is no result for a shift past the width, or a division by zero.
    pub fn on_known(self, a: u128, b: u128, bits: u32) -> Option<u128> {
        let count = || (b < bits.into()).then_some(b as u32);
        let result = match self {
            Self::Add => a.wrapping_add(b),
            Self::Sub => a.wrapping_sub(b),
            Self::Mul => a.wrapping_mul(b),
            Self::ShiftLeft => a << count()?,
            Self::ShiftRight => a >> count()?,
            Self::ShiftRightSigned => (extend_sign(a, bits) >> count()?) as u128,
            Self::Divide => a.checked_div(b)?,
            Self::Remainder => a.checked_rem(b)?,
            Self::Bitwise(operation) => operation.on_known(a, b),
        };
        Some(result & u128::MAX >> (128 - bits))
    }
}

impl Comparison {
    pub fn on_known(self, a: u128, b: u128, bits: u32) -> bool {
        let order =
            |view| if view == View::Signed { extend_sign(a, bits).cmp(&extend_sign(b, bits)) } else { a.cmp(&b) };
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less(view) => order(view).is_lt(),
            Self::NotLess(view) => order(view).is_ge(),
            Self::Greater(view) => order(view).is_gt(),
            Self::NotGreater(view) => order(view).is_le(),
        }
    }
}

impl Words {
    pub fn operate(&mut self, operation: Operation, a: &[Byte], b: &[Byte]) -> Result<Bytes> {
        let length = a.len();
        if let (Some(a), Some(b)) = (known(a), known(b)) {
            let result = operation.on_known(a, b, 8 * length as u32);
            return Ok(result.map_or(vec![Byte::UNDEFINED; length], |result| bytes_of(result, length)));
        }
        let value = match (operation, known(b)) {
            (Operation::Bitwise(operation), _) => return self.bitwise(operation, a, b),
            _ if a.contains(&Byte::UNDEFINED) || b.contains(&Byte::UNDEFINED) => {
                return Ok(vec![Byte::UNDEFINED; length]);
            }
            (Operation::Add, _) => self.read(a, View::Any)? + self.read(b, View::Any)?,
            (Operation::Sub, _) => {
                let difference = self.read(a, View::Any)? - self.read(b, View::Any)?;
                self.algebra.narrowed(difference, None)
            }
            (Operation::Mul, _) => {
                let (a, b) = (self.read(a, View::Any)?, self.read(b, View::Any)?);
                self.algebra.product(&a, &b)
            }
            (Operation::Divide, Some(b)) if b.is_power_of_two() => {
                return self.shift(Operation::ShiftRight, a, b.ilog2());
            }
            (Operation::ShiftLeft | Operation::ShiftRight | Operation::ShiftRightSigned, Some(count)) => {
                return self.shift(operation, a, count.try_into()?);
            }
            _ => bail!("no rule covers {operation:?} by a secret"),
        };
        Ok(self.write(value, length))
    }

    pub fn shift(&mut self, operation: Operation, a: &[Byte], count: u32) -> Result<Bytes> {
        let (length, whole_bytes) = (a.len(), count as usize / 8);
        if whole_bytes >= length {
            return Ok(vec![Byte::UNDEFINED; length]);
        } else if count == 0 {
            return Ok(a.to_vec());
        } else if self.has_bits(a) {
            return self.shift_bits(operation, a, count as usize);
        } else if let Some(result) = self.shift_boolean(operation, a, count) {
            return Ok(result);
        }
        let zeros = vec![Byte::ZERO; whole_bytes];
        let value = match (operation, count.is_multiple_of(8)) {
            (Operation::ShiftLeft, true) => return Ok([&zeros, &a[..length - whole_bytes]].concat()),
            (Operation::ShiftRight, true) => return Ok([&a[whole_bytes..], &zeros].concat()),
            (_, true) => self.read(&a[whole_bytes..], View::Signed)?,
            (Operation::ShiftLeft, _) => &self.read(a, View::Any)? << count,
            _ => {
                let value =
                    self.read(a, if operation == Operation::ShiftRight { View::Unsigned } else { View::Signed })?;
                let [quotient, _] = self.algebra.split(&value, count);
                quotient
            }
        };
        Ok(self.write(value, length))
    }

    /// 1 if a value of less than `2^bits` in magnitude is negative, and otherwise 0.
    pub fn is_negative(&mut self, value: &Polynomial, bits: u32) -> Polynomial {
        let [quotient, _] = self.algebra.split(value, bits);
        self.algebra.as_bit(-&quotient)
    }

    /// The byte 1 or 0.
    pub fn compare(&mut self, comparison: Comparison, a: &[Byte], b: &[Byte]) -> Result<Byte> {
        let bits = 8 * a.len() as u32;
        let (view, a, b) = match comparison {
            Comparison::Equal | Comparison::NotEqual => (View::Unsigned, a, b),
            Comparison::Less(view) | Comparison::NotLess(view) => (view, a, b),
            Comparison::Greater(view) | Comparison::NotGreater(view) => (view, b, a),
        };
        let mut difference = self.read(a, view)? - self.read(b, view)?;
        if let Comparison::Equal | Comparison::NotEqual = comparison {
            difference = -&self.algebra.unsigned(&difference, bits);
        }
        let flag = match (self.is_negative(&difference, bits), comparison) {
            (flag, Comparison::NotEqual | Comparison::Less(_) | Comparison::Greater(_)) => flag,
            (flag, _) => constant(1) - flag,
        };
        Ok(self.write(flag, 1)[0])
    }

    /// The carry and the bytes of `a + b + carry`.
    pub fn add_with_carry(&mut self, a: &[Byte], b: &[Byte], carry: &Polynomial) -> Result<(Polynomial, Bytes)> {
        let sum = self.read(a, View::Unsigned)? + self.read(b, View::Unsigned)? + carry;
        let [carry, low] = self.algebra.split(&sum, 8 * a.len() as u32);
        Ok((carry, self.write(low, a.len())))
    }

    /// The borrow and the bytes of `a - b - borrow`.
    pub fn sub_with_borrow(&mut self, a: &[Byte], b: &[Byte], borrow: &Polynomial) -> Result<(Polynomial, Bytes)> {
        let difference = self.read(a, View::Unsigned)? - self.read(b, View::Unsigned)? - borrow;
        let [quotient, low] = self.algebra.split(&difference, 8 * a.len() as u32);
        Ok((-&quotient, self.write(low, a.len())))
    }

    /// The whole product of two lanes.
    pub fn product(&mut self, a: &[Byte], b: &[Byte], view: View) -> Result<Polynomial> {
        let (a, b) = (self.read(a, view)?, self.read(b, view)?);
        Ok(self.algebra.product(&a, &b))
    }

    /// `value / 2^bits` to nearest, where a half rounds up.
    pub fn rounded_quotient(&mut self, value: &Polynomial, bits: u32) -> Polynomial {
        let [quotient, _] = self.algebra.split(&(value + constant(two_to(bits - 1))), bits);
        quotient
    }
}
