//! The subgroup of prime order of Ed25519's curve, with about 128 bits of security.
//!
//! A point has the encoding of RFC 8032, and a scalar is little-endian. To decode a point costs a multiplication, which
//! checks its order. ristretto255 needs no such check, so pick that unless you must speak this encoding.

#[cfg(test)]
mod tests;

use curve25519::edwards::{Subgroup, curve::ORDER};

use super::element::declare_element;
use super::scalar::declare_scalar;

declare_scalar!(
    /// An integer modulo the group's order, in 32 little-endian bytes.
    ORDER, Little
);
declare_element!(
    /// A point of prime order, in 32 bytes.
    Point(Subgroup), bytes: 32,
    stack: GroupDepths {
        generator: Depth::kib(6, 12),
        encoding: Depth::kib(16, 24),
        single: Depth::kib(20, 28),
        batch: Depth::kib(40, 64),
    }
);
