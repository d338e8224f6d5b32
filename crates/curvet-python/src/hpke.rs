//! HPKE's two calls.

use curvet::hpke::front_end::{self, Keys};
use curvet::hpke::{Aead, Kdf, Options, TAG_BYTES};
use curvet::{Error, SystemRandom};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::buffers::{Buffer, new_bytes};
use crate::errors::{InvalidCiphertext, raise};
use crate::key::Key;

/// The `info`, the `aad`, and the names of the KDF and the AEAD.
type Choices = (Buffer, Buffer, String, String);

fn options((info, aad, kdf, aead): &Choices) -> PyResult<Options<'_>> {
    fn named<T: Copy + std::str::FromStr>(
        what: &str,
        name: &str,
        all: &[T],
        name_of: fn(T) -> &'static str,
    ) -> PyResult<T> {
        let names = || Vec::from_iter(all.iter().map(|&one| name_of(one))).join(", ");
        name.parse().map_err(|_| PyValueError::new_err(format!("{what} must be one of {}", names())))
    }
    let (kdf, aead) = (named("kdf", kdf, Kdf::ALL, Kdf::name)?, named("aead", aead, Aead::ALL, Aead::name)?);
    Ok(Options::new().info(info.bytes()).aad(aad.bytes()).kdf(kdf).aead(aead))
}

fn keys_of(key: &Key) -> PyResult<Keys> {
    Keys::of(key.algorithm)
        .map_err(|error| PyTypeError::new_err(format!("the key is for {}, and {error}", key.algorithm)))
}

#[pyfunction]
pub fn hpke_seal<'py>(
    py: Python<'py>,
    key: &Key,
    plaintext: Buffer,
    choices: Choices,
) -> PyResult<Bound<'py, PyBytes>> {
    let (recipient, options) = ((keys_of(key)?.public)(&key.bytes).map_err(raise)?, options(&choices)?);
    let plaintext = plaintext.bytes();
    new_bytes(py, recipient.enc_bytes() + plaintext.len() + TAG_BYTES, |sealed| {
        py.detach(|| front_end::seal_into(sealed, &*recipient, plaintext, options, &mut SystemRandom)).map_err(raise)
    })
}

#[pyfunction]
pub fn hpke_open<'py>(py: Python<'py>, key: &Key, sealed: Buffer, choices: Choices) -> PyResult<Bound<'py, PyBytes>> {
    let (keys, options) = (keys_of(key)?, options(&choices)?);
    let secret = &**key.for_hpke.get_or_init(|| (keys.secret)(&key.bytes)).as_ref().map_err(|&error| raise(error))?;
    // The key of small order is the one inside the message.
    let refuse = |error| {
        InvalidCiphertext::new_err(if error == Error::SmallOrder { Error::NotAuthentic } else { error }.to_string())
    };
    let sealed = sealed.bytes();
    new_bytes(py, front_end::plaintext_bytes(secret.enc_bytes(), sealed.len()).map_err(refuse)?, |plaintext| {
        py.detach(|| front_end::open_into(plaintext, secret, sealed, options)).map_err(refuse)
    })
}
