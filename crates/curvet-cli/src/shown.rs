//! The user's own text, made fit for a message: it cannot drive a terminal, and is never a key.

use std::ffi::OsStr;

use curvet::keyfile::front_end::Key;

const HIDDEN: &str = "<a key, not shown>";

pub fn name(name: &OsStr) -> String {
    if reads_as_key(name.as_encoded_bytes()) {
        return HIDDEN.into();
    }
    text(&name.to_string_lossy())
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
    shown == HIDDEN
}

fn reads_as_key(text: &[u8]) -> bool {
    // A key that lost a digit or its last line on the way is as secret as a whole one.
    let has_long_word = text.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'+').any(|word| word.len() >= 40);
    let has_padding = text.len() >= 40 && text.ends_with(b"=");
    let has_armour = text.windows(10).any(|window| window == b"-----BEGIN");
    has_long_word || has_padding || has_armour || Key::is_spelt_by(text)
}
