//! Reads objdump's disassembly of an rlib, a shared library or a program.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::process::Run;

/// The disassembly of one file.
pub struct Listing {
    pub code: String,
    /// The table of dynamic relocations, which an rlib does not have.
    pub relocations: String,
}

/// An instruction, or in an rlib the relocation that follows one.
pub struct Instruction<'a> {
    /// The function that holds it.
    pub function: &'a str,
    /// That function's address. Only in a linked file does it tell apart the instances of a generic function.
    pub start: u64,
    pub mnemonic: &'a str,
    pub operands: &'a str,
    /// The symbol that it calls or takes the address of, or nothing.
    pub symbol: &'a str,
    /// That symbol's address, in a linked file.
    pub target: Option<u64>,
}

impl Listing {
    /// `objdump` makes a command for the file's architecture. Code for x86-64 is in AT&T's syntax.
    pub fn of(file: &Path, objdump: impl Fn() -> Command) -> Result<Self> {
        let code = objdump().args(["--disassemble", "--reloc", "--demangle", "--no-show-raw-insn"]).arg(file).read()?;
        let is_linked = file.extension().is_none_or(|extension| extension != "rlib");
        let relocations = if is_linked { objdump().arg("--dynamic-reloc").arg(file).read()? } else { String::new() };
        Ok(Self { code, relocations })
    }

    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.code.lines().filter_map(label).map(|(_, name)| name)
    }

    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let (slots, mut start, mut function) = (self.slots(), 0, "");
        self.code.lines().filter_map(move |line| {
            (start, function) = label(line).unwrap_or((start, function));
            // An instruction is `address: mnemonic operands`, and a relocation `address: R_type symbol`.
            let (address, rest) = line.trim().split_once(':')?;
            hexadecimal(address)?;
            let (mnemonic, operands) = rest.trim().split_once([' ', '\t']).unwrap_or((rest.trim(), ""));
            let named = named_address(operands).map(|named| slots.get(&named.0).copied().unwrap_or(named));
            let symbol = if mnemonic.starts_with("R_") { operands } else { named.map_or("", |(_, symbol)| symbol) };
            let target = named.map(|(address, _)| address).filter(|_| !self.relocations.is_empty());
            Some(Instruction { function, start, mnemonic, operands: operands.trim(), symbol, target })
        })
    }

    /// The function that each slot of the global offset table points to. Linked code for x86-64 calls through these,
    /// and objdump does not follow them.
    fn slots(&self) -> HashMap<u64, (u64, &str)> {
        let functions: HashMap<_, _> = self.code.lines().filter_map(label).collect();
        let slot = |line: &str| {
            let (slot, target) = (line.split(' ').next()?, hexadecimal(line.split_once("*ABS*+0x")?.1.trim())?);
            Some((hexadecimal(slot)?, (target, *functions.get(&target)?)))
        };
        self.relocations.lines().filter_map(slot).collect()
    }
}

/// A function's name without its generic arguments.
pub fn without_arguments(function: &str) -> &str {
    function.split_once("::<").map_or(function, |(name, _)| name)
}

/// The address and its symbol, if objdump has ended `text` with `address <symbol>`.
fn named_address(text: &str) -> Option<(u64, &str)> {
    let (before, symbol) = text.strip_suffix('>')?.split_once(" <")?;
    Some((hexadecimal(before.rsplit([' ', '\t']).next()?)?, symbol))
}

/// The address and the name of the function that starts at this line.
fn label(line: &str) -> Option<(u64, &str)> {
    named_address(line.strip_suffix(':')?)
}

fn hexadecimal(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}

#[test]
fn a_symbol_is_found_in_a_relocation_in_a_direct_call_and_behind_a_slot() {
    let code = "0010 <a::b>:\n  10:\tcall   15 <a::b+0x5>\n\t\t\t11: R_X86_64_PLT32\t__divti3-0x4\n  \
                15:\tbl\t40 <__udivti3>\n  19:\tcall   *0x7(%rip)        # 3b20 <_DYNAMIC+0x238>\n\n\
                0040 <__udivti3>:\n  40:\tret\n";
    let relocations = "0000000000003b20 R_X86_64_RELATIVE  *ABS*+0x0000000000000040\n";
    let listing = Listing { code: code.into(), relocations: relocations.into() };
    let found = Vec::from_iter(listing.instructions().map(|found| (found.function, found.mnemonic, found.symbol)));
    let expected = [
        ("a::b", "call", "a::b+0x5"),
        ("a::b", "R_X86_64_PLT32", "__divti3-0x4"),
        ("a::b", "bl", "__udivti3"),
        ("a::b", "call", "__udivti3"),
        ("__udivti3", "ret", ""),
    ];
    assert_eq!(found, expected);
}
