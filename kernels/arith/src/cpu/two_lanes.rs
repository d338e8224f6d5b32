//! Two lanes of 32-bit limbs that work on one item, together with general registers.

use super::I32Lanes;

pub type Couple<L> = <L as I32Lanes>::Couple;

pub trait TwoLanes: I32Lanes {
    /// The general registers.
    type One: I32Lanes;

    fn one(self) -> Self::One;
    fn swap_lanes(self, a: Self::Couple) -> Self::Couple;
    /// Takes the lanes (a, b) to (a + b - offset, b - a).
    fn sum_and_difference(self, a: Self::Couple, offset: [i32; 2]) -> Self::Couple;
    /// Takes one lane in secret. The mask is the same in both.
    fn chosen_lane(self, is_second: Self::Mask, a: Self::Couple) -> Couple<Self::One>;
    /// Gives the lanes (`first`, lane `LANE` of `a`).
    fn before_lane<const LANE: usize>(self, first: Couple<Self::One>, a: Self::Couple) -> Self::Couple;
}
