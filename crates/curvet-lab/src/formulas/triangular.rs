//! The way from a Weierstrass curve with a point of order 3 to a twisted Hessian curve, and back.

use super::hessian::Hessian;
use super::{Element, Point};
use crate::Result;

/// y² + dxy + ay = x³, as theorem 3.14 of the thesis makes it from a short Weierstrass curve.
#[derive(Clone, Copy, Debug)]
pub struct Triangular<'f> {
    /// The point of order 3, which moves to (0, 0).
    origin: [Element<'f>; 2],
    /// That of the tangent there.
    slope: Element<'f>,
    omega: Element<'f>,
}

impl<'f> Triangular<'f> {
    /// From y² = x³ + ax + b and its point (x, y) of order 3, where p is 1 modulo 3.
    pub fn new([a, b]: [Element<'f>; 2], origin @ [x, y]: [Element<'f>; 2]) -> Result<Self> {
        require!(y.square() == x.cube() + a * x + b, "the point is not on the curve");
        let slope = (3 * x.square() + a) * (2 * y).inverse();
        require!(!y.is_zero() && slope.square() == 3 * x, "the point's order is not 3");
        let omega = a.field().omega().ok_or_else(|| refusal!("the modulus is not 1 modulo 3"))?;
        Ok(Self { origin, slope, omega })
    }

    /// Its a and d.
    pub fn coefficients(self) -> [Element<'f>; 2] {
        [2 * self.origin[1], 2 * self.slope]
    }

    /// The isomorphic curve of theorem 3.15.
    pub fn hessian(self) -> Result<Hessian<'f>> {
        let [a, d] = self.coefficients();
        Hessian::new(d.cube() - 27 * a, 3 * d)
    }

    /// Maps a point of the Weierstrass curve, whose neutral element is (0 : 1 : 0).
    pub fn to_hessian(self, [x, y, w]: Point<'f>) -> Point<'f> {
        let ([a, d], omega, omega_squared) = (self.coefficients(), self.omega, self.omega.square());
        let u = x - self.origin[0] * w;
        let v = y - self.origin[1] * w - self.slope * u;
        let s = v + d * u + a * w;
        [u, omega * s - omega_squared * v - a * w, omega_squared * s - omega * v - a * w]
    }

    /// The inverse map.
    pub fn to_weierstrass(self, [x, y, z]: Point<'f>) -> Point<'f> {
        let ([a, d], omega) = (self.coefficients(), self.omega);
        let (u, v, w) = (-3 * a * x, a * (d * x + omega * (y + omega * z)), d * x + y + z);
        [u + self.origin[0] * w, v + self.origin[1] * w + self.slope * u, w]
    }
}
