//! Arithmetic modulo q in sixteen lanes.
//!
//! Each vector carries a bound on its magnitudes. Bounds are constants, so they cost nothing once compiled; and a sum that
//! might overflow reduces a term first, so one formula serves each q.

use core::marker::PhantomData;

use super::Parameters;
use arith::cpu::{I16Arithmetic, I16Lanes, Reduction};

#[derive(Clone, Copy)]
pub struct Residues<R, L> {
    pub lanes: L,
    ring: PhantomData<R>,
}

/// No lane's magnitude is above `most`.
#[derive(Clone, Copy)]
pub struct Bounded<V> {
    pub value: V,
    pub most: i32,
}

const LIMIT: i32 = i16::MAX as i32;

impl<R: Parameters, L: I16Lanes> Residues<R, L> {
    pub const HALF: i32 = R::HALF as i32;
    /// 1/q modulo 2^16.
    const INVERSE: i16 = arith::field::words::inverse_mod_2_64(R::Q as u64) as i16;
    /// 2^(16 + SHIFT)/q has 15 bits.
    const SHIFT: u32 = R::Q.ilog2() - 1;
    const RECIPROCAL: i16 = (((1 << (16 + Self::SHIFT)) + Self::HALF) / R::Q as i32) as i16;

    #[inline(always)]
    pub fn new(lanes: L) -> Self {
        Self { lanes, ring: PhantomData }
    }

    /// The residue nearest to zero, of any 16 bits.
    #[inline(always)]
    pub fn centre(self, a: L::I16s) -> L::I16s {
        Self::centre_on(self.lanes, a)
    }

    #[inline(always)]
    fn centre_on<S: I16Arithmetic>(lanes: S, a: S::I16s) -> S::I16s {
        let quotient =
            lanes.mul_rounded(lanes.mul_high(a, lanes.splat(Self::RECIPROCAL)), lanes.splat(1 << (15 - Self::SHIFT)));
        lanes.sub(a, lanes.mul_low(quotient, lanes.splat(R::Q)))
    }

    /// The bound that [`montgomery`](Self::montgomery) leaves of `terms` products of numbers with these bounds.
    pub const fn bound_of_sum(terms: i32, a: i32, b: i32) -> i32 {
        let most = ((terms as i64 * a as i64 * b as i64) >> 16) as i32 + Self::HALF + 2;
        assert!(most <= LIMIT, "a sum of products may overflow");
        most
    }

    /// `sums / 2^16` modulo q.
    #[inline(always)]
    pub fn montgomery(self, sums: L::Sums) -> L::I16s {
        Self::montgomery_on(self.lanes, self.lanes.split(sums))
    }

    #[inline(always)]
    fn montgomery_on<S: I16Arithmetic>(lanes: S, [low, high]: [S::I16s; 2]) -> S::I16s {
        lanes.sub(high, lanes.mul_high(lanes.mul_low(low, lanes.splat(Self::INVERSE)), lanes.splat(R::Q)))
    }

    /// `a * factor / 2^16` modulo q, for a centred factor.
    #[inline(always)]
    pub fn mul(self, a: Bounded<L::I16s>, factor: L::I16s) -> Bounded<L::I16s> {
        let lanes = self.lanes;
        let multiple = lanes.mul_low(a.value, lanes.mul_low(factor, lanes.splat(Self::INVERSE)));
        let value = lanes.sub(lanes.mul_high(a.value, factor), lanes.mul_high(multiple, lanes.splat(R::Q)));
        Bounded { value, most: Self::bound_of_sum(1, a.most, Self::HALF) }
    }

    /// Centred, unless it is known to be within `most`, which must be at least half of q.
    #[inline(always)]
    pub fn within(self, a: Bounded<L::I16s>, most: i32) -> Bounded<L::I16s> {
        if a.most <= most { a } else { Bounded { value: self.centre(a.value), most: Self::HALF } }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_room(self, a: Bounded<L::I16s>, b: Bounded<L::I16s>) -> [Bounded<L::I16s>; 2] {
        let a = self.within(a, LIMIT - b.most.min(LIMIT / 2));
        [a, self.within(b, LIMIT - a.most)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(self, a: Bounded<L::I16s>, b: Bounded<L::I16s>) -> Bounded<L::I16s> {
        let [a, b] = self.with_room(a, b);
        Bounded { value: self.lanes.add(a.value, b.value), most: a.most + b.most }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sub(self, a: Bounded<L::I16s>, b: Bounded<L::I16s>) -> Bounded<L::I16s> {
        let [a, b] = self.with_room(a, b);
        Bounded { value: self.lanes.sub(a.value, b.value), most: a.most + b.most }
    }
}

/// [`montgomery`](Residues::montgomery), and then [`centre`](Residues::centre).
impl<R: Parameters, L: I16Lanes> Reduction for Residues<R, L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reduce<S: I16Arithmetic>(self, lanes: S, halves: [S::I16s; 2]) -> S::I16s {
        Self::centre_on(lanes, Self::montgomery_on(lanes, halves))
    }
}
