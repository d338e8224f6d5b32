//! Hashing and blinding on packed bytes, with an element in each vector lane.

use super::encoding::{decode_all, encode_all, map_all};
use super::{Point, Scalar};
use crate::cpu::{Cpu, MAX_LANES, guarded};
use crate::curve::expand::Expander;
use crate::field::Words;
use crate::group::edwards::Extended;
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

#[inline(never)]
fn hash_all<'m>(cpu: Cpu, out: &mut [[u8; 32]], message: &dyn Fn(usize) -> &'m [u8], tag: Tag) {
    let expander = Expander::<sha2::Sha512>::new(tag);
    for (group, out) in out.chunks_mut(MAX_LANES).enumerate() {
        let (mut uniform, mut sums) = ([0; 64 * MAX_LANES], [Extended::IDENTITY; MAX_LANES]);
        let uniform = &mut uniform[..64 * out.len()];
        for (i, bytes) in uniform.chunks_mut(64).enumerate() {
            expander.expand(bytes, message(group * MAX_LANES + i));
        }
        for (halves, sums) in uniform.as_chunks().0.chunks(MAX_LANES).zip(sums.chunks_mut(MAX_LANES / 2)) {
            let points = map_all(cpu, halves);
            let pairs = points[..halves.len()].as_chunks().0;
            sums.iter_mut().zip(pairs).for_each(|(sum, [first, second])| *sum = first.add(second));
        }
        out.copy_from_slice(&encode_all(cpu, &sums[..out.len()])[..out.len()]);
    }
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
    guarded(Point::STACK.batch, |cpu| {
        Error::SecretOutOfRange.unless(!scalar.0.zero_mask())?;
        Error::of_batch(items, status, |status| multiply_all(cpu, out, status, scalar, elements))
    })
}

fn multiply_all(cpu: Cpu, out: &mut [u8], status: &mut [Result<(), Error>], scalar: &Scalar, elements: &[u8]) {
    let outputs = out.as_chunks_mut().0.chunks_mut(MAX_LANES).zip(status.chunks_mut(MAX_LANES));
    for (encodings, (out, status)) in elements.as_chunks().0.chunks(MAX_LANES).zip(outputs) {
        // A refused element becomes the identity, whose encoding is zeros.
        let decoded = decode_all(cpu, encodings);
        let points = &mut decoded.map(|point| point.unwrap_or(Extended::IDENTITY))[..out.len()];
        for ((status, point), bytes) in status.iter_mut().zip(decoded).zip(encodings) {
            *status = point.and(Error::IdentityKey.unless(!<[u64; 4]>::read(bytes).zero_mask()));
        }
        Extended::multiply_many(cpu, points, |point| point, &scalar.0);
        out.copy_from_slice(&encode_all(cpu, points)[..out.len()]);
    }
}
