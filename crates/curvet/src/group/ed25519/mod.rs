//! The subgroup of prime order of Ed25519's curve, with about 128 bits of security.
//!
//! A point has the encoding of RFC 8032, and a scalar is little-endian. To decode a point costs a multiplication, which
//! checks its order. ristretto255 needs no such check, so pick that unless you must speak this encoding.

pub(crate) mod curve;
pub(crate) mod double_scalar;
pub(crate) mod encoding;
pub(crate) mod roots;
mod shorten;
#[cfg(test)]
mod tests;

use super::edwards::{Extended, forward_to_extended};
use super::element::{Arithmetic, declare_element};
use super::scalar::declare_scalar;
use crate::Error;
use crate::cpu::Cpu;
use crate::curve::sums::{Method, Number, Terms};
use crate::field::{dispatch, inversion::DivideAll, p25519::P25519};
use curve::{Curve, ORDER};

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

#[derive(Clone, Copy)]
pub(crate) struct Subgroup(Extended<Curve>);

impl Arithmetic for Subgroup {
    forward_to_extended!(Curve);

    const GENERATOR: Self = Self(curve::GENERATOR);

    fn equal_mask(&self, other: &Self) -> u64 {
        self.0.equal_mask(&other.0)
    }

    fn encode(&self, cpu: Cpu, out: &mut [u8]) {
        let mut fractions = [self.0.projective()];
        dispatch::scalar(cpu, DivideAll::<P25519, 2>(&mut fractions));
        encoding::encode(&fractions[0].numerators, out);
    }

    fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error> {
        let point = encoding::decode(cpu, bytes)?;
        Error::WrongSubgroup.unless(point.subgroup_mask(cpu)).map(|()| Self(point))
    }

    fn multiply_generator(cpu: Cpu, scalar: &Number) -> Self {
        Self(curve::multiple_of_generator(cpu, scalar))
    }
}
