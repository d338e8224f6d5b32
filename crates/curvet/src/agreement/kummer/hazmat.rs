//! The raw function. It is constant-time, but it refuses nothing, and its result is not wiped.

use super::Kummer;
use super::exchange::{multiply_each, raw_scalar};
use super::ladder::Ladder;
use super::surface::Ratios;
use crate::agreement::system::System;
use crate::cpu::guarded;
use crate::field::dispatch::{self, Saving};
use crate::field::m127::Fp;

/// SUPERCOP's `crypto_scalarmult/kummer`, with the result fully reduced.
///
/// It multiplies by the low 251 bits of `scalar`, so a point with a component of order 2 learns their parity. It ignores
/// the top bit of each field of `point`. A result with a zero coordinate is all zeros.
pub fn scalarmult(scalar: &[u8; 32], point: &[u8; 48]) -> [u8; 48] {
    guarded(Kummer::STACK.single, |cpu| {
        let mut out = [0; 48];
        let points = &[Ratios(core::array::from_fn(|i| Fp::new(u128::from_le_bytes(point.as_chunks().0[i]))))];
        multiply_each(cpu, &mut out, Saving::Large, |_, _, out| {
            dispatch::single(cpu, Ladder { scalars: &[raw_scalar(scalar)], points, out })
        });
        out
    })
}
