//! The bounds model of the 32-bit multiplier.

use super::arrays::{Arrays, Words};
use super::bounds::{Bound, Integers};
use super::{Bounded, BoundsModel, integers};
use crate::cpu::{I32Lanes, Lanes};

fn limb(words: Words, bound: Integers) -> Bounded {
    assert!(bound.fits_signed(32), "{bound:?} may not fit a limb");
    integers(words, bound)
}

impl<const N: usize> I32Lanes for BoundsModel<N> {
    type Limb = Bounded;

    fn limbs(self, constants: [i32; 4]) -> Bounded {
        limb(Arrays::<N>.limbs(constants), Integers::spanning(constants))
    }

    #[inline(never)]
    fn add_limbs(self, a: Bounded, b: Bounded) -> Bounded {
        self.truncate(self.add(a, b))
    }

    #[inline(never)]
    fn scale_limb(self, a: Bounded, factor: i32) -> Bounded {
        limb(Arrays::<N>.scale_limb(a.words, factor), a.bound.integers().mul(Integers::spanning([factor])))
    }

    #[inline(never)]
    fn pair(self, low: Bounded, high: Bounded) -> Bounded {
        let ends = [low, high].map(|limb| limb.bound.integers()).map(|Integers { min, max }| [min as i32, max as i32]);
        Bounded { words: Arrays::<N>.pair(low.words, high.words), bound: Bound::Pairs(ends) }
    }

    #[inline(never)]
    fn split(self, pairs: Bounded) -> [Bounded; 2] {
        let Bound::Pairs(ends) = pairs.bound else { panic!("{:?} is not a pair", pairs.bound) };
        let words = Arrays::<N>.split(pairs.words);
        [0, 1].map(|i| limb(words[i], Integers::spanning(ends[i])))
    }

    fn widen(self, a: Bounded) -> Bounded {
        a
    }

    #[inline(never)]
    fn truncate(self, a: Bounded) -> Bounded {
        limb(a.words, a.bound.integers())
    }

    #[inline(never)]
    fn quotient(self, a: Bounded, bits: u32) -> Bounded {
        let Integers { min, max } = self.add(a, self.splat(1 << (bits - 1))).bound.integers();
        assert!(Integers { min, max }.fits_signed(64), "{:?} may have wrapped", a.bound);
        integers(Arrays::<N>.quotient(a.words, bits), Integers { min: min >> bits, max: max >> bits })
    }

    #[inline(never)]
    fn remainder(self, a: Bounded, bits: u32) -> Bounded {
        limb(Arrays::<N>.remainder(a.words, bits), Integers { min: -1 << (bits - 1), max: (1 << (bits - 1)) - 1 })
    }

    #[inline(never)]
    fn add_limb_product(self, sum: Bounded, a: Bounded, b: Bounded) -> Bounded {
        let product = Arrays::<N>.add_limb_product([0; _], a.words, b.words);
        self.add(sum, integers(product, a.bound.integers().mul(b.bound.integers())))
    }

    fn bounded_by<const K: usize>(self, fast: [Bounded; K], plain: impl FnOnce() -> [Bounded; K]) -> [Bounded; K] {
        let plain = plain();
        assert!(fast.map(|column| column.words) == plain.map(|column| column.words), "the two methods differ");
        plain
    }
}

/// The bounds model objects to a fault that these values do not show.
#[cfg(test)]
mod objects_to {
    use super::*;

    const MODEL: BoundsModel<4> = BoundsModel;

    fn zeros_of(bits: u32) -> Bounded {
        MODEL.remainder(MODEL.load([0; _]), bits)
    }

    #[test]
    #[should_panic = "may not fit a limb"]
    fn a_limb_that_overflows() {
        MODEL.scale_limb(zeros_of(28), 19);
    }

    #[test]
    #[should_panic = "may have wrapped"]
    fn a_column_that_overflows() {
        MODEL.quotient(MODEL.multiple(MODEL.add_limb_product(MODEL.splat(0), zeros_of(31), zeros_of(31)), 17), 26);
    }
}
