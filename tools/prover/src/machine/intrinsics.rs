//! The functions that LLVM supplies for scalars and for memory, and the allocator.

use anyhow::{Context, Result, bail, ensure};

use super::Machine;
use crate::ir::Type;
use crate::words::{Bytes, View, bytes_of, known};

impl Machine<'_> {
    pub(super) fn intrinsic(&mut self, name: &str, inputs: &[Bytes], kind: &Type) -> Result<Bytes> {
        let intrinsic = name.strip_prefix("llvm.").or(name.strip_prefix("__rustc::__rust_"));
        let Some(intrinsic) = intrinsic else { bail!("the run reaches {name}") };
        let number = |index: usize| known(&inputs[index]).with_context(|| format!("no rule covers {name} of a secret"));
        let address = |index| number(index).map(|number| number as usize);
        let result = match intrinsic.split('.').collect::<Vec<_>>()[..] {
            ["memcpy" | "memmove", ..] => {
                let bytes = self.memory.at(address(1)?, address(2)?)?.to_vec();
                self.memory.store(address(0)?, &bytes)?;
                0
            }
            ["alloc"] => self.memory.allocate_global(address(0)?) as u128,
            ["realloc"] => {
                let (bytes, place) = (
                    self.memory.at(address(0)?, address(1)?.min(address(3)?))?.to_vec(),
                    self.memory.allocate_global(address(3)?),
                );
                self.memory.store(place, &bytes)?;
                place as u128
            }
            ["dealloc" | "no_alloc_shim_is_unstable_v2"] => 0,
            ["memset", ..] => {
                self.memory.at(address(0)?, address(2)?)?.fill(inputs[1][0]);
                0
            }
            ["x86", operation @ ("addcarry" | "subborrow"), "64"] => {
                let carry = self.words.read(&inputs[0], View::Unsigned)?;
                ensure!(self.words.algebra.interval(&carry).max <= 1.into(), "a carry is not a bit");
                let (carry, low) = match operation {
                    "addcarry" => self.words.add_with_carry(&inputs[1], &inputs[2], &carry)?,
                    _ => self.words.sub_with_borrow(&inputs[1], &inputs[2], &carry)?,
                };
                return Ok([self.words.write(carry, 8), low].concat());
            }
            ["x86" | "aarch64" | "fma" | "masked", ..] => return self.vector_intrinsic(intrinsic, inputs, kind),
            ["bswap", _] if kind.is_scalar() => return Ok(inputs[0].iter().rev().copied().collect()),
            ["expect", _] => return Ok(inputs[0].clone()),
            // Code that asks whether a value is a constant must be right for either answer.
            ["assume" | "lifetime", ..] | ["is", "constant", _] => 0,
            ["ctpop", _] => number(0)?.count_ones().into(),
            ["ctlz", _] => (number(0)?.leading_zeros() + kind.bits - 128).into(),
            ["cttz", _] => number(0)?.trailing_zeros().min(kind.bits).into(),
            ["ucmp", ..] => number(0)?.cmp(&number(1)?) as i8 as u128,
            ["usub", "sat", _] => number(0)?.saturating_sub(number(1)?),
            ["uadd", "sat", _] => (number(0)? + number(1)?).min(u128::MAX >> (128 - kind.bits)),
            [operation @ ("umul" | "sadd"), "with", "overflow", "i64" | "i32"] => {
                let view = if operation == "umul" { View::Unsigned } else { View::Signed };
                let (a, b) = (self.words.read(&inputs[0], view)?, self.words.read(&inputs[1], view)?);
                let exact = if operation == "umul" { a * b } else { a + b };
                ensure!(exact.as_constant().is_some(), "no rule covers {name} of a secret");
                let low = self.words.write(exact.clone(), inputs[0].len());
                let flag = bytes_of((self.words.read(&low, view)? != exact).into(), low.len());
                return Ok([low, flag].concat());
            }
            _ => bail!("no rule covers {name}"),
        };
        Ok(bytes_of(result, kind.bytes))
    }
}
