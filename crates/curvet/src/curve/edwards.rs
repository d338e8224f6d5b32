//! Points of -x² + y² = 1 + dx²y², by the formulas of Hisil, Wong, Carter and Dawson ("Twisted Edwards curves
//! revisited").
//!
//! They are right for any points of odd order, equal and neutral ones included, whether or not d is a square.

use crate::cpu::QuadLanes;
use crate::field::{Field, Mask, Operand};

/// The point (e/g, h/f).
///
/// Its extended coordinates are X = ef, Y = gh, Z = fg and T = eh. Each formula begins by computing those it needs.
#[derive(Clone, Copy)]
pub struct Completed<F: Field> {
    pub e: Operand<F>,
    pub f: Operand<F>,
    pub g: Operand<F>,
    pub h: Operand<F>,
}

/// An affine point, or its negative, as a table gives it. Halving the first two parts saves doubling Z.
pub struct Tabled<F: Field> {
    /// (y + x)/2, after any negation.
    pub half_sum: Operand<F>,
    /// (y - x)/2, after any negation.
    pub half_difference: Operand<F>,
    /// dxy, before any negation.
    pub dxy: Operand<F>,
    pub is_negated: Mask<F>,
}

impl<F: Field> Completed<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn affine(x: Operand<F>, y: Operand<F>) -> Self {
        let one = Operand::small(x.field(), 1);
        Self { e: x, f: one, g: one, h: y }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_tabled(point: &Tabled<F>) -> Self {
        let (half_sum, half_difference) = (point.half_sum.settle(), point.half_difference.settle());
        Self::affine(&half_sum - &half_difference, &half_sum + &half_difference)
    }

    /// 7M.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_tabled(&mut self, other: &Tabled<F>) {
        let x = &self.e * &self.f;
        let y = &self.g * &self.h;
        let t = &self.e * &self.h;
        let difference = &y - &x;
        let sum = &y + &x;
        let a = &difference * &other.half_difference;
        let b = &sum * &other.half_sum;
        let c = &t * &other.dxy;
        let z = &self.f * &self.g;
        self.e = &b - &a;
        self.h = &b + &a;
        (self.f, self.g) = Operand::swap(other.is_negated, &(&z - &c), &(&z + &c));
    }

    /// 13M.
    #[inline(always)]
    pub fn add(&self, other: &Self, two_d: &Operand<F>) -> Self {
        outlined!(two_d.lanes(), p = self, q = other => {
            let (x1, y1, x2, y2) = (&p.e * &p.f, &p.g * &p.h, &q.e * &q.f, &q.g * &q.h);
            let (t1, t2, z1, z2) = (&p.e * &p.h, &q.e * &q.h, &p.f * &p.g, &q.f * &q.g);
            let tt = &t1 * &t2;
            let a = &(&y1 - &x1) * &(&y2 - &x2);
            let b = &(&y1 + &x1) * &(&y2 + &x2);
            let c = &tt * two_d;
            let d = &z1 * &(&z2 + &z2);
            Self { e: &b - &a, f: &d - &c, g: &d + &c, h: &b + &a }
        })
    }

    /// 3M + 4S.
    #[inline(always)]
    pub fn double(&self) -> Self {
        outlined!(self.e.lanes(), p = self => {
            let x = &p.e * &p.f;
            let y = &p.g * &p.h;
            let z = &p.f * &p.g;
            let xx = x.square();
            let yy = y.square();
            let zz = z.square();
            let sum = (&x + &y).square();
            let (g, h) = (&yy - &xx, &yy + &xx);
            Self { e: &sum - &h.settle(), f: &(&zz + &zz).settle() - &g.settle(), g, h }
        })
    }

    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn negate(&self) -> Self {
        Self { e: &Operand::small(self.e.field(), 0).settle() - &self.e.settle(), ..*self }
    }

    /// The numerator and denominator of (1 + y)/(1 - y), the point's u-coordinate on the Montgomery curve.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn montgomery_u(&self) -> (Operand<F>, Operand<F>) {
        let (f, h) = (self.f.settle(), self.h.settle());
        (&f + &h, &f - &h)
    }
}

impl<F: Field<Lanes: QuadLanes>> Completed<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap_neighbours(&self) -> Self {
        let Self { e, f, g, h } = self;
        Self { e: e.swap_neighbours(), f: f.swap_neighbours(), g: g.swap_neighbours(), h: h.swap_neighbours() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn swap_halves(&self) -> Self {
        let Self { e, f, g, h } = self;
        Self { e: e.swap_halves(), f: f.swap_halves(), g: g.swap_halves(), h: h.swap_halves() }
    }
}
