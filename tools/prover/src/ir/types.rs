//! LLVM's types, as far as they decide where bytes lie.

use anyhow::{Context, Result, bail};

use super::cursor::Cursor;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Type {
    /// In a register, each lane of a vector of single bits takes a byte.
    pub bytes: usize,
    align: usize,
    /// The width of a scalar, or of each lane of a vector. An aggregate has none.
    pub bits: u32,
    pub is_pointer: bool,
    /// The offset and type of each member of a structure, or of the first of an array or vector.
    pub members: Vec<(usize, Type)>,
}

impl Type {
    fn scalar(bits: u32, most_align: usize) -> Self {
        let bytes = bits.div_ceil(8).next_power_of_two() as usize;
        Self { bytes, align: bytes.min(most_align), bits, ..Self::default() }
    }

    pub fn lane_bytes(&self) -> usize {
        self.bits.div_ceil(8) as usize
    }

    pub fn is_scalar(&self) -> bool {
        self.bits > 0 && self.members.is_empty()
    }
}

impl Cursor<'_> {
    pub fn is_at_type(&self) -> bool {
        let word = self.peek_word();
        let is_integer = word.strip_prefix('i').is_some_and(|bits| bits.parse::<u32>().is_ok());
        is_integer || ["void", "ptr", "double", "float"].contains(&word) || self.rest.starts_with(['<', '[', '{', '%'])
    }

    /// Skips any attributes before it.
    pub fn parse_type(&mut self) -> Result<Type> {
        while !self.is_at_type() {
            self.skip_attribute()?;
        }
        let most_align = 2 * self.module.pointer_bytes;
        if self.rest.starts_with('%') {
            let text = self.module.types.get(self.identifier()).context("a type has no definition")?;
            return Cursor::new(self.module, text).parse_type();
        }
        if let Some(close) = [("<{", "}>"), ("{", "}")].iter().find(|(open, _)| self.take(open)).map(|pair| pair.1) {
            let mut whole = Type { align: 1, ..Type::default() };
            for member in self.list(close, Self::parse_type)? {
                let align = if close == "}" { member.align } else { 1 };
                let offset = whole.bytes.next_multiple_of(align);
                (whole.bytes, whole.align) = (offset + member.bytes, whole.align.max(align));
                whole.members.push((offset, member));
            }
            return Ok(Type { bytes: whole.bytes.next_multiple_of(whole.align), ..whole });
        }
        if let Some(close) = [("<", ">"), ("[", "]")].iter().find(|(open, _)| self.take(open)).map(|pair| pair.1) {
            let count: usize = self.word().parse()?;
            self.expect("x")?;
            let member = self.parse_type()?;
            self.expect(close)?;
            let bytes = count * member.bytes;
            let (align, bits) = if close == ">" { (bytes, member.bits) } else { (member.align, 0) };
            return Ok(Type { bytes, align, bits, is_pointer: false, members: vec![(0, member)] });
        }
        Ok(match self.word() {
            "void" => Type::default(),
            "ptr" => Type { is_pointer: true, ..Type::scalar(8 * self.module.pointer_bytes as u32, most_align) },
            "double" => Type::scalar(64, most_align),
            "float" => Type::scalar(32, most_align),
            word if word.starts_with('i') => Type::scalar(word[1..].parse()?, most_align),
            word => bail!("{word} is no type"),
        })
    }
}
