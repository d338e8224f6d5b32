//! The names of formats that are not read, for the message that refuses them.

use alloc::boxed::Box;

use super::digits::is_decimal_digit;
use super::error::Cause;
use super::scan::{self, is_space, one_of, within};
use super::text;

/// What a text contains, and the format that this marks. The first that fits is taken.
const MARKS: [(&[u8], &str); 16] = [
    (b"untrusted comment: minisign", "a minisign key"),
    (b"untrusted comment: signify", "a signify key"),
    (b"\ntrusted comment:", "a minisign signature"),
    (b"untrusted comment: verify with", "a signify signature"),
    (b"untrusted comment:", "a file of minisign or signify"),
    (b"BEGIN SSH SIGNATURE", "an SSH signature (SSHSIG)"),
    (b"\"kdfparams\"", "an Ethereum key store"),
    (b"\"ciphertext\"", "an encrypted key store, such as Ethereum's"),
    (b"\"crypto\"", "an Ethereum key store"),
    (b"ED25519-V3:", "a Tor key"),
    (b"descriptor:x25519:", "a Tor key"),
    (b"BEGIN PGP ", "OpenPGP"),
    (b"PuTTY-User-Key-File-", "a PuTTY key"),
    (b"BEGIN SSH2 ", "an RFC 4716 key"),
    (b"CERTIFICATE REQUEST-", "a certificate request"),
    (b"age-encryption.org/", "a file that age encrypted"),
];

/// Tor's files must be refused before they are tried as raw keys, since they may have a key's length.
pub fn refuse_binary(file: &[u8]) -> Result<(), Cause> {
    let is_tor = [&b"== ed25519v1-"[..], b"== c25519v1:"].iter().any(|mark| scan::strip_prefix(file, mark).is_some());
    if is_tor { Err(Cause::Foreign("a Tor key")) } else { Ok(()) }
}

/// The refusal of a `text` that failed for `cause`.
pub fn explain(cause: Cause, text: &[u8]) -> Cause {
    let marked = MARKS.iter().find(|(mark, _)| scan::contains(text, mark)).map(|&(_, name)| name);
    match (marked.or(is_decimal_array(text).then_some("a decimal array")), resemblance(text)) {
        _ if matches!(cause, Cause::Empty | Cause::Truncated(_)) => cause,
        (Some(name), _) => Cause::Foreign(name),
        (None, Some(name)) => Cause::Resembles(Box::new(cause), name),
        (None, None) => cause,
    }
}

/// The format of one word that would pass for damaged base64.
pub fn resemblance(text: &[u8]) -> Option<&'static str> {
    let [word] = text::lines(text)[..] else { return None };
    let is_base58_digit = |byte| (within(byte, b'1', b'9') | within(byte | 0x20, b'a', b'z')) & !one_of(b"IOl")(byte);
    // These keys open with `Ed`, and have 42 bytes.
    if word.len() == 56 && scan::strip_prefix(word, b"RW").is_some() {
        Some("a minisign or signify key")
    } else if word.len() >= 32 && scan::all(word, is_base58_digit) && scan::any(word, |byte| byte | 0x20 > b'f') {
        Some("base58")
    } else {
        None
    }
}

/// Whether `text` is at least 16 numbers of up to three digits, in brackets or not.
fn is_decimal_array(text: &[u8]) -> bool {
    let lines = text::lines(text);
    let numbers = || lines.iter().flat_map(|line| scan::split(line, |byte| is_space(byte) | one_of(b",[]{}()-")(byte)));
    numbers().all(|number| number.len() <= 3 && scan::all(number, is_decimal_digit)) && numbers().count() >= 16
}
