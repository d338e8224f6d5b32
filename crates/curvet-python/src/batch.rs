//! Batches that belong to no key.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::buffers::{Buffer, Outputs, count, total};
use crate::key::algorithm;
use crate::threads::{Batch, part};

type Written<'py> = PyResult<Option<Bound<'py, PyBytes>>>;

/// Secrets only.
#[pyfunction]
pub fn generate_batch<'py>(
    py: Python<'py>,
    system: &str,
    items: usize,
    threads: Option<NonZeroUsize>,
) -> PyResult<Bound<'py, PyBytes>> {
    let algorithm = algorithm(system)?;
    let size = algorithm.secret_bytes();
    PyBytes::new_with(py, total(items, size)?, |out| {
        Batch { out, size, ok: None, threads }.run(py, |_, out, _| algorithm.generate_secrets(out))
    })
}

#[pyfunction]
pub fn public_batch<'py>(
    py: Python<'py>,
    system: &str,
    secrets: Buffer,
    out: Option<Buffer>,
    threads: Option<NonZeroUsize>,
) -> Written<'py> {
    let algorithm = algorithm(system)?;
    let (secret, size) = (algorithm.secret_bytes(), algorithm.public_bytes());
    Outputs { out, ok: None }.fill(py, [&secrets], [count("secrets", &secrets, secret)?, size], |[secrets], out, ok| {
        Batch { out, size, ok, threads }.run(py, |items, out, status| {
            let secrets = part(secrets, secret, &items);
            if algorithm.public_keys_into(out, secrets).is_err() {
                // The library names no item, so each is tried alone.
                for ((out, secret), status) in out.chunks_mut(size).zip(secrets.chunks(secret)).zip(status) {
                    *status = algorithm.public_key(out, secret).inspect_err(|_| out.fill(0));
                }
            }
            Ok(())
        })
    })
}

#[pyfunction]
pub fn exchange_batch<'py>(
    py: Python<'py>,
    system: &str,
    secrets: Buffer,
    peers: Buffer,
    out: Option<Buffer>,
    ok: Option<Buffer>,
    threads: Option<NonZeroUsize>,
) -> Written<'py> {
    let algorithm = algorithm(system)?;
    let (secret, public, size) =
        (algorithm.secret_bytes(), algorithm.public_bytes(), algorithm.shared_bytes().unwrap_or(1));
    let (items, others) = (count("secrets", &secrets, secret)?, count("peers", &peers, public)?);
    if items != others {
        return Err(PyValueError::new_err(format!("there are {items} secrets, but {others} peers")));
    }
    Outputs { out, ok }.fill(py, [&secrets, &peers], [items, size], |[secrets, peers], out, ok| {
        Batch { out, size, ok, threads }.run(py, |items, out, status| {
            algorithm.agree_into(out, status, part(secrets, secret, &items), part(peers, public, &items))
        })
    })
}

/// Messages come as Arrow has them: message `i` is `data[offsets[i]..offsets[i + 1]]`, in 64-bit offsets.
#[pyfunction]
pub fn hash_batch<'py>(
    py: Python<'py>,
    is_ristretto: bool,
    data: Buffer,
    offsets: Buffer,
    tag: Buffer,
    out: Option<Buffer>,
    threads: Option<NonZeroUsize>,
) -> Written<'py> {
    let offsets = Vec::from_iter(offsets.bytes().as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes)));
    if !offsets.is_sorted() || offsets.last().is_some_and(|&end| end > data.bytes().len() as u64) {
        return Err(PyValueError::new_err("the items' offsets are out of order, or past their bytes"));
    }
    Outputs { out, ok: None }.fill(py, [&data, &tag], [offsets.len().saturating_sub(1), 32], |[data, tag], out, ok| {
        Batch { out, size: 32, ok, threads }.run(py, |items, out, _| {
            let messages = Vec::from_iter(items.map(|i| &data[offsets[i] as usize..offsets[i + 1] as usize]));
            let hash_into =
                if is_ristretto { curvet::ristretto255::hash_into } else { curvet::x25519::hash_to_curve_into };
            hash_into(out, &messages, tag)
        })
    })
}
