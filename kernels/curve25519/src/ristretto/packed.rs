//! Hashing and blinding on packed bytes, with an element in each vector lane.

use arith::cpu::{Cpu, MAX_LANES};
use arith::curve::{expand::BatchExpander, sums::Number};
use arith::field::Words;
use arith::group::edwards::Extended;
use arith::{Error, Tag};

use super::encoding::{decode_all, encode_all, map_all};

/// Writes the encoding of each message's hash.
#[inline(never)]
pub fn hash_all<'m>(cpu: Cpu, out: &mut [[u8; 32]], message: &dyn Fn(usize) -> &'m [u8], tag: Tag) {
    let expander = BatchExpander::new(tag);
    for (group, out) in out.chunks_mut(MAX_LANES).enumerate() {
        let mut uniform = [[0; 64]; MAX_LANES];
        let mut sums = [Extended::IDENTITY; MAX_LANES];
        let uniform = &mut uniform[..out.len()];
        expander.expand_each(cpu, uniform, |item| message(group * MAX_LANES + item));
        for (halves, sums) in uniform.as_flattened().as_chunks().0.chunks(MAX_LANES).zip(sums.chunks_mut(MAX_LANES / 2))
        {
            let points = map_all(cpu, halves);
            let pairs = points[..halves.len()].as_chunks().0;
            sums.iter_mut().zip(pairs).for_each(|(sum, [first, second])| *sum = first.add(second));
        }
        out.copy_from_slice(&encode_all(cpu, &sums[..out.len()])[..out.len()]);
    }
}

/// Multiplies each element by the scalar. A refused one, which the identity is, gives zeros.
pub fn multiply_all(cpu: Cpu, out: &mut [u8], status: &mut [Result<(), Error>], scalar: &Number, elements: &[u8]) {
    let outputs = out.as_chunks_mut().0.chunks_mut(MAX_LANES).zip(status.chunks_mut(MAX_LANES));
    for (encodings, (out, status)) in elements.as_chunks().0.chunks(MAX_LANES).zip(outputs) {
        // A refused element becomes the identity, whose encoding is zeros.
        let decoded = decode_all(cpu, encodings);
        let points = &mut decoded.map(|point| point.unwrap_or(Extended::IDENTITY))[..out.len()];
        for ((status, point), bytes) in status.iter_mut().zip(decoded).zip(encodings) {
            *status = point.and(Error::IdentityKey.unless(!<[u64; 4]>::read(bytes).zero_mask()));
        }
        Extended::multiply_many(cpu, points, |point| point, scalar);
        out.copy_from_slice(&encode_all(cpu, points)[..out.len()]);
    }
}
