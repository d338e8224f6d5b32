//! Why a key file is refused.

use alloc::string::String;
use core::fmt;

use super::digits::Digits;
use super::key::{Origin, Role};

/// Why a key file was refused. Its message names the cause and, where there is one, the cure. It holds no part of
/// a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Cause);

/// The kinds of [`Error`] that a program can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file has nothing but white space and comments.
    Empty,
    /// The file is over 1 MiB.
    TooLarge,
    /// The file is in none of the forms that are read.
    NotAKey,
    /// The file ends before its structure does.
    Truncated,
    /// The file breaks the rules of its form.
    Malformed,
    /// The key needs a passphrase.
    Encrypted,
    /// The key has the wrong number of bytes.
    Length,
    /// The file has only public keys where a secret is wanted, or the reverse.
    WrongRole,
    /// The key belongs to another algorithm.
    WrongAlgorithm,
    /// The file does not settle which key is meant.
    Ambiguous,
    /// The public key that is stored with a secret is not that secret's.
    Mismatch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Empty,
    TooLarge,
    NotAKey,
    /// Holds the form and the fault, as does `Malformed`.
    Truncated(&'static str),
    Malformed(&'static str),
    /// Holds the command that decrypts it.
    Encrypted(&'static str),
    /// `expected` is the algorithm and its length, if that is known.
    Length {
        expected: Option<(&'static str, usize)>,
        found: usize,
        origin: Origin,
    },
    /// The system refuses the key's bytes.
    Invalid(crate::Error),
    WrongRole {
        wanted: Role,
    },
    UnknownRole,
    WrongAlgorithm {
        expected: &'static str,
        found: String,
    },
    Unsupported(String),
    MoreThanOne,
    Mismatch,
    /// A field of a batch line is in neither of the forms that it may have.
    NotDigits,
    /// Holds what a file of bare bytes should have been.
    NotA(&'static str),
    Fields {
        expected: usize,
        found: usize,
    },
}

impl Cause {
    /// For a place where a key must stand, so that anything else is a fault in the form around it.
    pub fn or_malformed(self, fault: &'static str) -> Self {
        if self == Self::NotAKey { Self::Malformed(fault) } else { self }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

impl Error {
    /// The cause, without its details.
    pub fn kind(&self) -> ErrorKind {
        match self.0 {
            Cause::Empty => ErrorKind::Empty,
            Cause::TooLarge => ErrorKind::TooLarge,
            Cause::NotAKey | Cause::NotDigits | Cause::NotA(_) => ErrorKind::NotAKey,
            Cause::Truncated(_) => ErrorKind::Truncated,
            Cause::Malformed(_) | Cause::Invalid(_) | Cause::Fields { .. } => ErrorKind::Malformed,
            Cause::Encrypted(_) => ErrorKind::Encrypted,
            Cause::Length { .. } => ErrorKind::Length,
            Cause::WrongRole { .. } | Cause::UnknownRole => ErrorKind::WrongRole,
            Cause::WrongAlgorithm { .. } | Cause::Unsupported(_) => ErrorKind::WrongAlgorithm,
            Cause::MoreThanOne => ErrorKind::Ambiguous,
            Cause::Mismatch => ErrorKind::Mismatch,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Empty => f.write_str("empty, or only white space and comments"),
            Cause::TooLarge => f.write_str("over 1 MiB, which is too large for a key file"),
            Cause::NotAKey => f.write_str(
                "not a key; the forms that are read are PEM, DER, JWK, OpenSSH, WireGuard, age, hex, base64 and raw",
            ),
            Cause::Truncated(fault) => write!(f, "truncated {fault}"),
            Cause::Malformed(fault) => write!(f, "malformed {fault}"),
            Cause::Encrypted(cure) => write!(f, "the key is encrypted; remove the passphrase with `{cure}`"),
            Cause::Length { expected, found, origin } => {
                match origin {
                    Origin::Raw => write!(f, "found {found} raw bytes")?,
                    Origin::Digits(Digits::Hex) => write!(f, "found {found} bytes of hex")?,
                    Origin::Digits(Digits::Base64) => write!(f, "found {found} bytes of base64")?,
                    Origin::Named(_) => write!(f, "malformed key: found {found} bytes")?,
                }
                match expected {
                    Some((name, length)) => write!(f, ", expected {length} for {name}"),
                    None => f.write_str(", a length that does not tell the algorithm"),
                }
            }
            Cause::Invalid(error) => write!(f, "malformed key: {error}"),
            Cause::WrongRole { wanted: Role::Secret } => f.write_str("found a public key where a secret key is needed"),
            Cause::WrongRole { wanted: Role::Public } => f.write_str("found a secret key where a public key is needed"),
            Cause::UnknownRole => f.write_str("nothing tells whether a secret or a public key is meant"),
            Cause::WrongAlgorithm { expected, found } => write!(f, "the key is for {found}, not {expected}"),
            Cause::Unsupported(name) => write!(f, "the key is for {name}, which is not supported"),
            Cause::MoreThanOne => f.write_str("found more than one key; keep only the one that is meant"),
            Cause::Mismatch => f.write_str("the public key stored with the secret does not match it"),
            Cause::NotDigits => f.write_str("not a key in hex or base64"),
            Cause::NotA(wanted) => write!(f, "not a {wanted}; the forms that are read are hex, base64 and raw"),
            Cause::Fields { expected, found } => {
                write!(f, "wrong number of fields: found {found}, expected {expected}")
            }
        }
    }
}

impl core::error::Error for Error {}
