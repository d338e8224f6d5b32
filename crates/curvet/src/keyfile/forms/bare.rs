//! Hex or base64 around a bare key, DER or a whole PEM file.

use alloc::{vec, vec::Vec};

use super::{Found, der, named, pem};
use crate::keyfile::error::Cause;
use crate::keyfile::key::{Key, Origin};
use crate::keyfile::read::IsKeyLength;
use crate::keyfile::{digits, text};

pub fn read(lines: &[&[u8]], is_key_length: IsKeyLength) -> Result<Vec<Found>, Cause> {
    let joined = read_joined(lines);
    let is_structured = |found: &[Found]| found.iter().any(|one| one.role.is_some() && one.key.is_ok());
    // A KEM's key wraps into many lines, each of which may be as long as another system's key.
    let is_long_key = |found: &[Found]| matches!(found, [Found { key: Ok(key), .. }] if key.bytes.len() > 1000 && is_key_length(key.bytes.len()));
    if lines.len() == 1 || joined.as_deref().is_ok_and(|found| is_structured(found) || is_long_key(found)) {
        return joined;
    }
    let is_whole_key = |line: &&[u8]| match read_joined(&[line]).as_deref() {
        Ok([Found { role: None, key: Ok(key), .. }]) => is_key_length(key.bytes.len()),
        found => found.is_ok_and(is_structured),
    };
    if lines.iter().all(is_whole_key) { Err(Cause::MoreThanOne) } else { joined }
}

fn read_joined(lines: &[&[u8]]) -> Result<Vec<Found>, Cause> {
    let (digits, bytes) = digits::decode(lines)?;
    if let Some(found) = der::read(&bytes) {
        Ok(vec![found])
    } else if pem::is_in(&bytes) {
        named::read(&text::decode(&bytes))
    } else {
        Ok(vec![Found::bare(Key::new(Origin::Digits(digits), &bytes))])
    }
}
