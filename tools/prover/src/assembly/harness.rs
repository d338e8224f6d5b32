//! One program that holds every block. Its disassembly gives the instructions, and running it gives the processor's results.
//!
//! It takes no library. It reads a record, runs the block that the record's first word names, writes the record back, and goes on
//! until its input ends. A record has a slot for that number, and then one for each operand.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::operands::Register;
use super::{Block, Instruction};

/// An input that is a pointer points to its own slot, so a slot holds all that a block may read there.
pub const SLOT: usize = 256;
pub const RECORD: usize = 48 * SLOT;

const X86_LOOP: &str = "
    xor eax, eax\n xor edi, edi\n lea rsi, [rip + record]\n mov edx, RECORD\n syscall
    test rax, rax\n jz 1f
    lea rax, [rip + blocks]\n mov rcx, [rip + record]\n call [rax + 8 * rcx]
    mov eax, 1\n mov edi, 1\n lea rsi, [rip + record]\n mov edx, RECORD\n syscall
    jmp _start
1:  mov eax, 60\n xor edi, edi\n syscall";

const AARCH64_LOOP: &str = "
    adrp x28, record
    mov x8, 63\n mov x0, 0\n mov x1, x28\n mov x2, RECORD\n svc 0
    cbz x0, 1f
    adr x0, blocks\n ldr x1, [x28]\n ldr x0, [x0, x1, lsl 3]\n blr x0
    mov x8, 64\n mov x0, 1\n mov x1, x28\n mov x2, RECORD\n svc 0
    b _start
1:  mov x8, 93\n mov x0, 0\n svc 0";

/// Moves a register from or to its slot, or gives it the slot's address.
fn transfer(action: &str, register: Register, bytes: usize, slot: usize, is_x86: bool) -> String {
    let (offset, is_vector) = (SLOT * slot, matches!(register, Register::Vector(_)));
    let name = register.name(if is_vector { bytes.max(16) } else { 8 }, is_x86);
    let mnemonic = if is_vector { "vmovupd" } else { "mov" };
    match (action, is_x86) {
        ("address", true) => format!("lea {name}, [rip + record + {offset}]"),
        ("load", true) => format!("{mnemonic} {name}, [rip + record + {offset}]"),
        (_, true) => format!("{mnemonic} [rip + record + {offset}], {name}"),
        ("address", false) => format!("mov {name}, {offset}\n add {name}, {name}, x28"),
        _ => format!("{} {}, [x28, {offset}]", if action == "load" { "ldr" } else { "str" }, name.replace('v', "q")),
    }
}

fn source(blocks: &[Block]) -> Result<String> {
    let is_x86 = blocks[0].is_x86;
    let main_loop = if is_x86 { X86_LOOP } else { AARCH64_LOOP }.replace("RECORD", &RECORD.to_string());
    let mut text = format!(".bss\n.balign 4096\nrecord: .zero {RECORD}\n.text\n.globl _start\n_start: {main_loop}\n");
    for (number, Block { asm, operands, .. }) in blocks.iter().enumerate() {
        writeln!(text, "enter_{number}:")?;
        for ((&register, kind), slot) in operands.inputs.iter().zip(&asm.inputs).zip(1..) {
            writeln!(
                text,
                "{}",
                transfer(if kind.is_pointer { "address" } else { "load" }, register, kind.bytes, slot, is_x86)
            )?;
        }
        writeln!(text, "block_{number}:\n{}\nleave_{number}:", operands.fill(&asm.template, is_x86)?)?;
        for (output, slot) in operands.outputs.iter().zip(1..) {
            writeln!(text, "{}", transfer("store", output.register, output.kind.bytes, slot, is_x86))?;
        }
        text += "ret\n";
    }
    text += ".balign 8\nblocks:\n";
    (0..blocks.len()).try_for_each(|number| writeln!(text, ".quad enter_{number}"))?;
    Ok(text)
}

pub fn output_of(command: &mut Command) -> Result<Vec<u8>> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {name}"))?;
    ensure!(output.status.success(), "{name} failed ({}): {}", output.status, String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

/// Builds the program, and gives each block its instructions.
pub fn build(blocks: &mut [Block], program: &Path) -> Result<()> {
    let (is_x86, text, object) = (blocks[0].is_x86, source(blocks)?, program.with_extension("o"));
    let tool = |name| Command::new(if is_x86 { String::from(name) } else { format!("aarch64-linux-gnu-{name}") });
    if is_x86 {
        // These blocks use macros, so they go to the assembler that users' builds use.
        let file = program.with_extension("rs");
        std::fs::write(&file, format!("#![no_std]\ncore::arch::global_asm!({text:?}, options(raw));"))?;
        output_of(Command::new("rustc").args(["--crate-type=lib", "--emit=obj", "-o"]).args([&object, &file]))?;
    } else {
        let file = program.with_extension("s");
        std::fs::write(&file, text)?;
        output_of(tool("as").arg("-o").args([&object, &file]))?;
    }
    output_of(tool("ld").arg("-o").args([program, &object]))?;
    let syntax = if is_x86 { "-Mintel" } else { "-Maliases" };
    let listing =
        String::from_utf8(output_of(tool("objdump").args(["-d", "--no-show-raw-insn", syntax]).arg(program))?)?;
    for (number, block) in blocks.iter_mut().enumerate() {
        let (_, rest) = listing.split_once(&format!("<block_{number}>:\n")).context("a block is not in the listing")?;
        for line in rest.lines().take_while(|line| !line.is_empty()) {
            let text =
                line.split_once(':').context("a line has no address")?.1.split("//").next().unwrap_or_default().trim();
            let (mnemonic, operands) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            let operands = operands.split(',').map(|operand| operand.trim().into()).collect();
            block.instructions.push(Instruction { mnemonic: mnemonic.into(), operands });
        }
    }
    Ok(())
}
