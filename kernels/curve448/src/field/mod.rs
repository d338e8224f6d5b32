//! The field of 2^448 - 2^224 - 1.

mod limbs32;
mod saturated;
mod vector;

use arith::cpu::{Gpr, I32Lanes};
use arith::field::dispatch::Representations;
use arith::field::{FiniteField, Prime, safegcd};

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
    type Saturated<S: Gpr> = saturated::Saturated<S>;
    type Limbs32<L: I32Lanes> = arith::field::limbs32::Limbs32<Self, L, 16, 8>;
    type Doubles<L: arith::cpu::FloatLanes> = arith::field::doubles::Doubles<Self, L, 10>;
    type Ifma<L: arith::cpu::IfmaLanes> = arith::field::ifma::Ifma<Self, L, 10>;

    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn for_portable_words() -> impl arith::field::Field<Of = Self> {
        <arith::field::unsaturated::Unsaturated<Self, _> as arith::field::Field>::new(arith::cpu::Portable)
    }

    #[inline(always)]
    fn for_avx512_singles(
        _four: impl arith::cpu::FloatLanes + arith::cpu::QuadLanes,
        pairs: impl arith::cpu::PairedLanes,
    ) -> impl arith::field::Field<Of = Self, Lanes: arith::cpu::QuadLanes> {
        <arith::field::doubles::Doubles<arith::field::doubles::paired::Paired<Self>, _, 5> as arith::field::Field>::new(
            pairs,
        )
    }

    #[inline(never)]
    fn divide(numerator: &[u64; 7], denominator: &[u64; 7]) -> [u64; 7] {
        safegcd::divide::<Self, 8>(numerator, denominator)
    }
}

#[cfg(test)]
arith::testing::field::field_tests!(P448);
