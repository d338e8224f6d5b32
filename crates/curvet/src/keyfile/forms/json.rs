//! JSON (RFC 8259) that borrows its strings. A general parser would look a secret's digits up in tables, and leave
//! copies of them behind.

use alloc::{string::String, vec::Vec};

use crate::keyfile::scan::{self, is_space, one_of, within};

const MAX_DEPTH: usize = 32;

pub enum Value<'a> {
    Null,
    /// A number or a truth value.
    Scalar,
    /// As it is spelt, with its escapes.
    String(&'a [u8]),
    Array(Vec<Self>),
    Object(Vec<(&'a [u8], Self)>),
}

/// The value that `text` opens with, and what follows it.
pub fn parse(text: &[u8]) -> Option<(Value<'_>, &[u8])> {
    let mut parser = Parser(text);
    Some((parser.value(0)?, parser.0))
}

/// The text that a string spells. It must not be secret.
pub fn unescape_vartime(spelling: &[u8]) -> Option<String> {
    let mut characters = str::from_utf8(spelling).ok()?.chars();
    let mut units = Vec::new();
    while let Some(character) = characters.next() {
        if character != '\\' {
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match characters.next()? {
            'u' => (0..4).try_fold(0, |unit, _| Some(unit << 4 | characters.next()?.to_digit(16)? as u16))?,
            'b' => 0x08,
            'f' => 0x0c,
            'n' => 0x0a,
            'r' => 0x0d,
            't' => 0x09,
            itself @ ('"' | '\\' | '/') => itself as u16,
            _ => return None,
        });
    }
    String::from_utf16(&units).ok()
}

struct Parser<'a>(&'a [u8]);

impl<'a> Parser<'a> {
    /// Passes white space, and then `token` if it is there.
    fn eat(&mut self, token: &str) -> bool {
        self.0 = scan::skip(self.0, is_space);
        scan::strip_prefix(self.0, token.as_bytes()).map(|rest| self.0 = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Value<'a>> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat("{") {
            self.list("}", |parser| parser.member(depth + 1)).map(Value::Object)
        } else if self.eat("[") {
            self.list("]", |parser| parser.value(depth + 1)).map(Value::Array)
        } else if self.eat("null") {
            Some(Value::Null)
        } else if self.eat("true") || self.eat("false") || self.number() {
            Some(Value::Scalar)
        } else {
            self.string().map(Value::String)
        }
    }

    fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return None;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn member(&mut self, depth: usize) -> Option<(&'a [u8], Value<'a>)> {
        let name = self.string().filter(|_| self.eat(":"))?;
        Some((name, self.value(depth)?))
    }

    fn number(&mut self) -> bool {
        let length = scan::span_until(self.0, |byte| !(within(byte, b'0', b'9') | one_of(b"+-.eE")(byte)));
        let (digits, rest) = self.0.split_at(length);
        str::from_utf8(digits).is_ok_and(is_number).then(|| self.0 = rest).is_some()
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        self.eat("\"").then_some(())?;
        let mut length = 0;
        loop {
            length += scan::span_until(self.0.get(length..)?, one_of(b"\"\\"));
            if *self.0.get(length)? == b'"' {
                return self.0.split_off(..=length).map(|quoted| &quoted[..length]);
            }
            length += 2;
        }
    }
}

/// By its grammar alone, since parsing it would link floating point and a division.
fn is_number(text: &str) -> bool {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let parts =
        [whole.strip_prefix('-').unwrap_or(whole), fraction, exponent.strip_prefix(['+', '-']).unwrap_or(exponent)];
    parts.iter().all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}
