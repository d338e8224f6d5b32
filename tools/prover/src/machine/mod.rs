//! Runs IR on symbolic words. Branches and addresses must be known, which in constant-time code they are: so one run covers all
//! inputs.

mod calls;
mod intrinsics;
mod lanes;
mod memory;
mod vector_intrinsics;

pub use calls::{Argument, Call, Hook, NO_HOOK};
pub use lanes::by_lane;
pub use memory::Memory;

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

use crate::assembly::Blocks;
use crate::ir::{Callee, Constant, Function, Instruction, Module, Name, Operand, Program, Symbol, Type};
use crate::words::{Byte, Bytes, Words, bytes_of, known};

/// The address of the function whose name has the number zero.
const FIRST_FUNCTION: usize = 0x8000_0000;
/// A run that takes more instructions fails.
const MOST_STEPS: u64 = 1 << 30;

/// What a register holds.
#[derive(Clone, Debug)]
pub enum Value {
    /// A scalar that is known. Most are, since they are counters and addresses.
    Number(u128),
    Bytes(Bytes),
}

impl Value {
    fn new(kind: &Type, bytes: &[Byte]) -> Self {
        known(bytes).filter(|_| kind.is_scalar()).map_or_else(|| Self::Bytes(bytes.to_vec()), Self::Number)
    }

    fn into_bytes(self, kind: &Type) -> Bytes {
        match self {
            Self::Number(number) => bytes_of(number, kind.bytes),
            Self::Bytes(bytes) => bytes,
        }
    }

    fn number(&self) -> Result<u128> {
        let Self::Number(number) = self else { bail!("a branch, an address or a length depends on the inputs") };
        Ok(*number)
    }

    fn address(&self) -> Result<usize> {
        Ok(self.number()? as usize)
    }
}

/// Gives the outputs of a block of assembly from its inputs.
pub type Assembly<'a> = dyn Fn(&mut Words, &mut Memory, &[Bytes]) -> Result<Bytes> + 'a;

pub struct Machine<'a> {
    pub program: &'a Program,
    pub blocks: &'a Blocks,
    pub words: Words,
    pub memory: Memory,
    /// It sees each call that a run's own hook lets pass.
    pub lemmas: &'static Hook<'static>,
    /// It runs in the place of every block of assembly.
    pub replace_assembly: Option<Box<Assembly<'a>>>,
    /// The address of each global so far, by those of the module that uses it and of its symbol.
    globals: FxHashMap<(usize, &'static str), usize>,
    steps: u64,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, blocks: &'a Blocks) -> Self {
        Self {
            program,
            blocks,
            words: Words::default(),
            memory: Memory::default(),
            lemmas: NO_HOOK,
            replace_assembly: None,
            globals: Default::default(),
            steps: 0,
        }
    }

    pub fn address_of(&mut self, module: &'static Module, symbol: Symbol) -> Result<usize> {
        let key = match symbol {
            Symbol::Function(name) => return Ok(FIRST_FUNCTION + name.0 as usize),
            Symbol::Global(symbol) => (std::ptr::from_ref(module).addr(), symbol),
        };
        if let Some(&address) = self.globals.get(&key) {
            return Ok(address);
        }
        let (contents, owner) = self.program.global(module, key.1)?;
        let address = self.memory.allocate_global(contents.bytes.len());
        self.globals.insert(key, address);
        let bytes = self.linked(owner, &contents)?;
        self.memory.store(address, &bytes)?;
        Ok(address)
    }

    /// A constant's bytes, with its addresses filled in.
    fn linked(&mut self, module: &'static Module, constant: &Constant) -> Result<Bytes> {
        let mut bytes = constant.bytes.clone();
        for &(offset, symbol) in &constant.addresses {
            let pointer = &mut bytes[offset..][..module.pointer_bytes];
            let address = known(pointer).context("an offset is undefined")? + self.address_of(module, symbol)? as u128;
            pointer.copy_from_slice(&bytes_of(address, module.pointer_bytes));
        }
        Ok(bytes)
    }

    fn value(&mut self, module: &'static Module, registers: &[Value], operand: &Operand) -> Result<Value> {
        Ok(match operand {
            Operand::Local(register) => registers[*register].clone(),
            Operand::Number(number) => Value::Number(*number),
            Operand::Constant(constant) => {
                let bytes = self.linked(module, constant)?;
                let is_pointer = constant.addresses.len() == 1 && bytes.len() == module.pointer_bytes;
                known(&bytes).filter(|_| is_pointer).map_or(Value::Bytes(bytes), Value::Number)
            }
        })
    }

    /// Runs a function's own instructions. The hook sees each call that they make.
    fn run(&mut self, function: &'static Function, mut registers: Vec<Value>, hook: &Hook) -> Result<Value> {
        let (code, module, depth) = (function.code()?, function.module, self.memory.depth());
        registers.resize(code.registers, Value::Number(0));
        let (mut next, mut block, mut previous_block) = (0, 0, 0);
        loop {
            let (register, instruction) = &code.instructions[next];
            next += 1;
            self.steps += 1;
            macro_rules! value {
                ($operand:expr) => {
                    self.value(module, &registers, $operand)?
                };
            }
            macro_rules! go_to {
                ($target:expr) => {{
                    anyhow::ensure!(self.steps < MOST_STEPS, "the run is too long");
                    (previous_block, block) = (block, $target);
                    next = block;
                    continue;
                }};
            }
            let result = match instruction {
                Instruction::Allocate(length) => Value::Number(self.memory.allocate(*length) as u128),
                Instruction::Load(kind, address) => {
                    let address = value!(address).address()?;
                    Value::new(kind, self.memory.at(address, kind.bytes)?)
                }
                Instruction::Store(kind, value, address) => {
                    let (value, address) = (value!(value), value!(address).address()?);
                    match (value, self.memory.at(address, kind.bytes)?) {
                        (Value::Bytes(bytes), place) => place.copy_from_slice(&bytes),
                        (Value::Number(number), place) => {
                            place.iter_mut().zip(number.to_le_bytes()).for_each(|(place, byte)| *place = byte.into());
                        }
                    }
                    continue;
                }
                Instruction::Offset(base, index, size) => {
                    let address = value!(base).number()? + value!(index).number()? * *size as u128;
                    Value::Number(address % (1 << (8 * module.pointer_bytes)))
                }
                Instruction::Integer(operation, kind, a, b) => {
                    let (a, b) = (value!(a), value!(b));
                    self.integers(*operation, kind, a, b)?
                }
                Instruction::Float(operation, kind, a, b) => {
                    let (a, b) = (value!(a), value!(b));
                    self.floats(operation, kind, a, b)?
                }
                Instruction::Compare(comparison, kind, a, b) => {
                    let (a, b) = (value!(a), value!(b));
                    self.compare(*comparison, kind, a, b)?
                }
                Instruction::Cast(cast, from, value, to) => {
                    let value = value!(value);
                    self.cast(*cast, from, value, to)?
                }
                Instruction::Select(condition_type, condition, kind, [a, b]) => {
                    let (conditions, arms) = (value!(condition).into_bytes(condition_type), [value!(a), value!(b)]);
                    Value::new(kind, &self.select(&conditions, arms.map(|arm| arm.into_bytes(kind)))?)
                }
                Instruction::Extract(kind, whole, offset, member) => {
                    Value::new(member, &value!(whole).into_bytes(kind)[*offset..][..member.bytes])
                }
                Instruction::Insert(kind, whole, offset, member, value) => {
                    let mut bytes = value!(whole).into_bytes(kind);
                    bytes[*offset..][..member.bytes].copy_from_slice(&value!(value).into_bytes(member));
                    Value::Bytes(bytes)
                }
                Instruction::Shuffle(kind, [a, b], order) => {
                    let (both, width) =
                        ([value!(a).into_bytes(kind), value!(b).into_bytes(kind)].concat(), kind.lane_bytes());
                    let byte = |lane: Option<usize>, k| lane.map_or(Byte::UNDEFINED, |lane| both[lane * width + k]);
                    Value::Bytes(order.iter().flat_map(|&lane| (0..width).map(move |k| byte(lane, k))).collect())
                }
                Instruction::Phi(sources) => {
                    let source = sources.iter().find(|(block, _)| *block == previous_block);
                    value!(&source.context("a phi lacks the block before")?.1)
                }
                Instruction::Call(callee, operands, kind) => {
                    let mut arguments = Vec::with_capacity(operands.len());
                    for (_, operand) in operands {
                        arguments.push(value!(operand));
                    }
                    let name = match callee {
                        Callee::Direct(name, _) => Some(*name),
                        Callee::Indirect(address) => {
                            value!(address).address()?.checked_sub(FIRST_FUNCTION).map(|n| Name(n as u32))
                        }
                        Callee::Asm(_) => None,
                    };
                    match name.and_then(|name| self.program.function(name)) {
                        Some(function) => self.enter(Call { function, arguments }, hook)?,
                        None => {
                            let types = operands.iter().map(|(kind, _)| kind);
                            let inputs = Vec::from_iter(
                                arguments.into_iter().zip(types).map(|(value, kind)| value.into_bytes(kind)),
                            );
                            let result = match callee {
                                Callee::Asm(asm) => match &self.replace_assembly {
                                    Some(run) => run(&mut self.words, &mut self.memory, &inputs)?,
                                    None => self.blocks.run(asm, &mut self.words, &mut self.memory, &inputs)?,
                                },
                                Callee::Direct(_, name) => self.intrinsic(name, &inputs, kind)?,
                                Callee::Indirect(_) => bail!("an address is not that of a function"),
                            };
                            Value::new(kind, &result)
                        }
                    }
                }
                Instruction::Jump(target) => go_to!(*target),
                Instruction::Switch(value, cases, otherwise) => {
                    let value = value!(value).number()?;
                    go_to!(cases.iter().find(|(case, _)| *case == value).map_or(*otherwise, |(_, target)| *target))
                }
                Instruction::Return(value) => {
                    self.memory.unwind(depth);
                    return value.as_ref().map_or(Ok(Value::Number(0)), |value| self.value(module, &registers, value));
                }
                Instruction::Other(line) => bail!("{line}"),
            };
            if let Some(register) = register {
                registers[*register] = result;
            }
        }
    }
}
