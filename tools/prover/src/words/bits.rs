//! Bytes of which each bit is a polynomial over GF(2), for code that moves single bits about.
//!
//! The degree is at most two, which is that of one round of Keccak. Two bits of one form are equal for all inputs.

use anyhow::{Context, Result, bail, ensure};

use super::{Bitwise, Byte, Bytes, Operation, Symbol, Words};

/// A product of two inputs, in order. Inputs are numbered from 1, and 0 stands for a factor that is not there.
type Monomial = [u32; 2];

/// Its monomials, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bit(Vec<Monomial>);

impl Bit {
    pub fn constant(value: bool) -> Self {
        Self(Vec::from_iter(value.then_some([0, 0])))
    }

    fn sum_of(mut monomials: Vec<Monomial>) -> Self {
        monomials.sort();
        Self(monomials.chunk_by(PartialEq::eq).filter(|equal| equal.len() % 2 == 1).map(|equal| equal[0]).collect())
    }

    pub fn xor(&self, other: &Self) -> Self {
        Self::sum_of([&self.0[..], &other.0].concat())
    }

    pub fn and(&self, other: &Self) -> Result<Self> {
        let mut monomials = Vec::new();
        for (&[a, b], &[c, d]) in self.0.iter().flat_map(|left| other.0.iter().map(move |right| (left, right))) {
            let mut factors = vec![0, a, b, c, d];
            factors.sort();
            factors.dedup();
            ensure!(factors.len() <= 3, "a bit's degree is above two");
            monomials.push([factors[factors.len().saturating_sub(2)], factors[factors.len() - 1]]);
        }
        Ok(Self::sum_of(monomials))
    }

    /// Its value where input `k` is bit `k - 1` of the number.
    #[cfg(test)]
    pub fn at(&self, inputs: u64) -> bool {
        let is_one = |monomial: &&Monomial| monomial.iter().all(|&input| input == 0 || inputs >> (input - 1) & 1 == 1);
        self.0.iter().filter(is_one).count() % 2 == 1
    }
}

/// The bits of one proof.
#[derive(Default)]
pub struct Bits {
    input_count: u32,
    bytes: Vec<[Bit; 8]>,
}

impl Bits {
    pub fn input(&mut self) -> Bit {
        self.input_count += 1;
        Bit(vec![[0, self.input_count]])
    }
}

impl Words {
    /// The lowest bit comes first.
    pub fn write_bits(&mut self, bits: &[Bit]) -> Bytes {
        let write = |byte: &[Bit; 8]| {
            self.bits.bytes.push(byte.clone());
            self.new_byte(Symbol::Bits(self.bits.bytes.len() as u32 - 1))
        };
        bits.as_chunks().0.iter().map(write).collect()
    }

    pub fn read_bits(&self, bytes: &[Byte]) -> Result<Vec<Bit>> {
        let mut bits = Vec::with_capacity(8 * bytes.len());
        for &byte in bytes {
            if let Some(Symbol::Bits(number)) = self.symbol(byte) {
                bits.extend_from_slice(&self.bits.bytes[number as usize]);
            } else {
                let known = byte.known().context("a byte is neither known nor made of bits")?;
                bits.extend((0..8).map(|place| Bit::constant(known >> place & 1 == 1)));
            }
        }
        Ok(bits)
    }

    pub(super) fn has_bits(&self, bytes: &[Byte]) -> bool {
        bytes.iter().any(|&byte| matches!(self.symbol(byte), Some(Symbol::Bits(_))))
    }

    pub(super) fn shift_bits(&mut self, operation: Operation, a: &[Byte], count: usize) -> Result<Bytes> {
        let (bits, zeros) = (self.read_bits(a)?, vec![Bit::constant(false); count]);
        Ok(self.write_bits(&match operation {
            Operation::ShiftLeft => [&zeros, &bits[..bits.len() - count]].concat(),
            Operation::ShiftRight => [&bits[count..], &zeros].concat(),
            _ => bail!("single bits are shifted as a signed number"),
        }))
    }

    pub(super) fn on_bits(&mut self, operation: Bitwise, a: &[Byte], b: &[Byte]) -> Result<Bytes> {
        let combine = |(a, b): (Bit, Bit)| match operation {
            Bitwise::Xor => Ok(a.xor(&b)),
            Bitwise::And => a.and(&b),
            Bitwise::Or => Ok(a.and(&b)?.xor(&a).xor(&b)),
        };
        let bits: Result<Vec<_>> = self.read_bits(a)?.into_iter().zip(self.read_bits(b)?).map(combine).collect();
        Ok(self.write_bits(&bits?))
    }
}
