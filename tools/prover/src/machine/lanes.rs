//! Instructions that treat each lane of a vector as they treat a scalar.

use anyhow::{Context, Result, bail, ensure};

use super::{Machine, Value};
use crate::ir::{Cast, Type};
use crate::words::{Byte, Bytes, Comparison, Float, Operation, View, Words, bytes_of, double, known};

/// Joins what `each` makes of the lanes of this width.
pub fn by_lane<const N: usize>(
    width: usize,
    operands: [&[Byte]; N],
    mut each: impl FnMut([&[Byte]; N]) -> Result<Bytes>,
) -> Result<Bytes> {
    let mut result = Vec::with_capacity(operands[0].len());
    for start in (0..operands[0].len()).step_by(width) {
        result.extend(each(operands.map(|bytes| &bytes[start..][..width]))?);
    }
    Ok(result)
}

impl Machine<'_> {
    pub(super) fn integers(&mut self, operation: Operation, kind: &Type, a: Value, b: Value) -> Result<Value> {
        if let (Value::Number(a), Value::Number(b)) = (&a, &b) {
            return Ok(Value::Number(operation.on_known(*a, *b, kind.bits).context("a result is undefined")?));
        }
        ensure!(kind.bits > 1 || matches!(operation, Operation::Bitwise(_)), "no rule covers arithmetic on one bit");
        let (a, b) = (a.into_bytes(kind), b.into_bytes(kind));
        // The intrinsics for whole vectors choose a width of lane at will.
        let width = if matches!(operation, Operation::Bitwise(_)) && !kind.is_scalar() {
            kind.bytes.min(8)
        } else {
            kind.lane_bytes()
        };
        Ok(Value::new(kind, &by_lane(width, [&a, &b], |[a, b]| self.words.operate(operation, a, b))?))
    }

    pub(super) fn floats(&mut self, operation: &str, kind: &Type, a: Value, b: Value) -> Result<Value> {
        ensure!(kind.bits == 64, "no rule covers single precision");
        let (a, b) = (a.into_bytes(kind), b.into_bytes(kind));
        let numbers = known(&a).zip(known(&b)).map(|(a, b)| (f64::from_bits(a as u64), f64::from_bits(b as u64)));
        let each = match (operation, numbers) {
            ("fadd", _) => Words::float_add,
            ("fsub", _) => Words::float_sub,
            ("fmul", _) => Words::float_mul,
            ("oeq", Some((a, b))) if kind.is_scalar() => return Ok(Value::Number((a == b).into())),
            ("une", Some((a, b))) if kind.is_scalar() => return Ok(Value::Number((a != b).into())),
            _ => bail!("no rule covers this comparison of doubles"),
        };
        Ok(Value::new(kind, &by_lane(8, [&a, &b], |[a, b]| each(&mut self.words, a, b))?))
    }

    pub(super) fn compare(&mut self, comparison: Comparison, kind: &Type, a: Value, b: Value) -> Result<Value> {
        if let (Value::Number(a), Value::Number(b)) = (&a, &b) {
            return Ok(Value::Number(comparison.on_known(*a, *b, kind.bits).into()));
        }
        let (a, b) = (a.into_bytes(kind), b.into_bytes(kind));
        let flags = by_lane(kind.lane_bytes(), [&a, &b], |[a, b]| match (known(a), known(b)) {
            (Some(a), Some(b)) => Ok(bytes_of(comparison.on_known(a, b, kind.bits).into(), 1)),
            _ => Ok(vec![self.words.compare(comparison, a, b)?]),
        })?;
        Ok(Value::new(kind, &flags))
    }

    /// There is a condition for each lane, or one for all.
    pub(super) fn select(&mut self, conditions: &[Byte], arms: [Bytes; 2]) -> Result<Bytes> {
        let (width, mut result) = (arms[0].len() / conditions.len(), Vec::new());
        for (lane, &condition) in conditions.iter().enumerate() {
            result
                .extend(self.words.choose(condition, &|bit| arms[usize::from(bit)][lane * width..][..width].to_vec())?);
        }
        Ok(result)
    }

    pub(super) fn cast(&mut self, cast: Cast, from: &Type, value: Value, to: &Type) -> Result<Value> {
        if let (Cast::Resize, Value::Number(number)) = (cast, &value) {
            return Ok(Value::Number(number & u128::MAX >> (128 - to.bits)));
        }
        let bytes = value.into_bytes(from);
        let result = match (cast, from.bits, to.bits) {
            (Cast::Reinterpret, _, 1) => {
                let mask = known(&bytes).context("a mask of lanes depends on the inputs")?;
                (0..to.bytes).map(|lane| Byte::from((mask >> lane & 1) as u8)).collect()
            }
            (Cast::Reinterpret, 1, _) => bail!("no rule covers the packing of a mask"),
            (Cast::Reinterpret, ..) => bytes,
            _ => by_lane(from.lane_bytes(), [&bytes], |[lane]| self.cast_lane(cast, from, lane, to))?,
        };
        Ok(Value::new(to, &result))
    }

    fn cast_lane(&mut self, cast: Cast, from: &Type, lane: &[Byte], to: &Type) -> Result<Bytes> {
        let value = match cast {
            Cast::Resize if to.bits == 1 => {
                let value = self.words.read(lane, View::Any)?;
                let bit = self.words.algebra.unsigned(&value, 1);
                self.words.algebra.as_bit(bit)
            }
            Cast::Resize | Cast::Reinterpret => {
                let mut bytes = lane.to_vec();
                bytes.resize(to.lane_bytes(), Byte::ZERO);
                return Ok(bytes);
            }
            Cast::ExtendSign if from.bits == 1 => -&self.words.read(lane, View::Unsigned)?,
            Cast::ExtendSign => self.words.read(lane, View::Signed)?,
            Cast::UnsignedToFloat | Cast::SignedToFloat => {
                let count =
                    self.words.read(lane, if cast == Cast::SignedToFloat { View::Signed } else { View::Unsigned })?;
                return match count.as_constant().and_then(|count| i32::try_from(count).ok()) {
                    Some(count) => Ok(double(count.into())),
                    None => self.words.write_float(Float { count, exponent: 0 }),
                };
            }
        };
        Ok(self.words.write(value, to.lane_bytes()))
    }
}
