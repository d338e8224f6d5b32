//! The field of 2^414 - 17.

mod narrow;
mod saturated;
#[cfg(any(target_arch = "x86_64", test))]
mod vector;

use super::{FiniteField, Prime, dispatch::Representations, safegcd};
use crate::cpu::{NarrowLanes, Scalar};

#[derive(Clone, Copy)]
pub struct P41417;

impl FiniteField for P41417 {
    type Words = [u64; 7];

    #[inline(always)]
    fn canonical(a: [u64; 7]) -> [u64; 7] {
        Self::least_residue(a)
    }
}

impl Prime for P41417 {
    const BITS: u32 = 414;
    const EXCESS: [u64; 7] = [17, 0, 0, 0, 0, 0, 0];
}

impl Representations for P41417 {
    type Saturated<S: Scalar> = saturated::Saturated<S>;
    type Narrow<L: NarrowLanes> = super::narrow::Narrow<Self, L, 16, 8>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Doubles<L: crate::cpu::FloatLanes> = super::doubles::Doubles<Self, L, 10>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Ifma<L: crate::cpu::IfmaLanes> = super::ifma::Ifma<Self, L, 8>;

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
        safegcd::divide::<Self, 7>(numerator, denominator)
    }
}

#[cfg(test)]
super::tests::field_tests!(P41417);
