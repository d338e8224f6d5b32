//! Four lanes that trade places, and names for their shuffles. Lanes are numbered from 0, and written in that order.

use super::Lanes;

/// These name the lanes that a [blend](QuadLanes::blend) takes from its second operand.
pub const LANE_0: i32 = 0b0001;
pub const LANE_1: i32 = 0b0010;
pub const LANE_2: i32 = 0b0100;
pub const LANE_3: i32 = 0b1000;
pub const EVEN_LANES: i32 = LANE_0 | LANE_2;
pub const ODD_LANES: i32 = LANE_1 | LANE_3;
pub const UPPER_HALF: i32 = LANE_2 | LANE_3;

/// The argument of [`QuadLanes::permute`] whose result holds the operand's lanes `a`, `b`, `c` and `d`.
pub const fn order(a: i32, b: i32, c: i32, d: i32) -> i32 {
    a | b << 2 | c << 4 | d << 6
}

/// Four lanes, which can trade places. Of eight, each half does the same.
pub trait QuadLanes: Lanes {
    /// Takes (a, b, c, d) to (b, a, d, c).
    fn swap_neighbours(self, a: Self::Vector) -> Self::Vector;
    /// Takes (a, b, c, d) to (c, d, a, b).
    fn swap_halves(self, a: Self::Vector) -> Self::Vector;
    /// The lanes in any [`order`]. It takes longer than the two swaps.
    fn permute<const ORDER: i32>(self, a: Self::Vector) -> Self::Vector;
    /// The lanes of `b` that `FROM_B` names, and the other lanes of `a`.
    fn blend<const FROM_B: i32>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
}
