//! The instructions of x86-64 that the library's blocks use, in Intel's syntax. A flag that no block needs becomes undefined.

use anyhow::{Context, Result, bail};

use super::State;
use super::state::{Flag, Flags, immediate};
use crate::algebra::{Polynomial, constant};
use crate::machine::by_lane;
use crate::words::{Bitwise, Byte, Bytes, Operation, View, Words, bytes_of, known};

impl State<'_> {
    /// The sum within brackets.
    fn address(&mut self, operand: &str) -> Result<Bytes> {
        let mut sum = Polynomial::ZERO;
        for term in operand.split(['[', ']']).nth(1).context("the operand is unknown")?.replace('-', "+-").split('+') {
            let (name, scale) =
                term.strip_prefix('-').map(|name| (name, "-1")).or(term.split_once('*')).unwrap_or((term, "1"));
            let value = self.source(name, 8)?;
            sum = sum + self.words.read(&value, View::Any)? * constant(scale.parse::<i8>()?);
        }
        Ok(self.words.write(sum, 8))
    }

    /// A register, or so many bytes of a constant or of memory.
    fn source(&mut self, operand: &str, length: usize) -> Result<Bytes> {
        if let Some(bytes) = self.register(operand).or(immediate(operand).map(|number| bytes_of(number, length.min(8))))
        {
            return Ok(bytes);
        }
        let address = known(&self.address(operand)?).context("an address depends on the inputs")?;
        Ok(self.memory.at(address as usize, length)?.to_vec())
    }

    pub(super) fn x86(&mut self, mnemonic: &str, operands: &[&str]) -> Result<()> {
        let first = self.register(operands[0]).context("the first operand is not a register")?;
        let length = first.len();
        if mnemonic == "lea" {
            let address = self.address(operands[1])?;
            return self.set(operands[0], address);
        }
        let rest = operands[1..].iter().map(|operand| self.source(operand, length)).collect::<Result<Vec<_>>>()?;
        let result = match (mnemonic, &rest[..]) {
            ("mov" | "vmovapd", [source]) => source.clone(),
            ("mulx", [_, factor]) => {
                let product = self.words.product(&self.register("rdx").expect("it exists"), factor, View::Unsigned)?;
                let [high, low] = self.words.algebra.split(&product, 64).map(|half| self.words.write(half, 8));
                self.set(operands[1], low)?;
                high
            }
            ("adcx" | "adox", [addend]) => {
                let mut flags = self.flags.clone();
                let flag = if mnemonic == "adcx" { &mut flags.carry } else { &mut flags.overflow };
                let carry = self.flag(flag.clone())?;
                let (carry, sum) = self.words.add_with_carry(&first, addend, &carry)?;
                *flag = Flag::Bit(carry);
                self.set_flags(flags)?;
                sum
            }
            ("add" | "adc" | "sub" | "sbb", [other]) => {
                let carry = if ["adc", "sbb"].contains(&mnemonic) {
                    self.flag(self.flags.carry.clone())?
                } else {
                    Polynomial::ZERO
                };
                let chain = if mnemonic.starts_with('a') { Words::add_with_carry } else { Words::sub_with_borrow };
                let (carry, result) = chain(self.words, &first, other, &carry)?;
                // The same bits, in a form that a later instruction can also read as signed.
                let result =
                    if mnemonic == "sub" { self.words.operate(Operation::Sub, &first, other)? } else { result };
                self.set_flags(Flags { carry: Flag::Bit(carry), ..Flags::of(&result) })?;
                result
            }
            ("xor", _) if operands[0] == operands[1] => {
                let (clear, zero) = (Flag::Bit(Polynomial::ZERO), vec![Byte::ZERO; length]);
                self.set_flags(Flags { carry: clear.clone(), overflow: clear, ..Flags::of(&zero) })?;
                zero
            }
            ("test", [other]) => {
                let result = self.words.bitwise(Bitwise::And, &first, other)?;
                return self.set_flags(Flags::of(&result));
            }
            ("shl", [count]) => self.flagged(Operation::ShiftLeft, &first, count)?,
            ("shr", [count]) => self.flagged(Operation::ShiftRight, &first, count)?,
            ("sar", [count]) => self.flagged(Operation::ShiftRightSigned, &first, count)?,
            ("imul", [a, b]) => {
                self.set_flags(Flags::default())?;
                self.words.operate(Operation::Mul, a, b)?
            }
            ("btr", [bit]) if known(bit) == Some(63) => {
                let value = self.words.read(&first, View::Unsigned)?;
                let [top, low] = self.words.algebra.split(&value, 63);
                self.set_flags(Flags { carry: Flag::Bit(top), ..Flags::default() })?;
                self.words.write(low, 8)
            }
            (_, [source]) if mnemonic.starts_with("cmov") => {
                let flag = match mnemonic.trim_start_matches("cmov").trim_start_matches('n') {
                    "b" | "ae" => &self.flags.carry,
                    "s" => &self.flags.sign,
                    "e" => &self.flags.zero,
                    _ => bail!("no rule covers this condition"),
                };
                let condition = self.flag_is(flag.clone(), !mnemonic.starts_with("cmovn") && mnemonic != "cmovae")?;
                self.select(condition, [first, source.clone()])?
            }
            _ => self.x86_vector(mnemonic, &first, &rest)?,
        };
        self.set(operands[0], result)
    }

    /// An operation that sets the sign and zero by its result.
    fn flagged(&mut self, operation: Operation, a: &[Byte], b: &[Byte]) -> Result<Bytes> {
        let result = self.words.operate(operation, a, b)?;
        self.set_flags(Flags::of(&result))?;
        Ok(result)
    }

    fn x86_vector(&mut self, mnemonic: &str, first: &[Byte], rest: &[Bytes]) -> Result<Bytes> {
        let words = &mut *self.words;
        match (mnemonic, rest) {
            ("vaddpd", [a, b]) => by_lane(8, [a, b], |[a, b]| words.float_add(a, b)),
            ("vsubpd", [a, b]) => by_lane(8, [a, b], |[a, b]| words.float_sub(a, b)),
            ("vmulpd", [a, b]) => by_lane(8, [a, b], |[a, b]| words.float_mul(a, b)),
            ("vfmadd231pd" | "vfmsub231pd", [a, b]) => {
                by_lane(8, [a, b, first], |operands| words.fused(operands, mnemonic == "vfmsub231pd"))
            }
            ("vperm2f128", [a, _, order]) if known(order) == Some(1) => Ok([&a[16..], &a[..16]].concat()),
            ("vpmulhw", [a, b]) => by_lane(2, [a, b], |[a, b]| {
                let product = words.product(a, b, View::Signed)?;
                let [high, _] = words.algebra.split(&product, 16);
                Ok(words.write(high, 2))
            }),
            ("vpdpwssd", [a, b]) => by_lane(4, [first, a, b], |[sum, a, b]| {
                let sum = words.read(sum, View::Any)? + words.dot(a, b)?;
                Ok(words.write(sum, 4))
            }),
            _ => bail!("no rule covers this instruction"),
        }
    }
}
