//! Items of one size, back to back in a slice of bytes.

#[inline]
pub fn nth(packed: &[u8], size: usize, index: usize) -> &[u8] {
    &packed[index * size..][..size]
}

#[inline]
pub fn nth_mut(packed: &mut [u8], size: usize, index: usize) -> &mut [u8] {
    &mut packed[index * size..][..size]
}
