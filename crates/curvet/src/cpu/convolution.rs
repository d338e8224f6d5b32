//! Exact products of doubles: the schoolbook method, on columns that wrap round.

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

/// Products to add to `N` columns, where `N <= 6`. Row `j` is those that have limb `j` of a right-hand factor.
///
/// - If `LOWER`, column `k` gets each `a[i] * b[j]` of `lower` with `i + j = k`.
/// - If `UPPER`, it gets `scale` times each of `upper` with `i + j = k + N`.
/// - If `SQUARE`, it gets only those with `i >= j`, and twice those with `i > j`.
#[derive(Clone, Copy)]
pub struct Convolution<'a, V, const N: usize, const LOWER: bool, const UPPER: bool, const SQUARE: bool> {
    pub lower: [&'a [V; N]; 2],
    pub upper: [&'a [V; N]; 2],
    pub scale: f64,
}

impl<V: Copy, const N: usize, const LOWER: bool, const UPPER: bool, const SQUARE: bool>
    Convolution<'_, V, N, LOWER, UPPER, SQUARE>
{
    /// The two factors that row `j` gives to column `k`, if it gives any.
    #[inline(always)]
    fn term(&self, lanes: impl FloatLanes<Vector = V>, j: usize, k: usize) -> Option<(V, V)> {
        let i = (k + N - j) % N;
        let (is_wanted, [a, b], scale) =
            if j <= k { (LOWER, self.lower, 1.0) } else { (UPPER, self.upper, self.scale) };
        if !is_wanted || (SQUARE && i < j) {
            return None;
        }
        let scale = if SQUARE && i > j { 2.0 * scale } else { scale };
        Some((a[i], if scale == 1.0 { b[j] } else { lanes.float_mul(b[j], lanes.float(scale)) }))
    }

    /// The plain form of [`FloatLanes::add_rows`]. All columns advance together, which hides their latency.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add_rows<const FIRST: usize>(
        self,
        lanes: impl FloatLanes<Vector = V>,
        mut sums: [Column<V>; N],
    ) -> [Column<V>; N] {
        unroll!(j in N - FIRST => {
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
            sums[k] = match self.term(lanes, 0, k) {
                Some((a, b)) => lanes.first_product(&starts[k], a, b),
                None => Column { high: lanes.float(starts[k].high()), low: lanes.float(starts[k].total() - starts[k].high()) },
            };
        });
        lanes.add_rows::<N, LOWER, UPPER, SQUARE, 1>(sums, self)
    }

    #[inline(always)]
    pub fn add_to(self, lanes: impl FloatLanes<Vector = V>, sums: [Column<V>; N]) -> [Column<V>; N] {
        lanes.add_rows::<N, LOWER, UPPER, SQUARE, 0>(sums, self)
    }
}
