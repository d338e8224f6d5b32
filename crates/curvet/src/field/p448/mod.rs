//! The field of 2^448 - 2^224 - 1.

mod narrow;
mod saturated;
#[cfg(any(target_arch = "x86_64", test))]
mod vector;

use super::{FiniteField, Prime, dispatch::Representations, safegcd};
use crate::cpu::{NarrowLanes, Scalar};

#[derive(Clone, Copy)]
pub struct P448;

impl FiniteField for P448 {
    type Words = [u64; 7];

    #[inline(always)]
    fn canonical(a: [u64; 7]) -> [u64; 7] {
        Self::least_residue(a)
    }
}

impl Prime for P448 {
    const BITS: u32 = 448;
    const EXCESS: [u64; 7] = [1, 0, 0, 1 << 32, 0, 0, 0];
}

impl Representations for P448 {
    type Saturated<S: Scalar> = saturated::Saturated<S>;
    type Narrow<L: NarrowLanes> = super::narrow::Narrow<Self, L, 16, 8>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Doubles<L: crate::cpu::FloatLanes> = super::doubles::Doubles<Self, L, 10>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Ifma<L: crate::cpu::IfmaLanes> = super::ifma::Ifma<Self, L, 10>;

    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn for_portable_words() -> impl super::Field<Of = Self> {
        <super::unsaturated::Unsaturated<Self, _> as super::Field>::new(crate::cpu::Portable)
    }

    #[cfg(any(target_arch = "x86_64", test))]
    #[inline(always)]
    fn for_avx512_singles(
        _four: impl crate::cpu::FloatLanes + crate::cpu::QuadLanes,
        pairs: impl crate::cpu::PairedLanes,
    ) -> impl super::Field<Of = Self, Lanes: crate::cpu::QuadLanes> {
        <super::doubles::Doubles<super::doubles::paired::Paired<Self>, _, 5> as super::Field>::new(pairs)
    }

    #[inline(never)]
    fn divide(numerator: &[u64; 7], denominator: &[u64; 7]) -> [u64; 7] {
        safegcd::divide::<Self, 8>(numerator, denominator)
    }
}

#[cfg(test)]
super::tests::field_tests!(P448);
