//! Reads the words and constants of one line of IR.

use anyhow::{Context, Result, bail, ensure};

use super::{Constant, Module, Name, Symbol, Type};
use crate::words::{Byte, bytes_of, known};

/// It never stands at a space.
pub struct Cursor<'a> {
    pub module: &'a Module,
    pub rest: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(module: &'a Module, text: &'static str) -> Self {
        Self { module, rest: text.trim_start() }
    }

    fn advance(&mut self, length: usize) -> &'static str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    pub fn take(&mut self, text: &str) -> bool {
        let is_there = self.rest.starts_with(text);
        self.advance(if is_there { text.len() } else { 0 });
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        ensure!(self.take(text), "`{text}` is missing");
        Ok(())
    }

    pub fn peek_word(&self) -> &'static str {
        &self.rest
            [..self.rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_.$+-".contains(c)).unwrap_or(self.rest.len())]
    }

    pub fn word(&mut self) -> &'static str {
        self.advance(self.peek_word().len())
    }

    /// A name with its sigil, and any quotes.
    pub fn identifier(&mut self) -> &'static str {
        let name = Self { rest: &self.rest[1..], ..*self };
        let quoted = name.rest.strip_prefix('"').and_then(|rest| rest.find('"')).map(|length| length + 2);
        self.advance(1 + quoted.unwrap_or(name.peek_word().len()))
    }

    /// Skips a word, with its number or its brackets.
    pub fn skip_attribute(&mut self) -> Result<()> {
        let word = self.word();
        ensure!(!word.is_empty(), "an attribute is missing");
        if word == "align" {
            self.word();
        } else if self.rest.starts_with('(') {
            self.advance(self.rest.find(')').context("a bracket is not closed")? + 1);
        }
        Ok(())
    }

    /// Items with commas between them, up to this closing bracket.
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            self.take(",");
        }
        Ok(items)
    }

    /// A string in quotes, in which a backslash precedes another or two hexadecimal digits.
    pub fn string(&mut self) -> Result<Vec<u8>> {
        let length = self.rest[1..].find('"').context("a string has no end")?;
        let (mut text, mut bytes) = (&self.advance(length + 2)[1..=length], Vec::new());
        while let Some((plain, escaped)) = text.split_once('\\') {
            let (byte, rest) = match escaped.strip_prefix('\\') {
                Some(rest) => (b'\\', rest),
                None => (u8::from_str_radix(&escaped[..2], 16)?, &escaped[2..]),
            };
            bytes.extend(plain.bytes().chain([byte]));
            text = rest;
        }
        bytes.extend(text.bytes());
        Ok(bytes)
    }

    pub fn is_at_value(&self) -> bool {
        const WORDS: [&str; 9] =
            ["true", "false", "null", "undef", "poison", "zeroinitializer", "splat", "inttoptr", "getelementptr"];
        let is_literal = self.rest.starts_with(|c: char| c.is_ascii_digit() || "-%@<[{".contains(c));
        is_literal || self.rest.starts_with("c\"") || WORDS.contains(&self.peek_word())
    }

    fn typed_constant(&mut self) -> Result<Constant> {
        let kind = self.parse_type()?;
        self.constant(&kind)
    }

    pub fn symbol(&mut self) -> Symbol {
        let symbol = self.identifier();
        self.module.names.get(symbol).map_or(Symbol::Global(symbol), |name| Symbol::Function(Name::of(name)))
    }

    pub fn constant(&mut self, kind: &Type) -> Result<Constant> {
        let plain = |bytes| Constant { bytes, addresses: Vec::new() };
        let mut whole = plain(vec![Byte::ZERO; kind.bytes]);
        if self.rest.starts_with('@') {
            whole.addresses.push((0, self.symbol()));
            return Ok(whole);
        }
        let brackets = [("<{", "}>"), ("{", "}"), ("<", ">"), ("[", "]")];
        if let Some(&(_, close)) = brackets.iter().find(|(open, _)| self.take(open)) {
            for (index, member) in self.list(close, Self::typed_constant)?.into_iter().enumerate() {
                let offset = if close.starts_with('}') { kind.members[index].0 } else { index * member.bytes.len() };
                whole.bytes[offset..][..member.bytes.len()].copy_from_slice(&member.bytes);
                whole.addresses.extend(member.addresses.into_iter().map(|(place, symbol)| (offset + place, symbol)));
            }
            return Ok(whole);
        }
        let number = match self.word() {
            "c" => return Ok(plain(self.string()?.into_iter().map(Byte::from).collect())),
            "undef" | "poison" => return Ok(plain(vec![Byte::UNDEFINED; kind.bytes])),
            "zeroinitializer" | "null" | "false" => return Ok(whole),
            word @ ("splat" | "inttoptr") => {
                self.expect("(")?;
                let Constant { bytes, .. } = self.typed_constant()?;
                self.expect(if word == "splat" { ")" } else { "to ptr)" })?;
                return Ok(plain(bytes.repeat(kind.bytes / bytes.len())));
            }
            "getelementptr" => {
                self.advance(self.rest.find('(').context("an address has no operands")?);
                self.expect("(")?;
                let size = self.parse_type()?.bytes as u128;
                self.expect(",")?;
                whole = self.typed_constant()?;
                self.expect(",")?;
                let numbers = known(&whole.bytes).zip(known(&self.typed_constant()?.bytes));
                let (base, index) = numbers.context("an address is undefined")?;
                whole.bytes = bytes_of(base + index * size, kind.bytes);
                self.expect(")")?;
                return Ok(whole);
            }
            "true" => 1,
            word if word.starts_with("0x") && kind.bits == 64 => u128::from_str_radix(&word[2..], 16)?,
            word if word.contains('.') && kind.bits == 64 => word.parse::<f64>()?.to_bits().into(),
            word => match word.parse::<i128>() {
                Ok(number) => number as u128,
                Err(_) => bail!("`{word}` is no constant"),
            },
        };
        Ok(plain(bytes_of(number, kind.bytes)))
    }
}
