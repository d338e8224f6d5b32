//! The decisions of [divsteps](super::jump), the same in every lane. A trip through a general register would double the
//! time of a step.

use arith::cpu::{I16Arithmetic, secret};

pub const LAST_LANE: [i16; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];

/// All ones in the negative lanes. The factor is hidden, or the compiler would see a comparison, and might branch on it.
#[inline(always)]
pub fn signs<L: I16Arithmetic>(lanes: L, a: L::I16s) -> L::I16s {
    lanes.mul_high(a, lanes.splat(secret::opaque(1) as i16))
}

#[derive(Clone, Copy)]
pub struct Delta<L: I16Arithmetic> {
    lanes: L,
    negated: L::I16s,
}

impl<L: I16Arithmetic> Delta<L> {
    #[inline(always)]
    pub fn new(lanes: L, value: i16) -> Self {
        Self { lanes, negated: lanes.splat(value.wrapping_neg()) }
    }

    #[inline(always)]
    pub fn value(self) -> L::I16s {
        self.lanes.sub(self.lanes.splat(0), self.negated)
    }

    /// Takes the mask of whether g₀ ≠ 0, and gives that of whether the step swaps.
    #[inline(always)]
    pub fn step(&mut self, is_nonzero: L::I16s) -> L::I16s {
        let lanes = self.lanes;
        let swaps = lanes.and(signs(lanes, self.negated), is_nonzero);
        self.negated = lanes.sub(lanes.xor(self.negated, swaps), lanes.add(swaps, lanes.splat(1)));
        swaps
    }
}
