//! The Barreto–Naehrig curve of PandA: y² = x³ + 2, with the parameter -(2^62 + 2^55 + 1).
//!
//! **It gives about 100 bits of security**, not the 128 of its day, since the number field sieve has improved. **It is
//! not Ethereum's curve** of the same name. For a new design, pick BLS12-381.
//!
//! Numbers are little-endian. A point is its x, with 0x80 in the last byte if y is odd and 0x40 for the identity.
//! Hashing uses RFC 9380's `XMD:SHA-256_SVDW_RO_` with Z = -1. Pairings have the values that mcl gives.

#[cfg(test)]
mod tests;

use pairing::bn254::{self as kernels, curves::ORDER};

use super::element::declare_element;
use super::pairing::declare_pairing;
use super::scalar::declare_scalar;

declare_scalar!(
    /// An integer modulo the groups' order, in 32 little-endian bytes.
    ORDER, Little
);
declare_element!(
    /// A point of the curve, in 32 bytes.
    G1(kernels::G1), bytes: 32,
    stack: GroupDepths {
        generator: Depth::kib(4, 4),
        encoding: Depth::kib(4, 4),
        single: Depth::kib(40, 72),
        batch: Depth::kib(56, 96),
    }
);
declare_element!(
    /// A point of the twist that has the curve's order, in 64 bytes.
    G2(kernels::G2), bytes: 64,
    stack: GroupDepths {
        generator: Depth::kib(6, 6),
        encoding: Depth::kib(10, 20),
        single: Depth::kib(48, 72),
        batch: Depth::kib(80, 104),
    }
);
declare_element!(
    /// A value of the pairing, in 384 bytes.
    Gt(kernels::Gt), bytes: 384,
    stack: GroupDepths {
        generator: Depth::kib(28, 28),
        encoding: Depth::kib(24, 40),
        single: Depth::kib(48, 48),
        batch: Depth::kib(104, 104),
    }
);
declare_pairing!(
    /// Names this curve in generic code.
    Bn254
);
