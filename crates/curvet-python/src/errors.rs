//! The library's errors, as Python's.

use curvet::Error;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(curvet._errors, RefusedKeyError);
pyo3::import_exception!(curvet._errors, InvalidSignature);
pyo3::import_exception!(curvet._errors, InvalidCiphertext);
pyo3::import_exception!(curvet._errors, KeyFileError);

/// An item of a batch that was not fit for use.
#[derive(Clone, Copy)]
pub struct Refusal {
    pub index: usize,
    pub cause: Error,
    /// Otherwise it is a key or a point.
    pub is_of_ciphertext: bool,
}

impl Refusal {
    pub fn raise(self, system: &str) -> PyErr {
        let arguments = (format!("item {}: {}", self.index, describe(system, self.cause)), self.index);
        if self.is_of_ciphertext { InvalidCiphertext::new_err(arguments) } else { RefusedKeyError::new_err(arguments) }
    }
}

pub fn raise(error: Error) -> PyErr {
    exception(error, error.to_string())
}

/// For an error that a secret key of this system may have caused.
pub fn raise_in(system: &str, error: Error) -> PyErr {
    exception(error, describe(system, error))
}

/// Most secrets that are out of range were written in the other byte order.
fn describe(system: &str, error: Error) -> String {
    match (error, system) {
        (Error::SecretOutOfRange, "bls12381") => format!("{error}; {system} reads it as big-endian"),
        (Error::SecretOutOfRange, "blsbn254") => format!("{error}; {system} reads it as little-endian"),
        _ => error.to_string(),
    }
}

fn exception(error: Error, message: String) -> PyErr {
    match error {
        Error::Length { .. } | Error::TooLong { .. } | Error::UnknownAlgorithm | Error::WrongKind { .. } => {
            PyValueError::new_err(message)
        }
        Error::Random(_) => PyOSError::new_err(message),
        Error::TooMany => PyMemoryError::new_err(message),
        Error::MalformedSignature | Error::WrongSignature => InvalidSignature::new_err(message),
        Error::MalformedCiphertext | Error::WrongCiphertext => InvalidCiphertext::new_err(message),
        _ => RefusedKeyError::new_err(message),
    }
}
