//! The bounds model of the 32-bit multiplier.

use super::arrays::{Arrays, Words};
use super::bounds::{Bound, Integers};
use super::{Bounded, BoundsModel, integers};
use crate::cpu::{I32Lanes, Lanes, TwoLanes};

fn limb(words: Words, bound: Integers) -> Bounded {
    assert!(bound.fits_signed(32), "{bound:?} may not fit a limb");
    integers(words, bound)
}

impl<const N: usize> I32Lanes for BoundsModel<N> {
    type Limb = Bounded;
    type Couple = [Bounded; 2];

    fn limbs(self, constants: [i32; 4]) -> Bounded {
        limb(Arrays::<N>.limbs(constants), Integers::spanning(constants))
    }

    #[inline(never)]
    fn add_limbs(self, a: Bounded, b: Bounded) -> Bounded {
        self.truncate(self.add(a, b))
    }

    #[inline(never)]
    fn sub_limbs(self, a: Bounded, b: Bounded) -> Bounded {
        self.truncate(self.sub(a, b))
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
    fn floor(self, a: Bounded, bits: u32) -> Bounded {
        let Integers { min, max } = a.bound.integers();
        assert!(Integers { min, max }.fits_signed(64), "{:?} may have wrapped", a.bound);
        integers(Arrays::<N>.floor(a.words, bits), Integers { min: min >> bits, max: max >> bits })
    }

    fn couple(self, low: Bounded, high: Bounded) -> [Bounded; 2] {
        [low, high]
    }

    fn side(self, couple: [Bounded; 2], side: usize) -> Bounded {
        couple[side]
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

/// A couple with these values, whose lanes each have the bound of one of the `sources`.
fn mixed(words: [Words; 2], sources: [[Bounded; 2]; 2]) -> [Bounded; 2] {
    [0, 1].map(|k| Bounded { words: words[k], bound: sources[0][k].bound.union(sources[1][k].bound) })
}

fn values(couple: [Bounded; 2]) -> [Words; 2] {
    couple.map(|limb| limb.words)
}

impl TwoLanes for BoundsModel<2> {
    type One = BoundsModel<1>;

    fn one(self) -> BoundsModel<1> {
        BoundsModel
    }

    fn swap_lanes(self, a: [Bounded; 2]) -> [Bounded; 2] {
        mixed(Arrays.swap_lanes(values(a)), [a, a])
    }

    fn sum_and_difference(self, a: [Bounded; 2], offset: [i32; 2]) -> [Bounded; 2] {
        let sum = self.sub_couples(self.add_couples(a, a), self.constant_couple(offset));
        mixed(Arrays.sum_and_difference(values(a), offset), [sum, self.sub_couples(a, a)])
    }

    fn chosen_lane(self, is_second: Self::Mask, a: [Bounded; 2]) -> [Bounded; 2] {
        mixed(Arrays.chosen_lane(is_second, values(a)), [a, a])
    }

    fn before_lane<const LANE: usize>(self, first: [Bounded; 2], a: [Bounded; 2]) -> [Bounded; 2] {
        mixed(Arrays.before_lane::<LANE>(values(first), values(a)), [first, a])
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
