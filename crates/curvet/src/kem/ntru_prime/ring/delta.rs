//! The decisions of [divsteps](super::jump), the same in every lane. A trip through a general register would double the
//! time of a step.

use crate::cpu::{ShortArithmetic, secret};

pub const LAST_LANE: [i16; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];

/// All ones in the negative lanes. The factor is hidden, or the compiler would see a comparison, and might branch on it.
#[inline(always)]
pub fn signs<L: ShortArithmetic>(lanes: L, a: L::Shorts) -> L::Shorts {
    lanes.mul_high(a, lanes.splat(secret::opaque(1) as i16))
}

#[derive(Clone, Copy)]
pub struct Delta<L: ShortArithmetic> {
    lanes: L,
    negated: L::Shorts,
}

impl<L: ShortArithmetic> Delta<L> {
    #[inline(always)]
    pub fn new(lanes: L, value: i16) -> Self {
        Self { lanes, negated: lanes.splat(value.wrapping_neg()) }
    }

    #[inline(always)]
    pub fn value(self) -> L::Shorts {
        self.lanes.sub(self.lanes.splat(0), self.negated)
    }

    /// From the mask of g₀ ≠ 0, gives that of whether the step swaps.
    #[inline(always)]
    pub fn step(&mut self, is_nonzero: L::Shorts) -> L::Shorts {
        let lanes = self.lanes;
        let swaps = lanes.and(signs(lanes, self.negated), is_nonzero);
        self.negated = lanes.sub(lanes.xor(self.negated, swaps), lanes.add(swaps, lanes.splat(1)));
        swaps
    }
}
