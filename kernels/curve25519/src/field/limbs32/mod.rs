//! Ten limbs of 26 and 25 bits in turn, which make five couples of 51.
//!
//! A carry rounds down, so a product's limbs are from zero to the next limb's unit; only the last may stray, by less than 2^11. A
//! sum is taken less p, whose limbs are all near that unit. So the limbs of a sum, as of a difference, are at most about a unit in
//! magnitude, and nineteen times one fits 32 bits.

pub mod products;

use super::P25519;
use arith::cpu::I32Lanes;
use arith::field::Field;
use arith::field::limbs32::Limbs32;
use arith::field::stages::{Stages, alone};
use products::{Couples, Multiplication, Rescaling, modulus};

#[derive(Clone, Copy)]
pub struct TenLimbs<L>(L);

impl<L: I32Lanes> TenLimbs<L> {
    #[inline(always)]
    fn layout(self) -> Limbs32<P25519, L, 10, 5> {
        Limbs32::on(self.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn couples(self, limbs: &[L::Vector; 5]) -> Couples<L> {
        let mut couples = [self.0.constant_couple([0; 2]); 5];
        unroll!(k in 5 => { couples[k] = self.0.unstow(limbs[k]) });
        couples
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stowed(self, couples: &Couples<L>) -> [L::Vector; 5] {
        let mut limbs = [self.0.splat(0); 5];
        unroll!(k in 5 => { limbs[k] = self.0.stow(couples[k]) });
        limbs
    }
}

/// A product whose result is to be stowed.
struct Stowing<L: I32Lanes, const SQUARE: bool>(TenLimbs<L>, Multiplication<L, SQUARE>);

impl<L: I32Lanes, const SQUARE: bool> Stages for Stowing<L, SQUARE> {
    type Output = [L::Vector; 5];

    #[inline(always)]
    fn advance(&mut self, stage: usize) {
        self.1.advance(stage);
    }

    #[inline(always)]
    fn finish(self) -> [L::Vector; 5] {
        self.0.stowed(&self.1.finish())
    }
}

impl<L: I32Lanes> Field for TenLimbs<L> {
    type Of = P25519;
    type Lanes = L;
    type Limbs = [L::Vector; 5];
    const INLINE: bool = false;

    #[inline(always)]
    fn new(lanes: L) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn lanes(self) -> L {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, words: &[L::Vector]) -> Self::Limbs {
        let mut limbs = self.layout().cut_into_limbs(words);
        unroll!(k in 5 => { limbs[k] = self.0.stow(self.0.to_couple(limbs[k])) });
        limbs
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(self, a: &Self::Limbs, out: &mut [[u64; 4]]) {
        let mut pairs = *a;
        unroll!(k in 5 => { pairs[k] = self.0.to_pairs(self.0.unstow(a[k])) });
        self.layout().join_limbs(&pairs, out);
    }

    #[inline(always)]
    fn select_limb(self, mask: L::Mask, if_clear: L::Vector, if_set: L::Vector) -> L::Vector {
        self.0.select_stowed(mask, if_clear, if_set)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zero(self) -> Self::Limbs {
        let zero = self.0.stow(self.0.constant_couple([0; 2]));
        [zero, zero, zero, zero, zero]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let lanes = self.0;
        let mut sum = *a;
        unroll!(k in 5 => { sum[k] = lanes.sub_pairs(lanes.add_pairs(a[k], b[k]), lanes.stow(lanes.constant_couple(modulus(k)))) });
        sum
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sub(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        let mut difference = *a;
        unroll!(k in 5 => { difference[k] = self.0.sub_pairs(a[k], b[k]) });
        difference
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &Self::Limbs, operand: &Self::Limbs, factor: L::Vector) -> Self::Limbs {
        let term = (self.couples(operand), self.0.truncate(factor));
        self.stowed(&alone(Rescaling::new(self.0, self.couples(product), Some(term))))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_summand(self, a: Self::Limbs) -> Self::Limbs {
        outlined!(self.0, a = &a => self.stowed(&alone(Rescaling::new(self.0, self.couples(a), None))))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_product<const SQUARE: bool>(self, a: Self::Limbs, b: Self::Limbs) -> impl Stages<Output = Self::Limbs> {
        Stowing(self, Multiplication::<L, SQUARE>::new(self.0, self.couples(&a), self.couples(&b)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        alone(self.begin_product::<false>(*a, *b))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        alone(self.begin_product::<true>(*a, *a))
    }
}
