//! From a file's bytes to lines of text.

use alloc::vec::Vec;

use super::scan::{self, is_space, one_of, reveal};
use super::{Wiped, digits, wiped};

/// The text of `file` in UTF-8, with only ASCII white space. A byte-order mark may say that it is in UTF-16.
///
/// The decoder branches on whether a character is ASCII, which every digit is.
pub fn decode(file: &[u8]) -> Wiped {
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length(file.len()).expect("a key file has at most 1 MiB");
    let mut text = Wiped::new(alloc::vec![0; room]);
    // From 64 bytes on, the decoder asks `cpuid` for vector code, which Miri and enclaves cannot do.
    let mut length = 0;
    for (piece, is_last) in file.chunks(63).map(|piece| (piece, false)).chain([(&[][..], true)]) {
        length += decoder.decode_to_utf8(piece, &mut text[length..], is_last).2;
    }
    text.truncate(length);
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
    let mut lines: Vec<_> = scan::split(text, one_of(b"\r\n")).map(clean).filter(|line| !line.is_empty()).collect();
    if let [first, .., last] = &mut lines[..]
        && is_quote_pair(first[0], last[last.len() - 1])
    {
        (*first, *last) = (scan::trim(&first[1..]), scan::trim(&last[..last.len() - 1]));
        lines.retain(|line| !line.is_empty());
    }
    lines
}

/// `line` without its comment, surrounding white space and quotes.
pub fn clean(line: &[u8]) -> &[u8] {
    unquote(scan::trim(&line[..scan::span_until(line, one_of(b"#"))]))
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
