//! The field of 2^448 - 2^224 - 1.

mod limbs32;
mod saturated;
mod vector;

use arith::cpu::{FloatLanes, Gpr, I32Lanes, IfmaLanes, PairedLanes, QuadLanes};
use arith::field::dispatch::Representations;
use arith::field::doubles::Doubles;
use arith::field::doubles::paired::Paired;
use arith::field::ifma::Ifma;
use arith::field::limbs32::Limbs32;
use arith::field::{Field, FiniteField, Prime, safegcd};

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
    type Limbs32<L: I32Lanes> = Limbs32<Self, L, 16, 8>;
    type Doubles<L: FloatLanes> = Doubles<Self, L, 10>;
    type Ifma<L: IfmaLanes> = Ifma<Self, L, 10>;

    /// AArch64 has its chains of carries in assembly, and so takes full words as ADX does.
    #[cfg(all(target_pointer_width = "64", not(target_arch = "aarch64")))]
    #[inline(always)]
    fn for_portable_words() -> impl Field<Of = Self> {
        arith::field::unsaturated::Unsaturated::<Self, _>::new(arith::cpu::Portable)
    }

    #[inline(always)]
    fn for_avx512_singles(
        _four: impl FloatLanes + QuadLanes,
        pairs: impl PairedLanes,
    ) -> impl Field<Of = Self, Lanes: QuadLanes> {
        Doubles::<Paired<Self>, _, 5>::new(pairs)
    }

    #[inline(never)]
    fn divide(numerator: &[u64; 7], denominator: &[u64; 7]) -> [u64; 7] {
        safegcd::divide::<Self, 8>(numerator, denominator)
    }
}

#[cfg(test)]
arith::testing::field::field_tests!(P448);
