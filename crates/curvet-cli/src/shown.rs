//! The user's own text, made fit for a message: it cannot drive a terminal, and is never a key.

use std::ffi::OsStr;
use std::path::Path;

use curvet::keyfile::front_end::Key;

const HIDDEN: &str = "<a key, not shown>";
const CUT: &str = "… (the rest is not shown)";

pub fn name(name: &OsStr) -> String {
    let (bytes, whole) = (name.as_encoded_bytes(), text(&name.to_string_lossy()));
    if Path::new(name).symlink_metadata().is_ok() {
        whole
    } else if Key::is_spelt_by(bytes) {
        HIDDEN.into()
    } else if may_be_damaged_key(bytes) {
        whole.chars().take(4).chain(CUT.chars()).collect()
    } else {
        whole
    }
}

/// For text that is known to be no key.
pub fn text(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let reorders = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Like [`name`], but keeps the flag of `--flag=value`.
pub fn argument(argument: &OsStr) -> String {
    let is_flag = |flag: &str| flag.len() < 20 && flag.starts_with('-');
    match argument.to_str().and_then(|text| text.split_once('=')) {
        Some((flag, value)) if is_flag(flag) => format!("{}={}", name(flag.as_ref()), name(value.as_ref())),
        _ => name(argument),
    }
}

pub fn is_hidden(shown: &str) -> bool {
    shown == HIDDEN || shown.ends_with(CUT)
}

/// A key that lost a digit or its last line on the way is as secret as a whole one. A path with a folder or an
/// extension is never taken for one, and nor is a commit's hash of 40 digits.
fn may_be_damaged_key(text: &[u8]) -> bool {
    let digits = text.strip_prefix(b"0x").unwrap_or(text);
    let is_hex = digits.len() >= 56 && digits.iter().all(u8::is_ascii_hexdigit);
    let is_one_word = text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'+');
    let mixes_cases = text.iter().any(u8::is_ascii_uppercase) && text.iter().any(u8::is_ascii_lowercase);
    let is_base64 = text.len() >= 40 && (text.ends_with(b"=") || is_one_word && mixes_cases);
    let has_mark = [&b"-----BEGIN"[..], b"AGE-SECRET-KEY-", b"\"d\":"]
        .iter()
        .any(|mark| text.windows(mark.len()).any(|window| window == *mark));
    is_hex || is_base64 || has_mark
}
