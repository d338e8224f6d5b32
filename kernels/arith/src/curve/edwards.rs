//! Points of -x² + y² = 1 + dx²y², by the formulas of Hisil, Wong, Carter and Dawson ("Twisted Edwards curves
//! revisited").
//!
//! They are right for any points of odd order, equal and neutral ones included, whether or not d is a square.
//!
//! A search chose the order of an addition's steps, on a Zen 3 and on the models of a Zen 5, an Ice Lake and a Neoverse V2.

use crate::field::inversion::Fraction;
use crate::field::{Field, Integer, Mask, Operand, Product};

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

/// A projective point, ready to be added: Y + X, Y - X, 2dT and 2Z.
#[derive(Clone, Copy)]
pub struct Cached<F: Field> {
    pub sum: Operand<F>,
    pub difference: Operand<F>,
    pub two_d_t: Operand<F>,
    pub two_z: Operand<F>,
}

impl<F: Field> Cached<F> {
    /// Takes a point's X, Y, T and Z, and costs one product.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new([x, y, t, z]: [&Product<F>; 4], two_d: &Operand<F>) -> Self {
        Self { two_d_t: (t * two_d).to_operand(), sum: y + x, difference: y - x, two_z: z + z }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn product<F: Field, const DEFERS_CARRY: bool>(a: &Operand<F>, b: &Operand<F>) -> Product<F> {
    if DEFERS_CARRY { a.mul_uncarried(b) } else { a * b }
}

impl<F: Field> Completed<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn affine(x: Operand<F>, y: Operand<F>) -> Self {
        let one = Operand::small(x.field(), 1);
        Self { e: x, f: one, g: one, h: y }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_tabled(point: &Tabled<F>) -> Self {
        let (half_sum, half_difference) = (point.half_sum.to_summand(), point.half_difference.to_summand());
        Self::affine((&half_sum - &half_difference).finish_carry(), (&half_sum + &half_difference).finish_carry())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn from_cached(point: &Cached<F>) -> Self {
        let (sum, difference) = (point.sum.to_summand(), point.difference.to_summand());
        Self { e: &sum - &difference, f: point.two_z, g: point.two_z, h: &sum + &difference }
    }

    /// 5M.
    #[inline(always)]
    pub fn cached(&self, two_d: &Operand<F>) -> Cached<F> {
        outlined!(two_d.lanes(), p = self, two_d = two_d => {
            let t = &p.e * &p.h;
            let x = &p.e * &p.f;
            let y = &p.g * &p.h;
            let z = &p.f * &p.g;
            Cached::new([&x, &y, &t, &z], two_d)
        })
    }

    /// Adds the point that has these parts, of which a missing `two_z` is 1: 7M, or 8M.
    ///
    /// `IS_FROM_FORMULA` says that this point comes from a formula, so that its products have room to defer their carries.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_parts<const IS_FROM_FORMULA: bool>(
        &mut self,
        parts: [&Operand<F>; 3],
        two_z: Option<&Operand<F>>,
        is_negated: Option<Mask<F>>,
    ) {
        let y = product::<F, IS_FROM_FORMULA>(&self.g, &self.h);
        let x = product::<F, IS_FROM_FORMULA>(&self.e, &self.f);
        let t = product::<F, IS_FROM_FORMULA>(&self.e, &self.h);
        let z = product::<F, IS_FROM_FORMULA>(&self.f, &self.g);
        self.set_sum([&x, &y, &t, &z], parts, two_z, is_negated);
    }

    /// Becomes the sum of the point that has these X, Y, T and Z, and the one that has these parts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_sum(
        &mut self,
        [x, y, t, z]: [&Product<F>; 4],
        [sum, difference, two_d_t]: [&Operand<F>; 3],
        two_z: Option<&Operand<F>>,
        is_negated: Option<Mask<F>>,
    ) {
        let y_plus_x = y + x;
        let y_minus_x = y - x;
        let b = y_plus_x.mul_uncarried(sum);
        let c = t.mul_uncarried(two_d_t);
        let a = y_minus_x.mul_uncarried(difference);
        // Among inlined products e and h free registers early, but after a call they would only wait for its result.
        if F::INLINE {
            self.e = (&b - &a).finish_carry();
        }
        let scaled;
        let d = match two_z {
            Some(two_z) => {
                scaled = z.mul_uncarried(two_z);
                &scaled
            }
            None => z,
        };
        if F::INLINE {
            self.h = (&b + &a).finish_carry();
        }
        let (minus, plus) = ((d - &c).finish_carry(), (d + &c).finish_carry());
        (self.f, self.g) = match is_negated {
            Some(mask) => Operand::swap(mask, &minus, &plus),
            None => (minus, plus),
        };
        if !F::INLINE {
            self.e = (&b - &a).finish_carry();
            self.h = (&b + &a).finish_carry();
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_tabled(&mut self, other: &Tabled<F>) {
        self.add_parts::<true>([&other.half_sum, &other.half_difference, &other.dxy], None, Some(other.is_negated));
    }

    /// Where `is_negated`, the sum and difference of `other` have been exchanged, and its T is yet to be negated.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_cached(&mut self, other: &Cached<F>, is_negated: Mask<F>) {
        self.add_parts::<true>([&other.sum, &other.difference, &other.two_d_t], Some(&other.two_z), Some(is_negated));
    }

    /// The same for a point with Z = 1, given as y + x, y - x and 2dxy.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_affine(&mut self, parts: [&Operand<F>; 3], is_negated: Mask<F>) {
        let y = &self.g * &self.h;
        let x = &self.e * &self.f;
        let t = &self.e * &self.h;
        let z = &self.f * &self.g;
        self.set_sum([&x, &y, &t, &z.add_as_summand(&z)], parts, None, Some(is_negated));
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Cached<F>) {
        outlined!(other.sum.lanes(), q = other => {
            self.add_parts::<false>([&q.sum, &q.difference, &q.two_d_t], Some(&q.two_z), None)
        });
    }

    /// 3M + 4S.
    #[inline(always)]
    pub fn set_double(&mut self) {
        outlined!(self.e.lanes() => {
            // The last doubling finished g and h first.
            let y = &self.g * &self.h;
            let x = &self.e * &self.f;
            let z = &self.f * &self.g;
            self.set_double_of([&x, &y, &z]);
        });
    }

    /// Becomes twice the point that has these X, Y and Z.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_double_of(&mut self, [x, y, z]: [&Product<F>; 3]) {
        let yy = y.square_uncarried();
        let xx = x.square_uncarried();
        let sum = (x + y).square_uncarried();
        self.g = (&yy - &xx).finish_carry();
        self.h = (&yy + &xx).finish_carry();
        let zz = z.square_uncarried();
        self.e = (&sum - &self.h.to_summand()).finish_carry();
        self.f = (&zz.add_as_summand(&zz) - &self.g.to_summand()).finish_carry();
    }

    /// The first lane's X, Y, T and Z.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn numbers(&self) -> [Integer<F>; 4] {
        let Self { e, f, g, h } = self;
        [(e * f).number(), (g * h).number(), (e * h).number(), (f * g).number()]
    }

    /// Writes each lane's x and y.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store_x_and_y(&self, out: &mut [Fraction<Integer<F>, 2>]) {
        Fraction::store(out, [&(&self.e * &self.f), &(&self.g * &self.h)], &(&self.f * &self.g));
    }

    /// Writes each lane's (1 + y)/(1 - y), the point's u-coordinate on the Montgomery curve.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store_u(&self, out: &mut [Fraction<Integer<F>>]) {
        let (f, h) = (self.f.to_summand(), self.h.to_summand());
        Fraction::store(out, [&(&f + &h)], &(&f - &h));
    }
}
