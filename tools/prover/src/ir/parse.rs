//! From the text of a function to its [`Code`]. It knows the instructions that rustc makes of the kernels.

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::{Asm, Callee, Cast, Code, Instruction, Module, Name, Operand, Type};
use crate::words::{Bitwise, Comparison, Operation, View, known};

#[derive(Default)]
struct Scope {
    registers: FxHashMap<&'static str, usize>,
    /// Where each block begins.
    blocks: FxHashMap<&'static str, usize>,
}

impl Code {
    pub(super) fn parse(module: &Module, text: &'static str) -> Result<Self> {
        let (header, mut body) = text.split_once('\n').context("it has no body")?;
        let (mut scope, mut lines) = (Scope::default(), Vec::new());
        while !body.is_empty() {
            let end = if body.starts_with("  switch ") { "]\n" } else { "\n" };
            let line;
            (line, body) = body.split_at(body.find(end).map_or(body.len(), |place| place + end.len()));
            if line.starts_with("  ") {
                lines.push(line.trim());
            } else if let Some((label, _)) = line.split_once(':').filter(|_| !line.starts_with(';')) {
                scope.blocks.insert(label, lines.len());
            }
        }
        let mut cursor = Cursor::new(module, header);
        let result = cursor.parse_type()?;
        cursor.identifier();
        cursor.expect("(")?;
        let parameters = cursor.list(")", |cursor| Ok(scope.typed(cursor)?.0))?;
        let result_type = header.split_once(" sret(").map(|(_, rest)| Cursor::new(module, rest).parse_type());
        let indirect_result = result_type.transpose()?.map(|kind| kind.bytes);
        let instructions = Vec::from_iter(lines.into_iter().map(|line| {
            let mut cursor = Cursor::new(module, line);
            let register = line.starts_with('%').then(|| scope.register(cursor.identifier()));
            cursor.take("=");
            (
                register,
                scope
                    .instruction(&mut cursor)
                    .unwrap_or_else(|error| Instruction::Other(format!("{error}: {line:.120}"))),
            )
        }));
        Ok(Self { parameters, indirect_result, result, registers: scope.registers.len(), instructions })
    }
}

fn integer_operation(word: &str) -> Option<Operation> {
    Some(match word {
        "add" => Operation::Add,
        "sub" => Operation::Sub,
        "mul" => Operation::Mul,
        "shl" => Operation::ShiftLeft,
        "lshr" => Operation::ShiftRight,
        "ashr" => Operation::ShiftRightSigned,
        "udiv" => Operation::Divide,
        "urem" => Operation::Remainder,
        "and" => Operation::Bitwise(Bitwise::And),
        "or" => Operation::Bitwise(Bitwise::Or),
        "xor" => Operation::Bitwise(Bitwise::Xor),
        _ => return None,
    })
}

fn comparison(word: &str) -> Result<Comparison> {
    let view = if word.starts_with('s') { View::Signed } else { View::Unsigned };
    Ok(match word.trim_start_matches(['s', 'u']) {
        "eq" => Comparison::Equal,
        "ne" => Comparison::NotEqual,
        "lt" => Comparison::Less(view),
        "ge" => Comparison::NotLess(view),
        "gt" => Comparison::Greater(view),
        "le" => Comparison::NotGreater(view),
        _ => bail!("the comparison is unknown"),
    })
}

fn cast(word: &str) -> Option<Cast> {
    Some(match word {
        "trunc" | "zext" | "ptrtoint" | "inttoptr" => Cast::Resize,
        "sext" => Cast::ExtendSign,
        "bitcast" => Cast::Reinterpret,
        "uitofp" => Cast::UnsignedToFloat,
        "sitofp" => Cast::SignedToFloat,
        _ => return None,
    })
}

impl Scope {
    fn register(&mut self, name: &'static str) -> usize {
        let next = self.registers.len();
        *self.registers.entry(name).or_insert(next)
    }

    fn block(&self, cursor: &mut Cursor) -> Result<usize> {
        cursor.take("label");
        let block = self.blocks.get(&cursor.identifier()[1..]).context("a block is missing")?;
        cursor.take(",");
        Ok(*block)
    }

    /// It takes any comma that follows.
    fn operand(&mut self, cursor: &mut Cursor, kind: &Type) -> Result<Operand> {
        while !cursor.is_at_value() {
            cursor.skip_attribute()?;
        }
        let operand = if cursor.rest.starts_with('%') {
            Operand::Local(self.register(cursor.identifier()))
        } else {
            let constant = cursor.constant(kind)?;
            let number = known(&constant.bytes).filter(|_| kind.is_scalar() && constant.addresses.is_empty());
            number.map_or(Operand::Constant(constant), Operand::Number)
        };
        cursor.take(",");
        Ok(operand)
    }

    fn typed(&mut self, cursor: &mut Cursor) -> Result<(Type, Operand)> {
        let kind = cursor.parse_type()?;
        let operand = self.operand(cursor, &kind)?;
        Ok((kind, operand))
    }

    fn number(&mut self, cursor: &mut Cursor) -> Result<u128> {
        let (_, Operand::Number(number)) = self.typed(cursor)? else { bail!("a constant is missing") };
        Ok(number)
    }

    fn two_alike(&mut self, cursor: &mut Cursor) -> Result<(Type, Operand, Operand)> {
        let (kind, first) = self.typed(cursor)?;
        let second = self.operand(cursor, &kind)?;
        Ok((kind, first, second))
    }

    /// The offset and type of the member that the next index names.
    fn member(&mut self, cursor: &mut Cursor, whole: &Type) -> Result<(usize, Type)> {
        if whole.bits > 0 {
            return Ok((self.number(cursor)? as usize * whole.lane_bytes(), whole.members[0].1.clone()));
        }
        whole.members.get(cursor.word().parse::<usize>()?).cloned().context("the member is unknown")
    }

    fn instruction(&mut self, cursor: &mut Cursor) -> Result<Instruction> {
        let word = cursor.word();
        if let Some(operation) = integer_operation(word) {
            let (kind, a, b) = self.two_alike(cursor)?;
            return Ok(Instruction::Integer(operation, kind, a, b));
        } else if let Some(cast) = cast(word) {
            let (from, value) = self.typed(cursor)?;
            return Ok(Instruction::Cast(cast, from, value, cursor.parse_type()?));
        }
        Ok(match word {
            "alloca" => Instruction::Allocate(cursor.parse_type()?.bytes),
            "load" => {
                let kind = cursor.parse_type()?;
                cursor.expect(",")?;
                Instruction::Load(kind, self.typed(cursor)?.1)
            }
            "store" => {
                let (kind, value) = self.typed(cursor)?;
                Instruction::Store(kind, value, self.typed(cursor)?.1)
            }
            "getelementptr" => {
                let size = cursor.parse_type()?.bytes;
                cursor.expect(",")?;
                let (base, index) = (self.typed(cursor)?.1, self.typed(cursor)?.1);
                anyhow::ensure!(!cursor.is_at_type(), "it has several indices");
                Instruction::Offset(base, index, size)
            }
            "fadd" | "fsub" | "fmul" | "fcmp" => {
                let operation = if word == "fcmp" { cursor.word() } else { word };
                let (kind, a, b) = self.two_alike(cursor)?;
                Instruction::Float(operation, kind, a, b)
            }
            "icmp" => {
                let comparison = comparison(cursor.word())?;
                let (kind, a, b) = self.two_alike(cursor)?;
                Instruction::Compare(comparison, kind, a, b)
            }
            "select" => {
                let ((condition_type, condition), (kind, if_set)) = (self.typed(cursor)?, self.typed(cursor)?);
                Instruction::Select(condition_type, condition, kind, [self.typed(cursor)?.1, if_set])
            }
            "extractvalue" | "extractelement" => {
                let (kind, whole) = self.typed(cursor)?;
                let (offset, member) = self.member(cursor, &kind)?;
                Instruction::Extract(kind, whole, offset, member)
            }
            "insertvalue" | "insertelement" => {
                let ((kind, whole), (_, value)) = (self.typed(cursor)?, self.typed(cursor)?);
                let (offset, member) = self.member(cursor, &kind)?;
                Instruction::Insert(kind, whole, offset, member, value)
            }
            "shufflevector" => {
                let ((kind, first), (_, second)) = (self.typed(cursor)?, self.typed(cursor)?);
                let (_, Operand::Constant(order)) = self.typed(cursor)? else { bail!("the order is missing") };
                let order = order.bytes.chunks(4).map(|index| known(index).map(|index| index as usize));
                Instruction::Shuffle(kind, [first, second], order.collect())
            }
            "phi" => {
                let (kind, mut sources) = (cursor.parse_type()?, Vec::new());
                while cursor.take("[") || cursor.take(", [") {
                    let value = self.operand(cursor, &kind)?;
                    sources.push((self.block(cursor)?, value));
                    cursor.expect("]")?;
                }
                Instruction::Phi(sources)
            }
            "br" if cursor.rest.starts_with("label") => Instruction::Jump(self.block(cursor)?),
            "br" => Instruction::Switch(self.typed(cursor)?.1, vec![(1, self.block(cursor)?)], self.block(cursor)?),
            "switch" => {
                let (value, otherwise) = (self.typed(cursor)?.1, self.block(cursor)?);
                cursor.expect("[")?;
                let cases = cursor.list("]", |cursor| Ok((self.number(cursor)?, self.block(cursor)?)))?;
                Instruction::Switch(value, cases, otherwise)
            }
            "ret" if cursor.take("void") => Instruction::Return(None),
            "ret" => Instruction::Return(Some(self.typed(cursor)?.1)),
            "call" | "tail" => self.call(cursor)?,
            _ => bail!("no rule covers this instruction"),
        })
    }

    fn call(&mut self, cursor: &mut Cursor) -> Result<Instruction> {
        let output = cursor.parse_type()?;
        let mut callee = if cursor.take("asm") {
            while !cursor.rest.starts_with('"') {
                cursor.skip_attribute()?;
            }
            let template = String::from_utf8(cursor.string()?)?;
            cursor.expect(",")?;
            let constraints = String::from_utf8(cursor.string()?)?;
            Callee::Asm(Box::new(Asm { template, constraints, inputs: Vec::new(), output: output.clone() }))
        } else if cursor.rest.starts_with('@') {
            let name = cursor.module.names.get(cursor.identifier()).context("the function is not declared")?;
            Callee::Direct(Name::of(name), name)
        } else {
            Callee::Indirect(Operand::Local(self.register(cursor.identifier())))
        };
        cursor.expect("(")?;
        let arguments = cursor.list(")", |cursor| self.typed(cursor))?;
        if let Callee::Asm(block) = &mut callee {
            block.inputs = arguments.iter().map(|(kind, _)| kind.clone()).collect();
        }
        Ok(Instruction::Call(callee, arguments, output))
    }
}
