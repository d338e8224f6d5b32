//! Twisted Edwards curves -x² + y² = 1 + dx²y² (thesis, section 4.2).

use super::{Constant, Element, Field, Point};

/// A curve. Only its additions need d.
#[derive(Clone, Copy, Debug)]
pub struct Edwards<'f> {
    /// The additions are complete if it is not a square.
    pub d: Constant<'f>,
}

/// A point with T = XY/Z, which an addition needs.
#[derive(Clone, Copy, Debug)]
pub struct Extended<'f> {
    /// (X : Y : Z).
    pub point: Point<'f>,
    t: Element<'f>,
}

/// x = E/G and y = H/F, before the choice of coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Completed<'f> {
    e: Element<'f>,
    f: Element<'f>,
    g: Element<'f>,
    h: Element<'f>,
}

impl<'f> Extended<'f> {
    /// With Z = 1.
    pub fn affine(x: Element<'f>, y: Element<'f>) -> Self {
        Self { point: [x, y, x.field().small(1)], t: x * y }
    }

    /// (-x, y).
    pub fn negate(self) -> Self {
        let [x, y, z] = self.point;
        Self { point: [-x, y, z], t: -self.t }
    }

    /// Twice a point with Z = 1.
    pub fn double_affine(self) -> Self {
        let [x, y, one] = self.point;
        let (xx, yy) = (x.square(), y.square());
        let (e, g, h) = ((x + y).square() - xx - yy, yy - xx, -xx - yy);
        Self { point: [e * (g - 2 * one), g * h, g.square() - 2 * g], t: e * h }
    }

    /// The sum of two points with Z = 1. It fails if they are equal.
    pub fn add_affine(self, other: Self) -> Self {
        let ([x1, y1, _], [x2, y2, _]) = (self.point, other.point);
        let (a, b) = ((y1 - x1) * (y2 + x2), (y1 + x1) * (y2 - x2));
        Completed { e: 2 * (self.t + other.t), f: b - a, g: b + a, h: 2 * (self.t - other.t) }.extended()
    }
}

impl<'f> Completed<'f> {
    /// For a doubling or tripling to follow.
    pub fn projective(self) -> Point<'f> {
        [self.e * self.f, self.g * self.h, self.f * self.g]
    }

    /// For an addition to follow.
    pub fn extended(self) -> Extended<'f> {
        Extended { point: self.projective(), t: self.e * self.h }
    }
}

impl<'f> Edwards<'f> {
    /// Ed25519's curve, in [`Field::p25519`].
    pub fn ed25519(field: &'f Field) -> Self {
        Self { d: Constant(-121665 * field.small(121666).inverse()) }
    }

    /// Of any two points.
    pub fn add(self, first: Extended<'f>, second: Extended<'f>) -> Completed<'f> {
        self.add_given(first, second, first.point[2] * second.point[2])
    }

    /// The second point has Z = 1.
    pub fn add_mixed(self, first: Extended<'f>, second: Extended<'f>) -> Completed<'f> {
        self.add_given(first, second, first.point[2])
    }

    fn add_given(self, first: Extended<'f>, second: Extended<'f>, zz: Element<'f>) -> Completed<'f> {
        let ([x1, y1, _], [x2, y2, _]) = (first.point, second.point);
        let (a, b) = ((y1 - x1) * (y2 - x2), (y1 + x1) * (y2 + x2));
        let (c, d) = (2 * (self.d * (first.t * second.t)), 2 * zz);
        Completed { e: b - a, f: d - c, g: d + c, h: b + a }
    }
}

/// Twice a point.
pub fn double([x, y, z]: Point<'_>) -> Completed<'_> {
    let (xx, yy) = (x.square(), y.square());
    Completed { e: (x + y).square() - xx - yy, f: yy - xx - 2 * z.square(), g: yy - xx, h: -xx - yy }
}

/// Three times a point.
pub fn triple(point: Point<'_>) -> Point<'_> {
    let [e, f, h, j] = tripling_parts(point);
    [h * e, j * f, point[2] * e * f]
}

/// The same, for an addition to follow.
pub fn triple_extended(point: Point<'_>) -> Extended<'_> {
    let [e, f, h, j] = tripling_parts(point);
    Completed { e: h, f: point[2] * e, g: point[2] * f, h: j }.extended()
}

/// E, F, H and J, where the triple is (H/ZF, J/ZE).
fn tripling_parts([x, y, z]: Point<'_>) -> [Element<'_>; 4] {
    let (u, v) = (-x.square(), y.square());
    let b = 2 * (2 * z.square() - (v + u));
    let (c, d, g) = (u * b, v * b, (v + u) * (v - u));
    [g - d, g + c, x * (d + g), y * (c - g)]
}
