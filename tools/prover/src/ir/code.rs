//! A function's instructions.

use super::{Name, Type};
use crate::words::{Bytes, Comparison, Operation};

#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Global(&'static str),
    Function(Name),
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub bytes: Bytes,
    /// Each symbol's address is added to the pointer at its offset.
    pub addresses: Vec<(usize, Symbol)>,
}

#[derive(Debug)]
pub enum Operand {
    /// The number of a register.
    Local(usize),
    Number(u128),
    Constant(Constant),
}

/// A block of inline assembly, in LLVM's notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Asm {
    pub template: String,
    pub constraints: String,
    pub inputs: Vec<Type>,
    pub output: Type,
}

#[derive(Debug)]
pub enum Callee {
    /// It has its name as text too, for a function that has no body.
    Direct(Name, &'static str),
    Indirect(Operand),
    Asm(Box<Asm>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cast {
    /// It cuts a lane, or fills it with zeros.
    Resize,
    ExtendSign,
    Reinterpret,
    UnsignedToFloat,
    SignedToFloat,
}

/// A jump names the number of the instruction that begins a block.
#[derive(Debug)]
pub enum Instruction {
    Allocate(usize),
    Load(Type, Operand),
    Store(Type, Operand, Operand),
    /// An address plus an index times a size.
    Offset(Operand, Operand, usize),
    Integer(Operation, Type, Operand, Operand),
    /// `fadd`, `fsub`, `fmul` or a condition of `fcmp`.
    Float(&'static str, Type, Operand, Operand),
    Compare(Comparison, Type, Operand, Operand),
    Cast(Cast, Type, Operand, Type),
    Select(Type, Operand, Type, [Operand; 2]),
    /// A member of an aggregate or a vector, by its offset.
    Extract(Type, Operand, usize, Type),
    Insert(Type, Operand, usize, Type, Operand),
    Shuffle(Type, [Operand; 2], Vec<Option<usize>>),
    /// A value for each block that may come before.
    Phi(Vec<(usize, Operand)>),
    Call(Callee, Vec<(Type, Operand)>, Type),
    Jump(usize),
    /// The cases, and where to go otherwise.
    Switch(Operand, Vec<(u128, usize)>, usize),
    Return(Option<Operand>),
    /// It is an error to reach this line.
    Other(String),
}

pub struct Code {
    /// They arrive in the first registers.
    pub parameters: Vec<Type>,
    /// The length of the result, if the first parameter is its address.
    pub indirect_result: Option<usize>,
    pub result: Type,
    pub registers: usize,
    /// Each with the register that it writes.
    pub instructions: Vec<(Option<usize>, Instruction)>,
}

impl Code {
    pub(super) fn assembly(&self) -> impl Iterator<Item = &Asm> {
        self.instructions.iter().filter_map(|(_, instruction)| match instruction {
            Instruction::Call(Callee::Asm(block), ..) => Some(&**block),
            _ => None,
        })
    }
}
