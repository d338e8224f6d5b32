//! BLS12-381: the pairing curve to pick, with about 120 bits of security.
//!
//! Encodings are the compressed, big-endian ones of Zcash and the IETF's drafts. Hashing uses RFC 9380's suites
//! `BLS12381G1_XMD:SHA-256_SSWU_RO_` and `BLS12381G2_XMD:SHA-256_SSWU_RO_`. Pairings have the values that blst gives.

#[cfg(test)]
mod tests;

use pairing::bls12_381::{self as kernels, curves::ORDER};

use super::element::declare_element;
use super::pairing::declare_pairing;
use super::scalar::declare_scalar;

declare_scalar!(
    /// An integer modulo the groups' order, in 32 big-endian bytes.
    ORDER, Big
);
declare_element!(
    /// A point of prime order on the curve, in 48 bytes.
    G1(kernels::G1), bytes: 48,
    stack: GroupDepths {
        generator: Depth::kib(5, 5),
        encoding: Depth::kib(8, 12),
        single: Depth::kib(48, 80),
        batch: Depth::kib(64, 96),
    }
);
declare_element!(
    /// A point of that order on the twist, in 96 bytes.
    G2(kernels::G2), bytes: 96,
    stack: GroupDepths {
        generator: Depth::kib(8, 8),
        encoding: Depth::kib(12, 20),
        single: Depth::kib(56, 72),
        batch: Depth::kib(96, 104),
    }
);
declare_element!(
    /// A value of the pairing, in 576 bytes.
    Gt(kernels::Gt), bytes: 576,
    stack: GroupDepths {
        generator: Depth::kib(40, 40),
        encoding: Depth::kib(24, 40),
        single: Depth::kib(72, 72),
        batch: Depth::kib(104, 104),
    }
);
declare_pairing!(
    /// Names this curve in generic code.
    #[allow(non_camel_case_types)]
    Bls12_381
);
