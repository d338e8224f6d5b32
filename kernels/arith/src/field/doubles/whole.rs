//! An element of a prime field with all its limbs in one lane.

use core::array::from_fn;

use super::{Doubles, Shape};
use crate::cpu::{Column, FloatLanes, MAX_LANES};
use crate::field::Prime;

/// How a prime is cut into `K` limbs. All but `WRAP` are as in [`Shape`].
pub trait Radix<const K: usize>: Prime {
    const EXPONENTS: &'static [u32];
    /// `2^BITS` as a sum of `factor` times the unit of `limb`, each the first of a block.
    const WRAP: &'static [(usize, f64)];
    const HAS_ROOM: bool = false;

    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, K>,
        a: &[L::Vector; K],
        b: &[L::Vector; K],
    ) -> [Column<L::Vector>; K];
}

impl<P: Radix<K>, L: FloatLanes, const K: usize> Shape<L, K> for P {
    type Of = P;
    const EXPONENTS: &'static [u32] = P::EXPONENTS;
    const IS_CYCLIC: bool = P::EXPONENTS.len() == K + 1 && matches!(P::WRAP, [(0, 1.0)]);
    const HAS_ROOM: bool = P::HAS_ROOM;
    const IS_CUT: bool = !P::HAS_ROOM;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<const SQUARE: bool>(
        field: Doubles<P, L, K>,
        a: &[L::Vector; K],
        b: &[L::Vector; K],
    ) -> [Column<L::Vector>; K] {
        P::columns::<L, SQUARE>(field, a, b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carry_out(Doubles(lanes, _): Doubles<P, L, K>, limbs: &mut [L::Vector; K], k: usize, carry: L::Vector) {
        unroll!(i in P::WRAP.len() => {
            if k + 1 == K || i == 0 {
                let (limb, factor) = if k + 1 == K { P::WRAP[i] } else { (k + 1, 1.0) };
                limbs[limb] = lanes.float_mul_add(carry, lanes.float(factor * Doubles::<P, L, K>::BLOCK_SCALE), limbs[limb]);
            }
        });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(field: Doubles<P, L, K>, words: &[L::Vector]) -> [L::Vector; K] {
        field.limbs_of(words)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(field: Doubles<P, L, K>, a: &[L::Vector; K], out: &mut [P::Words]) {
        join::<P, L, K>(&field.integers(a), out);
    }
}

#[inline(never)]
pub(super) fn join<P: Radix<K>, L: FloatLanes, const K: usize>(integers: &[[u64; MAX_LANES]; K], out: &mut [P::Words]) {
    for (lane, number) in out.iter_mut().enumerate().take(MAX_LANES) {
        *number = P::from_limbs::<K>(from_fn(|k| integers[k][lane] as i64), from_fn(Doubles::<P, L, K>::offset));
    }
}
