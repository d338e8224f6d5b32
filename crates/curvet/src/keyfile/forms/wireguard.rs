//! The key lines of a WireGuard configuration.

use super::Found;
use crate::keyfile::key::{Key, Role};
use crate::keyfile::{digits, scan, text};

pub fn read_line(line: &[u8]) -> Option<Found> {
    [(&b"PrivateKey"[..], Role::Secret), (b"PublicKey", Role::Public)].into_iter().find_map(|(keyword, role)| {
        let value = scan::strip_prefix(scan::trim(scan::strip_keyword(line, keyword)?), b"=")?;
        let decoded = digits::decode(&[text::unquote(scan::trim(value))]);
        let key = decoded.map(|(_, bytes)| Key::named("x25519", &bytes));
        Some(Found::new(role, key.map_err(|cause| cause.or_malformed("WireGuard key: it is not base64"))))
    })
}
