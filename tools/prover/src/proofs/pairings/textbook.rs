//! What the tower and the curves should compute. An element of Fp2 is a polynomial in i.

use crate::algebra::{I, Polynomial, constant};

/// (x, y, z).
pub type Point = [Polynomial; 3];

fn xi() -> Polynomial {
    constant(1) + Polynomial::from(I)
}

/// The product of two polynomials of n coefficients, modulo tⁿ - ξ. Fp6 has three, in v, and Fp12 has six, in w.
pub fn product(a: &[Polynomial], b: &[Polynomial]) -> Vec<Polynomial> {
    let n = a.len();
    let term = |k: usize, j: usize| if j <= k { &a[j] * &b[k - j] } else { &a[j] * &b[n + k - j] * xi() };
    (0..n).map(|k| (0..n).map(|j| term(k, j)).sum()).collect()
}

/// Granger and Scott's square of A + Bw + Cw² in the cyclotomic subgroup, with s = w³: (3A² - 2Ā) + (3sC² + 2B̄)w + (3B² - 2C̄)w².
/// `one` is how 1 is kept.
pub fn cyclotomic_square(f: &[Polynomial], one: &Polynomial) -> Vec<Polynomial> {
    let [a, b, c] = [0, 1, 2].map(|k| [f[k].clone(), f[k + 3].clone()]);
    let squares = [product(&a, &a), product(&[Polynomial::ZERO, constant(1)], &product(&c, &c)), product(&b, &b)];
    let sign = |k: usize| constant(if k.is_multiple_of(2) { -2 } else { 2 });
    (0..6).map(|k| constant(3) * &squares[k % 3][k / 3] + sign(k) * &f[k] * one).collect()
}

/// A line's value as an element of Fp12, given its terms of y, x and 1.
pub fn line([y, x, c]: Point, is_divisive: bool) -> Vec<Polynomial> {
    let zero = || Polynomial::ZERO;
    if is_divisive { vec![y, x, zero(), c, zero(), zero()] } else { vec![c, zero(), x, y, zero(), zero()] }
}

/// The complete law of Bosma and Lenstra, as Renes, Costello and Batina give it for y² = x³ + b.
pub fn sum([x1, y1, z1]: &Point, [x2, y2, z2]: &Point, b: &Polynomial) -> Point {
    let three_b = constant(3) * b;
    let (xy, yz, xz) = (x1 * y2 + x2 * y1, y1 * z2 + y2 * z1, x1 * z2 + x2 * z1);
    let (plus, minus) = (y1 * y2 + &three_b * z1 * z2, y1 * y2 - &three_b * z1 * z2);
    let three_xx = constant(3) * x1 * x2;
    [&xy * &minus - &three_b * &yz * &xz, &plus * minus + &three_xx * three_b * xz, yz * plus + three_xx * xy]
}

/// Their doubling.
pub fn double([x, y, z]: &Point, b: &Polynomial) -> Point {
    let (yy, bzz) = (y * y, b * z * z);
    let minus = &yy - constant(9) * &bzz;
    [
        constant(2) * x * y * &minus,
        minus * (&yy + constant(3) * &bzz) + constant(24) * bzz * &yy,
        constant(8) * yy * y * z,
    ]
}

/// The doubling of (x/z², y/z³) by its tangent.
pub fn double_jacobian([x, y, z]: &Point) -> Point {
    let (slope, s) = (constant(3) * x * x, constant(4) * x * y * y);
    let new_x = &slope * &slope - (&s << 1);
    [new_x.clone(), slope * (s - new_x) - constant(8) * y * y * y * y, constant(2) * y * z]
}
