//! The library's errors, as Python's.

use curvet::Error;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(curvet._errors, RefusedKeyError);
pyo3::import_exception!(curvet._errors, InvalidSignature);
pyo3::import_exception!(curvet._errors, InvalidCiphertext);
pyo3::import_exception!(curvet._errors, KeyFileError);

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Length { .. } | Error::UnknownAlgorithm | Error::WrongKind { .. } => PyValueError::new_err(message),
        Error::Random(_) => PyOSError::new_err(message),
        Error::TooMany => PyMemoryError::new_err(message),
        Error::MalformedSignature | Error::WrongSignature => InvalidSignature::new_err(message),
        Error::MalformedCiphertext | Error::WrongCiphertext => InvalidCiphertext::new_err(message),
        _ => RefusedKeyError::new_err(message),
    }
}

pub fn raise_for_item(index: usize, error: Error) -> PyErr {
    RefusedKeyError::new_err((format!("item {index}: {error}"), index))
}
