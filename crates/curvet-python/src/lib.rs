//! `curvet._native`. The package's Python code gives it its names, and turns arrays into flat buffers.

mod batch;
mod buffers;
mod errors;
mod hpke;
mod key;
mod ristretto;
mod threads;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::{encapsulate_batch, exchange_batch, generate_batch, hash_batch, public_batch, verify_each};
    #[pymodule_export]
    use super::hpke::{hpke_open, hpke_seal};
    #[pymodule_export]
    use super::key::{Key, facts, sizes};
    #[pymodule_export]
    use super::ristretto::Scalar;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyo3::pyfunction]
    fn backend() -> &'static str {
        curvet::backend()
    }

    #[pyo3::pyfunction]
    fn algorithms() -> Vec<&'static str> {
        curvet::Algorithm::all().iter().map(|algorithm| algorithm.name()).collect()
    }
}
