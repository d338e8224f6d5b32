//! Inline assembly. Each block is given registers and assembled, and its disassembly is what runs on symbolic words.

mod aarch64;
mod comparison;
mod harness;
mod operands;
mod state;
mod x86;

pub use state::State;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use crate::ir::{Asm, Program};
use crate::machine::Memory;
use crate::words::{Bytes, Words};
use operands::Operands;

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    mnemonic: String,
    operands: Vec<String>,
}

pub struct Block {
    pub asm: Asm,
    /// The first function that holds it.
    pub place: &'static str,
    is_x86: bool,
    operands: Operands,
    pub instructions: Vec<Instruction>,
    /// Whether any proof has run it.
    was_run: AtomicBool,
}

/// The blocks of one build that compute something.
#[derive(Default)]
pub struct Blocks {
    pub all: Vec<Block>,
    places: FxHashMap<Asm, usize>,
    /// A program that runs each on the processor.
    harness: PathBuf,
}

/// A block that is only a comment hides a value from the optimiser.
fn is_comment(asm: &Asm) -> bool {
    let template = asm.template.trim();
    !template.contains('\n') && (template.is_empty() || template.starts_with(['#', '@']) || template.starts_with("/*"))
}

impl Blocks {
    /// It leaves its files in the folder.
    pub fn assemble(program: &Program, folder: &Path) -> Result<Self> {
        let mut blocks = Self { harness: folder.join("blocks"), ..Self::default() };
        for (function, _) in program.instances("*") {
            for asm in function.assembly()? {
                // The others read or set the processor's state, or wipe registers and stack.
                let computes = !asm.inputs.is_empty() && asm.output.bytes > 0 && !is_comment(asm);
                let is_ours = !asm.template.contains("cpuid") && !function.title.starts_with("zero_with_avx");
                if computes && is_ours && !blocks.places.contains_key(asm) {
                    let is_x86 = function.module.is_x86;
                    let operands = Operands::allocate(asm, is_x86).with_context(|| format!("in {}", function.title))?;
                    blocks.places.insert(asm.clone(), blocks.all.len());
                    let (asm, place, was_run) = (asm.clone(), &function.title, AtomicBool::new(false));
                    blocks.all.push(Block { asm, place, is_x86, operands, instructions: Vec::new(), was_run });
                }
            }
        }
        if !blocks.all.is_empty() {
            std::fs::create_dir_all(folder)?;
            harness::build(&mut blocks.all, &blocks.harness)?;
        }
        Ok(blocks)
    }

    pub fn find(&self, asm: &Asm) -> Result<&Block> {
        Ok(&self.all[*self.places.get(asm).context("no rule covers this block of assembly")?])
    }

    pub fn run(&self, asm: &Asm, words: &mut Words, memory: &mut Memory, inputs: &[Bytes]) -> Result<Bytes> {
        if is_comment(asm) {
            let ties = asm.constraints.split(',').filter(|constraint| !constraint.starts_with(['=', '~']));
            let mut outputs =
                Vec::from_iter(ties.zip(inputs).filter_map(|(tie, input)| Some((tie.parse::<u8>().ok()?, input))));
            outputs.sort_by_key(|(place, _)| *place);
            return Ok(outputs.into_iter().flat_map(|(_, input)| input.clone()).collect());
        }
        let block = self.find(asm)?;
        let mut state = block.start(words, memory, inputs);
        state.run(&block.instructions)?;
        Ok(state.outputs())
    }
}

impl Block {
    /// The registers as the block finds them.
    pub fn start<'a>(&'a self, words: &'a mut Words, memory: &'a mut Memory, inputs: &[Bytes]) -> State<'a> {
        self.was_run.store(true, Relaxed);
        State::new(self, words, memory, inputs)
    }

    pub fn was_run(&self) -> bool {
        self.was_run.load(Relaxed)
    }
}
