//! Words of 64 bits that are made by rotations, exclusive ors and ands, as in Keccak.
//!
//! Each has a normal form: a sum over GF(2) of rotations of *gates*, which are the inputs and the ands. Two words of one form
//! are equal for all inputs.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::{Bitwise, Byte, Bytes, Operation, Word, Words, known};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Boolean {
    /// Each gate's number, and a mask with a bit for each rotation of it that is in the sum.
    terms: Vec<(u32, u64)>,
    constant: u64,
    /// The bits that no shift has cleared.
    kept: u64,
}

impl Boolean {
    pub fn constant(constant: u64) -> Self {
        Self { terms: Vec::new(), constant, kept: u64::MAX }
    }

    fn gate(number: u32) -> Self {
        Self { terms: vec![(number, 1)], ..Self::constant(0) }
    }

    pub fn rotate_left(&self, count: u32) -> Self {
        let terms = self.terms.iter().map(|&(gate, rotations)| (gate, rotations.rotate_left(count))).collect();
        Self { terms, constant: self.constant.rotate_left(count), kept: self.kept.rotate_left(count) }
    }

    /// Both words keep all of their bits.
    pub fn xor(&self, other: &Self) -> Self {
        let mut terms = BTreeMap::from_iter(self.terms.iter().copied());
        other.terms.iter().for_each(|&(gate, rotations)| *terms.entry(gate).or_default() ^= rotations);
        let terms = terms.into_iter().filter(|&(_, rotations)| rotations != 0).collect();
        Self { terms, ..Self::constant(self.constant ^ other.constant) }
    }

    pub fn not(&self) -> Self {
        Self { constant: !self.constant, ..self.clone() }
    }
}

/// The gates of one proof.
#[derive(Default)]
pub struct Gates {
    count: u32,
    ands: FxHashMap<[Boolean; 2], u32>,
}

impl Gates {
    pub fn input(&mut self) -> Boolean {
        self.count += 1;
        Boolean::gate(self.count)
    }

    /// Both words keep all of their bits. Ands that differ by the order, a rotation or a negation of their operands share a gate.
    pub fn and(&mut self, a: &Boolean, b: &Boolean) -> Boolean {
        // The last few terms tell the rotations and the operands apart, at little cost.
        let signature = |word: &Boolean, count: u32| {
            Vec::from_iter(
                word.terms.iter().rev().take(4).map(|&(gate, rotations)| (gate, rotations.rotate_left(count))),
            )
        };
        let orders = (0..64).flat_map(|count| [(a, b, count), (b, a, count)]);
        let (a, b, count) = orders.min_by_key(|&(a, b, count)| [a, b].map(|word| signature(word, count))).expect("128");
        let (a, b) = (a.rotate_left(count), b.rotate_left(count));
        let result = if a.constant & 1 == 1 {
            self.and(&a.not(), &b).xor(&b)
        } else if b.constant & 1 == 1 {
            self.and(&a, &b.not()).xor(&a)
        } else {
            self.count += 1;
            Boolean::gate(*self.ands.entry([a, b]).or_insert(self.count))
        };
        result.rotate_left(64 - count)
    }
}

impl Words {
    pub fn write_boolean(&mut self, word: Boolean) -> Bytes {
        self.new_word(Word::Boolean(word), 8)
    }

    pub fn read_boolean(&self, bytes: &[Byte]) -> Option<&Boolean> {
        match self.whole_word(bytes)? {
            Word::Boolean(word) => Some(word),
            _ => None,
        }
    }

    /// There is no result unless the bytes are such a word.
    pub(super) fn shift_boolean(&mut self, operation: Operation, a: &[Byte], count: u32) -> Option<Bytes> {
        let word = self.read_boolean(a)?;
        let (rotation, mask) = match operation {
            Operation::ShiftLeft => (count, u64::MAX << count),
            Operation::ShiftRight => (64 - count, u64::MAX >> count),
            _ => return None,
        };
        let rotated = word.rotate_left(rotation);
        Some(self.write_boolean(Boolean { kept: rotated.kept & mask, ..rotated }))
    }

    /// There is no result unless an operand is such a word.
    pub(super) fn on_booleans(&mut self, operation: Bitwise, a: &[Byte], b: &[Byte]) -> Result<Option<Bytes>> {
        let words = [a, b].map(|bytes| self.read_boolean(bytes).cloned());
        if words == [None, None] {
            return Ok(None);
        }
        let constants = [a, b].map(|bytes| known(bytes).map(|bits| Boolean::constant(bits as u64)));
        let ([a, b], [first_constant, second_constant]) = (words, constants);
        let (Some(a), Some(b)) = (a.or(first_constant), b.or(second_constant)) else { return Ok(None) };
        let result = if operation == Bitwise::Or {
            ensure!((&a.terms, a.constant) == (&b.terms, b.constant), "an or is not that of a rotation");
            Boolean { kept: a.kept | b.kept, ..a }
        } else {
            ensure!(a.kept & b.kept == u64::MAX, "a shift is not part of a rotation");
            if operation == Bitwise::Xor { a.xor(&b) } else { self.gates.and(&a, &b) }
        };
        Ok(Some(self.write_boolean(result)))
    }
}
