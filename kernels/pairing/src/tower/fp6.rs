//! The cubic extension of Fp2.

use super::fp2::Wide2;
use super::{Coordinate, Fp2, Tower, Unreduced};

/// The coefficients of 1, v and v².
#[derive(Clone, Copy)]
pub struct Fp6<P: Tower>(pub [Fp2<P>; 3]);

/// `a[0] * b[1] + a[1] * b[0]`, given the products `a[0] * b[0]` and `a[1] * b[1]`.
#[inline(always)]
fn cross<P: Tower>(a: [&Fp2<P>; 2], b: [&Fp2<P>; 2], products: [&Wide2<P>; 2]) -> Wide2<P> {
    a[0].add_unreduced(a[1]).mul_wide(&b[0].add_unreduced(b[1])).sub_both(products[0], products[1])
}

impl<P: Tower> Fp6<P> {
    pub const ZERO: Self = Self([Fp2::ZERO; 3]);

    pub fn add(&self, Self([b0, b1, b2]): &Self) -> Self {
        let [a0, a1, a2] = &self.0;
        Self([a0.add(b0), a1.add(b1), a2.add(b2)])
    }

    pub fn sub(&self, Self([b0, b1, b2]): &Self) -> Self {
        let [a0, a1, a2] = &self.0;
        Self([a0.sub(b0), a1.sub(b1), a2.sub(b2)])
    }

    /// `self + v * other`.
    pub fn add_v_times(&self, Self([b0, b1, b2]): &Self) -> Self {
        let [a0, a1, a2] = &self.0;
        Self([a0.add(&b2.mul_by_xi()), a1.add(b0), a2.add(b1)])
    }

    pub fn mul_by_v(&self) -> Self {
        let [a0, a1, a2] = &self.0;
        Self([a2.mul_by_xi(), *a0, *a1])
    }

    #[inline(always)]
    pub fn reduce([c0, c1, c2]: &[Wide2<P>; 3]) -> Self {
        Self([c0.reduce(), c1.reduce(), c2.reduce()])
    }

    /// Six products. Each coefficient is a sum of three, from -5 to 6.
    #[inline(never)]
    pub fn mul(&self, Self([b0, b1, b2]): &Self) -> Self {
        let [a0, a1, a2] = &self.0;
        let (t0, t1, t2) = (&a0.mul_wide(b0), &a1.mul_wide(b1), &a2.mul_wide(b2));
        Self::reduce(&[
            t0.add_xi_times(&cross([a1, a2], [b1, b2], [t1, t2])),
            cross([a0, a1], [b0, b1], [t0, t1]).add_xi_times(t2),
            cross([a0, a2], [b0, b2], [t0, t2]).add(t1),
        ])
    }

    /// Times `b0 + b1 * v`: five products. Each coefficient is a sum of two, from -3 to 4.
    #[inline(never)]
    pub fn mul_by_linear(&self, [b0, b1]: [&Fp2<P>; 2]) -> [Wide2<P>; 3] {
        let [a0, a1, a2] = &self.0;
        let (t0, t1) = (&a0.mul_wide(b0), &a1.mul_wide(b1));
        [t0.add_xi_times(&a2.mul_wide(b1)), cross([a0, a1], [b0, b1], [t0, t1]), t1.add(&a2.mul_wide(b0))]
    }

    #[inline(always)]
    pub fn mul_by_constant(&self, b: &Fp2<P>) -> [Wide2<P>; 3] {
        let [a0, a1, a2] = &self.0;
        [a0.mul_wide(b), a1.mul_wide(b), a2.mul_wide(b)]
    }

    /// Gives the inverse, or zero for zero.
    pub fn invert(&self) -> Self {
        let [a0, a1, a2] = &self.0;
        let c0 = a0.square().sub(&a1.mul(a2).mul_by_xi());
        let c1 = a2.square().mul_by_xi().sub(&a0.mul(a1));
        let c2 = a1.square().sub(&a0.mul(a2));
        let norm = a0.mul_wide(&c0).add_xi_times(&a1.mul_wide(&c2).add(&a2.mul_wide(&c1))).reduce();
        Self::reduce(&Self([c0, c1, c2]).mul_by_constant(&norm.invert()))
    }
}
