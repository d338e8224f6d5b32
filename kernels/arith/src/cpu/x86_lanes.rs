//! The vector multipliers of x86-64: doubles, and 52-bit integers.

use super::{Column, Convolution, Lanes, QuadLanes, Start, Terms};

/// A constant that fills a 256-bit vector in memory, from where an instruction can take it as an operand.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Stored([u64; 4]);

impl Stored {
    pub const fn new(bits: u64) -> Self {
        Self([bits; 4])
    }

    pub const fn bits(&self) -> u64 {
        self.0[0]
    }
}

/// Lanes whose vectors can also be read as doubles, with rounding to nearest.
///
/// Callers keep every result exact, except where a method rounds on purpose; the bounds model checks that they do. All values
/// are far from the subnormal range, where time could vary.
pub trait FloatLanes: Lanes {
    /// Runs `body` in the default floating-point state, then restores the caller's.
    fn with_default_rounding<R>(self, body: impl FnOnce() -> R) -> R;

    fn float_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn float_sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn float_mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a * b + c`, rounded once.
    fn float_mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;

    #[inline(always)]
    fn float(self, constant: f64) -> Self::Vector {
        self.splat(constant.to_bits())
    }

    #[inline(always)]
    fn repeat_floats(self, constants: [f64; 4]) -> Self::Vector {
        self.repeat(constants.map(f64::to_bits))
    }

    #[inline(always)]
    fn stored(self, constant: &Stored) -> Self::Vector {
        self.splat(constant.bits())
    }

    /// A positive double whose exponent is fixed, with only some bits of its fraction. The mask must keep the exponent.
    #[inline(always)]
    fn keep_bits(self, a: Self::Vector, mask: &Stored) -> Self::Vector {
        self.and(a, self.stored(mask))
    }

    /// `a * b`, added to a column's constants. This takes one operation fewer than `add_product`.
    #[inline(always)]
    fn first_product(self, start: &Start, a: Self::Vector, b: Self::Vector) -> Column<Self::Vector> {
        let high = self.float_mul_add(a, b, self.float(start.high()));
        Column { high, low: self.float_mul_add(a, b, self.float_sub(self.float(start.total()), high)) }
    }

    /// `sum + a * b`, where `sum.high` must keep its exponent. What it gains differs from `a * b` by what the rounding
    /// drops, which a second fused product finds exactly.
    #[inline(always)]
    fn add_product(self, sum: Column<Self::Vector>, a: Self::Vector, b: Self::Vector) -> Column<Self::Vector> {
        let high = self.float_mul_add(a, b, sum.high);
        Column { high, low: self.float_add(sum.low, self.float_mul_add(a, b, self.float_sub(sum.high, high))) }
    }

    /// Adds the rows of `products` from `FIRST` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_rows<T: Terms, const N: usize, const FIRST: usize>(
        self,
        sums: [Column<Self::Vector>; N],
        products: Convolution<Self::Vector, T, N>,
    ) -> [Column<Self::Vector>; N] {
        products.add_rows::<FIRST>(self, sums)
    }

    /// `a` as `high + low`, where `high` is the nearest point of the column's grid.
    #[inline(always)]
    fn round(self, start: &Start, a: Self::Vector) -> Column<Self::Vector> {
        let high = self.float_sub(self.float_add(a, self.float(start.high())), self.float(start.high()));
        Column { high, low: self.float_sub(a, high) }
    }
}

/// Four lanes of doubles in each half of a vector. A load fills both halves alike, and a store reads the lower.
pub trait PairedLanes: FloatLanes + QuadLanes {
    /// Half `OF_A` of `a`, and above it half `OF_B` of `b`. The lower half is 0, and the upper 1.
    fn halves<const OF_A: usize, const OF_B: usize>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// A constant in each half.
    #[inline(always)]
    fn floats(self, lower: f64, upper: f64) -> Self::Vector {
        self.halves::<0, 1>(self.float(lower), self.float(upper))
    }
}

/// The 52-bit multiplier. It ignores an operand's higher bits, so callers keep `a, b < 2^52`.
pub trait IfmaLanes: Lanes {
    /// `sum` plus the low 52 bits of `a * b`.
    fn add_low_product(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `sum` plus the rest of `a * b`.
    fn add_high_product(self, sum: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low 64 bits of `a * b`, from all 64 of each. On Zen 5 that is one operation of three cycles, and on Intel's cores three
    /// that take fifteen.
    fn mul_words(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
}

/// Exactly eight such lanes, which can trade places.
pub trait OctLanes: IfmaLanes {
    /// The same vectors, as four pairs of lanes.
    type Pairs: PairedLanes<Vector = Self::Vector>;

    fn pairs(self) -> Self::Pairs;
    fn from_pairs(pairs: Self::Pairs) -> Self;

    /// Lane `i` is the lane of `a` that the low three bits of lane `i` of `order` name. The order may be secret.
    fn shuffle(self, a: Self::Vector, order: Self::Vector) -> Self::Vector;
    /// Lane `i` is lane `order[i]` of `a` or, from 8 on, of `b`. The order is a constant.
    fn gather(self, a: Self::Vector, b: Self::Vector, order: [u64; 8]) -> Self::Vector;
}
