//! The vector instructions that `core::arch` does not spell out in IR, by the vendors' manuals.

use anyhow::{Context, Result, bail};

use super::{Machine, by_lane};
use crate::algebra::{Interval, Polynomial};
use crate::ir::Type;
use crate::words::{Bitwise, Byte, Bytes, Operation, View, Words, known};

impl Words {
    /// The sum of the products of two pairs of 16-bit lanes.
    pub fn dot(&mut self, a: &[Byte], b: &[Byte]) -> Result<Polynomial> {
        Ok(self.product(&a[..2], &b[..2], View::Signed)? + self.product(&a[2..], &b[2..], View::Signed)?)
    }

    /// Each lane is the one of `table` that the low byte of its index names, or else zero.
    pub fn permute(
        &mut self,
        width: usize,
        table: &[Byte],
        indices: &[Byte],
        place: impl Fn(usize) -> usize,
    ) -> Result<Bytes> {
        let pick =
            |index: u8| table.chunks(width).nth(place(index.into())).map_or(vec![Byte::ZERO; width], <[Byte]>::to_vec);
        by_lane(width, [indices], |[index]| self.choose(index[0], &pick))
    }

    /// The result of an instruction that saturates, which must have no need to.
    fn unsaturated(&mut self, value: Polynomial, length: usize) -> Result<Bytes> {
        self.algebra.prove_within(&value, &Interval::signed(8 * length as u32)).context("a lane may saturate")?;
        Ok(self.write(value, length))
    }

    /// Any function of three words, as the exclusive or of some ands of them.
    fn ternary(&mut self, table: u128, operands: [&[Byte]; 3]) -> Result<Bytes> {
        let mut sum = vec![Byte::ZERO; 8];
        for subset in 0..8 {
            let ones_below = (0..8).filter(|row| row & !subset == 0 && table >> row & 1 == 1).count();
            if ones_below % 2 == 1 {
                let mut factors = (0..3).filter(|k| subset >> (2 - k) & 1 == 1).map(|k| operands[k]);
                let first = factors.next().map_or(vec![0xff.into(); 8], <[Byte]>::to_vec);
                let term = factors.try_fold(first, |product, factor| self.bitwise(Bitwise::And, &product, factor))?;
                sum = self.bitwise(Bitwise::Xor, &sum, &term)?;
            }
        }
        Ok(sum)
    }
}

impl Machine<'_> {
    pub(super) fn vector_intrinsic(&mut self, name: &str, inputs: &[Bytes], kind: &Type) -> Result<Bytes> {
        let (words, width) = (&mut self.words, kind.lane_bytes());
        let input = |index: usize| &inputs[index][..];
        let number = |bytes: &[Byte]| known(bytes).with_context(|| format!("a parameter of {name} is not known"));
        match name.split('.').collect::<Vec<_>>()[..] {
            ["fma", "v4f64" | "v8f64"] => by_lane(8, [0, 1, 2].map(input), |operands| words.fused(operands, false)),
            ["x86", _, half @ ("vpmadd52l" | "vpmadd52h"), ..] => by_lane(8, [0, 1, 2].map(input), |[sum, a, b]| {
                let (a, b) = (words.read(a, View::Any)?, words.read(b, View::Any)?);
                let (a, b) = (words.algebra.unsigned(&a, 52), words.algebra.unsigned(&b, 52));
                let product = words.algebra.product(&a, &b);
                let [high, low] = words.algebra.split(&product, 52);
                let sum = words.read(sum, View::Any)? + if half == "vpmadd52l" { low } else { high };
                Ok(words.write(sum, 8))
            }),
            ["x86", _, "pmadd", "wd"] | ["x86", _, "pmaddw", "d", _] => by_lane(4, [0, 1].map(input), |[a, b]| {
                let sum = words.dot(a, b)?;
                Ok(words.write(sum, 4))
            }),
            ["x86", _, "pmul", "hr", "sw", ..] | [_, "neon", "sqrdmulh" | "sqdmulh", "v8i16"] => {
                by_lane(2, [0, 1].map(input), |[a, b]| {
                    let product = words.product(a, b, View::Signed)?;
                    let quotient = match name.contains("sqdmulh") {
                        true => words.algebra.split(&product, 15)[0].clone(),
                        false => words.rounded_quotient(&product, 15),
                    };
                    words.unsaturated(quotient, 2)
                })
            }
            ["x86", "sse2", "packssdw", _] => by_lane(4, [&inputs.concat()], |[lane]| {
                let value = words.read(lane, View::Signed)?;
                words.unsaturated(value, 2)
            }),
            ["x86", _, "psrl", "w", ..] => {
                let count = number(&inputs[1][..8])?.try_into()?;
                by_lane(2, [input(0)], |[lane]| words.shift(Operation::ShiftRight, lane, count))
            }
            ["x86", _, "pshuf", "b", ..] => {
                by_lane(16, [0, 1].map(input), |[group, order]| words.permute(1, group, order, |index| index & 0x8f))
            }
            ["x86", _, "permvar" | "permd", ..] => {
                words.permute(width, input(0), input(1), |index| index % (kind.bytes / width))
            }
            ["x86", _, "vpermi2var", ..] => {
                words.permute(width, &[input(0), input(2)].concat(), input(1), |index| index % (2 * kind.bytes / width))
            }
            ["x86", _, "pternlog", "q", _] => {
                let table = number(input(3))?;
                by_lane(8, [0, 1, 2].map(input), |operands| words.ternary(table, operands))
            }
            [_, "neon", "tbl1", "v16i8"] => words.permute(1, input(0), input(1), |index| index),
            [_, "neon", shift @ ("ushl" | "sshl" | "srshl"), _] => {
                by_lane(width, [0, 1].map(input), |[lane, count]| {
                    let count = number(&count[..1])? as i8;
                    let operation = match shift {
                        _ if count >= 0 => Operation::ShiftLeft,
                        "ushl" => Operation::ShiftRight,
                        "sshl" => Operation::ShiftRightSigned,
                        _ => {
                            let value = words.read(lane, View::Signed)?;
                            let quotient = words.rounded_quotient(&value, count.unsigned_abs().into());
                            return Ok(words.write(quotient, width));
                        }
                    };
                    words.shift(operation, lane, count.unsigned_abs().into())
                })
            }
            ["masked", "load", "v64i8", _] => {
                let (address, mut bytes) = (number(input(0))? as usize, inputs[2].clone());
                for lane in (0..64).filter(|&lane| inputs[1][lane] != Byte::ZERO) {
                    bytes[lane] = self.memory.at(address + lane, 1)?[0];
                }
                Ok(bytes)
            }
            ["masked", "store", "v64i8", _] => {
                for lane in (0..64).filter(|&lane| inputs[2][lane] != Byte::ZERO) {
                    self.memory.store(number(input(1))? as usize + lane, &inputs[0][lane..=lane])?;
                }
                Ok(Vec::new())
            }
            _ => bail!("no rule covers llvm.{name}"),
        }
    }
}
