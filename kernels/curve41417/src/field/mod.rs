//! The field of 2^414 - 17.

mod limbs32;
mod saturated;
mod vector;

use arith::cpu::{Gpr, I32Lanes};
use arith::field::dispatch::Representations;
use arith::field::{FiniteField, Prime, safegcd};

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
    type Saturated<S: Gpr> = saturated::Saturated<S>;
    type Limbs32<L: I32Lanes> = arith::field::limbs32::Limbs32<Self, L, 16, 8>;
    type Doubles<L: arith::cpu::FloatLanes> = arith::field::doubles::Doubles<Self, L, 10>;
    type Ifma<L: arith::cpu::IfmaLanes> = arith::field::ifma::Ifma<Self, L, 8>;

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
        safegcd::divide::<Self, 7>(numerator, denominator)
    }
}

#[cfg(test)]
arith::testing::field::field_tests!(P41417);
