//! Gives registers to a block's operands, as its constraints allow.

use anyhow::{Context, Result, bail};

use crate::ir::{Asm, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    General(usize),
    Vector(usize),
}

const X86_NAMES: [&str; 15] = ["ax", "cx", "dx", "bx", "si", "di", "bp", "8", "9", "10", "11", "12", "13", "14", "15"];
/// On AArch64 the harness keeps the higher ones for itself.
const AARCH64_GENERAL: usize = 28;

impl Register {
    /// A register by any of its names, and the number of its bytes that the name covers.
    pub fn parse(name: &str, is_x86: bool) -> Option<(Self, usize)> {
        let name = name.split('.').next()?;
        if !is_x86 {
            let number = name.get(1..)?.parse().ok()?;
            return match &name[..1] {
                "x" => Some((Self::General(number), 8)),
                "w" => Some((Self::General(number), 4)),
                "v" | "q" => Some((Self::Vector(number), 16)),
                "d" => Some((Self::Vector(number), 8)),
                _ => None,
            };
        }
        if let Some(size) = ["xmm", "ymm", "zmm"].iter().position(|prefix| name.starts_with(prefix)) {
            return Some((Self::Vector(name[3..].parse().ok()?), 16 << size));
        }
        let mut candidates =
            (0..X86_NAMES.len()).flat_map(|number| [(Self::General(number), 8), (Self::General(number), 4)]);
        candidates.find(|&(register, bytes)| register.name(bytes, true) == name)
    }

    pub fn name(self, bytes: usize, is_x86: bool) -> String {
        match (self, is_x86, bytes) {
            (Self::General(number), true, 8) => format!("r{}", X86_NAMES[number]),
            (Self::General(number @ ..7), true, _) => format!("e{}", X86_NAMES[number]),
            (Self::General(number), true, _) => format!("r{}d", X86_NAMES[number]),
            (Self::Vector(number), true, _) => format!("{}mm{number}", ["x", "y", "z"][bytes / 32]),
            (Self::General(number), false, _) => format!("{}{number}", if bytes == 8 { "x" } else { "w" }),
            (Self::Vector(number), false, _) => format!("{}{number}", if bytes == 8 { "d" } else { "v" }),
        }
    }
}

pub struct Output {
    pub register: Register,
    /// Whether the compiler may give its register to an input too.
    pub is_late: bool,
    pub offset: usize,
    pub kind: Type,
}

pub struct Operands {
    pub outputs: Vec<Output>,
    pub inputs: Vec<Register>,
    pub may_change_flags: bool,
}

impl Operands {
    pub fn allocate(asm: &Asm, is_x86: bool) -> Result<Self> {
        let (clobbers, constraints): (Vec<_>, Vec<_>) = asm.constraints.split(',').partition(|it| it.starts_with('~'));
        let named = |constraint: &str| {
            let name = constraint.split(['{', '}']).nth(1)?;
            Some(Register::parse(name, is_x86).or_else(|| Register::parse(&format!("r{name}"), is_x86))?.0)
        };
        let mut taken = Vec::from_iter(constraints.iter().filter_map(|constraint| named(constraint)));
        let (mut outputs, mut inputs) = (Vec::<Output>::new(), Vec::new());
        for constraint in constraints {
            let class = constraint.trim_start_matches(['=', '&']);
            let is_free = |register: &Register| !taken.contains(register);
            let register = match (class, class.parse::<usize>()) {
                (_, Ok(tie)) => Some(outputs[tie].register),
                ("r", _) => {
                    (0..if is_x86 { X86_NAMES.len() } else { AARCH64_GENERAL }).map(Register::General).find(is_free)
                }
                ("x" | "v" | "w", _) => (0..16).map(Register::Vector).find(is_free),
                _ => named(class),
            };
            let register = register.with_context(|| format!("no register fits {constraint}"))?;
            taken.push(register);
            if constraint.starts_with('=') {
                let (offset, kind) =
                    if asm.output.bits > 0 { &(0, asm.output.clone()) } else { &asm.output.members[outputs.len()] };
                outputs.push(Output {
                    register,
                    is_late: !constraint.contains('&'),
                    offset: *offset,
                    kind: kind.clone(),
                });
            } else {
                inputs.push(register);
            }
        }
        Ok(Self { outputs, inputs, may_change_flags: clobbers.iter().any(|it| ["~{flags}", "~{cc}"].contains(it)) })
    }

    /// The template with these registers in it.
    pub fn fill(&self, template: &str, is_x86: bool) -> Result<String> {
        let registers =
            Vec::from_iter(self.outputs.iter().map(|output| output.register).chain(self.inputs.iter().copied()));
        let mut pieces = template.split("${");
        let mut text = pieces.next().unwrap_or_default().to_string();
        for piece in pieces {
            let (operand, rest) = piece.split_once('}').context("an operand has no end")?;
            let (number, modifier) = operand.split_once(':').unwrap_or((operand, ""));
            let register = registers[number.parse::<usize>()?];
            let bytes = match (modifier, register) {
                ("k" | "w", _) => 4,
                ("q" | "x" | "", Register::General(_)) | ("d", _) => 8,
                ("x" | "", Register::Vector(_)) => 16,
                ("t", _) => 32,
                ("g", _) => 64,
                _ => bail!("the modifier {modifier} is unknown"),
            };
            text = text + &register.name(bytes, is_x86) + rest;
        }
        Ok(text)
    }
}
