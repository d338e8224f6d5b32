//! Hashing and blinding on packed bytes, with an element in each vector lane.

use arith::cpu::{guarded, try_guarded};
use arith::field::Words;
use curve25519::ristretto::packed::{hash_all, multiply_all};

use super::{Point, Scalar};
use crate::{Error, Tag};

/// Writes the encoding of each message's [hash](crate::group::HashToGroup::hash) to `out`.
///
/// # Errors
/// [`Error::Length`] unless `out` has 32 bytes for each message, and [`Error::EmptyTag`]. Nothing is written then.
pub fn hash_into(out: &mut [u8], messages: &[impl AsRef<[u8]>], tag: &[u8]) -> Result<(), Error> {
    Error::check_length(messages.len().saturating_mul(32), out.len())?;
    let tag = Tag::new(tag)?;
    guarded(Point::STACK.batch, |cpu| hash_all(cpu, out.as_chunks_mut().0, &|item| messages[item].as_ref(), tag));
    Ok(())
}

/// Multiplies each packed element by one scalar, as blinding does; its inverse unblinds. The verdict on each goes to
/// `status`. Unlike [`from_bytes`](crate::group::Group::from_bytes) it refuses the identity, which no scalar hides.
///
/// # Errors
/// [`Error::SomeRefused`] if an element is refused: its output is zeros, and the others are good. Any other error means
/// that the scalar is zero or the lengths do not fit together, and nothing is written.
#[inline(never)]
pub fn mul_many_into(
    out: &mut [u8],
    status: &mut [Result<(), Error>],
    scalar: &Scalar,
    elements: &[u8],
) -> Result<(), Error> {
    let items = Error::count_items(elements, 32)?;
    Error::check_length(elements.len(), out.len())?;
    try_guarded(Point::STACK.batch, |cpu| {
        Error::SecretOutOfRange.unless(!scalar.0.zero_mask())?;
        Error::of_batch(items, status, |status| multiply_all(cpu, out, status, &scalar.0, elements))
    })
}
