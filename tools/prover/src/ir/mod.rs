//! The library as rustc hands it to LLVM: every instance of every generic function, before any optimisation.

mod code;
mod cursor;
mod module;
mod names;
mod parse;
mod types;

pub use code::{Asm, Callee, Cast, Code, Constant, Instruction, Operand, Symbol};
pub use module::{Function, Module};
pub use names::{Name, TypeName, matches};
pub use types::Type;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;

/// One build of the library and of all that it depends on.
#[derive(Clone)]
pub struct Program {
    modules: Vec<&'static Module>,
    functions: FxHashMap<Name, &'static Function>,
}

impl Program {
    pub fn load(files: &[PathBuf]) -> Result<Self> {
        let mut program = Self { modules: Vec::new(), functions: Default::default() };
        for file in files {
            let (module, functions) = Module::load(file).with_context(|| format!("cannot read {}", file.display()))?;
            program.modules.push(module);
            // Each crate that uses an inline function has the same copy of it.
            program.functions.extend(functions.iter().map(|function| (function.name, function)));
        }
        Ok(program)
    }

    pub fn pointer_bytes(&self) -> usize {
        self.modules[0].pointer_bytes
    }

    /// Each static of this name, and the module that defines it. There is at least one.
    pub fn statics(&self, name: &str) -> Result<Vec<(&'static Module, Symbol)>> {
        let ending = format!("{}{name}", name.len());
        let symbols = self.modules.iter().flat_map(|&module| module.symbols().map(move |symbol| (module, symbol)));
        let found = Vec::from_iter(
            symbols.filter(|(_, it)| it.ends_with(&ending)).map(|(module, it)| (module, Symbol::Global(it))),
        );
        ensure!(!found.is_empty(), "no static is named {name}");
        Ok(found)
    }

    pub fn function(&self, name: Name) -> Option<&'static Function> {
        self.functions.get(&name).copied()
    }

    /// Each function whose short name [`matches()`] the pattern, in the order of those names, with what the wildcards stand for.
    pub fn instances(&self, pattern: &str) -> Vec<(&'static Function, Vec<&'static str>)> {
        let found =
            self.functions.values().filter_map(|&function| Some((function, matches(pattern, &function.title)?)));
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|(function, _)| &function.title);
        found
    }

    /// The one function of this short name.
    pub fn find(&self, title: &str) -> Result<&'static Function> {
        match self.instances(title)[..] {
            [(function, _)] => Ok(function),
            ref found => anyhow::bail!("{} functions are named {title}", found.len()),
        }
    }

    /// The contents of a constant or a static that this module names, and the module that they refer to.
    pub fn global(&self, user: &'static Module, symbol: &str) -> Result<(Constant, &'static Module)> {
        let module = [user].into_iter().chain(self.modules.iter().copied()).find(|module| module.defines(symbol));
        let module = module.with_context(|| format!("nothing defines {symbol}"))?;
        Ok((module.global(symbol)?, module))
    }

    /// This program with the functions that match the pattern taken from another build, and any that only the other has.
    pub fn with_functions_of(&self, other: &Self, pattern: &str) -> Result<Self> {
        let replacements = other.instances(pattern);
        ensure!(!replacements.is_empty(), "no function is named {pattern}");
        let mut functions = other.functions.clone();
        functions.extend(&self.functions);
        functions.extend(replacements.iter().map(|&(function, _)| (function.name, function)));
        Ok(Self { modules: [&self.modules[..], &other.modules].concat(), functions })
    }
}
