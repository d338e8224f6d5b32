//! One file of IR. Loading only finds where things are: a function is parsed when it is first called.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::{Asm, Code, Constant, Name, names};

#[derive(Default)]
pub struct Module {
    pub pointer_bytes: usize,
    pub is_x86: bool,
    /// The text after the `=` of each named type.
    pub(super) types: FxHashMap<&'static str, &'static str>,
    /// The text of each global's type and contents.
    globals: FxHashMap<&'static str, &'static str>,
    /// The Rust name of each function's symbol.
    pub(super) names: FxHashMap<&'static str, &'static str>,
}

pub struct Function {
    pub name: Name,
    /// The short name, by which proofs find it.
    pub title: String,
    pub module: &'static Module,
    text: &'static str,
    code: OnceLock<Result<Code>>,
}

impl Module {
    /// The file stays in memory until the program ends.
    pub(super) fn load(file: &Path) -> Result<(&'static Self, &'static [Function])> {
        let mut rest: &'static str = std::fs::read_to_string(file)?.leak();
        let (mut module, mut definitions, mut comment) = (Self::default(), Vec::new(), None);
        while let Some((line, next)) = rest.split_once('\n') {
            let whole = std::mem::replace(&mut rest, next);
            if let Some(triple) = line.strip_prefix("target triple = \"") {
                module.is_x86 = triple.starts_with("x86_64");
                module.pointer_bytes = if module.is_x86 || triple.starts_with("aarch64") { 8 } else { 4 };
            } else if let Some(text) = line.strip_prefix("; ").filter(|text| !text.starts_with("Function Attrs")) {
                comment = Some(text);
            } else if line.starts_with("define ") || line.starts_with("declare ") {
                let symbol =
                    Cursor::new(&module, &line[line.find('@').context("a function has no name")?..]).identifier();
                let name = comment.take().unwrap_or(&symbol[1..]);
                module.names.insert(symbol, name);
                if line.starts_with("define ") {
                    let (text, next) = whole.split_once("\n}\n").context("a function has no end")?;
                    definitions.push((name, text));
                    rest = next;
                }
            } else if let Some((name, body)) = line.split_once(" = type ").filter(|_| line.starts_with('%')) {
                module.types.insert(name, body);
            } else if let Some((symbol, body)) = line.split_once(" = ").filter(|_| line.starts_with('@')) {
                let start =
                    ["constant ", "global "].iter().filter_map(|word| Some(body.find(word)? + word.len())).min();
                if let Some(start) = start.filter(|_| !body.starts_with("external")) {
                    module.globals.insert(symbol, &body[start..]);
                }
            } else if line.is_empty() {
                comment = None;
            }
        }
        // A call is resolved by name, so a name that two functions share must resolve to neither.
        definitions.sort_by_key(|&(name, _)| name);
        let definitions = Vec::from_iter(
            definitions.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() == 1).map(|alike| alike[0]),
        );
        let module: &Self = Box::leak(Box::new(module));
        let function = |(name, text)| Function {
            name: Name::of(name),
            title: names::title(name),
            module,
            text,
            code: OnceLock::new(),
        };
        Ok((module, Vec::from_iter(definitions.into_iter().map(function)).leak()))
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = &'static str> {
        self.globals.keys().copied()
    }

    pub(super) fn defines(&self, symbol: &str) -> bool {
        self.globals.contains_key(symbol)
    }

    pub(super) fn global(&self, symbol: &str) -> Result<Constant> {
        let mut cursor = Cursor::new(self, self.globals[symbol]);
        let kind = cursor.parse_type()?;
        cursor.constant(&kind)
    }
}

impl Function {
    pub fn code(&self) -> Result<&Code> {
        let code = self.code.get_or_init(|| Code::parse(self.module, self.text));
        code.as_ref().map_err(|error| anyhow!("cannot read {}: {error:#}", self.title))
    }

    /// Its blocks of inline assembly.
    pub fn assembly(&self) -> Result<Vec<&Asm>> {
        Ok(if self.text.contains(" asm ") { self.code()?.assembly().collect() } else { Vec::new() })
    }
}
