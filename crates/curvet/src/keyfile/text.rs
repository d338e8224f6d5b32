//! From a file's bytes to lines of text.

use alloc::vec::Vec;

use super::scan::{self, is_space, one_of, reveal, within};
use super::{Wiped, digits, wiped};

/// How text is stored, as its byte-order mark says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    /// With a mark or without. Bytes that are not UTF-8 are kept as they are.
    Utf8,
    /// UTF-16, as Windows PowerShell writes it.
    Utf16LittleEndian,
    /// UTF-16 in network order.
    Utf16BigEndian,
}

impl Charset {
    /// The charset of a file that opens with `head`, and what follows the mark.
    pub fn detect(head: &[u8]) -> (Self, &[u8]) {
        [
            (Self::Utf8, &b"\xef\xbb\xbf"[..]),
            (Self::Utf16LittleEndian, b"\xff\xfe"),
            (Self::Utf16BigEndian, b"\xfe\xff"),
        ]
        .into_iter()
        .find_map(|(charset, mark)| Some((charset, scan::strip_prefix(head, mark)?)))
        .unwrap_or((Self::Utf8, head))
    }

    /// Appends `bytes` to `text` as UTF-8, which takes at most twice their length.
    ///
    /// Half a UTF-16 unit becomes `?`, and so does a surrogate: no key is spelt with one.
    pub fn append_utf8(self, text: &mut Vec<u8>, bytes: &[u8]) {
        if self == Self::Utf8 {
            return text.extend_from_slice(bytes);
        }
        let (pairs, half) = bytes.as_chunks();
        for unit in pairs.iter().map(|&pair| self.unit(pair)) {
            if reveal(unit < 0x80) {
                text.push(unit as u8);
            } else {
                let character = char::from_u32(unit.into()).unwrap_or('?');
                text.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
        text.extend(half.iter().map(|_| b'?'));
    }

    fn unit(self, pair: [u8; 2]) -> u16 {
        if self == Self::Utf16BigEndian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
    }
}

/// Whether `file` is wholly printable ASCII and white space, once a byte-order mark is honoured.
pub fn is_plain(file: &[u8]) -> bool {
    let is_printable = |byte| within(byte, b' ', b'~') | is_space(byte);
    match Charset::detect(file) {
        (Charset::Utf8, body) => scan::all(body, is_printable),
        (charset, body) => {
            let (pairs, half) = body.as_chunks();
            let units = pairs.iter().map(|&pair| charset.unit(pair));
            reveal(units.fold(half.is_empty(), |plain, unit| plain & (unit < 0x80) & is_printable(unit as u8)))
        }
    }
}

pub fn has_control_characters(text: &[u8]) -> bool {
    scan::any(text, |byte| ((byte < b' ') | (byte == 0x7f)) & !is_space(byte))
}

/// The text of `file` in UTF-8, with only ASCII white space.
pub fn decode(file: &[u8]) -> Wiped {
    let (charset, body) = Charset::detect(file);
    let mut text = wiped(2 * body.len());
    charset.append_utf8(&mut text, body);
    blank_wide_spaces(&mut text);
    text
}

/// Overwrites with spaces what web pages and editors leave unseen: no-break and zero-width spaces, and stray marks.
pub fn blank_wide_spaces(mut text: &mut [u8]) {
    const BLANKS: [&str; 8] =
        ["\u{a0}", "\u{2007}", "\u{2009}", "\u{200b}", "\u{202f}", "\u{2060}", "\u{3000}", "\u{feff}"];
    if scan::all(text, |byte| byte < 0x80) {
        return;
    }
    loop {
        let ascii = scan::span_until(text, |byte| byte >= 0x80);
        text = &mut text[ascii..];
        if text.is_empty() {
            return;
        }
        match BLANKS.iter().find(|blank| scan::strip_prefix(text, blank.as_bytes()).is_some()) {
            Some(blank) => text[..blank.len()].fill(b' '),
            None => text = &mut text[1..],
        }
    }
}

/// The lines that say something, without comments, surrounding white space and quotes.
pub fn lines(text: &[u8]) -> Vec<&[u8]> {
    let mut lines: Vec<_> = scan::split(text, one_of(b"\r\n"))
        .map(|line| unquote(scan::trim(&line[..scan::span_until(line, one_of(b"#"))])))
        .filter(|line| !line.is_empty())
        .collect();
    if let [first, .., last] = &mut lines[..]
        && is_quote_pair(first[0], last[last.len() - 1])
    {
        (*first, *last) = (scan::trim(&first[1..]), scan::trim(&last[..last.len() - 1]));
        lines.retain(|line| !line.is_empty());
    }
    lines
}

#[inline]
pub fn unquote(text: &[u8]) -> &[u8] {
    match text {
        [first, inner @ .., last] if is_quote_pair(*first, *last) => scan::trim(inner),
        _ => text,
    }
}

fn is_quote_pair(first: u8, last: u8) -> bool {
    reveal((first == last) & one_of(b"\"'")(first))
}

/// `text` without white space, and with the escapes of a JSON string undone. An unknown escape stays as it is.
pub fn squeeze(mut text: &[u8]) -> Wiped {
    let mut squeezed = wiped(text.len());
    while let Some(&first) = text.first() {
        let escaped = scan::strip_prefix(text, b"\\").and_then(unescape);
        let (byte, rest) = escaped.unwrap_or((first, &text[1..]));
        if !reveal(is_space(byte)) {
            squeezed.push(byte);
        }
        text = rest;
    }
    squeezed
}

/// The ASCII character that a backslash and the start of `text` stand for, and the rest.
fn unescape(text: &[u8]) -> Option<(u8, &[u8])> {
    if let Some(rest) = scan::strip_prefix(text, b"u00") {
        let (code, rest) = rest.split_at_checked(2)?;
        let mut byte = [0];
        return digits::hex_into(&mut byte, code).map(|_| (byte[0], rest));
    }
    [(b'n', b'\n'), (b'r', b'\r'), (b't', b'\t'), (b'/', b'/')]
        .into_iter()
        .find_map(|(letter, meaning)| Some((meaning, scan::strip_prefix(text, &[letter])?)))
}
