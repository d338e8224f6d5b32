//! The field of 2^127 - 1, and its quadratic extension.

#[cfg(target_arch = "x86_64")]
mod adx;
mod extension;
mod narrow;
mod root;
mod saturated;
mod scalar;
#[cfg(test)]
mod tests;
#[cfg(any(target_arch = "x86_64", test))]
mod vector;

pub use root::{square_mask, square_roots};
pub use scalar::{Fp, Fp2};

use super::{FiniteField, Prime, dispatch::Representations};
use crate::cpu::{NarrowLanes, Scalar};
use extension::Extension;

#[derive(Clone, Copy)]
pub struct M127;

impl FiniteField for M127 {
    type Words = [u64; 2];

    #[inline(always)]
    fn canonical(a: [u64; 2]) -> [u64; 2] {
        Fp::from_words(a).canonical().words()
    }
}

impl Prime for M127 {
    const BITS: u32 = 127;
    const EXCESS: [u64; 2] = [1, 0];
}

impl Representations for M127 {
    type Saturated<S: Scalar> = saturated::Saturated<S>;
    type Narrow<L: NarrowLanes> = super::narrow::Narrow<Self, L, 5, 3>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Doubles<L: crate::cpu::FloatLanes> = super::doubles::Doubles<Self, L, 3>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Ifma<L: crate::cpu::IfmaLanes> = super::ifma::Ifma<Self, L, 3>;

    /// Products this short leave room for a third item, in general registers.
    #[cfg(any(target_arch = "aarch64", test))]
    #[inline(always)]
    fn for_neon_batches(two: impl NarrowLanes, _four: impl NarrowLanes) -> impl super::Field<Of = Self> {
        super::interleaved::with_scalar::<Self, _, 3>(two)
    }

    fn divide(numerator: &[u64; 2], denominator: &[u64; 2]) -> [u64; 2] {
        Fp::from_words(*numerator).divide(Fp::from_words(*denominator)).words()
    }
}

/// The field of p² elements. Its numbers are a real and then an imaginary part, each below 2^127.
#[derive(Clone, Copy)]
pub struct M127Squared;

impl FiniteField for M127Squared {
    type Words = [u64; 4];

    #[inline(always)]
    fn canonical(a: [u64; 4]) -> [u64; 4] {
        Fp2::from_words(a).canonical().words()
    }
}

impl Representations for M127Squared {
    type Saturated<S: Scalar> = Extension<<M127 as Representations>::Saturated<S>>;
    type Narrow<L: NarrowLanes> = Extension<<M127 as Representations>::Narrow<L>>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Doubles<L: crate::cpu::FloatLanes> = Extension<<M127 as Representations>::Doubles<L>>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Ifma<L: crate::cpu::IfmaLanes> = Extension<<M127 as Representations>::Ifma<L>>;

    fn divide(numerator: &[u64; 4], denominator: &[u64; 4]) -> [u64; 4] {
        Fp2::from_words(*numerator).divide(Fp2::from_words(*denominator)).canonical().words()
    }
}
