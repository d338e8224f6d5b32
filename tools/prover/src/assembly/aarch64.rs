//! The instructions of AArch64 that the library's blocks use. A flag that no block needs becomes undefined.

use anyhow::{Context, Result, bail};

use super::State;
use super::operands::Register;
use super::state::{Flag, Flags, immediate};
use crate::algebra::{Polynomial, constant};
use crate::machine::by_lane;
use crate::words::{Bitwise, Byte, Bytes, Comparison, Operation, View, bytes_of, known};

/// The four registers of a list such as `{v16.2d-v19.2d}`.
fn four_registers(list: &str) -> Result<[Register; 4]> {
    let ends = list.trim_matches(['{', '}']).split('-').map(|name| Register::parse(name, false));
    match Vec::from_iter(ends)[..] {
        [Some((Register::Vector(first), _)), Some((Register::Vector(last), _))] if last == first + 3 => {
            Ok([0, 1, 2, 3].map(|k| Register::Vector(first + k)))
        }
        _ => bail!("the list is not of four registers"),
    }
}

impl State<'_> {
    fn operand(&self, text: &str) -> Result<Bytes> {
        let number = if text == "xzr" { Some(0) } else { immediate(text) };
        self.register(text).or(number.map(|number| bytes_of(number, 8))).context("the operand is unknown")
    }

    /// 1 if it holds, and otherwise 0.
    fn condition(&mut self, name: &str) -> Result<Polynomial> {
        let Flags { carry, sign, zero, less, .. } = self.flags.clone();
        match name {
            "cs" | "cc" => self.flag_is(carry, name == "cs"),
            "mi" => self.flag(sign),
            "eq" | "ne" => self.flag_is(zero, name == "eq"),
            // Only a comparison defines `less`, and then it excludes zero.
            "le" => Ok(self.flag(less)? + self.flag(zero)?),
            _ => bail!("no rule covers this condition"),
        }
    }

    /// The result and flags of a sum or a difference. After a difference, the carry is set if nothing was borrowed.
    fn chained(&mut self, subtracts: bool, takes_carry: bool, a: &[Byte], b: &[Byte]) -> Result<(Bytes, Flags)> {
        let carry = if takes_carry { self.flag_is(self.flags.carry.clone(), !subtracts)? } else { Polynomial::ZERO };
        let (carry, result) = if subtracts {
            self.words.sub_with_borrow(a, b, &carry).map(|(borrow, result)| (constant(1) - borrow, result))?
        } else {
            self.words.add_with_carry(a, b, &carry)?
        };
        let flags = Flags { carry: Flag::Bit(carry), ..Flags::of(&result) };
        Ok((result, flags))
    }

    fn compared(&mut self, a: &str, b: &str) -> Result<Flags> {
        let (a, b) = (self.operand(a)?, self.operand(b)?);
        let difference = self.words.operate(Operation::Sub, &a, &b)?;
        let flag = |comparison| Flag::Compared(comparison, a.clone(), b.clone());
        let (carry, less) = (flag(Comparison::NotLess(View::Unsigned)), flag(Comparison::Less(View::Signed)));
        Ok(Flags { carry, less, ..Flags::of(&difference) })
    }

    pub(super) fn aarch64(&mut self, mnemonic: &str, operands: &[&str]) -> Result<()> {
        if operands[0].contains('.') {
            return self.neon(mnemonic, operands);
        }
        let flags = match (mnemonic, operands) {
            ("cmp", [a, b]) => self.compared(a, b)?,
            ("cmn", [a, b]) => Flags::of(&self.words.operate(Operation::Add, &self.operand(a)?, &self.operand(b)?)?),
            ("tst", [a, b]) => Flags::of(&self.words.bitwise(Bitwise::And, &self.operand(a)?, &self.operand(b)?)?),
            ("ccmp", [a, b, "#0x0", condition]) => {
                let (condition, flags) = (self.condition(condition)?, self.compared(a, b)?);
                Flags { sign: Flag::Bit(condition * self.flag(flags.sign)?), ..Flags::default() }
            }
            (_, [target, sources @ ..]) => {
                let result = self.general(mnemonic, sources)?;
                return self.set(target, result);
            }
            _ => bail!("no rule covers this instruction"),
        };
        self.set_flags(flags)
    }

    /// The result of an instruction on general registers.
    fn general(&mut self, mnemonic: &str, sources: &[&str]) -> Result<Bytes> {
        if let ("cset" | "csel" | "cneg" | "cinv", [sources @ .., condition]) = (mnemonic, sources) {
            let sources = sources.iter().map(|source| self.operand(source)).collect::<Result<Vec<_>>>()?;
            let arms = match (mnemonic, &sources[..]) {
                ("cset", []) => [bytes_of(0, 8), bytes_of(1, 8)],
                ("csel", [a, b]) => [b.clone(), a.clone()],
                ("cneg", [a]) => [a.clone(), self.words.operate(Operation::Sub, &bytes_of(0, 8), a)?],
                ("cinv", [a]) => [a.clone(), self.words.bitwise(Bitwise::Xor, a, &bytes_of(u128::MAX, 8))?],
                _ => bail!("no rule covers these operands"),
            };
            let condition = self.condition(condition)?;
            return self.select(condition, arms);
        }
        let mut values = Vec::<Bytes>::new();
        for source in sources {
            match (source.strip_prefix("lsl ").and_then(immediate), values.last_mut()) {
                (Some(count), Some(last)) => *last = self.words.shift(Operation::ShiftLeft, last, count as u32)?,
                _ => values.push(self.operand(source)?),
            }
        }
        let operation = match mnemonic {
            "add" => Operation::Add,
            "sub" => Operation::Sub,
            "and" => Operation::Bitwise(Bitwise::And),
            "orr" => Operation::Bitwise(Bitwise::Or),
            "lsr" => Operation::ShiftRight,
            "asr" => Operation::ShiftRightSigned,
            "fmov" => return Ok(values.remove(0)),
            "adds" | "adcs" | "adc" | "subs" | "sbcs" | "sbc" => {
                let (result, flags) =
                    self.chained(mnemonic.starts_with('s'), mnemonic.contains('c'), &values[0], &values[1])?;
                if mnemonic.ends_with('s') {
                    self.set_flags(flags)?;
                }
                return Ok(result);
            }
            "mul" | "umulh" => {
                let product = self.words.product(&values[0], &values[1], View::Unsigned)?;
                let [high, low] = self.words.algebra.split(&product, 64);
                return Ok(self.words.write(if mnemonic == "mul" { low } else { high }, 8));
            }
            "smull" | "smaddl" => {
                let addend = values.get(2).map_or(Ok(Polynomial::ZERO), |addend| self.words.read(addend, View::Any))?;
                let sum = addend + self.words.product(&values[0], &values[1], View::Signed)?;
                return Ok(self.words.write(sum, 8));
            }
            _ => bail!("no rule covers this instruction"),
        };
        self.words.operate(operation, &values[0], &values[1])
    }

    fn neon(&mut self, mnemonic: &str, operands: &[&str]) -> Result<()> {
        let shape = operands[0].rsplit('.').next().expect("it has a dot");
        if let ("ld1", [list, address]) = (mnemonic, operands) {
            let address = known(&self.operand(address.trim_matches(['[', ']']))?).context("an address is not known")?;
            let table = self.memory.at(address as usize, 64)?.to_vec();
            let mut registers = four_registers(list)?.into_iter().zip(table.chunks(16));
            return registers.try_for_each(|(register, bytes)| self.set(&register.name(16, false), bytes.to_vec()));
        }
        let last = self.operand(operands[2])?;
        if mnemonic == "tbl" {
            let table = four_registers(operands[1])?.map(|register| self.contents(register, 16)).concat();
            let result = self.words.permute(1, &table, &last, |index| index)?;
            return self.set(operands[0], result);
        }
        let (target, first, words) = (self.operand(operands[0])?, self.operand(operands[1])?, &mut *self.words);
        let result = match (mnemonic, shape) {
            ("add", "4s") => by_lane(4, [&first, &last], |[a, b]| words.operate(Operation::Add, a, b))?,
            ("mul", "4s") => by_lane(4, [&first, &last], |[a, b]| words.operate(Operation::Mul, a, b))?,
            ("and", "16b") => by_lane(4, [&first, &last], |[a, b]| words.bitwise(Bitwise::And, a, b))?,
            ("ext", "16b") => {
                [first, last].concat()[immediate(operands[3]).context("it has no count")? as usize..][..16].to_vec()
            }
            ("smull" | "smull2" | "smlal" | "smlal2", "2d") => {
                let mut starts = (if mnemonic.ends_with('2') { 8 } else { 0 }..).step_by(4);
                by_lane(8, [&target], |[sum]| {
                    let start = starts.next().expect("it has no end");
                    let sum =
                        if mnemonic.starts_with("smlal") { words.read(sum, View::Any)? } else { Polynomial::ZERO };
                    let sum = sum + words.product(&first[start..][..4], &last[start..][..4], View::Signed)?;
                    Ok(words.write(sum, 8))
                })?
            }
            _ => bail!("no rule covers this instruction"),
        };
        self.set(operands[0], result)
    }
}
