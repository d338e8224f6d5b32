//! What a group of prime order supplies to curvet's types of element and scalar.

pub mod edwards;

use crate::Error;
use crate::cpu::Cpu;
use crate::curve::sums::{Method, Number, Terms};
use crate::field::{Words, order::Order};

/// What a group supplies to its public type. It is all constant-time, but for the methods of a sum that say otherwise.
pub trait Arithmetic: Copy {
    const IDENTITY: Self;
    const GENERATOR: Self;

    fn add(&self, other: &Self) -> Self;
    fn negate(&self) -> Self;
    fn double(&self) -> Self;
    fn equal_mask(&self, other: &Self) -> u64;
    fn assign_if(&mut self, mask: u64, other: &Self);
    /// Callers have checked the length, here and in `decode`.
    fn encode(&self, cpu: Cpu, out: &mut [u8]);
    fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error>;
    fn sum(cpu: Cpu, method: Method, terms: Terms<Self>) -> Self;

    fn multiply(&self, cpu: Cpu, method: Method, scalar: &Number) -> Self {
        Self::sum(cpu, method, Terms { count: 1, get: &|_| (*self, *scalar) })
    }

    fn multiply_generator(cpu: Cpu, scalar: &Number) -> Self {
        Self::GENERATOR.multiply(cpu, Method::ConstantTime, scalar)
    }

    fn multiply_many(cpu: Cpu, elements: &mut [Self], scalar: &Number) {
        for element in elements {
            *element = element.multiply(cpu, Method::ConstantTime, scalar);
        }
    }
}

/// How a curve's numbers are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Endian {
    Little,
    Big,
}

impl Endian {
    /// Turns little-endian bytes into this order, or back.
    #[inline(always)]
    pub fn convert(self, bytes: &mut [u8]) {
        if self == Self::Big {
            bytes.reverse();
        }
    }
}

pub fn reduce_wide(order: &Order, endian: Endian, bytes: &[u8; 64]) -> Number {
    let mut bytes = *bytes;
    endian.convert(&mut bytes);
    order.reduce_wide(&[Words::read(&bytes[..32]), Words::read(&bytes[32..])])
}
