//! The titles and the header above the keys of a batch.

use alloc::{string::String, vec, vec::Vec};

use super::digits::{is_base64_digit, is_decimal_digit, is_hex_character, is_hex_digit};
use super::key::Role;
use super::scan::{self, one_of, reveal, within};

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

/// The roles of the first `columns` columns, one or two, if a line of [words](is_words) is a header that names them.
pub fn column_roles(line: &[u8], columns: usize) -> Option<Vec<Role>> {
    const DELIMITERS: [char; 3] = [',', ';', '\t'];
    let line = String::from_utf8_lossy(&line[..scan::span_until(line, one_of(b"#"))]).to_ascii_lowercase();
    let line = line.trim_matches(|character: char| character.is_whitespace() || DELIMITERS.contains(&character));
    let is_delimited = line.contains(DELIMITERS);
    let cells: Vec<_> = if is_delimited {
        line.split(DELIMITERS).filter(|cell| !cell.trim().is_empty()).collect()
    } else if let Some(roles) = named(line) {
        return (roles.len() == columns).then_some(roles);
    } else {
        line.split_whitespace().collect()
    };
    let role_of = |cell| named(cell).and_then(|roles| <[Role; 1]>::try_from(roles).ok()).map(|[role]| role);
    let opposite = |role| if role == Role::Secret { Role::Public } else { Role::Secret };
    // Later columns may be empty in every row, so they do not matter. But a title may mention keys too, so a cell with
    // other words in it counts only if its neighbour mentions the other role.
    let [first, second, ..] = cells[..] else { return None };
    let both = |first, second| Some(vec![first, second]);
    match (columns, role_of(first), role_of(second)) {
        (1, first, _) => first.filter(|_| is_delimited).map(|role| vec![role]),
        (_, Some(first), Some(second)) if first != second || is_delimited => both(first, second),
        (_, Some(first), None) if is_delimited && mentioned(second).is_none() && cells.len() == 2 => {
            both(first, opposite(first))
        }
        (_, None, Some(second)) if is_delimited && mentioned(first).is_none() && cells.len() == 2 => {
            both(opposite(second), second)
        }
        _ => {
            let (first, second) = (mentioned(first)?, mentioned(second)?);
            both(first, second).filter(|_| first != second && (is_delimited || cells.len() == 2))
        }
    }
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
