//! The field of 2^255 - 19.

#[cfg(target_arch = "x86_64")]
mod adx;
mod narrow;
mod saturated;
#[cfg(any(target_arch = "x86_64", test))]
mod vector;

use super::root::powers_of_ones;
use super::{Field, FiniteField, Operand, Prime, dispatch::Representations, safegcd, words::hex};
use crate::cpu::{NarrowLanes, Scalar};

#[derive(Clone, Copy)]
pub struct P25519;

impl FiniteField for P25519 {
    type Words = [u64; 4];

    #[inline(always)]
    fn canonical(a: [u64; 4]) -> [u64; 4] {
        Self::least_residue(a)
    }
}

impl Prime for P25519 {
    const BITS: u32 = 255;
    const EXCESS: [u64; 4] = [19, 0, 0, 0];
}

impl Representations for P25519 {
    type Saturated<S: Scalar> = saturated::Saturated<S>;
    type Narrow<L: NarrowLanes> = super::narrow::Narrow<Self, L, 10, 5>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Doubles<L: crate::cpu::FloatLanes> = super::doubles::Doubles<Self, L, 6>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Ifma<L: crate::cpu::IfmaLanes> = super::ifma::Ifma<Self, L, 5>;

    /// Products this short leave room for a third item, in general registers.
    #[cfg(any(target_arch = "aarch64", test))]
    #[inline(always)]
    fn for_neon_batches(two: impl NarrowLanes, _four: impl NarrowLanes) -> impl Field<Of = Self> {
        super::interleaved::with_scalar::<Self, _, 5>(two)
    }

    #[inline(never)]
    fn divide(numerator: &[u64; 4], denominator: &[u64; 4]) -> [u64; 4] {
        safegcd::divide::<Self, 5>(numerator, denominator)
    }
}

pub const ROOT_OF_MINUS_ONE: [u64; 4] = hex("2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0");

/// To the power (p - 5)/8 = 4 (2^250 - 1) + 1, from which square roots are made.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn powers_for_roots<F: Field<Of = P25519>, const N: usize>(bases: &[Operand<F>; N]) -> [Operand<F>; N] {
    // The ones number 1, 2, 4, 5, 10, 20, 40, 50, 100, 200 and 250.
    let mut powers = powers_of_ones(bases, [0, 1, 0, 3, 4, 5, 4, 7, 8, 7]);
    for (power, base) in powers.iter_mut().zip(bases) {
        *power = (&power.square().square() * base).carry();
    }
    powers
}

#[cfg(test)]
super::tests::field_tests!(P25519);
