//! Software lanes, so that every kernel runs on any processor.
//!
//! Beside its values, each vector carries the worst case over all inputs. Kernels do not branch on data, so one run
//! proves that no integer overflows and no double rounds, except where a kernel means it to.

pub mod arrays;
mod bounds;
#[cfg(test)]
mod comparison;
mod i32_lanes;
mod magnitudes;

use arrays::{Arrays, Words};
use bounds::{Bound, Floats, Integers};
pub use magnitudes::Magnitudes;

use super::{Column, FloatLanes, IfmaLanes, Lanes, OctLanes, PairedLanes, QuadLanes, Row, Start, Stored};

#[derive(Clone, Copy)]
pub struct BoundsModel<const N: usize>;

#[derive(Clone, Copy)]
pub struct Bounded {
    words: Words,
    bound: Bound,
}

fn integers(words: Words, bound: Integers) -> Bounded {
    Bounded { words, bound: Bound::Integers(bound) }
}

fn floats(words: Words, bound: Floats) -> Bounded {
    Bounded { words, bound: Bound::Floats(bound) }
}

/// The bound of an `or` or `xor`.
fn any_bits(a: Bounded, b: Bounded) -> Integers {
    let largest = a.bound.integers().largest_word() | b.bound.integers().largest_word();
    Integers::up_to(i128::from(u64::MAX) >> largest.leading_zeros())
}

impl<const N: usize> Lanes for BoundsModel<N> {
    const COUNT: usize = N;
    type Vector = Bounded;
    type Mask = <Arrays<N> as Lanes>::Mask;
    type Index = Words;

    fn outline<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
        Arrays::<N>.outline(a, b, body)
    }

    fn splat(self, constant: u64) -> Bounded {
        integers(Arrays::<N>.splat(constant), Integers { min: constant.into(), max: constant.into() })
    }

    fn repeat(self, constants: [u64; 4]) -> Bounded {
        let bound = constants.map(|constant| self.splat(constant).bound).into_iter().reduce(Bound::union).unwrap();
        Bounded { words: Arrays::<N>.repeat(constants), bound }
    }

    fn load(self, words: Words) -> Bounded {
        integers(Arrays::<N>.load(words), Integers::ANY_WORD)
    }

    fn store(self, a: Bounded) -> Words {
        Arrays::<N>.store(a.words)
    }

    #[inline(never)]
    fn add(self, a: Bounded, b: Bounded) -> Bounded {
        let (x, y) = (a.bound.integers(), b.bound.integers());
        integers(Arrays::<N>.add(a.words, b.words), Integers { min: x.min + y.min, max: x.max + y.max })
    }

    #[inline(never)]
    fn sub(self, a: Bounded, b: Bounded) -> Bounded {
        let (x, y) = (a.bound.integers(), b.bound.integers());
        integers(Arrays::<N>.sub(a.words, b.words), Integers { min: x.min - y.max, max: x.max - y.min })
    }

    #[inline(never)]
    fn and(self, a: Bounded, b: Bounded) -> Bounded {
        let largest = a.bound.integers().largest_word().min(b.bound.integers().largest_word());
        integers(Arrays::<N>.and(a.words, b.words), Integers::up_to(largest.into()))
    }

    #[inline(never)]
    fn or(self, a: Bounded, b: Bounded) -> Bounded {
        integers(Arrays::<N>.or(a.words, b.words), any_bits(a, b))
    }

    #[inline(never)]
    fn xor(self, a: Bounded, b: Bounded) -> Bounded {
        integers(Arrays::<N>.xor(a.words, b.words), any_bits(a, b))
    }

    #[inline(never)]
    fn shift_left(self, a: Bounded, bits: u32) -> Bounded {
        let Integers { min, max } = a.bound.integers();
        let factor = 1 << bits;
        let bound = Integers { min: min.saturating_mul(factor), max: max.saturating_mul(factor) };
        integers(Arrays::<N>.shift_left(a.words, bits), bound)
    }

    #[inline(never)]
    fn shift_right(self, a: Bounded, bits: u32) -> Bounded {
        let x = a.bound.integers();
        assert!(x.fits(64), "{x:?} may have wrapped");
        integers(Arrays::<N>.shift_right(a.words, bits), Integers { min: x.min >> bits, max: x.max >> bits })
    }

    fn mask(self, a: Bounded, bit: u32) -> Self::Mask {
        Arrays::<N>.mask(a.words, bit)
    }

    #[inline(never)]
    fn select(self, mask: Self::Mask, if_clear: Bounded, if_set: Bounded) -> Bounded {
        Bounded {
            words: Arrays::<N>.select(mask, if_clear.words, if_set.words),
            bound: if_clear.bound.union(if_set.bound),
        }
    }

    fn index(self, a: Bounded) -> Words {
        a.words
    }

    #[inline(never)]
    fn pick(self, index: &Words, row: &Row) -> Bounded {
        self.load(Arrays::<N>.pick(index, row))
    }
}

impl<const N: usize> QuadLanes for BoundsModel<N> {
    fn swap_neighbours(self, a: Bounded) -> Bounded {
        Bounded { words: Arrays::<N>.swap_neighbours(a.words), ..a }
    }

    fn swap_halves(self, a: Bounded) -> Bounded {
        Bounded { words: Arrays::<N>.swap_halves(a.words), ..a }
    }

    fn permute<const ORDER: i32>(self, a: Bounded) -> Bounded {
        Bounded { words: Arrays::<N>.permute::<ORDER>(a.words), ..a }
    }

    #[inline(never)]
    fn blend<const FROM_B: i32>(self, a: Bounded, b: Bounded) -> Bounded {
        Bounded { words: Arrays::<N>.blend::<FROM_B>(a.words, b.words), bound: a.bound.union(b.bound) }
    }
}

impl<const N: usize> FloatLanes for BoundsModel<N> {
    fn with_default_rounding<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(never)]
    fn float(self, constant: f64) -> Bounded {
        floats(Arrays::<N>.float(constant), Floats::constant(constant))
    }

    fn repeat_floats(self, constants: [f64; 4]) -> Bounded {
        let bound = constants.map(|constant| self.float(constant).bound).into_iter().reduce(Bound::union).unwrap();
        Bounded { words: Arrays::<N>.repeat_floats(constants), bound }
    }

    #[inline(never)]
    fn float_add(self, a: Bounded, b: Bounded) -> Bounded {
        floats(Arrays::<N>.float_add(a.words, b.words), a.bound.floats().add(b.bound.floats()))
    }

    #[inline(never)]
    fn float_sub(self, a: Bounded, b: Bounded) -> Bounded {
        floats(Arrays::<N>.float_sub(a.words, b.words), a.bound.floats().add(b.bound.floats().negated()))
    }

    #[inline(never)]
    fn float_mul(self, a: Bounded, b: Bounded) -> Bounded {
        floats(
            Arrays::<N>.float_mul(a.words, b.words),
            Floats::constant(0.0).add_product(a.bound.floats(), b.bound.floats()),
        )
    }

    #[inline(never)]
    fn float_mul_add(self, a: Bounded, b: Bounded, c: Bounded) -> Bounded {
        let bound = c.bound.floats().add_product(a.bound.floats(), b.bound.floats());
        floats(Arrays::<N>.float_mul_add(a.words, b.words, c.words), bound)
    }

    #[inline(never)]
    fn keep_bits(self, a: Bounded, mask: &Stored) -> Bounded {
        floats(Arrays::<N>.keep_bits(a.words, mask), a.bound.floats().masked(mask.bits()))
    }

    #[inline(never)]
    fn first_product(self, start: &Start, a: Bounded, b: Bounded) -> Column<Bounded> {
        let words = Arrays::<N>.first_product(start, a.words, b.words);
        let (high, dropped) = Floats::constant(start.high()).round_product(a.bound.floats(), b.bound.floats());
        // The difference on the way must be exact too.
        Floats::constant(start.total()).add(high.negated());
        let low = Floats::constant(start.total() - start.high()).add(dropped);
        Column { high: floats(words.high, high), low: floats(words.low, low) }
    }

    #[inline(never)]
    fn add_product(self, sum: Column<Bounded>, a: Bounded, b: Bounded) -> Column<Bounded> {
        let words = Arrays::<N>.add_product(Column { high: sum.high.words, low: sum.low.words }, a.words, b.words);
        let (high, dropped) = sum.high.bound.floats().round_product(a.bound.floats(), b.bound.floats());
        Column { high: floats(words.high, high), low: floats(words.low, sum.low.bound.floats().add(dropped)) }
    }

    #[inline(never)]
    fn round(self, start: &Start, a: Bounded) -> Column<Bounded> {
        let words = Arrays::<N>.round(start, a.words);
        let rounder = Floats::constant(start.high());
        let (high, dropped) = rounder.round_product(a.bound.floats(), Floats::constant(1.0));
        Column { high: floats(words.high, high.add(rounder.negated())), low: floats(words.low, dropped) }
    }
}

fn largest_product(a: Bounded, b: Bounded) -> i128 {
    let (a, b) = (a.bound.integers(), b.bound.integers());
    assert!(a.fits(52) && b.fits(52), "{a:?} or {b:?} may not fit the multiplier");
    a.max * b.max
}

impl<const N: usize> IfmaLanes for BoundsModel<N> {
    #[inline(never)]
    fn add_low_product(self, sum: Bounded, a: Bounded, b: Bounded) -> Bounded {
        let low = Arrays::<N>.add_low_product([0; _], a.words, b.words);
        self.add(sum, integers(low, Integers::up_to(largest_product(a, b).min((1 << 52) - 1))))
    }

    #[inline(never)]
    fn add_high_product(self, sum: Bounded, a: Bounded, b: Bounded) -> Bounded {
        let high = Arrays::<N>.add_high_product([0; _], a.words, b.words);
        self.add(sum, integers(high, Integers::up_to(largest_product(a, b) >> 52)))
    }

    #[inline(never)]
    fn mul_words(self, a: Bounded, b: Bounded) -> Bounded {
        integers(Arrays::<N>.mul_words(a.words, b.words), a.bound.integers().mul(b.bound.integers()))
    }
}

impl PairedLanes for BoundsModel<4> {
    #[inline(never)]
    fn halves<const OF_A: usize, const OF_B: usize>(self, a: Bounded, b: Bounded) -> Bounded {
        Bounded { words: Arrays.halves::<OF_A, OF_B>(a.words, b.words), bound: a.bound.union(b.bound) }
    }
}

impl OctLanes for BoundsModel<8> {
    type Pairs = BoundsModel<4>;

    fn pairs(self) -> Self::Pairs {
        BoundsModel
    }

    fn from_pairs(_: Self::Pairs) -> Self {
        Self
    }

    fn shuffle(self, a: Bounded, order: Bounded) -> Bounded {
        Bounded { words: Arrays.shuffle(a.words, order.words), ..a }
    }

    #[inline(never)]
    fn gather(self, a: Bounded, b: Bounded, order: [u64; 8]) -> Bounded {
        Bounded { words: Arrays.gather(a.words, b.words, order), bound: a.bound.union(b.bound) }
    }
}

/// The bounds model objects to a fault that these values do not show.
#[cfg(test)]
mod objects_to {
    use super::*;

    const MODEL: BoundsModel<4> = BoundsModel;

    fn zeros_below(bits: u32) -> Bounded {
        MODEL.shift_right(MODEL.load([0; _]), 64 - bits)
    }

    fn float_zeros_below(bits: u32) -> Bounded {
        let magic = MODEL.float(2f64.powi(52));
        MODEL.float_sub(MODEL.add(zeros_below(bits), magic), magic)
    }

    #[test]
    #[should_panic = "may not fit the multiplier"]
    fn a_wide_factor() {
        MODEL.add_low_product(MODEL.splat(0), zeros_below(53), MODEL.splat(1));
    }

    #[test]
    #[should_panic = "may have wrapped"]
    fn a_negative_limb() {
        MODEL.shift_right(MODEL.sub(zeros_below(8), zeros_below(8)), 1);
    }

    #[test]
    #[should_panic = "may not be exact"]
    fn a_product_that_rounds() {
        MODEL.float_mul(float_zeros_below(27), float_zeros_below(27));
    }

    #[test]
    #[should_panic = "the exponent varies"]
    fn a_cut_of_a_limb_that_outgrows_its_bias() {
        let biased = MODEL.float_add(float_zeros_below(51), MODEL.float(3.0 * 2f64.powi(50)));
        MODEL.keep_bits(biased, &Stored::new(u64::MAX << 43));
    }

    #[test]
    #[should_panic = "the exponent varies"]
    fn a_column_that_overflows() {
        MODEL.first_product(&Start::new(3.0 * 2f64.powi(94), 0.0), float_zeros_below(48), float_zeros_below(47));
    }
}
