//! The group ristretto255 of RFC 9496.

mod encoding;
pub mod packed;

use arith::cpu::Cpu;
use arith::curve::expand::Expander;
use arith::curve::sums::{Method, Number, Terms};
use arith::group::{Arithmetic, edwards::Extended};
use arith::{Error, Tag};

use crate::edwards::curve::{self, Curve};

/// Any of the four points that stand for an element. They differ by points of order 2 and 4.
#[derive(Clone, Copy)]
pub struct Coset(Extended<Curve>);

impl Coset {
    /// The RFC's derivation of an element from 64 uniform bytes. It is constant-time.
    pub fn from_uniform_bytes(cpu: Cpu, uniform: &[u8; 64]) -> Self {
        let [first, second, ..] = encoding::map_all(cpu, uniform.as_chunks().0);
        Self(first.add(&second))
    }

    /// RFC 9380's `hash_to_ristretto255`, with SHA-512.
    pub fn hash(cpu: Cpu, message: &[u8], tag: Tag) -> Self {
        let mut uniform = [0; 64];
        Expander::<sha2::Sha512>::new(tag).expand(&mut uniform, message);
        Self::from_uniform_bytes(cpu, &uniform)
    }
}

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
