//! Exact products of doubles: the schoolbook method, on columns that wrap round.

use core::marker::PhantomData;

use super::FloatLanes;

/// An exact sum of products of doubles, as `high + low`.
///
/// `high` includes a large constant that fixes its exponent, so adding to it rounds to one fixed grid. `low` gathers
/// what that rounding drops.
#[derive(Clone, Copy)]
pub struct Column<V> {
    pub high: V,
    pub low: V,
}

/// The constants with which a column begins, each repeated to fill a 256-bit vector.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Start {
    high: [f64; 4],
    total: [f64; 4],
}

impl Start {
    /// `high + low` must be exact.
    pub const fn new(high: f64, low: f64) -> Self {
        Self { high: [high; 4], total: [high + low; 4] }
    }

    /// Adding this rounds to the column's grid.
    pub const fn high(&self) -> f64 {
        self.high[0]
    }

    pub const fn total(&self) -> f64 {
        self.total[0]
    }
}

/// Which of the products `a[i] * b[j]` a convolution takes.
pub trait Terms: Copy {
    /// Whether it takes the products that do not wrap round.
    const LOWER: bool = true;
    /// Whether it takes the products that wrap round.
    const UPPER: bool = true;
    /// Whether it takes only the products with `i >= j`, and twice those with `i > j`.
    const SQUARE: bool = false;
    /// The number of separate convolutions side by side, each on its own block of limbs and columns.
    const BLOCKS: usize = 1;
}

#[derive(Clone, Copy)]
pub struct All<const SQUARE: bool>;
#[derive(Clone, Copy)]
pub struct Lower<const SQUARE: bool>;
#[derive(Clone, Copy)]
pub struct Upper<const SQUARE: bool>;
#[derive(Clone, Copy)]
pub struct TwoBlocks;

impl<const SQUARE: bool> Terms for All<SQUARE> {
    const SQUARE: bool = SQUARE;
}

impl<const SQUARE: bool> Terms for Lower<SQUARE> {
    const UPPER: bool = false;
    const SQUARE: bool = SQUARE;
}

impl<const SQUARE: bool> Terms for Upper<SQUARE> {
    const LOWER: bool = false;
    const SQUARE: bool = SQUARE;
}

impl Terms for TwoBlocks {
    const BLOCKS: usize = 2;
}

/// Products to add to `N` columns, where `N <= 6`. Row `j` is those that have limb `j` of a right-hand factor.
///
/// In a block of `n` columns, column `k` gets each `a[i] * b[j]` of `lower` with `i + j = k`, and `scale` times each of
/// `upper` with `i + j = k + n`.
#[derive(Clone, Copy)]
pub struct Convolution<'a, V, T, const N: usize> {
    pub(super) lower: [&'a [V; N]; 2],
    pub(super) upper: [&'a [V; N]; 2],
    pub(super) scale: f64,
    terms: PhantomData<T>,
}

impl<'a, V: Copy, T: Terms, const N: usize> Convolution<'a, V, T, N> {
    pub(super) const BLOCK: usize = N / T::BLOCKS;

    #[inline(always)]
    pub fn new(_: T, lower: [&'a [V; N]; 2], upper: [&'a [V; N]; 2], scale: f64) -> Self {
        Self { lower, upper, scale, terms: PhantomData }
    }

    /// The two factors that row `j` gives to a column, if it gives any.
    #[inline(always)]
    fn term(&self, lanes: impl FloatLanes<Vector = V>, j: usize, column: usize) -> Option<(V, V)> {
        let block = column - column % Self::BLOCK;
        let k = column % Self::BLOCK;
        let i = (k + Self::BLOCK - j) % Self::BLOCK;
        let (is_wanted, [a, b], scale) =
            if j <= k { (T::LOWER, self.lower, 1.0) } else { (T::UPPER, self.upper, self.scale) };
        if !is_wanted || (T::SQUARE && i < j) {
            return None;
        }
        let scale = if T::SQUARE && i > j { 2.0 * scale } else { scale };
        Some((
            a[block + i],
            if scale == 1.0 { b[block + j] } else { lanes.float_mul(b[block + j], lanes.float(scale)) },
        ))
    }

    /// The plain form of [`FloatLanes::add_rows`]. All columns advance together, which hides their latency.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add_rows<const FIRST: usize>(
        self,
        lanes: impl FloatLanes<Vector = V>,
        mut sums: [Column<V>; N],
    ) -> [Column<V>; N] {
        unroll!(j in N / T::BLOCKS - FIRST => {
            unroll!(k in N => {
                if let Some((a, b)) = self.term(lanes, FIRST + j, k) {
                    sums[k] = lanes.add_product(sums[k], a, b);
                }
            });
        });
        sums
    }

    /// The products, added to columns of constants.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn start(self, lanes: impl FloatLanes<Vector = V>, starts: &[Start]) -> [Column<V>; N] {
        let mut sums = [Column { high: self.lower[0][0], low: self.lower[0][0] }; N];
        unroll!(k in N => {
            let start = &starts[k % Self::BLOCK];
            sums[k] = match self.term(lanes, 0, k) {
                Some((a, b)) => lanes.first_product(start, a, b),
                None => Column { high: lanes.float(start.high()), low: lanes.float(start.total() - start.high()) },
            };
        });
        lanes.add_rows::<T, N, 1>(sums, self)
    }

    #[inline(always)]
    pub fn add_to(self, lanes: impl FloatLanes<Vector = V>, sums: [Column<V>; N]) -> [Column<V>; N] {
        lanes.add_rows::<T, N, 0>(sums, self)
    }
}
