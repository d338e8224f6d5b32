//! PKCS#8 (RFC 5958), SPKI and certificates (RFC 5280), with the keys of RFC 8410.

use alloc::string::{String, ToString};

use const_oid::ObjectIdentifierRef;

use super::Found;
use super::tlv::*;
use crate::cpu::secret::mask;
use crate::keyfile::error::Cause;
use crate::keyfile::key::{Key, Role};
use crate::keyfile::registered::{self, Registered};
use crate::keyfile::scan::{one_of, reveal};
use crate::keyfile::{Wiped, wiped};

pub const ENCRYPTED: Cause = Cause::Encrypted("openssl pkey -in FILE");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Structure {
    Pkcs8,
    EncryptedPkcs8,
    Spki,
    Certificate,
    /// The form of one algorithm's secret keys from before PKCS#8, which OpenSSL still writes as DER.
    Traditional(&'static str),
}

/// What `bytes` open as. They need not be whole, so that a file cut to a key's length is not taken for a raw key.
pub fn recognise(bytes: &[u8]) -> Option<Structure> {
    if !has_opening_tags(bytes) {
        return None;
    }
    let mut reader = Reader(bytes);
    let length = reader.enter(SEQUENCE)?;
    let is_whole = length == reader.0.len();
    if let Some(version) = reader.take(INTEGER) {
        return match (version.0, reader.0) {
            ([0], [INTEGER, 0x41 | 0x81 | 0x82, ..]) if is_whole => Some(Structure::Traditional("RSA or DSA")),
            ([1], [OCTET_STRING, ..]) if is_whole => Some(Structure::Traditional("EC")),
            _ => opens_with_identifier(reader).then_some(Structure::Pkcs8),
        };
    }
    if opens_with_identifier(reader) {
        let is_encrypted = reader.take(SEQUENCE).is_some() && reader.enter(OCTET_STRING).is_some();
        return Some(if is_encrypted { Structure::EncryptedPkcs8 } else { Structure::Spki });
    }
    let signed_length = reader.enter(SEQUENCE)?;
    reader.take(CONSTRUCTED_0);
    let serial_length = reader.enter(INTEGER)?;
    let rest = reader.0.get(serial_length..).unwrap_or_default();
    // The usual serial number of 20 bytes pushes the identifier past byte 32, so there a consistent start must do.
    let is_cut_before_identifier = (0x80..0x4000).contains(&length)
        && (0x40..length).contains(&signed_length)
        && (8..=21).contains(&serial_length)
        && matches!(rest, [] | [SEQUENCE] | [SEQUENCE, _] | [SEQUENCE, _, OID, ..]);
    (is_cut_before_identifier || opens_with_identifier(Reader(rest))).then_some(Structure::Certificate)
}

/// Whether the first three tags could open a structure. It does not branch, so it tells nothing about a raw key
/// but that it is not among the one in millions that pass.
fn has_opening_tags(bytes: &[u8]) -> bool {
    let at =
        |place: u8| bytes.iter().zip(0..16).fold(0, |found, (&byte, here)| found | (byte & mask(here == place) as u8));
    let after_header = |place: u8| {
        let length = at(place.wrapping_add(1));
        place.wrapping_add(2).wrapping_add(length & 0x7f & mask(length >= 0x80) as u8)
    };
    let second = after_header(0);
    let has_version = (at(second) == INTEGER) & (at(second.wrapping_add(1)) == 1);
    let has_sequence = (at(second) == SEQUENCE) & one_of(&[OID, INTEGER, CONSTRUCTED_0])(at(after_header(second)));
    reveal((at(0) == SEQUENCE) & (has_version | has_sequence))
}

fn opens_with_identifier(mut reader: Reader) -> bool {
    reader.enter(SEQUENCE).is_some() && reader.enter(OID).is_some_and(|length| (1..=reader.0.len()).contains(&length))
}

/// What is wrong with bytes that should have been one of the structures.
pub fn fault(bytes: &[u8]) -> Cause {
    let mut reader = Reader(bytes);
    match reader.enter(SEQUENCE) {
        Some(length) if length > reader.0.len() => Cause::Truncated("DER: it is shorter than it declares"),
        Some(length) if length < reader.0.len() => Cause::Malformed("DER: bytes follow its end"),
        _ => Cause::Malformed("DER: it is not valid PKCS#8, SPKI or X.509"),
    }
}

pub fn read(structure: Structure, bytes: &[u8]) -> Found {
    let content = Reader(bytes).take_last(SEQUENCE);
    let (role, key) = match structure {
        Structure::EncryptedPkcs8 => return Found::new(Role::Secret, Err(ENCRYPTED)),
        Structure::Traditional(name) => (Role::Secret, Some(Key::named(name, bytes))),
        Structure::Pkcs8 => (Role::Secret, content.and_then(read_pkcs8)),
        Structure::Spki => (Role::Public, content.and_then(read_spki)),
        Structure::Certificate => (Role::Public, content.and_then(read_certificate)),
    };
    Found::new(role, key.ok_or_else(|| fault(bytes)))
}

/// The algorithm's name, and its entry if it has one.
fn read_identifier(reader: &mut Reader) -> Option<(String, Option<&'static Registered>)> {
    let mut identifier = reader.take(SEQUENCE)?;
    let oid = identifier.take(OID)?.0;
    if let Some(known) = registered::by_oid(oid) {
        // JDK 11 wrote a NULL for the absent parameters.
        return matches!(identifier.0, [] | [NULL, 0]).then(|| (known.name.into(), Some(known)));
    }
    // Messages show it, so it must be too short to have swallowed a key.
    let dotted = ObjectIdentifierRef::from_bytes(oid).ok().filter(|_| oid.len() <= 24)?.to_string();
    let name = match dotted.as_str() {
        "1.2.840.113549.1.1.1" | "1.2.840.113549.1.1.10" => "RSA".into(),
        "1.2.840.10045.2.1" => "EC".into(),
        _ => alloc::format!("OID {dotted}"),
    };
    Some((name, None))
}

fn read_pkcs8(mut reader: Reader) -> Option<Key> {
    let version = reader.take(INTEGER)?.0;
    let (name, known) = read_identifier(&mut reader)?;
    let mut secret = reader.take(OCTET_STRING)?;
    // JDK 11 left out the inner string.
    if known.is_some_and(|known| known.key_bytes != secret.0.len()) {
        secret = secret.take_last(OCTET_STRING)?;
    }
    let _attributes = reader.take(CONSTRUCTED_0);
    let public = match (version, reader.0) {
        ([0 | 1], []) => None,
        ([1], [PRIMITIVE_1, ..]) => Some(reader.take_last(PRIMITIVE_1)?.bits()?),
        // Older versions of ring tagged it explicitly.
        ([1], _) => Some(reader.take_last(CONSTRUCTED_1)?.take_last(BIT_STRING)?.bits()?),
        _ => return None,
    };
    Some(Key::named(name, secret.0).claiming(public))
}

fn read_spki(mut reader: Reader) -> Option<Key> {
    let (name, _) = read_identifier(&mut reader)?;
    Some(Key::named(name, reader.take_last(BIT_STRING)?.bits()?))
}

fn read_certificate(mut reader: Reader) -> Option<Key> {
    let mut signed = reader.take(SEQUENCE)?;
    let (_signature_algorithm, _signature) = (reader.take(SEQUENCE)?, reader.take_last(BIT_STRING)?);
    let (_version, _serial) = (signed.take(CONSTRUCTED_0), signed.take(INTEGER)?);
    for _field in ["signature algorithm", "issuer", "validity", "subject"] {
        signed.take(SEQUENCE)?;
    }
    read_spki(signed.take(SEQUENCE)?)
}

/// `None` for a system without an object identifier. Every registered key is short enough for one-byte lengths.
pub fn write(name: &str, role: Role, key: &[u8]) -> Option<Wiped> {
    let [a, b, c] = registered::by_name(name)?.oid;
    let (identifier, length) = ([SEQUENCE, 5, OID, 3, a, b, c], key.len() as u8);
    // Version 1 only: OpenSSL 3.0 and Node refuse version 2.
    let parts: [&[u8]; 4] = match role {
        Role::Secret => [
            &[SEQUENCE, length + 14, INTEGER, 1, 0],
            &identifier,
            &[OCTET_STRING, length + 2, OCTET_STRING, length],
            key,
        ],
        Role::Public => [&[SEQUENCE, length + 10], &identifier, &[BIT_STRING, length + 1, 0], key],
    };
    let mut der = wiped(key.len() + 16);
    parts.iter().for_each(|part| der.extend_from_slice(part));
    Some(der)
}
