//! Differential additions with a precomputed point, from the appendices of Oliveira, López, Hışıl, Faz-Hernández and
//! Rodríguez-Henríquez, "How to (pre-)compute a ladder".
//!
//! Each takes a number that depends only on P₀, then P₁ and the difference P₀ - P₁, and gives P₀ + P₁.

use super::{Constant, Element};

/// One coordinate of a point, as a numerator and a denominator.
pub type Fraction<'f> = [Element<'f>; 2];

/// The ε of equation (8), on x² + y² = 1 + r²x²y². That curve is not complete.
pub fn edwards_epsilon<'f>(r: Element<'f>, y0: Element<'f>) -> Element<'f> {
    let (one, ryy) = (r.field().small(1), r * y0.square());
    (one - r) * (one + ryy) * ((one + r) * (one - ryy)).inverse()
}

/// Equation (8). The coordinate is ry².
pub fn edwards_add<'f>(epsilon: Element<'f>, [y1, t1]: Fraction<'f>, [y2, t2]: Fraction<'f>) -> Fraction<'f> {
    let (minus, plus) = (t1 - y1, epsilon * (t1 + y1));
    [t2 * (minus - plus).square(), y2 * (minus + plus).square()]
}

/// The κ of equation (11), on y(1 + ax²) = cx(1 + dy²).
pub fn huff_kappa(x0: Element<'_>) -> Element<'_> {
    x0.square().inverse()
}

/// Equation (11). The coordinate is x, or else y with d in place of a.
pub fn huff_add<'f>(
    a: Constant<'f>,
    kappa: Element<'f>,
    [x1, z1]: Fraction<'f>,
    [x2, z2]: Fraction<'f>,
) -> Fraction<'f> {
    let (xx, zz) = (x1.square(), z1.square());
    [z2 * (zz - kappa * xx), x2 * (kappa * zz - a * (a * xx))]
}

/// The κ′ of equation (12).
pub fn huff_unit_kappa(x0: Element<'_>) -> Element<'_> {
    let (one, xx) = (x0.field().small(1), x0.square());
    (xx - one) * (xx + one).inverse()
}

/// Equation (12), for a = ±1.
pub fn huff_unit_add<'f>(kappa: Element<'f>, [x1, z1]: Fraction<'f>, [x2, z2]: Fraction<'f>) -> Fraction<'f> {
    let (xx, zz) = (x1.square(), z1.square());
    let (minus, plus) = (xx - zz, kappa * (xx + zz));
    [z2 * (minus - plus), x2 * (minus + plus)]
}
