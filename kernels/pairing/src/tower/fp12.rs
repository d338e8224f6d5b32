//! The field in which a pairing has its values.

use super::fp6::Fp6;
use super::{Coordinate, Fp2, Tower, Unreduced};

/// The coefficients of 1 and w.
#[derive(Clone, Copy)]
pub struct Fp12<P: Tower>(pub(super) [Fp6<P>; 2]);

/// How the curve over Fp2 comes from y² = x³ + b.
#[derive(Clone, Copy, PartialEq)]
pub enum Twist {
    /// The twist whose constant is b/ξ.
    Divisive,
    /// The twist whose constant is bξ.
    Multiplicative,
}

/// The terms of a line's equation at a point: y + xw + cw³ for a divisive twist, and otherwise yw³ + xw² + c.
pub struct Line<'a, P: Tower> {
    /// `None` for 1.
    pub y: Option<&'a Fp2<P>>,
    pub x: Fp2<P>,
    pub c: Fp2<P>,
}

impl<P: Tower> Fp12<P> {
    pub const ONE: Self = Self([Fp6([Fp2::ONE, Fp2::ZERO, Fp2::ZERO]), Fp6::ZERO]);

    /// Takes the coefficients of 1, v, v², w, vw and v²w.
    pub const fn new([a, b, c, d, e, f]: [Fp2<P>; 6]) -> Self {
        Self([Fp6([a, b, c]), Fp6([d, e, f])])
    }

    /// Gives the coefficients in the order that `new` takes.
    pub fn coefficients(&self) -> impl Iterator<Item = &Fp2<P>> {
        self.0.iter().flat_map(|half| &half.0)
    }

    /// The coefficient of w^k.
    #[inline(always)]
    pub fn of(&self, k: usize) -> &Fp2<P> {
        &self.0[k % 2].0[k / 2]
    }

    #[inline(always)]
    pub fn of_mut(&mut self, k: usize) -> &mut Fp2<P> {
        &mut self.0[k % 2].0[k / 2]
    }

    #[inline(always)]
    pub fn assign_if(&mut self, mask: u64, other: &Self) {
        unroll!(k in 6 => { *self.of_mut(k) = Fp2::select(mask, self.of(k), other.of(k)) });
    }

    pub fn equal_mask(&self, other: &Self) -> u64 {
        (0..6).fold(u64::MAX, |mask, k| mask & self.of(k).equal_mask(other.of(k)))
    }

    /// Raises it to the power p⁶.
    pub fn conjugate(&self) -> Self {
        Self([self.0[0], Fp6::ZERO.sub(&self.0[1])])
    }

    /// Raises it to the power p.
    #[inline(never)]
    pub fn frobenius(&self) -> Self {
        let mut image = *self;
        *image.of_mut(0) = self.of(0).conjugate();
        for k in 1..6 {
            *image.of_mut(k) = self.of(k).conjugate().mul(&P::FROBENIUS[k - 1]);
        }
        image
    }

    #[inline(never)]
    pub fn mul(&self, Self([b0, b1]): &Self) -> Self {
        let [a0, a1] = &self.0;
        let (t0, t1) = (a0.mul(b0), a1.mul(b1));
        Self([t0.add_v_times(&t1), a0.add(a1).mul(&b0.add(b1)).sub(&t0).sub(&t1)])
    }

    #[inline(never)]
    pub fn set_square(&mut self) {
        let [a0, a1] = &self.0;
        let product = a0.mul(a1);
        self.0[0] = a0.add(a1).mul(&a0.add_v_times(a1)).sub(&product.add_v_times(&product));
        self.0[1] = product.add(&product);
    }

    /// Gives the inverse, or zero for zero.
    pub fn invert(&self) -> Self {
        let [a0, a1] = &self.0;
        let factor = a0.mul(a0).sub(&a1.mul(a1).mul_by_v()).invert();
        Self([a0.mul(&factor), a1.mul(&factor)]).conjugate()
    }

    /// Thirteen products in Fp2, or ten for a line whose y is 1.
    #[inline(never)]
    pub fn multiply_by_line(&mut self, twist: Twist, Line { y, x, c }: &Line<P>) {
        let [a0, a1] = &self.0;
        let Some(y) = y else {
            let pair = if twist == Twist::Divisive { [x, c] } else { [c, x] };
            let (t0, t1) = (Fp6::reduce(&a0.mul_by_linear(pair)), Fp6::reduce(&a1.mul_by_linear(pair)));
            self.0 = match twist {
                Twist::Divisive => [a0.add_v_times(&t1), a1.add(&t0)],
                Twist::Multiplicative => [t0.add_v_times(&a1.mul_by_v()), t1.add_v_times(a0)],
            };
            return;
        };
        // The even part is a sum of three products, from -5 to 6. So is the sum of Karatsuba's outer terms.
        let (sum, (whole, even, outer));
        sum = a0.add(a1);
        if twist == Twist::Divisive {
            let [s0, s1, s2] = &a0.mul_by_constant(y);
            let [t0, t1, t2] = &a1.mul_by_linear([x, c]);
            whole = sum.mul_by_linear([&x.add(y), c]);
            even = [s0.add_xi_times(t2), s1.add(t0), s2.add(t1)];
            outer = [s0.add(t0), s1.add(t1), s2.add(t2)];
        } else {
            let [s0, s1, s2] = &a0.mul_by_linear([c, x]);
            let [t0, t1, t2] = &a1.mul_by_constant(y);
            whole = sum.mul_by_linear([c, &x.add(y)]);
            even = [s0.add_xi_times(t1), s1.add_xi_times(t2), s2.add(t0)];
            outer = [s0.add_xi_times(t2), s1.add(t0), s2.add(t1)];
        }
        for k in 0..3 {
            self.0[0].0[k] = even[k].reduce();
            self.0[1].0[k] = whole[k].lifted().sub(&outer[k].lifted()).reduce();
        }
    }
}
