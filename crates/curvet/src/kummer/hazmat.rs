//! The raw function. It is constant-time, but it refuses nothing, and its result is not wiped.

use arith::cpu::guarded;
use arith::system::agreement::System;
use mersenne127::kummer::{Kummer, exchange};

/// SUPERCOP's `crypto_scalarmult/kummer`, with the result fully reduced.
///
/// It multiplies by the low 251 bits of `scalar`, so a point with a component of order 2 learns their parity. It ignores
/// the top bit of each field of `point`. A result with a zero coordinate is all zeros.
pub fn scalarmult(scalar: &[u8; 32], point: &[u8; 48]) -> [u8; 48] {
    guarded(Kummer::STACK.single, |cpu| exchange::scalarmult(cpu, scalar, point))
}
