//! Points of -x² + y² = 1 + dx²y², by the formulas of Hisil, Wong, Carter and Dawson ("Twisted Edwards curves
//! revisited").
//!
//! They are right for any points of odd order, equal and neutral ones included, whether or not d is a square.

use crate::cpu::QuadLanes;
use crate::field::{Field, Mask, Operand, Product};

/// The point (x/z, y/z), with xy = zt.
#[derive(Clone, Copy)]
pub struct Extended<F: Field> {
    pub x: Product<F>,
    pub y: Product<F>,
    pub z: Product<F>,
    pub t: Product<F>,
}

/// An affine point, or its negative, as a table gives it. Halving the first two parts saves doubling z.
pub struct Tabled<F: Field> {
    /// (y + x)/2, after any negation.
    pub half_sum: Operand<F>,
    /// (y - x)/2, after any negation.
    pub half_difference: Operand<F>,
    /// dxy, before any negation.
    pub dxy: Operand<F>,
    pub is_negated: Mask<F>,
}

impl<F: Field> Extended<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn affine(x: Operand<F>, y: Operand<F>) -> Self {
        Self { x: x.settle(), y: y.settle(), z: Operand::small(x.field(), 1).settle(), t: x * y }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_tabled(point: &Tabled<F>) -> Self {
        let (half_sum, half_difference) = (point.half_sum.settle(), point.half_difference.settle());
        Self::affine(half_sum - half_difference, half_sum + half_difference)
    }

    /// The point (e/g, h/f).
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn completed(e: Operand<F>, f: Operand<F>, g: Operand<F>, h: Operand<F>) -> Self {
        Self { x: e * f, y: g * h, z: f * g, t: e * h }
    }

    /// 7M.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_tabled(&self, other: &Tabled<F>) -> Self {
        let c = self.t.carry() * other.dxy;
        let (a, b) = ((self.y - self.x) * other.half_difference, (self.y + self.x) * other.half_sum);
        let (f, g) = Operand::swap(other.is_negated, self.z - c, self.z + c);
        Self::completed(b - a, f, g, b + a)
    }

    /// 9M.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&self, other: &Self, two_d: Operand<F>) -> Self {
        let (tt, zz) = (self.t.carry() * other.t.carry(), self.z.carry() * (other.z + other.z));
        let (a, b) = ((self.y - self.x) * (other.y - other.x), (self.y + self.x) * (other.y + other.x));
        let c = tt.carry() * two_d;
        Self::completed(b - a, zz - c, zz + c, b + a)
    }

    /// 4M + 4S.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn double(&self) -> Self {
        let (xx, yy, zz) = (self.x.carry().square(), self.y.carry().square(), self.z.carry().square());
        let (g, h) = (yy - xx, yy + xx);
        Self::completed((self.x + self.y).square() - h.settle(), (zz + zz).settle() - g.settle(), g, h)
    }

    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negate(&self) -> Self {
        let zero = Operand::small(self.x.field(), 0).settle();
        Self { x: (zero - self.x).settle(), t: (zero - self.t).settle(), ..*self }
    }
}

impl<F: Field<Lanes: QuadLanes>> Extended<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap_neighbours(&self) -> Self {
        let Self { x, y, z, t } = self;
        Self { x: x.swap_neighbours(), y: y.swap_neighbours(), z: z.swap_neighbours(), t: t.swap_neighbours() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap_halves(&self) -> Self {
        let Self { x, y, z, t } = self;
        Self { x: x.swap_halves(), y: y.swap_halves(), z: z.swap_halves(), t: t.swap_halves() }
    }
}
