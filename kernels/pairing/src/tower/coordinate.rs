//! Fp and Fp2 behind one trait, so that a curve and its twist share their formulas.

use core::cell::Cell;

use super::Tower;
use arith::cpu::secret;
use arith::field::inversion::{running_products, separate};
use arith::field::residue::{Fp, Wide, on_multiplier};

/// Fp or Fp2: what the formulas of a curve need.
pub trait Coordinate: Copy + Send + Sync + 'static {
    type Over: Tower;
    type Wide: Unreduced<Self>;
    const DEGREE: usize;
    const ZERO: Self;
    const ONE: Self;

    /// Part `k`, of which the real one is the first.
    fn part(&self, k: usize) -> &Fp<Self::Over>;
    fn from_parts(part: impl FnMut(usize) -> Fp<Self::Over>) -> Self;

    fn add(&self, other: &Self) -> Self;
    /// See [`Fp::add_unreduced`]. It may be a factor of `mul_wide`, or one factor of `mul`.
    fn add_unreduced(&self, other: &Self) -> Self;
    fn sub(&self, other: &Self) -> Self;
    fn mul(&self, other: &Self) -> Self;
    fn square(&self) -> Self;
    /// Each part is from -1 to 2.
    fn mul_wide(&self, other: &Self) -> Self::Wide;
    /// Each part is from 0 to 2.
    fn square_wide(&self) -> Self::Wide;
    /// `a[0] * b[0] + a[1] * b[1]`, or if `SUBTRACTS` their difference, with one reduction.
    #[inline(always)]
    fn dot<const SUBTRACTS: bool>(a: [&Self; 2], b: [&Self; 2]) -> Self {
        let (first, second) = (a[0].mul_wide(b[0]), a[1].mul_wide(b[1]));
        if SUBTRACTS { first.sub(&second) } else { first.add(&second) }.reduce()
    }

    /// Gives the inverse, or zero for zero.
    fn invert(&self) -> Self;

    /// For each numerator and denominator, which is not zero: all ones if their ratio is a square, and a root of it.
    /// Otherwise, zero and a root of ν times it, where ν is -1 in Fp and ξ in Fp2.
    fn roots_of_ratios<const N: usize>(ratios: &[[Self; 2]; N]) -> [(u64, Self); N];

    fn twice(&self) -> Self {
        self.add(self)
    }

    fn thrice(&self) -> Self {
        self.twice().add(self)
    }

    fn half(&self) -> Self {
        Self::from_parts(|k| self.part(k).half())
    }

    /// The entry whose mask is set, having read them all; or zero if none is.
    #[inline(always)]
    fn pick<'a>(entries: impl Iterator<Item = &'a Self>, masks: &[u64]) -> Self {
        let mut parts = [Fp::<Self::Over>::ZERO; 2];
        for (entry, mask) in entries.zip(masks) {
            for k in 0..Self::DEGREE {
                parts[k]
                    .0
                    .as_mut()
                    .iter_mut()
                    .zip(entry.part(k).0.as_ref())
                    .for_each(|(sum, word)| *sum |= mask & word);
            }
        }
        Self::from_parts(|k| parts[k])
    }

    #[inline(always)]
    fn equals_vartime(&self, other: &Self) -> bool {
        self.part(0).0[0] == other.part(0).0[0] && self.equal_mask(other) != 0
    }

    /// Raises it to the power p.
    fn conjugate(&self) -> Self {
        Self::from_parts(|k| if k == 0 { *self.part(k) } else { self.part(k).negate() })
    }

    fn negate(&self) -> Self {
        Self::ZERO.sub(self)
    }

    #[inline(always)]
    fn select(mask: u64, if_clear: &Self, if_set: &Self) -> Self {
        Self::from_parts(|k| Fp::select(mask, if_clear.part(k), if_set.part(k)))
    }

    fn zero_mask(&self) -> u64 {
        (0..Self::DEGREE).fold(u64::MAX, |mask, k| mask & self.part(k).zero_mask())
    }

    fn equal_mask(&self, other: &Self) -> u64 {
        self.sub(other).zero_mask()
    }

    /// All ones if the first part that is not zero is odd: the `sgn0` of RFC 9380.
    fn odd_mask(&self) -> u64 {
        let is_odd = |k| secret::mask(self.part(k).number()[0] & 1 == 1);
        (0..Self::DEGREE).rfold(0, |later, k| is_odd(k) | self.part(k).zero_mask() & later)
    }

    fn negate_if(&self, mask: u64) -> Self {
        Self::select(mask, self, &self.negate())
    }
}

/// A sum of products in `F`.
pub trait Unreduced<F>: Copy {
    fn add(&self, other: &Self) -> Self;
    fn sub(&self, other: &Self) -> Self;
    fn reduce(&self) -> F;
}

#[rustfmt::skip]
impl<P: Tower> Unreduced<Fp<P>> for Wide<P> {
    #[inline(always)] fn add(&self, other: &Self) -> Self { self.add(other) }
    #[inline(always)] fn sub(&self, other: &Self) -> Self { self.sub(other) }
    #[inline(always)] fn reduce(&self) -> Fp<P> { self.reduce() }
}

#[rustfmt::skip]
impl<P: Tower> Coordinate for Fp<P> {
    type Over = P;
    type Wide = Wide<P>;
    const DEGREE: usize = 1;
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    #[inline(always)] fn part(&self, _: usize) -> &Self { self }
    #[inline(always)] fn from_parts(mut part: impl FnMut(usize) -> Self) -> Self { part(0) }
    #[inline] fn add(&self, other: &Self) -> Self { self.add(other) }
    #[inline(always)] fn add_unreduced(&self, other: &Self) -> Self { self.add_unreduced(other) }
    #[inline] fn sub(&self, other: &Self) -> Self { self.sub(other) }
    #[inline(always)] fn mul(&self, other: &Self) -> Self { self.mul(other) }
    #[inline(always)] fn square(&self) -> Self { self.square() }
    #[inline(always)] fn mul_wide(&self, other: &Self) -> Wide<P> { self.mul_wide(other) }
    #[inline(always)] fn square_wide(&self) -> Wide<P> { self.mul_wide(self) }
    #[inline(always)] fn invert(&self) -> Self { self.invert() }

    /// Products this short stay in registers.
    #[inline(always)]
    fn dot<const SUBTRACTS: bool>(a: [&Self; 2], b: [&Self; 2]) -> Self {
        on_multiplier!(gpr, a = &a, b = &b => {
            let (first, second) = (a[0].mul_on(gpr, b[0]), a[1].mul_on(gpr, b[1]));
            if SUBTRACTS { first.sub(&second).reduce_on(gpr) } else { first.add(&second).reduce_positive_on(gpr) }
        })
    }

    fn roots_of_ratios<const N: usize>(ratios: &[[Self; 2]; N]) -> [(u64, Self); N] {
        let powers = Self::inverse_roots(&ratios.map(|[u, v]| u.mul(&v).mul(&v.square())));
        core::array::from_fn(|i| {
            let [u, v] = &ratios[i];
            let root = powers[i].mul(u).mul(v);
            (root.square().mul(v).equal_mask(u), root)
        })
    }
}

/// Replaces each element by its inverse, with one inversion. None may be zero. `scratch` is as long as `elements`.
pub fn invert_all<F: Coordinate>(elements: &mut [F], scratch: &mut [F]) {
    if !elements.is_empty() {
        let elements = Cell::from_mut(elements).as_slice_of_cells();
        let factor = &|i: usize| elements[i].get();
        let inverse = running_products(scratch, factor, &F::mul).invert();
        separate(inverse, scratch, factor, &F::mul, &mut |i, inverse| elements[i].set(inverse));
    }
}
