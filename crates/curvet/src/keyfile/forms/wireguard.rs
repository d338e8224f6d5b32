//! The key lines of a WireGuard configuration.

use super::Found;
use crate::keyfile::key::{Key, Role};
use crate::keyfile::{digits, scan, text};

pub fn read_line(line: &[u8]) -> Option<Found> {
    let (name, value) = scan::split_once(line, b"=")?;
    let is_named =
        |keyword: &[u8]| scan::trim(name).len() == keyword.len() && scan::strip_keyword(name, keyword).is_some();
    let role = is_named(b"PrivateKey").then_some(Role::Secret).or(is_named(b"PublicKey").then_some(Role::Public))?;
    let key = digits::decode(&[text::unquote(scan::trim(value))])
        .map(|(_, bytes)| Key::named("x25519", &bytes))
        .map_err(|cause| cause.or_malformed("WireGuard key: it is not base64"));
    Some(Found::of_algorithm("x25519", role, key))
}
