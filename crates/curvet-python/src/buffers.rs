//! Python's buffers as slices, which stay put while the interpreter runs other threads.
//!
//! As with `hashlib`, the caller must not change a buffer during a call. Nothing here indexes by what one holds.
#![allow(unsafe_code, reason = "a buffer is a pointer and a length")]

use std::ops::Range;
use std::slice;

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use zeroize::{Zeroize, Zeroizing};

use crate::threads::Finished;

/// Contiguous bytes.
pub struct Buffer(PyBuffer<u8>);

impl<'py> FromPyObject<'_, 'py> for Buffer {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let Ok(buffer) = PyBuffer::get(&object) else {
            return Err(PyTypeError::new_err(format!("expected bytes, not {}", object.get_type().name()?)));
        };
        if buffer.is_c_contiguous() {
            Ok(Self(buffer))
        } else {
            Err(PyValueError::new_err("the bytes are not contiguous"))
        }
    }
}

impl Buffer {
    pub fn bytes(&self) -> &[u8] {
        match self.0.len_bytes() {
            0 => &[],
            // SAFETY: the exporter keeps so many contiguous bytes until the buffer is released.
            length => unsafe { slice::from_raw_parts(self.0.buf_ptr().cast(), length) },
        }
    }

    fn addresses(&self) -> Range<usize> {
        self.0.buf_ptr().addr()..self.0.buf_ptr().addr() + self.0.len_bytes()
    }

    /// The places of this buffer's bytes that belong to `other` too.
    fn overlap(&self, other: &Self) -> Option<Range<usize>> {
        let (ours, theirs) = (self.addresses(), other.addresses());
        let (start, end) = (ours.start.max(theirs.start), ours.end.min(theirs.end));
        (start < end).then(|| start - ours.start..end - ours.start)
    }

    fn try_copy(&self) -> PyResult<Zeroizing<Vec<u8>>> {
        let mut copy = Zeroizing::new(Vec::new());
        copy.try_reserve_exact(self.bytes().len())
            .map_err(|_| PyMemoryError::new_err("memory cannot hold a copy of the input that an output overlaps"))?;
        copy.extend_from_slice(self.bytes());
        Ok(copy)
    }

    fn check_output(&self, name: &str, length: usize) -> PyResult<()> {
        match self.0.len_bytes() {
            _ if self.0.readonly() => Err(PyTypeError::new_err(format!("{name} is not writable"))),
            found if found != length => Err(PyValueError::new_err(format!("{name} has {found} bytes, not {length}"))),
            _ => Ok(()),
        }
    }

    /// # Safety
    /// `check_output` has passed, and no other slice in use overlaps this one.
    unsafe fn bytes_mut(&mut self) -> &mut [u8] {
        match self.0.len_bytes() {
            0 => &mut [],
            // SAFETY: as in `bytes`, and the caller's promise.
            length => unsafe { slice::from_raw_parts_mut(self.0.buf_ptr().cast(), length) },
        }
    }
}

/// Where a batch's results go, if the caller has said.
pub struct Outputs {
    pub out: Option<Buffer>,
    pub ok: Option<Buffer>,
}

impl Outputs {
    /// Gives `work` the inputs, room for `items` results of `size` bytes, and `ok`. An input that an output overlaps
    /// is copied first. Returns new bytes unless there is an `out`.
    ///
    /// If the work stops short, its outputs are wiped and any input that they overwrote is put back. If it finishes
    /// with a refusal, the caller's `out` keeps the other items' results.
    pub fn fill<'py, const N: usize>(
        self,
        py: Python<'py>,
        system: &str,
        inputs: [&Buffer; N],
        [items, size]: [usize; 2],
        work: impl FnOnce([&[u8]; N], &mut [u8], Option<&mut [u8]>) -> PyResult<Finished>,
    ) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let (Self { mut out, mut ok }, length) = (self, total(items, size)?);
        out.iter().try_for_each(|out| out.check_output("out", length))?;
        ok.iter().try_for_each(|ok| ok.check_output("ok", items))?;
        if out.as_ref().zip(ok.as_ref()).is_some_and(|(out, ok)| out.overlap(ok).is_some()) {
            return Err(PyValueError::new_err("out and ok overlap"));
        }
        let mut copies = [const { None }; N];
        for (copy, input) in copies.iter_mut().zip(inputs) {
            if out.iter().chain(&ok).any(|output| output.overlap(input).is_some()) {
                *copy = Some(input.try_copy()?);
            }
        }

        let sources = std::array::from_fn(|i| copies[i].as_ref().map_or_else(|| inputs[i].bytes(), |copy| &copy[..]));
        // SAFETY: both were checked, and overlap neither each other nor an input that is still used.
        let [results, flags] =
            [&mut out, &mut ok].map(|output| output.as_mut().map(|output| unsafe { output.bytes_mut() }));
        let mut has_stopped_short = false;
        let run = |results: &mut [u8]| {
            let refusal = work(sources, results, flags).inspect_err(|_| has_stopped_short = true)?;
            refusal.map_or(Ok(()), |refusal| Err(refusal.raise(system)))
        };
        let outcome = match results {
            Some(results) => run(results).map(|()| None),
            None => new_bytes(py, length, run).map(Some),
        };

        for output in out.iter_mut().chain(&mut ok).filter(|_| has_stopped_short) {
            let overlaps = inputs.map(|input| output.overlap(input).zip(input.overlap(output)));
            // SAFETY: it was checked, and the slices that the work had are no longer in use.
            let bytes = unsafe { output.bytes_mut() };
            bytes.zeroize();
            for ((in_output, in_input), copy) in
                overlaps.into_iter().zip(&copies).filter_map(|(at, copy)| at.zip(copy.as_ref()))
            {
                bytes[in_output].copy_from_slice(&copy[in_input]);
            }
        }
        outcome
    }
}

/// New bytes. If `fill` fails nobody else can reach what it wrote, so that is wiped.
pub fn new_bytes<'py>(
    py: Python<'py>,
    length: usize,
    fill: impl FnOnce(&mut [u8]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, length, |bytes| fill(bytes).inspect_err(|_| bytes.zeroize()))
}

pub fn total(items: usize, size: usize) -> PyResult<usize> {
    let total = items.checked_mul(size).filter(|&total| isize::try_from(total).is_ok());
    total.ok_or_else(|| crate::errors::raise(curvet::Error::TooMany))
}

/// The number of items in a packed buffer.
pub fn count(name: &str, buffer: &Buffer, size: usize) -> PyResult<usize> {
    match buffer.bytes().len() {
        length if length % size == 0 => Ok(length / size),
        length => Err(PyValueError::new_err(format!("{name} has {length} bytes, which is no multiple of {size}"))),
    }
}
