//! Twisted Hessian curves aX³ + Y³ + Z³ = dXYZ (thesis, section 3.6). The neutral element is (0 : -1 : 1).
//!
//! An addition that fails gives (0, 0, 0). The standard and the rotated law never both fail.

use super::{Constant, Element, Field, Point};
use crate::Result;

/// A curve, with the constants of its triplings.
#[derive(Clone, Copy, Debug)]
pub struct Hessian<'f> {
    a: Constant<'f>,
    d: Constant<'f>,
    over_d: Constant<'f>,
    a_over_d_cubed: Constant<'f>,
    omega: Option<Constant<'f>>,
}

/// It swaps Y and Z, so the negative of an affine point is not affine.
pub fn negate([x, y, z]: Point<'_>) -> Point<'_> {
    [x, z, y]
}

/// Theorem 3.4. It fails if the difference is (0 : -w : 1) with w³ = 1, and so on every doubling.
pub fn add_standard<'f>([x1, y1, z1]: Point<'f>, [x2, y2, z2]: Point<'f>) -> Point<'f> {
    let (a, b, c, d, e, f) = (x1 * y2, x1 * z2, y1 * x2, y1 * z2, z1 * x2, z1 * y2);
    [a * b - c * e, e * f - b * d, c * d - a * f]
}

impl<'f> Hessian<'f> {
    /// Refuses a singular curve, and d = 0, which the triplings divide by.
    pub fn new(a: Element<'f>, d: Element<'f>) -> Result<Self> {
        require!(!(a * (27 * a - d.cube())).is_zero(), "the curve is singular");
        require!(!d.is_zero(), "the tripling formulas need a d other than 0");
        Ok(Self::unchecked(a, d))
    }

    /// 2x³ + y³ + 1 = xy, in [`Field::p25519`]. There 2 is not a cube.
    pub fn example(field: &'f Field) -> Self {
        Self::unchecked(field.small(2), field.small(1))
    }

    fn unchecked(a: Element<'f>, d: Element<'f>) -> Self {
        let [a, d, over_d, a_over_d_cubed] = [a, d, d.inverse(), a * d.inverse().cube()].map(Constant);
        Self { a, d, over_d, a_over_d_cubed, omega: a.0.field().omega().map(Constant) }
    }

    /// Whether the point satisfies the equation.
    pub fn contains(self, point @ [x, y, z]: Point<'f>) -> bool {
        let [r, v, s] = self.cubes(point);
        r + v + s == self.d * (x * y * z)
    }

    /// Theorem 3.7. It always doubles, and is complete if a is not a cube.
    pub fn add_rotated(self, [x1, y1, z1]: Point<'f>, [x2, y2, z2]: Point<'f>) -> Point<'f> {
        let (a, b, c, d, e, f) = (x1 * z2, z1 * z2, y1 * x2, y1 * y2, z1 * y2, self.a * (x1 * x2));
        [a * b - c * d, d * e - f * a, f * c - b * e]
    }

    /// Hisil's form of the rotated law.
    pub fn add(self, first: Point<'f>, second: Point<'f>) -> Point<'f> {
        self.add_given(first, second, first[0] * second[2], first[2] * second[2])
    }

    /// The same, where the second point has Z = 1.
    pub fn add_mixed(self, first: Point<'f>, second: Point<'f>) -> Point<'f> {
        self.add_given(first, second, first[0], first[2])
    }

    fn add_given(self, [x1, y1, z1]: Point<'f>, [x2, y2, _]: Point<'f>, a: Element<'f>, b: Element<'f>) -> Point<'f> {
        let (c, d, e, f) = (y1 * x2, y1 * y2, z1 * y2, self.a * (x1 * x2));
        let (g, h, j, k) = ((d + b) * (a - c), (d - b) * (a + c), (d + f) * (a - e), (d - f) * (a + e));
        [g - h, k - j, j + k - g - h - 2 * ((b - f) * (c + e))]
    }

    /// Twice a point, in any characteristic.
    pub fn double_by_cubes(self, point @ [x, y, z]: Point<'f>) -> Point<'f> {
        let [r, v, s] = self.cubes(point);
        [x * (v - s), z * (r - v), y * (s - r)]
    }

    /// The chapter's fastest doubling.
    pub fn double(self, [x, y, z]: Point<'f>) -> Point<'f> {
        let (r, s) = (y + z, y - z);
        let (t, u) = (r.square(), s.square());
        let (v, w) = (t + 3 * u, 3 * t + u);
        let (c, d) = (r * v, s * w);
        let e = 3 * c - self.d * (x * (w - v));
        [-2 * (x * d), (d + e) * z, (d - e) * y]
    }

    /// Kohel's tripling.
    pub fn triple(self, point: Point<'f>) -> Point<'f> {
        let [r, v, s] = self.cubes(point);
        let total = (r + s + v).cube();
        let rsv = self.a_over_d_cubed * total;
        let (plus, minus) = ((r + s) * (s + v) * (v + r), (r - s) * (s - v) * (v - r));
        [2 * (self.over_d * (total - 3 * rsv - 3 * plus)), plus + minus - 8 * rsv, plus - minus - 8 * rsv]
    }

    /// Tripling in six cubings, if the field has a cube root ω of 1. Products by ω count as free.
    pub fn triple_omega(self, point: Point<'f>) -> Option<Point<'f>> {
        let (omega, [r, v, s]) = (self.omega?, self.cubes(point));
        let turn = |a, b, c| a + omega * (b + omega * c);
        let total = (r + s + v).cube();
        let (f0, f1, f2) = (total - 27 * (self.a_over_d_cubed * total), turn(r, s, v).cube(), turn(r, v, s).cube());
        Some([3 * (self.over_d * (f0 + f1 + f2)), turn(f0, f1, f2), turn(f0, f2, f1)])
    }

    /// R, V and S.
    fn cubes(self, [x, y, z]: Point<'f>) -> [Element<'f>; 3] {
        [self.a * x.cube(), y.cube(), z.cube()]
    }
}
