//! What is proved. Each proof is of one instance of a function that the build holds, or of a few that share a state.

mod divsteps;
mod exponents;
mod fields;
mod formulas;
mod halves;
mod lattices;
mod pairings;
mod recodings;
mod scalars;
mod words;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use num_bigint::BigInt;
use num_traits::Num;

use crate::assembly::Blocks;
use crate::ir::{Function, Program};
use crate::machine::Machine;

/// The library for one target.
pub struct Build {
    pub program: Program,
    pub blocks: Arc<Blocks>,
    operations: fields::Memory,
}

impl Build {
    /// It leaves its files in the folder.
    pub fn load(files: &[PathBuf], folder: &Path) -> Result<Self> {
        let program = Program::load(files)?;
        Ok(Self { blocks: Arc::new(Blocks::assemble(&program, folder)?), program, operations: Default::default() })
    }

    /// This build with the functions that fit the pattern taken from another. No proof carries over.
    pub fn with_functions_of(&self, other: &Program, pattern: &str, folder: &Path) -> Result<Self> {
        let (program, mut blocks) = (self.program.with_functions_of(other, pattern)?, self.blocks.clone());
        if other.instances(pattern).iter().any(|(function, _)| function.assembly().is_ok_and(|found| !found.is_empty()))
        {
            blocks = Arc::new(Blocks::assemble(&program, folder)?);
        }
        Ok(Self { program, blocks, operations: Default::default() })
    }

    /// Whether ADX is in use, for each way in which this build may multiply words.
    fn multipliers(&self) -> impl Iterator<Item = bool> + use<> {
        [false, true].into_iter().take(1 + self.program.instances("<Adx as Gpr>::adx").len())
    }

    fn machine(&self) -> Machine<'_> {
        let mut machine = Machine::new(&self.program, &self.blocks);
        if self.program.pointer_bytes() == 4 {
            machine.lemmas = &halves::lemmas;
        }
        machine
    }
}

type Run = Box<dyn Fn(&Build) -> Result<()> + Send + Sync>;

/// It takes the build as it runs, so that it can be tried on one with a fault.
pub struct Proof {
    pub name: String,
    pub run: Run,
}

/// A function, and what the wildcards of its pattern stand for.
type Subject<'a> = (&'static Function, &'a [&'static str]);

/// The proofs of one build.
pub struct Plan<'a> {
    program: &'a Program,
    pub proofs: Vec<Proof>,
    /// The patterns that no function of this build fits.
    pub unmatched: BTreeSet<String>,
}

impl<'a> Plan<'a> {
    pub fn of(build: &'a Build) -> Self {
        let mut plan = Self { program: &build.program, proofs: Vec::new(), unmatched: BTreeSet::new() };
        let parts = [lattices::plan, pairings::plan, fields::plan, formulas::plan];
        for part in parts.into_iter().chain([
            words::plan,
            halves::plan,
            divsteps::plan,
            exponents::plan,
            recodings::plan,
            scalars::plan,
        ]) {
            part(&mut plan);
        }
        plan
    }

    fn add(&mut self, name: String, run: impl Fn(&Build) -> Result<()> + Send + Sync + 'static) {
        self.proofs.push(Proof { name, run: Box::new(run) });
    }

    /// The functions that fit the pattern, without their closures and inner functions.
    fn instances(&mut self, pattern: &str) -> Vec<(&'static Function, Vec<&'static str>)> {
        let mut found = self.program.instances(pattern);
        found.retain(|(function, _)| !function.title.ends_with('}'));
        if found.is_empty() {
            self.unmatched.insert(pattern.into());
        }
        found
    }

    /// Adds a proof for each function that fits the pattern, under that function's name.
    fn each(&mut self, pattern: &str, prove: impl Fn(&Build, Subject) -> Result<()> + Clone + Send + Sync + 'static) {
        for (function, wildcards) in self.instances(pattern) {
            let prove = prove.clone();
            self.add(function.title.clone(), move |build| {
                prove(build, (build.program.function(function.name).context("the function is gone")?, &wildcards))
            });
        }
    }
}

fn hex(digits: &str) -> BigInt {
    BigInt::from_str_radix(digits, 16).expect("the digits are hexadecimal")
}
