//! ristretto255 (RFC 9496): the group to pick when no pairing is needed, with about 128 bits of security.
//!
//! Every encoding that is accepted is an element of prime order, so decoding is cheap. Hashing is RFC 9380's
//! `hash_to_ristretto255` with SHA-512, as RFC 9497 uses it. Scalars are little-endian, and those of Ed25519's group.

mod encoding;
mod packed;
#[cfg(test)]
mod tests;

pub use super::ed25519::Scalar;
pub use packed::{hash_into, mul_many_into};

use super::HashToGroup;
use super::ed25519::curve::{self, Curve};
use super::edwards::{Extended, forward_to_extended};
use super::element::{Arithmetic, declare_element};
use crate::cpu::{Cpu, guarded};
use crate::curve::expand::Expander;
use crate::curve::sums::{Method, Number, Terms};
use crate::{Error, Tag};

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
        guarded(Self::STACK.single, |cpu| Self::derive(cpu, bytes))
    }

    #[inline(never)]
    fn derive(cpu: Cpu, uniform: &[u8; 64]) -> Self {
        let [first, second, ..] = encoding::map_all(cpu, uniform.as_chunks().0);
        Self(Coset(first.add(&second)))
    }
}

impl HashToGroup for Point {
    fn hash<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> Self {
        guarded(Self::STACK.single, |cpu| {
            let mut uniform = [0; 64];
            Expander::<sha2::Sha512>::new(tag.into()).expand(&mut uniform, message);
            Self::derive(cpu, &uniform)
        })
    }
}

/// Any of the four points that stand for an element. They differ by points of order 2 and 4.
#[derive(Clone, Copy)]
pub(crate) struct Coset(Extended<Curve>);

impl Arithmetic for Coset {
    forward_to_extended!(Curve);

    const GENERATOR: Self = Self(curve::GENERATOR);

    fn equal_mask(&self, other: &Self) -> u64 {
        self.0.ratio_mask([0, 1], &other.0, [0, 1]) | self.0.ratio_mask([0, 1], &other.0, [1, 0])
    }

    fn encode(&self, cpu: Cpu, out: &mut [u8]) {
        out.copy_from_slice(&encoding::encode_all(cpu, &[self.0])[0]);
    }

    fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error> {
        encoding::decode_all(cpu, bytes.as_chunks().0)[0].map(Self)
    }

    fn multiply_generator(cpu: Cpu, scalar: &Number) -> Self {
        Self(curve::multiple_of_generator(cpu, scalar))
    }
}
