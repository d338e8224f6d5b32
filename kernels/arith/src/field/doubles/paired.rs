//! An element a₀ + a₁φ with a block of limbs in each half of a vector, so that four elements fill eight lanes.
//!
//! Limb `k` of both blocks is then one vector, which sums and carries treat as they do a whole element's limb. The product is
//! a₀b + a₁(φb), each of whose terms is a product of one block.

use core::marker::PhantomData;

use super::whole::join;
use super::{Doubles, Radix, Shape, joined};
use crate::cpu::convolution::All;
use crate::cpu::{Column, Convolution, PairedLanes};

/// The limbs of a block.
const N: usize = 5;

/// A prime whose [`Radix`] has two blocks, of which the second begins at φ.
#[derive(Clone, Copy)]
pub struct Paired<P>(PhantomData<P>);

impl<P: Radix<10>> Paired<P> {
    /// α and β in φ² = α + βφ.
    const PHI_SQUARED: [f64; 2] = match *P::WRAP {
        [(0, alpha)] => [alpha, 0.0],
        [(0, alpha), (N, 1.0)] => [alpha, 1.0],
        _ => panic!("β must be 0 or 1"),
    };

    /// φ(a₀ + a₁φ) = αa₁ + (a₀ + βa₁)φ.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn times_phi<L: PairedLanes>(lanes: L, limb: L::Vector) -> L::Vector {
        let [alpha, beta] = Self::PHI_SQUARED;
        let mut result = lanes.halves::<1, 0>(limb, limb);
        if alpha != 1.0 {
            result = lanes.float_mul(result, lanes.floats(alpha, 1.0));
        }
        if beta == 0.0 { result } else { lanes.float_mul_add(limb, lanes.floats(0.0, beta), result) }
    }
}

impl<P: Radix<10>, L: PairedLanes> Shape<L, N> for Paired<P> {
    type Of = P;
    const EXPONENTS: &'static [u32] = P::EXPONENTS;
    const IS_CYCLIC: bool = false;
    const HAS_ROOM: bool = false;
    /// The bounds model has one bound for both halves, which is too wide for a cut.
    const IS_CUT: bool = false;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<const SQUARE: bool>(
        field: Doubles<Self, L, N>,
        a: &[L::Vector; N],
        b: &[L::Vector; N],
    ) -> [Column<L::Vector>; N] {
        let lanes = field.0;
        let [alpha, beta] = Self::PHI_SQUARED;
        let scale = Doubles::<Self, L, N>::BLOCK_SCALE;
        let [mut a0, mut a1, mut phi_b, mut phi_squared_b] = [*b; 4];
        unroll!(k in N => {
            (a0[k], a1[k]) = (lanes.halves::<0, 0>(a[k], a[k]), lanes.halves::<1, 1>(a[k], a[k]));
            phi_b[k] = Self::times_phi(lanes, b[k]);
            if beta != 0.0 {
                phi_squared_b[k] = lanes.float_mul_add(b[k], lanes.float(alpha), phi_b[k]);
            }
        });
        // What wraps round a block meets φ once more. Without β, φ²b is αb, and α joins the scale.
        let sums = Convolution::new(All::<SQUARE>, [&a0, b], [&a0, &phi_b], scale);
        let sums = sums.start(lanes, Doubles::<Self, L, N>::STARTS);
        let scale = if beta == 0.0 { alpha * scale } else { scale };
        Convolution::new(All::<SQUARE>, [&a1, &phi_b], [&a1, &phi_squared_b], scale).add_to(lanes, sums)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carry_out(Doubles(lanes, _): Doubles<Self, L, N>, limbs: &mut [L::Vector; N], _: usize, carry: L::Vector) {
        let [alpha, beta] = Self::PHI_SQUARED;
        let scale = Doubles::<Self, L, N>::BLOCK_SCALE;
        if beta != 0.0 {
            limbs[0] = lanes.float_mul_add(carry, lanes.floats(0.0, beta * scale), limbs[0]);
        }
        limbs[0] =
            lanes.float_mul_add(lanes.halves::<1, 0>(carry, carry), lanes.floats(alpha * scale, scale), limbs[0]);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(field: Doubles<Self, L, N>, words: &[L::Vector]) -> [L::Vector; N] {
        let lanes = field.0;
        let mut paired = [words[0]; N];
        let skipped = P::EXPONENTS[N] as usize / 64;
        let shift = P::EXPONENTS[N] % 64;
        unroll!(i in P::EXPONENTS[N].div_ceil(64) as usize => {
            let mut upper = lanes.shift_right(words[skipped + i], shift);
            if skipped + i + 1 < words.len() {
                upper = lanes.or(upper, lanes.shift_left(words[skipped + i + 1], 64 - shift));
            }
            paired[i] = lanes.halves::<0, 1>(words[i], upper);
        });
        field.limbs_of(&paired)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(field: Doubles<Self, L, N>, a: &[L::Vector; N], out: &mut [P::Words]) {
        let mut second = *a;
        unroll!(k in N => { second[k] = field.0.halves::<1, 1>(a[k], a[k]) });
        join::<P, L, 10>(&joined(field.integers(a), field.integers(&second)), out);
    }

    #[inline(always)]
    fn small(lanes: L, constant: f64) -> L::Vector {
        lanes.floats(constant, 0.0)
    }
}
