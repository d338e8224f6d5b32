//! The titles and the header above the keys of a batch.

use alloc::{string::String, vec::Vec};

use super::digits::{is_base64_digit, is_decimal_digit, is_hex_character, is_hex_digit};
use super::key::Role;
use super::scan::{self, is_space, one_of, reveal, within};

/// A run of so many digits is a key, whole or damaged.
const DAMAGED_KEY_DIGITS: u64 = 20;

/// Whether `line` is words, and not a key, a damaged key or stray signs. The line may be secret.
pub fn is_words(line: &[u8]) -> bool {
    let line = &line[..scan::span_until(line, one_of(b"#"))];
    let count = |class: fn(u8) -> bool| line.iter().fold(0u64, |count, &byte| count.wrapping_add(class(byte).into()));
    let is_joiner = one_of(b"-_");
    // A name such as `recipient_public_key` is a run of the alphabet for URLs, but no key has so few capitals and figures.
    let is_like_a_name = count(|byte| within(byte, b'A', b'Z') | is_decimal_digit(byte)) <= 8;
    let is_like_a_name = is_like_a_name | !scan::has(line, |byte| within(byte, b'a', b'z') | is_decimal_digit(byte));
    let has_run = scan::has_run(line, DAMAGED_KEY_DIGITS, move |byte| is_base64_digit(byte) & !is_joiner(byte))
        | scan::has_run(line, DAMAGED_KEY_DIGITS, is_base64_digit) & !is_like_a_name
        | scan::has_run(line, 2 * DAMAGED_KEY_DIGITS, is_base64_digit)
            & (count(|byte| byte == b'-') < DAMAGED_KEY_DIGITS);
    let is_hex_in_groups =
        scan::has_run(line, 2 * DAMAGED_KEY_DIGITS, is_hex_character) & (count(is_hex_digit) >= DAMAGED_KEY_DIGITS);
    // A rule under a title counts as words too.
    let says_something = scan::has(line, |byte| is_base64_digit(byte) | (byte == b'=') | (byte >= 0x80));
    reveal(says_something & !has_run & !is_hex_in_groups)
}

/// The roles of `columns` columns, one or two, if a line of [words](is_words) is a header that names them.
pub fn column_roles(line: &[u8], columns: usize) -> Option<Vec<Role>> {
    let line = String::from_utf8_lossy(&line[..scan::span_until(line, one_of(b"#"))]).to_ascii_lowercase();
    let line = line.trim_matches(|character: char| character.is_whitespace() || matches!(character, ',' | ';'));
    let cells: Vec<_> = match line.contains([',', ';', '\t']) {
        true => line.split([',', ';', '\t']).filter(|cell| !cell.bytes().all(is_space)).collect(),
        false if columns == 1 => alloc::vec![line],
        false => line.split_whitespace().collect(),
    };
    let opposite = |role| if role == Role::Secret { Role::Public } else { Role::Secret };
    // A title may mention keys too. So a cell with other words counts only if its neighbour names the other role.
    let roles = match cells[..] {
        [first, second] if mentioned(first).is_some_and(|role| mentioned(second) == Some(opposite(role))) => {
            [first, second].into_iter().filter_map(mentioned).collect()
        }
        [first, second] => match (named(first).as_deref(), named(second).as_deref()) {
            (Some(&[first]), Some(&[second])) => alloc::vec![first, second],
            (Some(&[first]), None) if line.contains([',', ';', '\t']) => alloc::vec![first, opposite(first)],
            (None, Some(&[second])) if line.contains([',', ';', '\t']) => alloc::vec![opposite(second), second],
            _ => return None,
        },
        _ => named(line)?,
    };
    (roles.len() == columns).then_some(roles)
}

/// The role that a cell mentions among any other words. A `peer_secret` is a secret.
fn mentioned(cell: &str) -> Option<Role> {
    let mentions = |words: [&str; 2]| words.iter().any(|word| cell.contains(word));
    mentions(["secret", "priv"]).then_some(Role::Secret).or(mentions(["peer", "pub"]).then_some(Role::Public))
}

/// The roles in order, if `text` has no words but the names of roles and `key`. `peer public key` is one role.
fn named(text: &str) -> Option<Vec<Role>> {
    let words = text.split(|character: char| !character.is_alphanumeric());
    let stems = words.map(|word| word.trim_end_matches('s').trim_end_matches("key")).filter(|stem| !stem.is_empty());
    let mut roles = stems
        .map(|stem| match stem {
            "secret" | "private" | "priv" => Some(Role::Secret),
            "peer" | "public" | "pub" => Some(Role::Public),
            _ => None,
        })
        .collect::<Option<Vec<_>>>()?;
    roles.dedup();
    Some(roles)
}
