//! Doubles, with rounding to nearest. An operation is exact, or else rounds within one binade, where it is a division.

use anyhow::{Result, ensure};
use num_bigint::BigInt;
use num_traits::{Float as _, Signed};

use super::{Byte, Bytes, View, Word, Words, bytes_of, known};
use crate::algebra::{Algebra, Interval, Polynomial, constant, two_to};

const FRACTION_BITS: u32 = 52;
/// What is added to the exponent of the last place, to give a double's field of the exponent.
const BIAS: i32 = 1075;
/// Within this, no result is subnormal or infinite.
const MOST_EXPONENT: i32 = 900;

/// `count * 2^exponent`.
#[derive(Clone)]
pub struct Float {
    pub count: Polynomial,
    pub exponent: i32,
}

/// The number of bits that all values of the interval have, which must be positive.
fn common_length(Interval { min, max }: &Interval) -> Result<u32> {
    ensure!(
        min.is_positive() && min.bits() == max.bits(),
        "a double is inexact or read as bits, and its exponent may vary"
    );
    Ok(min.bits() as u32)
}

impl Float {
    /// The same number as a count of `2^exponent`, of which it must be a multiple.
    pub fn count_of(&self, exponent: i32) -> Result<Polynomial> {
        let excess = exponent - self.exponent;
        if excess <= 0 {
            return Ok(&self.count << excess.unsigned_abs());
        }
        let is_multiple = self.count.trailing_zeros().is_none_or(|zeros| zeros >= excess as u32);
        ensure!(is_multiple, "a double may be off its grid");
        Ok(&self.count >> excess as u32)
    }

    /// The same number with the greatest exponent.
    fn normalised(self) -> Self {
        match self.count.trailing_zeros() {
            Some(zeros) => Self { count: &self.count >> zeros, exponent: self.exponent + zeros as i32 },
            None => Self { exponent: MOST_EXPONENT / 2, ..self },
        }
    }

    pub(super) fn to_bits(&self, algebra: &Algebra) -> Result<Polynomial> {
        let last_place =
            self.exponent + common_length(&algebra.interval(&self.count))? as i32 - 1 - FRACTION_BITS as i32;
        Ok(self.count_of(last_place)? + constant(BigInt::from(last_place + BIAS - 1) << FRACTION_BITS))
    }
}

impl Words {
    pub fn read_float(&mut self, bytes: &[Byte]) -> Result<Float> {
        if let Some(bit) = self.deciding_bit(bytes) {
            let [first, second] = self.cases(bytes, bit);
            let (first, second) = (self.read_float(&first)?, self.read_float(&second)?);
            let exponent = first.exponent.min(second.exponent);
            let count = self.algebra.choice(bit, [first.count_of(exponent)?, second.count_of(exponent)?]);
            return Ok(Float { count, exponent });
        }
        if let Some(Word::Float(float)) = self.whole_word(bytes) {
            return Ok(float.clone());
        }
        let float = if let Some(number) = known(bytes).map(|bits| f64::from_bits(bits as u64)) {
            ensure!(number.is_finite(), "a double is not finite");
            let (count, exponent, sign) = number.integer_decode();
            Float { count: constant(i128::from(count) * i128::from(sign)), exponent: exponent.into() }
        } else {
            let bits = self.read(bytes, View::Unsigned)?;
            let [field, fraction] = self.algebra.split(&bits, FRACTION_BITS);
            let field = field
                .as_constant()
                .and_then(|field| i32::try_from(field).ok())
                .filter(|field| (1..2047).contains(field));
            let Some(field) = field else { anyhow::bail!("an integer is read as a double, and its exponent may vary") };
            Float { count: fraction + constant(two_to(FRACTION_BITS)), exponent: field - BIAS }
        };
        Ok(float.normalised())
    }

    /// The bytes of the double that is nearest to this number.
    pub fn write_float(&mut self, float: Float) -> Result<Bytes> {
        let Float { count, mut exponent } = float.normalised();
        let mut count = self.algebra.narrowed(count, Some(1));
        let interval = self.algebra.interval(&count);
        if !Interval::magnitude(two_to(FRACTION_BITS + 1)).contains(&interval) {
            let dropped = common_length(&interval)? - FRACTION_BITS - 1;
            (count, exponent) = (self.algebra.round(&count, dropped), exponent + dropped as i32);
        }
        ensure!(exponent.abs() < MOST_EXPONENT, "a double may be subnormal or infinite");
        Ok(self.new_word(Word::Float(Float { count, exponent }), 8))
    }

    /// `a * b + c`, rounded once. With `subtracts`, it is `a * b - c`.
    pub fn fused(&mut self, [a, b, c]: [&[Byte]; 3], subtracts: bool) -> Result<Bytes> {
        if let [Some(a), Some(b), Some(c)] = [a, b, c].map(|bytes| known(bytes).map(|bits| f64::from_bits(bits as u64)))
        {
            return Ok(bytes_of(a.mul_add(b, if subtracts { -c } else { c }).to_bits().into(), 8));
        }
        let (a, b, c) = (self.read_float(a)?, self.read_float(b)?, self.read_float(c)?);
        let product = Float { count: self.algebra.product(&a.count, &b.count), exponent: a.exponent + b.exponent };
        let exponent = product.exponent.min(c.exponent);
        let (product, c) = (product.count_of(exponent)?, c.count_of(exponent)?);
        self.write_float(Float { count: if subtracts { product - c } else { product + c }, exponent })
    }

    pub fn float_add(&mut self, a: &[Byte], b: &[Byte]) -> Result<Bytes> {
        self.fused([a, &double(1.0), b], false)
    }

    pub fn float_sub(&mut self, a: &[Byte], b: &[Byte]) -> Result<Bytes> {
        self.fused([a, &double(1.0), b], true)
    }

    pub fn float_mul(&mut self, a: &[Byte], b: &[Byte]) -> Result<Bytes> {
        self.fused([a, b, &double(-0.0)], false)
    }
}

pub fn double(number: f64) -> Bytes {
    bytes_of(number.to_bits().into(), 8)
}
