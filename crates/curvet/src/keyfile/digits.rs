//! Hex and base64, in constant time.
//!
//! The decoders are arithmetic on whole runs of bytes, which compiles to vector code. They take a quarter of the
//! instructions of those in the crates that encode here, and a batch runs one on every line.

use alloc::vec::Vec;

use base64ct::{Base64, Encoding};

use super::Wiped;
use super::error::Cause;
use super::scan::{self, is_space, one_of, within};

/// The digits of base64 that are worked on together.
const RUN: usize = 16;

pub const ODD_HEX: Cause = Cause::Malformed("hex: it needs two digits for each byte");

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
    Wiped::new(alloc::vec![0; scratch_bytes(length)])
}

pub fn scratch_bytes(length: usize) -> usize {
    length + RUN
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
        Err(_) if hex_groups(text).all(|group| scan::all(group, is_hex_digit)) => Err(ODD_HEX),
        Err(cause) => Err(cause),
    }
}

/// Like [`decode_into`], for text that is wrapped.
pub fn decode(lines: &[&[u8]]) -> Result<(Digits, Wiped), Cause> {
    let (spaced, joined) = (Wiped::new(lines.join(&b' ')), Wiped::new(lines.concat()));
    let mut bytes = scratch(spaced.len());
    let (digits, length) = match hex_groups_into(&mut bytes, &spaced) {
        Some(length) => (Digits::Hex, length),
        None => decode_into(&mut bytes, &joined)?,
    };
    bytes.truncate(length);
    Ok((digits, bytes))
}

/// Reads `text` where nothing but base64 may stand.
pub fn decode_base64(text: &[u8]) -> Result<Wiped, Cause> {
    let mut bytes = scratch(text.len());
    let length = base64_into(&mut bytes, text)
        .map_err(|cause| cause.or_malformed("base64: it is missing, or has a stray character"))?;
    bytes.truncate(length);
    Ok(bytes)
}

fn is_hex_digit(byte: u8) -> bool {
    within(byte, b'0', b'9') | within(byte | 0x20, b'a', b'f')
}

pub fn hex_into(out: &mut [u8], digits: &[u8]) -> Option<usize> {
    let (pairs, []) = digits.as_chunks() else { return None };
    if !scan::all(digits, is_hex_digit) {
        return None;
    }
    for (byte, &pair) in out[..pairs.len()].iter_mut().zip(pairs) {
        // A letter has bit 6 set, and its low four bits count from 1.
        let pair = u16::from_le_bytes(pair);
        let values = (pair & 0x0f0f) + 9 * (pair >> 6 & 0x0101);
        *byte = (values << 4 | values >> 8) as u8;
    }
    Some(pairs.len())
}

fn hex_groups(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    scan::split(text, |byte| is_space(byte) | one_of(b":,")(byte))
        .map(|group| scan::strip_keyword(group, b"0x").filter(|digits| !digits.is_empty()).unwrap_or(group))
}

fn hex_groups_into(out: &mut [u8], text: &[u8]) -> Option<usize> {
    hex_groups(text).try_fold(0, |length, group| Some(length + hex_into(&mut out[length..], group)?))
}

/// Either alphabet, padded or not, on one line. Spaces are refused, or prose would be base64.
fn base64_into(scratch: &mut [u8], text: &[u8]) -> Result<usize, Cause> {
    const IMPOSSIBLE: Cause = Cause::Malformed("base64: its length, padding or last digit is impossible");
    let digits = scan::skip_back(text, one_of(b"="));
    let values = &mut scratch[..digits.len().next_multiple_of(RUN)];
    values.last_chunk_mut().map(|last| *last = [b'A'; RUN]).ok_or(Cause::NotAKey)?;
    values[..digits.len()].copy_from_slice(digits);
    let mut seen = [0; RUN];
    for run in values.as_chunks_mut::<RUN>().0 {
        for (value, seen) in run.iter_mut().zip(&mut seen) {
            *value = base64_value(*value);
            *seen |= *value;
        }
    }
    if scan::any(&seen, |value| value >= 64) {
        let is_misplaced_padding = scan::all(text, |byte| (base64_value(byte) < 64) | (byte == b'='));
        return Err(if is_misplaced_padding { IMPOSSIBLE } else { Cause::NotAKey });
    }

    // Each eight digits become six bytes, in place. The two bytes more that are written are overwritten in turn.
    for group in 0..values.len() / 8 {
        let mut bits = u64::from_be_bytes(values.as_chunks().0[group]);
        bits = (bits & 0x3f00_3f00_3f00_3f00) >> 2 | bits & 0x003f_003f_003f_003f;
        bits = (bits & 0x0fff_0000_0fff_0000) >> 4 | bits & 0x0000_0fff_0000_0fff;
        bits = (bits >> 32) << 40 | (bits & 0xff_ffff) << 16;
        values[6 * group..][..8].copy_from_slice(&bits.to_be_bytes());
    }
    let length = digits.len() * 3 / 4;
    let has_spare_bits = scan::reveal(values[length] != 0);
    if digits.len() % 4 == 1 || text.len() > digits.len().next_multiple_of(4) || has_spare_bits {
        return Err(IMPOSSIBLE);
    }
    Ok(length)
}

/// 255 for a byte that is a digit of neither alphabet.
#[inline(always)]
fn base64_value(byte: u8) -> u8 {
    let range = |first, last, value: u8| {
        byte.wrapping_sub(first).wrapping_add(value + 1) & u8::from(within(byte, first, last)).wrapping_neg()
    };
    let letters_and_digits = range(b'A', b'Z', 0) | range(b'a', b'z', 26) | range(b'0', b'9', 52);
    let signs = range(b'+', b'+', 62) | range(b'-', b'-', 62) | range(b'/', b'/', 63) | range(b'_', b'_', 63);
    (letters_and_digits | signs).wrapping_sub(1)
}

#[cfg(test)]
mod tests {
    use base64ct::{Base64Unpadded, Base64UrlUnpadded};

    use super::*;

    #[test]
    fn every_byte_in_every_place_is_read_as_the_crates_read_it() {
        for length in 1..=36 {
            for (place, byte) in (0..length).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
                let mut text = b"e3B0c4429fFc1C149aFbf4c8996Fb924270A"[36 - length..].to_vec();
                text[place] = byte;
                let (mut ours, mut theirs) = (scratch(length), [0; 36]);

                let hex = hex_into(&mut ours, &text).map(|length| &ours[..length]);
                assert_eq!(hex, base16ct::mixed::decode(&text, &mut theirs).ok(), "{text:?}");

                let base64 = base64_into(&mut ours, &text).ok().map(|length| &ours[..length]);
                let expected = match byte {
                    b'-' | b'_' => Base64UrlUnpadded::decode(&text, &mut theirs),
                    b'=' if place + 1 == length && length % 4 != 1 => {
                        Base64Unpadded::decode(&text[..place], &mut theirs)
                    }
                    _ => Base64Unpadded::decode(&text, &mut theirs),
                };
                assert_eq!(base64, expected.ok(), "{text:?}");
            }
        }
    }
}
