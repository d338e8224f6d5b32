//! JSON that is safe to print, whatever text its strings hold.

use serde::Serialize;

use crate::shown;

/// Indented, with a final line end. Beside the controls below U+0020, which JSON must escape, it escapes whatever a
/// message would: DEL, the C1 controls, the direction controls, and U+2028 and U+2029.
pub fn to_text(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every map has strings or integers as keys");
    let mut text = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        // A character above `~` can only be in a string, where its escape means the same.
        if character <= '~' || shown::text(&character.to_string()).starts_with(character) {
            text.push(character);
        } else {
            text.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    text + "\n"
}
