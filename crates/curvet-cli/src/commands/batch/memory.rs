//! Buffers that are wiped, and the check that there is room for them.
//!
//! An allocation that fails aborts the process, wherever it is made. So a batch asks beforehand for all that it may need.

use std::hint::black_box;

use zeroize::Zeroizing;

use crate::failure::{Failure, Outcome};

/// More than one thread's buffers take at worst, with the copies that they leave as they grow.
pub const BUFFER_BYTES: usize = 4 << 20;

/// Bytes that may be secret.
pub type Wiped = Zeroizing<Vec<u8>>;

/// Whether `bytes` more could be allocated now. They are never touched, so this costs only address space.
pub fn has_room(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    // The compiler may drop an allocation that nothing uses, and take it for a success.
    black_box(probe);
    is_granted
}

pub fn check_room(bytes: usize) -> Outcome {
    let cause = || format!("out of memory; it needs {} MiB more", bytes.div_ceil(1 << 20));
    if has_room(bytes) { Ok(()) } else { Err(Failure::about("batch", cause())) }
}

/// Makes room for `more` bytes. `Vec` would grow by itself, but leave a copy behind.
#[inline]
pub fn reserve(buffer: &mut Wiped, more: usize) {
    if buffer.capacity() - buffer.len() < more {
        let mut larger = Vec::with_capacity((buffer.len() + more).next_power_of_two());
        larger.extend_from_slice(buffer);
        *buffer = larger.into();
    }
}

#[inline]
pub fn append(buffer: &mut Wiped, bytes: &[u8]) {
    reserve(buffer, bytes.len());
    buffer.extend_from_slice(bytes);
}
