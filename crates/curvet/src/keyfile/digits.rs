//! Hex and base64, in constant time.

use alloc::vec::Vec;

use base64ct::{Base64, Base64Unpadded, Encoding};

use super::error::Cause;
use super::scan::{self, is_space, one_of, within};
use super::{Wiped, wiped};

/// A way to spell bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    /// Written in lower case.
    Hex,
    /// Written in the standard alphabet, with padding.
    Base64,
}

impl Digits {
    /// How many digits spell `bytes` bytes.
    pub fn length(self, bytes: usize) -> usize {
        match self {
            Self::Hex => 2 * bytes,
            Self::Base64 => 4 * bytes.div_ceil(3),
        }
    }

    /// Appends the digits of `bytes`. Reserve their [`length`](Self::length) first if they are secret.
    pub fn append(self, text: &mut Vec<u8>, bytes: &[u8]) {
        let start = text.len();
        text.resize(start + self.length(bytes.len()), 0);
        let fits = match self {
            Self::Hex => base16ct::lower::encode(bytes, &mut text[start..]).is_ok(),
            Self::Base64 => Base64::encode(bytes, &mut text[start..]).is_ok(),
        };
        debug_assert!(fits);
    }
}

/// Room for decoding a text of `length` bytes.
pub fn scratch(length: usize) -> Wiped {
    Wiped::new(alloc::vec![0; 2 * length])
}

/// Reads `text` as hex or else as base64, into the start of its [`scratch`]. Returns the number of bytes.
pub fn decode_into(scratch: &mut [u8], text: &[u8]) -> Result<(Digits, usize), Cause> {
    if !scan::ends_in(text, one_of(b"="))
        && let Some(length) = hex_into(scratch, text).or_else(|| hex_groups_into(scratch, text))
    {
        return Ok((Digits::Hex, length));
    }
    match base64_into(scratch, text) {
        Ok(length) => Ok((Digits::Base64, length)),
        Err(_) if hex_groups(text).all(|group| scan::all(group, is_hex_digit)) => {
            Err(Cause::Malformed("hex: it needs two digits for each byte"))
        }
        Err(cause) => Err(cause),
    }
}

/// Like [`decode_into`], with lines that are joined first.
pub fn decode(lines: &[&[u8]]) -> Result<(Digits, Wiped), Cause> {
    let mut text = wiped(lines.iter().map(|line| line.len() + 1).sum());
    for line in lines {
        if !text.is_empty() {
            text.push(b'\n');
        }
        text.extend_from_slice(line);
    }
    let mut bytes = scratch(text.len());
    let (digits, length) = decode_into(&mut bytes, &text)?;
    bytes.truncate(length);
    Ok((digits, bytes))
}

/// Reads `text` where nothing but base64 may stand.
pub fn decode_base64(text: &[u8]) -> Result<Wiped, Cause> {
    let mut bytes = scratch(text.len());
    let length =
        base64_into(&mut bytes, text).map_err(|cause| cause.or_malformed("base64: a character is not a digit"))?;
    bytes.truncate(length);
    Ok(bytes)
}

fn is_hex_digit(byte: u8) -> bool {
    within(byte, b'0', b'9') | within(byte | 0x20, b'a', b'f')
}

fn hex_into(out: &mut [u8], digits: &[u8]) -> Option<usize> {
    base16ct::mixed::decode(digits, out).ok().map(<[u8]>::len)
}

fn hex_groups(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    scan::split(text, |byte| is_space(byte) | one_of(b":,")(byte))
        .map(|group| scan::strip_keyword(group, b"0x").filter(|digits| !digits.is_empty()).unwrap_or(group))
}

fn hex_groups_into(out: &mut [u8], text: &[u8]) -> Option<usize> {
    hex_groups(text).try_fold(0, |length, group| Some(length + hex_into(&mut out[length..], group)?))
}

/// Either alphabet, padded or not, on any number of lines. Spaces are refused, or prose would be base64.
fn base64_into(scratch: &mut [u8], text: &[u8]) -> Result<usize, Cause> {
    let (out, standard) = scratch.split_at_mut(scratch.len() - text.len());
    let mut length = 0;
    for line in scan::split(text, one_of(b"\n")) {
        for (standard, &byte) in standard[length..].iter_mut().zip(line) {
            *standard = byte - u8::from(byte == b'-') * (b'-' - b'+') - u8::from(byte == b'_') * (b'_' - b'/');
        }
        length += line.len();
    }
    let padded = &standard[..length];
    let digits = scan::skip_back(padded, one_of(b"="));
    if padded.len() <= digits.len().next_multiple_of(4)
        && let Ok(bytes) = Base64Unpadded::decode(digits, out)
    {
        return Ok(bytes.len());
    }
    let is_base64 = |byte| within(byte | 0x20, b'a', b'z') | within(byte, b'/', b'9') | one_of(b"+=")(byte);
    if scan::all(padded, is_base64) {
        Err(Cause::Malformed("base64: its length, padding or last digit is impossible"))
    } else {
        Err(Cause::NotAKey)
    }
}
