//! Telling text from a raw key of the same length.
//!
//! A decoder would branch on each byte of what may be a raw secret. This computes one verdict, and reveals only that.

use super::digits::is_base64_digit;
use super::scan::{self, is_space, reveal, within};

const ESCAPE: u8 = 0x1b;

/// The fewest base64 digits that spell a key.
const KEY_DIGITS: u64 = 43;

/// Whether `file` is text, and so never a raw key. Of random 32-byte keys, fewer than one in 2^38 are.
pub fn is_text(file: &[u8]) -> bool {
    let has_controls = scan::has(file, is_control);
    // A key's digits beside a comment in Latin-1, say, are text too.
    let is_narrow_text = !has_controls & (is_utf8(file) | scan::has_run(file, KEY_DIGITS, is_base64_digit));
    reveal(is_narrow_text | is_utf16_text(file, u16::from_le_bytes) | is_utf16_text(file, u16::from_be_bytes))
}

pub fn has_control_characters(text: &[u8]) -> bool {
    scan::any(text, is_control)
}

/// White space does not count, and nor does ESC, with which terminals' colours start.
#[inline(always)]
fn is_control(byte: u8) -> bool {
    ((byte < b' ') | (byte == 0x7f)) & !is_space(byte) & (byte != ESCAPE)
}

/// Whether `bytes` are well formed by RFC 3629, and free of the controls from U+0080 to U+009F.
fn is_utf8(bytes: &[u8]) -> bool {
    let mut earlier = [0; 3];
    // The added space shows whether the last character is whole.
    bytes.iter().chain(b" ").fold(true, |is_valid, &byte| {
        let [third_last, second_last, last] = earlier;
        earlier = [second_last, last, byte];
        let must_continue = (last >= 0xc0) | (second_last >= 0xe0) | (third_last >= 0xf0);
        let is_never_used = within(byte, 0xc0, 0xc1) | (byte >= 0xf5);
        let is_too_low = ((last == 0xc2) | (last == 0xe0)) & (byte < 0xa0) | (last == 0xf0) & (byte < 0x90);
        let is_too_high = (last == 0xed) & (byte >= 0xa0) | (last == 0xf4) & (byte >= 0x90);
        is_valid & (must_continue == within(byte, 0x80, 0xbf)) & !(is_never_used | is_too_low | is_too_high)
    })
}

/// Whether `bytes` are a byte-order mark and then units that are mostly ASCII, with no controls.
fn is_utf16_text(bytes: &[u8], unit_of: impl Fn([u8; 2]) -> u16) -> bool {
    let ([mark, pairs @ ..], []) = bytes.as_chunks() else { return false };
    let (ascii, has_controls) =
        pairs.iter().map(|&pair| unit_of(pair)).fold((0usize, false), |(ascii, found), unit| {
            (ascii.wrapping_add(usize::from(unit < 0x80)), found | (unit < 0x80) & is_control(unit as u8))
        });
    (unit_of(*mark) == 0xfeff) & (ascii >= pairs.len().div_ceil(2)) & !has_controls
}

#[test]
fn utf8_is_what_the_standard_library_accepts() {
    let edges =
        [0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xef, 0xf0, 0xf4, 0xf5];
    for index in 0..edges.len().pow(4) {
        let bytes = [0, 1, 2, 3].map(|place| edges[index / edges.len().pow(place) % edges.len()]);
        let expected = str::from_utf8(&bytes).is_ok_and(|text| !text.contains(|c| ('\u{80}'..'\u{a0}').contains(&c)));
        assert_eq!(is_utf8(&bytes), expected, "{bytes:x?}");
    }
}
