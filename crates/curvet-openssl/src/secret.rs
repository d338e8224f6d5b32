//! Secret bytes that never move. Moving a key by value would leave copies of it on the stack.

use std::sync::Arc;

use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

/// Clones share one place on the heap, which the last of them wipes.
#[derive(Clone)]
pub struct Secret(Arc<Zeroizing<Vec<u8>>>);

impl Secret {
    /// Lets `fill` write the bytes where they will stay.
    pub fn filled<E>(length: usize, fill: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<Self, E> {
        let mut bytes = Zeroizing::new(vec![0; length]);
        fill(&mut bytes).map(|()| Self(Arc::new(bytes)))
    }

    pub fn copy_of(source: &[u8]) -> Self {
        let mut bytes = Zeroizing::new(vec![0; source.len()]);
        // SAFETY: the new place has the source's length.
        unsafe { copy_bytewise(source, bytes.as_mut_ptr()) };
        Self(Arc::new(bytes))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.bytes().ct_eq(other.bytes()).into()
    }
}

/// `memcpy` would leave the bytes in a vector register, which the next signal or lazily bound call saves on the stack.
///
/// # Safety
/// `place` has room for `source`, and does not overlap it.
pub unsafe fn copy_bytewise(source: &[u8], place: *mut u8) {
    for (i, byte) in source.iter().enumerate() {
        // SAFETY: the caller's promise.
        unsafe { place.add(i).write_volatile(std::ptr::read_volatile(byte)) };
    }
}
