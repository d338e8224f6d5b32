//! Batches: a ladder or comb in each lane, and one inversion for each chunk.

use super::{Rfc7748, clamp, decode, multiply_base, verdict};
use crate::Error;
use crate::agreement::system::Secrets;
use crate::cpu::{Cpu, MAX_LANES};
use crate::curve::ladder::Ladder;
use crate::curve::montgomery::Integer;
use crate::field::Words;
use crate::field::dispatch::{self, Lanes};
use crate::field::inversion::{DivideAll, Fraction};
use zeroize::Zeroize;

/// Items that share an inversion. Their fractions stay in the first-level cache.
pub(super) const CHUNK: usize = 128;

pub fn public_keys<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    multiply_all::<C>(cpu, out, Secrets::Each(secrets), |_, lanes, scalars, out| {
        multiply_base::<C>(cpu, lanes, scalars, out);
    });
}

pub fn agree_batch<C: Rfc7748>(
    cpu: Cpu,
    out: &mut [u8],
    status: &mut [Result<(), Error>],
    secrets: Secrets,
    peers: &[u8],
) {
    multiply_all::<C>(cpu, out, secrets, |first, lanes, scalars, out| {
        let mut points = [Words::small(0); MAX_LANES];
        let points = &mut points[..scalars.len()];
        for (point, peer) in points.iter_mut().zip(peers[first * C::BYTES..].chunks_exact(C::BYTES)) {
            *point = decode::<C>(peer);
        }
        dispatch::run(cpu, lanes, Ladder::<C> { scalars, points, out });
    });
    for ((status, shared), peer) in status.iter_mut().zip(out.chunks_exact(C::BYTES)).zip(peers.chunks_exact(C::BYTES))
    {
        *status = verdict::<C>(cpu, shared, peer);
    }
}

/// Fills `out`, giving `multiply` a group of items at a time: the number of its first, and their clamped scalars.
fn multiply_all<C: Rfc7748>(
    cpu: Cpu,
    out: &mut [u8],
    secrets: Secrets,
    multiply: impl Fn(usize, Lanes, &[Integer<C>], &mut [Fraction<Integer<C>>]),
) {
    let (mut scalars, mut fractions) = ([Integer::<C>::small(0); MAX_LANES], [Fraction::zeros(); CHUNK]);
    for (chunk, out) in out.chunks_mut(CHUNK * C::BYTES).enumerate() {
        let fractions = &mut fractions[..out.len() / C::BYTES];
        for (group, lanes) in dispatch::groups(cpu, fractions.len()) {
            let (first, scalars) = (chunk * CHUNK + group.start, &mut scalars[..group.len()]);
            for (lane, scalar) in scalars.iter_mut().enumerate() {
                *scalar = clamp::<C>(secrets.get(first + lane, C::BYTES));
            }
            multiply(first, lanes, scalars, &mut fractions[group]);
        }
        dispatch::scalar(cpu, DivideAll::<C::Prime>(fractions));
        for (fraction, out) in fractions.iter_mut().zip(out.chunks_exact_mut(C::BYTES)) {
            fraction.numerator.write(out);
            fraction.numerator.as_mut().zeroize();
            fraction.denominator.as_mut().zeroize();
        }
    }
    scalars.iter_mut().for_each(|scalar| scalar.as_mut().zeroize());
}
