//! Whether bytes open as DER.
//!
//! This is not left to a DER decoder, for two reasons. A file that is cut short must be recognised, or one cut to 32
//! bytes would pass for a raw key. And the bytes may well be a raw secret, so nothing here branches on them or indexes
//! by them: only the verdict is made public.

use crate::keyfile::scan::reveal;
use arith::cpu::secret::mask;

const INTEGER: u8 = 0x02;
const OCTET_STRING: u8 = 0x04;
const OID: u8 = 0x06;
const SEQUENCE: u8 = 0x30;
/// The tag of a certificate's version.
const CONSTRUCTED_0: u8 = 0xa0;

/// Every header that is asked for lies within so many bytes. The furthest follows a cipher's parameters, near byte 100.
const OPENING_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Structure {
    Pkcs8,
    EncryptedPkcs8,
    Pkcs12,
    Spki,
    Certificate,
    /// The form of one algorithm's secret keys from before PKCS#8, which OpenSSL still writes as DER.
    Traditional(&'static str),
}

/// A tag and a length, in any of BER's spellings. Places count from the start of the file, and stay below 2^40.
#[derive(Clone, Copy)]
struct Header {
    /// Zero if there is no whole header here.
    tag: u8,
    length: u64,
    content: u64,
    end: u64,
}

/// The eight bytes from `place` on, as a big-endian number, with zeros past the end.
fn word_at(bytes: &[u8], place: u64) -> u64 {
    let mut word = 0;
    bytes[..bytes.len().min(OPENING_BYTES)].iter().enumerate().rfold(0, |found, (here, &byte)| {
        word = u64::from(byte) << 56 | word >> 8;
        found | (word & mask(here as u64 == place))
    })
}

fn byte_at(bytes: &[u8], place: u64) -> u8 {
    word_at(bytes, place).to_be_bytes()[0]
}

fn header_at(bytes: &[u8], place: u64) -> Header {
    let word = word_at(bytes, place);
    let first = word >> 48 & 0xff;
    // From 0x80 up, the first byte counts the bytes of the length, which follow it.
    let is_long = mask(first >= 0x80);
    let count = first & 0x7f & is_long;
    let length = (1..=4).fold(first & !is_long, |length, n| length | (word << 16 >> (64 - 8 * n) & mask(count == n)));
    let content = place.wrapping_add(2).wrapping_add(count);
    let is_whole = (count <= 4) & (content <= bytes.len() as u64);
    Header { tag: (word >> 56 & mask(is_whole)) as u8, length, content, end: content.wrapping_add(length) }
}

/// What `bytes` open as, up to the end of an object identifier.
pub fn recognise(bytes: &[u8]) -> Option<Structure> {
    let size = bytes.len() as u64;
    let is_identifier = |header: Header| {
        let oid = header_at(bytes, header.content);
        (header.tag == SEQUENCE) & (oid.tag == OID) & (oid.length != 0) & (oid.end <= size)
    };
    let outer = header_at(bytes, 0);
    let first = header_at(bytes, outer.content);
    let second = header_at(bytes, first.end);

    let version = byte_at(bytes, first.content);
    let has_version = (first.tag == INTEGER) & (first.length == 1);
    let is_traditional = has_version & (outer.end == size);
    let is_pkcs8_or_12 = has_version & is_identifier(second);
    let opens_with_identifier = is_identifier(first);

    let in_signed = header_at(bytes, first.content);
    let skips_version = mask(in_signed.tag == CONSTRUCTED_0);
    let serial = header_at(bytes, (in_signed.end & skips_version) | (first.content & !skips_version));
    // The usual serial number of 20 bytes pushes the identifier past byte 32, so there a consistent start must do.
    let is_cut_or = |place: u64, tag: u8| (place >= size) | (byte_at(bytes, place) == tag);
    let is_cut_before_identifier = (outer.length.wrapping_sub(0x80) < 0x4000)
        & (first.length >= 0x40)
        & (first.length < outer.length)
        & (serial.length.wrapping_sub(8) <= 13)
        & is_cut_or(serial.end, SEQUENCE)
        & is_cut_or(serial.end.wrapping_add(2), OID);
    let is_certificate = (first.tag == SEQUENCE)
        & (serial.tag == INTEGER)
        & (is_cut_before_identifier | is_identifier(header_at(bytes, serial.end)));

    let has_modulus = (second.tag == INTEGER) & (second.length > 64);
    [
        (Structure::Traditional("RSA or DSA"), is_traditional & (version == 0) & has_modulus),
        (Structure::Traditional("EC"), is_traditional & (version == 1) & (second.tag == OCTET_STRING)),
        (Structure::Pkcs12, is_pkcs8_or_12 & (version == 3)),
        (Structure::Pkcs8, is_pkcs8_or_12),
        (Structure::EncryptedPkcs8, opens_with_identifier & (second.tag == OCTET_STRING)),
        (Structure::Spki, opens_with_identifier),
        (Structure::Certificate, is_certificate),
    ]
    .into_iter()
    .find_map(|(structure, fits)| reveal((outer.tag == SEQUENCE) & fits).then_some(structure))
}
