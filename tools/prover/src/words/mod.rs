//! Registers and memory as strings of bytes, each of which is known or a part of a symbolic word.
//!
//! Moves, casts and shuffles only copy bytes, so the algebra sees nothing of them. A word holds its polynomial modulo its
//! length: it is reduced only when an operation needs its true value.

mod arithmetic;
mod bits;
mod bitwise;
mod boolean;
mod floats;
#[cfg(test)]
mod tests;

pub use arithmetic::{Comparison, Operation};
pub use bits::{Bit, Bits};
pub use bitwise::Bitwise;
pub use boolean::{Boolean, Gates};
pub use floats::{Float, double};

use anyhow::{Result, bail};
use num_bigint::{BigInt, Sign};
use num_traits::Signed;

use crate::algebra::{Algebra, Atom, Interval, Polynomial, constant, two_to};

/// A known byte, an undefined one, or the number of a [`Symbol`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Byte(u32);

pub type Bytes = Vec<Byte>;

const FIRST_SYMBOL: u32 = 257;

impl Byte {
    pub const ZERO: Self = Self(0);
    const ONES: Self = Self(0xff);
    pub const UNDEFINED: Self = Self(256);

    pub fn known(self) -> Option<u8> {
        self.0.try_into().ok()
    }
}

impl From<u8> for Byte {
    fn from(value: u8) -> Self {
        Self(value.into())
    }
}

/// The low bytes of a number, of which there are at most 16.
pub fn bytes_of(value: u128, length: usize) -> Bytes {
    value.to_le_bytes()[..length].iter().map(|&byte| byte.into()).collect()
}

/// The number that these bytes hold, if all are known and there are at most 16.
pub fn known(bytes: &[Byte]) -> Option<u128> {
    let mut value = 0;
    for byte in bytes.iter().rev() {
        value = value << 8 | u128::from(byte.known()?);
    }
    (bytes.len() <= 16).then_some(value)
}

#[derive(Clone, Copy)]
enum Symbol {
    Part {
        word: u32,
        index: u32,
    },
    /// The first if the bit is zero, and otherwise the second.
    Choice(Atom, [Byte; 2]),
    /// It is kept as it is, since a selection undoes it.
    Xor([Byte; 2]),
    /// The number of a byte that is made of single [`Bits`].
    Bits(u32),
}

enum Word {
    Integer { value: Polynomial, length: usize },
    Float(Float),
    Boolean(Boolean),
}

/// Which of the integers that are congruent modulo a word's length is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Any,
    Unsigned,
    Signed,
}

/// The words of one proof.
#[derive(Default)]
pub struct Words {
    pub algebra: Algebra,
    pub bits: Bits,
    pub gates: Gates,
    words: Vec<Word>,
    symbols: Vec<Symbol>,
}

impl Words {
    fn symbol(&self, byte: Byte) -> Option<Symbol> {
        byte.0.checked_sub(FIRST_SYMBOL).map(|number| self.symbols[number as usize])
    }

    fn new_byte(&mut self, symbol: Symbol) -> Byte {
        self.symbols.push(symbol);
        Byte(FIRST_SYMBOL + self.symbols.len() as u32 - 1)
    }

    fn new_word(&mut self, word: Word, length: usize) -> Bytes {
        self.words.push(word);
        let word = self.words.len() as u32 - 1;
        (0..length as u32).map(|index| self.new_byte(Symbol::Part { word, index })).collect()
    }

    fn choice(&mut self, bit: Atom, arms: [Byte; 2]) -> Byte {
        if arms[0] == arms[1] { arms[0] } else { self.new_byte(Symbol::Choice(bit, arms)) }
    }

    /// The latest bit by which any of these bytes is chosen.
    fn deciding_bit(&self, bytes: &[Byte]) -> Option<Atom> {
        let bit = |&byte| match self.symbol(byte)? {
            Symbol::Choice(bit, _) => Some(bit),
            _ => None,
        };
        bytes.iter().filter_map(bit).max()
    }

    /// What the byte is if the bit has this value.
    fn given(&mut self, byte: Byte, bit: Atom, value: usize) -> Byte {
        let Some(Symbol::Choice(own, arms)) = self.symbol(byte) else { return byte };
        if own == bit {
            return self.given(arms[value], bit, value);
        }
        let decided = arms.map(|arm| self.given(arm, bit, value));
        if decided == arms { byte } else { self.choice(own, decided) }
    }

    fn cases(&mut self, bytes: &[Byte], bit: Atom) -> [Bytes; 2] {
        [0, 1].map(|value| bytes.iter().map(|&byte| self.given(byte, bit, value)).collect())
    }

    /// Chooses by a byte that is known, or chosen among known ones: a condition, or the index of a shuffle.
    pub fn choose(&mut self, index: Byte, pick: &impl Fn(u8) -> Bytes) -> Result<Bytes> {
        match (index.known(), self.symbol(index)) {
            (Some(index), _) => Ok(pick(index)),
            (_, Some(Symbol::Choice(bit, [first, second]))) => {
                let arms = self.choose(first, pick)?.into_iter().zip(self.choose(second, pick)?);
                Ok(arms.map(|(first, second)| self.choice(bit, [first, second])).collect())
            }
            _ => bail!("an index has too many values"),
        }
    }

    /// The bytes of an integer, modulo their length.
    pub fn write(&mut self, value: Polynomial, length: usize) -> Bytes {
        let known_bytes = |value: BigInt| {
            let mut bytes = value.to_signed_bytes_le();
            bytes.resize(length, if value.is_negative() { 0xff } else { 0 });
            Vec::from_iter(bytes.into_iter().map(Byte::from))
        };
        if let Some(value) = value.as_constant() {
            return known_bytes(value);
        }
        match self.algebra.as_two_valued(&value).map(|(bit, values)| (bit, values.map(known_bytes))) {
            Some((bit, [first, second])) => {
                first.into_iter().zip(second).map(|(a, b)| self.choice(bit, [a, b])).collect()
            }
            None => self.new_word(Word::Integer { value, length }, length),
        }
    }

    /// A new input of this interval, and its bytes.
    pub fn input(&mut self, interval: Interval, length: usize) -> (Polynomial, Bytes) {
        let value = self.algebra.input(interval);
        (value.clone(), self.write(value, length))
    }

    /// Whether `next` belongs to the same known number, word or operation as the byte below it.
    fn continues(&self, below: Byte, next: Byte) -> bool {
        match (self.symbol(below), self.symbol(next)) {
            (None, None) => true,
            (Some(Symbol::Part { word, .. }), Some(Symbol::Part { word: other, .. })) => {
                word == other && next.0 == below.0 + 1
            }
            (Some(Symbol::Xor([a, b])), Some(Symbol::Xor([c, d]))) => self.continues(a, c) && self.continues(b, d),
            _ => false,
        }
    }

    /// The whole word that these bytes are, if they are one.
    fn whole_word(&self, bytes: &[Byte]) -> Option<&Word> {
        let Symbol::Part { word, index: 0 } = self.symbol(bytes[0])? else { return None };
        let is_whole = bytes.len() == 8 && bytes.windows(2).all(|pair| self.continues(pair[0], pair[1]));
        is_whole.then_some(&self.words[word as usize])
    }

    /// The integer that these bytes hold.
    pub fn read(&mut self, bytes: &[Byte], view: View) -> Result<Polynomial> {
        if let Some(bit) = self.deciding_bit(bytes) {
            let [first, second] = self.cases(bytes, bit);
            let arms = [self.read(&first, view)?, self.read(&second, view)?];
            return Ok(self.algebra.choice(bit, arms));
        }
        let length = 1 + bytes.windows(2).take_while(|pair| self.continues(pair[0], pair[1])).count();
        if length == bytes.len() {
            return self.read_run(bytes, view);
        }
        let (low, high) = bytes.split_at(length);
        Ok(self.read_run(low, View::Unsigned)? + (&self.read(high, view)? << (8 * length as u32)))
    }

    /// Reads bytes of which each [continues](Self::continues) the one below.
    fn read_run(&mut self, bytes: &[Byte], view: View) -> Result<Polynomial> {
        let bits = 8 * bytes.len() as u32;
        let value = match self.symbol(bytes[0]) {
            None => {
                let Some(digits) = bytes.iter().map(|byte| byte.known()).collect::<Option<Vec<u8>>>() else {
                    bail!("a value is undefined")
                };
                return Ok(constant(match view {
                    View::Unsigned => BigInt::from_bytes_le(Sign::Plus, &digits),
                    _ => BigInt::from_signed_bytes_le(&digits),
                }));
            }
            Some(Symbol::Part { word, index }) => self.read_part(word, index, bytes.len(), view)?,
            Some(Symbol::Bits(_)) => bail!("single bits are used as a number"),
            Some(_) => self.read_xor(bytes)?,
        };
        Ok(match view {
            View::Any => value,
            View::Unsigned => self.algebra.unsigned(&value, bits),
            View::Signed => self.algebra.signed(&value, bits),
        })
    }

    /// A number that is congruent to so many bytes of a word, from `index` on.
    fn read_part(&mut self, word: u32, index: u32, length: usize, view: View) -> Result<Polynomial> {
        let (mut value, whole_length) = match &self.words[word as usize] {
            Word::Integer { value, length } => (value.clone(), *length),
            Word::Float(float) => (float.clone().to_bits(&self.algebra)?, 8),
            Word::Boolean(_) => bail!("a word of a hash is used as a number"),
        };
        if index > 0 {
            let bits = 8 * whole_length as u32;
            let wanted = if view == View::Unsigned { Interval::unsigned(bits) } else { Interval::signed(bits) };
            value = self.algebra.expanded_into(&value, &wanted);
            [value, _] = self.algebra.split(&value, 8 * index);
        }
        // The higher bytes of a word that is cut in two will be read too, and both parts must come from one division.
        let bits = 8 * length as u32;
        if index as usize + length < whole_length && self.algebra.interval(&value).width() >= two_to(bits) {
            [_, value] = self.algebra.split(&value, bits);
        }
        Ok(value)
    }
}
