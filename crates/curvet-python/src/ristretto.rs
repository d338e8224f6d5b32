//! A scalar of ristretto255, which blinds and unblinds.

use std::num::NonZeroUsize;

use curvet::group::Scalar as _;
use curvet::{Error, ristretto255};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use zeroize::Zeroizing;

use crate::buffers::{Buffer, Outputs, count};
use crate::errors::raise;
use crate::threads::{Batch, part};

/// Never zero.
#[pyclass(frozen, module = "curvet._native")]
pub struct Scalar(ristretto255::Scalar);

impl Drop for Scalar {
    fn drop(&mut self) {
        self.0.wipe();
    }
}

impl Scalar {
    fn nonzero(scalar: Result<ristretto255::Scalar, Error>) -> PyResult<Self> {
        let scalar = scalar.map(Self).map_err(raise)?;
        if scalar.0 == ristretto255::Scalar::ZERO { Err(raise(Error::SecretOutOfRange)) } else { Ok(scalar) }
    }
}

#[pymethods]
impl Scalar {
    #[new]
    fn new(data: Buffer) -> PyResult<Self> {
        Self::nonzero(data.bytes().try_into())
    }

    #[staticmethod]
    fn generate() -> PyResult<Self> {
        Self::nonzero(ristretto255::Scalar::random())
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &Zeroizing::new(self.0.to_bytes())[..])
    }

    fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn inverse(&self) -> Self {
        Self(self.0.invert().unwrap_or(self.0))
    }

    fn multiply_many<'py>(
        &self,
        py: Python<'py>,
        points: Buffer,
        out: Option<Buffer>,
        ok: Option<Buffer>,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Option<Bound<'py, PyBytes>>> {
        Outputs { out, ok }.fill(
            py,
            "ristretto255",
            [&points],
            [count("points", &points, 32)?, 32],
            |[points], out, ok| {
                Batch { out, size: 32, ok, threads }.run(py, |items, out, status| {
                    ristretto255::mul_many_into(out, status, &self.0, part(points, 32, &items))
                })
            },
        )
    }
}
