//! The field of 2^255 - 19.

#[cfg(all(target_arch = "aarch64", not(miri)))]
mod aarch64;
#[cfg(target_arch = "x86_64")]
mod adx;
mod element;
pub(crate) mod limbs32;
mod saturated;
mod vector;

use arith::cpu::{FloatLanes, Gpr, I32Lanes, IfmaLanes};
use arith::field::dispatch::Representations;
use arith::field::doubles::Doubles;
use arith::field::ifma::Ifma;
use arith::field::root::powers_of_ones;
use arith::field::words::hex;
use arith::field::{Field, FiniteField, Operand, Prime, safegcd};

pub use element::Fp;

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
    type Saturated<S: Gpr> = saturated::Saturated<S>;
    type Limbs32<L: I32Lanes> = limbs32::TenLimbs<L>;
    type Doubles<L: FloatLanes> = Doubles<Self, L, 6>;
    type Ifma<L: IfmaLanes> = Ifma<Self, L, 5>;

    #[inline(always)]
    fn for_full_width_ifma<L: IfmaLanes>(lanes: L) -> impl Field<Of = Self, Lanes = L> {
        Ifma::<Self, L, 5, true>::new(lanes)
    }

    /// Products this short leave room for a third item, in general registers.
    #[inline(always)]
    fn for_neon_batches(two: impl I32Lanes, _four: impl I32Lanes) -> impl Field<Of = Self> {
        arith::field::interleaved::with_gprs::<Self, _, 5>(two)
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
        *power = (&power.square().square() * base).to_operand();
    }
    powers
}

#[cfg(test)]
arith::testing::field::field_tests!(P25519);
