//! ristretto255 (RFC 9496): the group to pick when no pairing is needed, with about 128 bits of security.
//!
//! Every encoding that is accepted is an element of prime order, so decoding is cheap. Hashing is RFC 9380's
//! `hash_to_ristretto255` with SHA-512, as RFC 9497 uses it. Scalars are little-endian, and those of Ed25519's group.

mod packed;
#[cfg(test)]
mod tests;

pub use super::ed25519::Scalar;
pub use packed::{hash_into, mul_many_into};

use arith::cpu::guarded;
use curve25519::ristretto::Coset;

use super::HashToGroup;
use super::element::declare_element;
use crate::Tag;

declare_element!(
    /// An element, in 32 bytes.
    Point(Coset), bytes: 32,
    stack: GroupDepths {
        generator: Depth::kib(6, 12),
        encoding: Depth::kib(12, 12),
        single: Depth::kib(20, 28),
        batch: Depth::kib(40, 64),
    }
);

impl Point {
    /// The RFC's derivation of an element from 64 uniform bytes, such as a hash. It is constant-time.
    pub fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        guarded(Self::STACK.single, |cpu| Self(Coset::from_uniform_bytes(cpu, bytes)))
    }
}

impl HashToGroup for Point {
    fn hash<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> Self {
        guarded(Self::STACK.single, |cpu| Self(Coset::hash(cpu, message, tag.into())))
    }
}
