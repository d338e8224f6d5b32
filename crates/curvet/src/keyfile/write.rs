//! The five forms that are written.

use core::ops::Deref;

use arith::cpu::guarded;

use super::digits::Digits;
use super::forms::{der, pem};
use super::key::Role;
use super::{Wiped, depth, wiped};
use crate::Algorithm;

/// A form to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The DER in armour or, for a system without an object identifier, the raw key.
    Pem,
    /// PKCS#8 version 1, or SPKI.
    Der,
    /// The bytes on one line.
    Line(Digits),
    /// The bytes alone.
    Raw,
}

/// The content of a file. It is wiped on drop.
pub struct Encoded(Wiped);

impl Deref for Encoded {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Format {
    /// The file of `key`; `None` if it is of the wrong length, or for DER without an object identifier.
    pub fn encode_key(self, algorithm: Algorithm, role: Role, key: &[u8]) -> Option<Encoded> {
        guarded(depth::<()>(), |_| match self {
            _ if key.len() != role.bytes(algorithm) => None,
            Self::Pem => Some(Encoded(pem::write(algorithm.name(), role, key))),
            Self::Der => der::write(algorithm.name(), role, key).map(Encoded),
            Self::Line(_) | Self::Raw => self.encode_bare(key),
        })
    }

    /// The file of bytes that are no key, such as a shared secret; `None` for PEM and DER.
    pub fn encode_bare(self, bytes: &[u8]) -> Option<Encoded> {
        guarded(depth::<()>(), |_| match self {
            Self::Pem | Self::Der => None,
            Self::Line(digits) => {
                let mut line = wiped(digits.length(bytes.len()) + 1);
                digits.append(&mut line, bytes);
                line.push(b'\n');
                Some(Encoded(line))
            }
            Self::Raw => Some(Encoded(bytes.to_vec().into())),
        })
    }
}
