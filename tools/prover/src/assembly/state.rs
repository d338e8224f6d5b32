//! The registers and flags while a block runs.
//!
//! It holds the block to its constraints, whatever registers the compiler may choose: all else starts undefined, only outputs
//! may be written, and a late output ends the life of every input that could share its register.

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::operands::Register;
use super::{Block, Instruction};
use crate::algebra::{Polynomial, constant};
use crate::machine::Memory;
use crate::words::{Byte, Bytes, Comparison, View, Words};

const LONGEST_REGISTER: usize = 64;

/// Most flags are never read, so they are worked out only then.
#[derive(Clone, Default)]
pub(super) enum Flag {
    #[default]
    Undefined,
    Bit(Polynomial),
    Compared(Comparison, Bytes, Bytes),
}

#[derive(Clone, Default)]
pub(super) struct Flags {
    pub carry: Flag,
    /// It is kept only for the second chain of carries on x86-64.
    pub overflow: Flag,
    pub sign: Flag,
    pub zero: Flag,
    /// Whether the sign differs from the overflow. It is kept only after a comparison.
    pub less: Flag,
}

impl Flags {
    /// The sign and zero of a result. The other flags are undefined.
    pub fn of(result: &[Byte]) -> Self {
        let against_zero = |comparison| Flag::Compared(comparison, result.to_vec(), vec![Byte::ZERO; result.len()]);
        Self {
            sign: against_zero(Comparison::Less(View::Signed)),
            zero: against_zero(Comparison::Equal),
            ..Self::default()
        }
    }
}

pub struct State<'a> {
    block: &'a Block,
    pub words: &'a mut Words,
    pub(super) memory: &'a mut Memory,
    registers: FxHashMap<Register, Bytes>,
    pub(super) flags: Flags,
}

pub(super) fn immediate(text: &str) -> Option<u128> {
    let text = text.trim_start_matches('#');
    text.strip_prefix("0x").map_or(text.parse(), |digits| u128::from_str_radix(digits, 16)).ok()
}

impl<'a> State<'a> {
    pub(super) fn new(block: &'a Block, words: &'a mut Words, memory: &'a mut Memory, inputs: &[Bytes]) -> Self {
        let padded = |bytes: &Bytes| [bytes, &[Byte::UNDEFINED; LONGEST_REGISTER][bytes.len()..]].concat();
        let registers = block.operands.inputs.iter().copied().zip(inputs.iter().map(padded)).collect();
        Self { block, words, memory, registers, flags: Flags::default() }
    }

    pub fn run(&mut self, instructions: &[Instruction]) -> Result<()> {
        for Instruction { mnemonic, operands } in instructions {
            let operands = Vec::from_iter(operands.iter().map(String::as_str));
            let outcome =
                if self.block.is_x86 { self.x86(mnemonic, &operands) } else { self.aarch64(mnemonic, &operands) };
            outcome.with_context(|| format!("at `{mnemonic} {}`", operands.join(", ")))?;
        }
        Ok(())
    }

    /// The block's result, as LLVM lays it out.
    pub fn outputs(&self) -> Bytes {
        let mut bytes = vec![Byte::UNDEFINED; self.block.asm.output.bytes];
        for output in &self.block.operands.outputs {
            bytes[output.offset..][..output.kind.bytes]
                .copy_from_slice(&self.contents(output.register, output.kind.bytes));
        }
        bytes
    }

    /// What each input's register now holds.
    pub fn inputs(&self) -> Vec<Bytes> {
        let inputs = self.block.operands.inputs.iter().zip(&self.block.asm.inputs);
        inputs.map(|(&register, kind)| self.contents(register, kind.bytes)).collect()
    }

    pub(super) fn contents(&self, register: Register, length: usize) -> Bytes {
        self.registers.get(&register).map_or(vec![Byte::UNDEFINED; length], |bytes| bytes[..length].to_vec())
    }

    pub(super) fn register(&self, name: &str) -> Option<Bytes> {
        Register::parse(name, self.block.is_x86).map(|(register, length)| self.contents(register, length))
    }

    /// Both processors clear the rest of a register that is written in part.
    pub(super) fn set(&mut self, name: &str, mut bytes: Bytes) -> Result<()> {
        let (register, length) = Register::parse(name, self.block.is_x86).context("the result is not a register")?;
        let operands = &self.block.operands;
        let output = operands.outputs.iter().find(|output| output.register == register);
        if output.context("the block writes a register that is not an output")?.is_late {
            let is_alike = |input: &Register| std::mem::discriminant(input) == std::mem::discriminant(&register);
            let is_output = |input: &Register| operands.outputs.iter().any(|output| output.register == *input);
            self.registers.retain(|input, _| is_output(input) || !is_alike(input));
        }
        bytes.truncate(length);
        bytes.resize(LONGEST_REGISTER, Byte::ZERO);
        self.registers.insert(register, bytes);
        Ok(())
    }

    pub(super) fn set_flags(&mut self, flags: Flags) -> Result<()> {
        ensure!(self.block.operands.may_change_flags, "the block changes flags that it claims to preserve");
        self.flags = flags;
        Ok(())
    }

    /// Its value, which is 0 or 1.
    pub(super) fn flag(&mut self, flag: Flag) -> Result<Polynomial> {
        match flag {
            Flag::Undefined => bail!("a flag is undefined"),
            Flag::Bit(bit) => Ok(bit),
            Flag::Compared(comparison, a, b) => {
                let result = self.words.compare(comparison, &a, &b)?;
                self.words.read(&[result], View::Unsigned)
            }
        }
    }

    /// 1 if the flag has this value, and otherwise 0.
    pub(super) fn flag_is(&mut self, flag: Flag, value: bool) -> Result<Polynomial> {
        let bit = self.flag(flag)?;
        Ok(if value { bit } else { constant(1) - bit })
    }

    /// The first arm if the condition is 0, and the second if it is 1.
    pub(super) fn select(&mut self, condition: Polynomial, arms: [Bytes; 2]) -> Result<Bytes> {
        let condition = self.words.algebra.as_bit(condition);
        let condition = self.words.write(condition, 1)[0];
        self.words.choose(condition, &|bit| arms[usize::from(bit)].clone())
    }
}
