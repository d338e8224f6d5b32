//! The quadratic extension, on any representation of the prime field.

use core::ops::{Index, IndexMut};

use super::{M127, M127Squared};
use arith::cpu::{Lanes, MAX_LANES};
use arith::field::{Array, Field, Vector};

/// A representation of the prime field that can multiply complex numbers with fewer carries than four products take.
///
/// It has room: [`Field::to_summand`] does nothing, and a sum of two operands may be multiplied without a carry.
pub trait Base: Field<Of = M127> {
    /// Multiplies two operands, each a real and an imaginary part.
    fn complex_mul(self, a: &[Self::Limbs; 2], b: &[Self::Limbs; 2]) -> [Self::Limbs; 2];

    /// Both parts of a complex product, or if `SQUARE` those of `mul_both`, as [uncarried](Field::uncarried_product) ones.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn uncarried_pair<const SQUARE: bool>(self, a: &[Self::Limbs; 2], b: &[Self::Limbs; 2]) -> [Self::Limbs; 2] {
        if SQUARE { self.mul_both(a, b) } else { self.complex_mul(a, b) }
    }

    /// The difference of two operands, fit to multiply.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub_operands(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.to_operand(self.sub(a, b))
    }

    /// `a[0] * b[0]` and `a[1] * b[1]`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul_both(self, a: &[Self::Limbs; 2], b: &[Self::Limbs; 2]) -> [Self::Limbs; 2] {
        [self.mul(&a[0], &b[0]), self.mul(&a[1], &b[1])]
    }
}

#[derive(Clone, Copy)]
pub struct Extension<F>(F);

/// The limbs of the real part, then those of the imaginary part.
#[derive(Clone, Copy)]
pub struct Parts<A>([A; 2]);

impl<T: Copy, A: Array<T> + Index<usize, Output = T>> Index<usize> for Parts<A> {
    type Output = T;

    #[inline(always)]
    fn index(&self, k: usize) -> &T {
        &self.0[k / A::LEN][k % A::LEN]
    }
}

impl<T: Copy, A: Array<T> + Index<usize, Output = T>> IndexMut<usize> for Parts<A> {
    #[inline(always)]
    fn index_mut(&mut self, k: usize) -> &mut T {
        &mut self.0[k / A::LEN][k % A::LEN]
    }
}

impl<T: Copy, A: Array<T>> Array<T> for Parts<A> {
    const LEN: usize = 2 * A::LEN;

    #[inline(always)]
    fn filled(value: T) -> Self {
        Self([A::filled(value); 2])
    }
}

impl<F: Base> Field for Extension<F> {
    type Of = M127Squared;
    type Lanes = F::Lanes;
    type Limbs = Parts<F::Limbs>;
    /// Only a full vector of integer limbs gains by inlining its products.
    const INLINE: bool = F::CARRIES && F::Lanes::COUNT == 8;
    const CARRIES: bool = F::CARRIES;
    const CAN_DEFER_CARRY: bool = F::CAN_DEFER_CARRY;

    #[inline(always)]
    fn new(lanes: F::Lanes) -> Self {
        Self(F::new(lanes))
    }

    #[inline(always)]
    fn lanes(self) -> F::Lanes {
        self.0.lanes()
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.enter(body)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, words: &[Vector<F>]) -> Self::Limbs {
        Parts([self.0.unpack(&words[..2]), self.0.unpack(&words[2..])])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(self, Parts([re, im]): &Self::Limbs, out: &mut [[u64; 4]]) {
        let [mut real, mut imaginary] = [[[0; 2]; MAX_LANES]; 2];
        self.0.pack(re, &mut real[..out.len()]);
        self.0.pack(im, &mut imaginary[..out.len()]);
        for (number, ([a, b], [c, d])) in out.iter_mut().zip(real.into_iter().zip(imaginary)) {
            *number = [a, b, c, d];
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, Parts(a): &Self::Limbs, Parts(b): &Self::Limbs) -> Self::Limbs {
        Parts([self.0.add(&a[0], &b[0]), self.0.add(&a[1], &b[1])])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, Parts(a): &Self::Limbs, Parts(b): &Self::Limbs) -> Self::Limbs {
        Parts([self.0.sub(&a[0], &b[0]), self.0.sub(&a[1], &b[1])])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub_as_summand(self, Parts(a): &Self::Limbs, Parts(b): &Self::Limbs) -> Self::Limbs {
        Parts([self.0.sub_as_summand(&a[0], &b[0]), self.0.sub_as_summand(&a[1], &b[1])])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sum_to_summand(self, Parts([re, im]): Self::Limbs) -> Self::Limbs {
        Parts([self.0.sum_to_summand(re), self.0.sum_to_summand(im)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, Parts(a): &Self::Limbs, Parts(b): &Self::Limbs, factor: Vector<F>) -> Self::Limbs {
        Parts([self.0.add_multiple(&a[0], &b[0], factor), self.0.add_multiple(&a[1], &b[1], factor)])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_operand(self, Parts([re, im]): Self::Limbs) -> Self::Limbs {
        Parts([self.0.to_operand(re), self.0.to_operand(im)])
    }

    #[inline(always)]
    fn zero(self) -> Self::Limbs {
        Parts([self.0.zero(); 2])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn conjugate(self, Parts([re, im]): Self::Limbs) -> Self::Limbs {
        Parts([re, self.0.to_operand(self.0.sub(&self.0.zero(), &im))])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        Parts(self.0.complex_mul(&a.0, &b.0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        let [left, right] = &self.factors_of_square(a);
        Parts(self.0.mul_both(left, right))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn uncarried_product<const SQUARE: bool>(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        if SQUARE {
            let [left, right] = &self.factors_of_square(a);
            return Parts(self.0.uncarried_pair::<true>(left, right));
        }
        Parts(self.0.uncarried_pair::<false>(&a.0, &b.0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish_carry(self, Parts([re, im]): Self::Limbs) -> Self::Limbs {
        Parts([self.0.finish_carry(re), self.0.finish_carry(im)])
    }
}

impl<F: Base> Extension<F> {
    /// The parts of a square are (re + im)(re - im) and 2 re im.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn factors_of_square(self, Parts([re, im]): &Parts<F::Limbs>) -> [[F::Limbs; 2]; 2] {
        [[self.0.add(re, im), self.0.add(re, re)], [self.0.sub_operands(re, im), *im]]
    }
}
