//! The calling rules that every function shares.

use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;

use curvet::{ByteArray, Error, leaving_no_copies};

use crate::failure::Failure;

/// Memory that the caller passed. It may be null or overlap another, so it is no slice until a call has checked it.
#[derive(Clone, Copy)]
pub struct Buffer {
    start: *mut u8,
    len: usize,
}

impl Buffer {
    pub fn new(start: *const u8, len: usize) -> Self {
        Self { start: start.cast_mut(), len }
    }

    /// `count` items of `size` bytes. A length that overflows becomes one that [`call`] refuses.
    pub fn packed(start: *const u8, size: usize, count: usize) -> Self {
        Self::new(start, size.saturating_mul(count))
    }

    /// Refuses a buffer that is impossibly long, or null and not empty.
    pub fn check(self) -> Result<Self, Failure> {
        isize::try_from(self.len).or(Err(Failure::Count))?;
        if self.start.is_null() && self.len != 0 { Err(Failure::Null) } else { Ok(self) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let starts_inside = |a: Self, b: Self| a.len != 0 && a.start.addr().wrapping_sub(b.start.addr()) < b.len;
        starts_inside(self, other) || starts_inside(other, self)
    }

    /// # Safety
    /// It is empty or readable, and nothing writes to it while the slice lives.
    pub unsafe fn read<'a>(self) -> &'a [u8] {
        // SAFETY: the caller's promise. An empty buffer may be null, which no slice may be.
        if self.len == 0 { &[] } else { unsafe { slice::from_raw_parts(self.start, self.len) } }
    }

    /// Zeroes it, since C may pass uninitialised memory, and lends it. A null buffer gives an empty slice.
    ///
    /// # Safety
    /// It is null or writable, and nothing else uses it while the slice lives.
    pub unsafe fn clear<'a>(self) -> &'a mut [u8] {
        if self.start.is_null() {
            return &mut [];
        }
        // SAFETY: the caller's promise, and the bytes are initialised before the slice is made.
        unsafe {
            self.start.write_bytes(0, self.len);
            slice::from_raw_parts_mut(self.start, self.len)
        }
    }
}

/// Runs `body` if no buffer is null or impossibly long, and gives the return code.
///
/// A failure zeroes the outputs, and a panic is a failure.
///
/// # Safety
/// Each output is null, impossibly long or writable.
#[inline]
pub unsafe fn call(outputs: &[Buffer], inputs: &[Buffer], body: impl FnOnce() -> Result<(), Failure>) -> c_int {
    let mut buffers = outputs.iter().chain(inputs);
    if buffers.clone().any(|buffer| matches!(buffer.check(), Err(Failure::Count))) {
        // The outputs' true lengths are unknown, so they cannot be zeroed.
        return Failure::Count.code();
    }
    let outcome = if buffers.any(|buffer| buffer.check().is_err()) {
        Err(Failure::Null)
    } else {
        catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(Failure::Internal))
    };
    let Err(failure) = outcome else { return 0 };
    if failure != Failure::SomeRefused {
        for output in outputs {
            // SAFETY: it is null or writable, and `body` has ended, with every slice that it made.
            unsafe { output.clear() };
        }
    }
    failure.code()
}

/// Has `compute` fill `output`. If that overlaps one of the `inputs`, it fills a copy first.
///
/// # Safety
/// `output` is writable and as long as `B`, and `compute` reads only the `inputs`. No slice of them outlives it.
#[inline]
pub unsafe fn write_result<B: ByteArray>(
    output: Buffer,
    inputs: &[Buffer],
    compute: impl FnOnce(&mut [u8]) -> Result<(), Error>,
) -> Result<(), Failure> {
    if !inputs.iter().any(|input| input.overlaps(output)) {
        // SAFETY: the caller's promise, and no input shares a byte with this slice.
        return Ok(compute(unsafe { output.clear() })?);
    }
    // The frames hold the result once, which is less than the several copies that the argument allows for.
    leaving_no_copies(size_of::<B>() / 2, || {
        let mut result = B::ZEROS;
        compute(result.as_mut())?;
        // SAFETY: the caller's promise.
        unsafe { output.clear() }.copy_from_slice(result.as_ref());
        Ok(())
    })
}

/// Like [`call`], but refuses an output that overlaps any other buffer, and so can lend `body` all of them at once.
///
/// # Safety
/// Each buffer is null, impossibly long, or the caller's to lend: outputs for writing, inputs for reading.
#[inline]
pub unsafe fn call_disjoint<const OUTPUTS: usize, const INPUTS: usize>(
    outputs: [Buffer; OUTPUTS],
    inputs: [Buffer; INPUTS],
    body: impl FnOnce([&mut [u8]; OUTPUTS], [&[u8]; INPUTS]) -> Result<(), Failure>,
) -> c_int {
    let overlaps = |i: usize| outputs[..i].iter().chain(&inputs).any(|other| other.overlaps(outputs[i]));
    // SAFETY: `call` runs the closure only on real buffers, and each mutable slice is apart from all the others.
    unsafe {
        call(&outputs, &inputs, || {
            if (0..OUTPUTS).any(overlaps) {
                return Err(Failure::Overlap);
            }
            body(outputs.map(|output| output.clear()), inputs.map(|input| input.read()))
        })
    }
}

/// Drops what a call has prepared.
///
/// # Safety
/// It is null, or a box that the caller gives up.
pub unsafe fn free<T>(prepared: *mut T) {
    if !prepared.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(prepared) });
    }
}
