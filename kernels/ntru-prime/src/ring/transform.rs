//! Multiplication by a number-theoretic transform modulo q itself, of the shape in Hwang, "Pushing the Limit of Vectorized
//! Polynomial Multiplications for NTRU Prime". It needs only that 6 divides q - 1.
//!
//! With y = x^16, a product has degree below 96 in y, so its values at 96 [`Points`] fix it. They are sixteen cosets of the
//! sixth roots of unity, one in each lane. A matrix takes a polynomial to the cosets, and a transform of length 6 to their
//! points. There it is a polynomial modulo x^16 - y, and is multiplied by the schoolbook method.
//!
//! Nearly all of the work is thus sums of products, with one reduction for each 8 or 16 of them.

use super::points::Points;
use super::residues::{Bounded, Residues};
use super::{PADDED, Parameters, Poly};
use arith::cpu::I16Lanes;

/// Sixteen coefficients for each of a coset's six points; or, apart from those, for each power of y below the sixth.
#[repr(align(64))]
struct Values([[[i16; 16]; 16]; 6]);

/// Working memory. One serves all products of a call, and so is cleared only once.
pub struct Scratch {
    values: [Values; 2],
    pairs: Pairs,
}

/// Coefficients that are y^6 apart, side by side.
type Pairs = [[[i16; 2]; 96]; 4];

impl Scratch {
    pub const ZEROS: Self = Self { values: [const { Values([[[0; 16]; 16]; 6]) }; 2], pairs: [[[0; 2]; 96]; 4] };
}

impl<R: Parameters, L: I16Lanes> Residues<R, L> {
    const POINTS: &Points = &Points::new_vartime(R::Q);
    /// The bounds of each stage's results.
    const ON_COSETS: i32 = Self::bound_of_sum(8, Self::HALF, Self::HALF);
    const WRAPPED: i32 = Self::bound_of_sum(1, Self::HALF, Self::HALF);
    const PRODUCTS: i32 = Self::bound_of_sum(16, Self::HALF, Self::WRAPPED);
    const TO_INTERPOLATE: i32 = {
        Self::bound_of_sum(16, Self::HALF, 23_000);
        23_000
    };

    /// `out[x]` is the sum over `t` of `matrix[t]` times the pair `data(x, t)`, reduced.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sum_products<const TERMS: usize>(
        self,
        out: &mut [[i16; 16]; 16],
        matrix: &[L::Pairs; TERMS],
        data: impl Fn(usize, usize) -> L::Pairs,
    ) {
        // Four at a time share each load of the matrix.
        for (group, out) in out.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let mut sums = [self.lanes.dot(matrix[0], data(4 * group, 0)); 4];
            unroll!(t in TERMS => {
                unroll!(x in 4 => {
                    let pairs = data(4 * group + x, t);
                    sums[x] = if t == 0 { self.lanes.dot(matrix[t], pairs) } else { self.lanes.add_dot(sums[x], matrix[t], pairs) };
                });
            });
            unroll!(x in 4 => { out[x] = self.lanes.store(self.montgomery(sums[x])) });
        }
    }

    /// Neighbouring rows, as pairs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn paired<const PAIRS: usize>(self, rows: &[[i16; 16]]) -> [L::Pairs; PAIRS] {
        let lanes = self.lanes;
        let mut pairs = [self.lanes.splat_pair(&[0; 2]); PAIRS];
        unroll!(t in PAIRS => { pairs[t] = lanes.pairs(lanes.load(&rows[2 * t]), lanes.load(&rows[2 * t + 1])) });
        pairs
    }

    /// The transform of length 6, by Good and Thomas's two stages. Done twice, it multiplies by 6 and negates the indices.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn transform(self, values: &mut Values, bound_before: i32, bound_after: i32) {
        let lanes = self.lanes;
        let zeta = self.lanes.splat(Self::POINTS.cube_root);
        for x in 0..16 {
            let mut halves = [[Bounded { value: zeta, most: 0 }; 3]; 2];
            unroll!(j in 3 => {
                let even = Bounded { value: lanes.load(&values.0[4 * j % 6][x]), most: bound_before };
                let odd = Bounded { value: lanes.load(&values.0[(4 * j + 3) % 6][x]), most: bound_before };
                (halves[0][j], halves[1][j]) = (self.add(even, odd), self.sub(even, odd));
            });
            unroll!(s in 2 => {
                // As 1 + ζ + ζ² = 0, one product serves both of the other outputs.
                let [a, b, c] = halves[s];
                let twisted = self.mul(self.sub(b, c), zeta);
                let outputs = [self.add(self.add(a, b), c), self.add(self.sub(a, c), twisted), self.sub(self.sub(a, b), twisted)];
                unroll!(j in 3 => { values.0[(3 * s + 4 * j) % 6][x] = lanes.store(self.within(outputs[j], bound_after).value) });
            });
        }
    }

    /// Leaves centred values.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn evaluate(self, values: &mut Values, pairs: &mut Pairs, poly: &Poly) {
        self.lanes.enter(
            #[inline(always)]
            || {
                for (pairs, both) in pairs.iter_mut().zip(poly.as_chunks::<192>().0) {
                    for (k, pair) in pairs.iter_mut().enumerate() {
                        *pair = [both[k], both[96 + k]];
                    }
                }
                for r in 0..6 {
                    let matrix = self.paired::<4>(&Self::POINTS.evaluate[r]);
                    self.sum_products(
                        &mut values.0[r],
                        &matrix,
                        #[inline(always)]
                        |x, t| self.lanes.splat_pair(&pairs[t][16 * r + x]),
                    );
                }
                self.transform(values, Self::ON_COSETS, Self::HALF);
            },
        );
    }

    /// Replaces `a` by its product with `b`, over 2^16.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn multiply_values(self, a: &mut Values, b: &Values) {
        // Entry 15 + d is the coefficients d and d - 1 of b, where one below zero is that 16 higher times y.
        let lanes = self.lanes;
        let shifted = &mut [self.lanes.splat_pair(&[0; 2]); 31];
        for ((a, b), y) in a.0.iter_mut().zip(&b.0).zip(&Self::POINTS.all) {
            let (y, mut below) = (lanes.load(y), lanes.splat(0));
            for d in 1..16 {
                let wrapped = self.mul(Bounded { value: lanes.load(&b[d]), most: Self::HALF }, y).value;
                (shifted[d - 1], below) = (lanes.pairs(wrapped, below), wrapped);
            }
            for d in 0..16 {
                (shifted[15 + d], below) = (lanes.pairs(lanes.load(&b[d]), below), lanes.load(&b[d]));
            }
            let matrix = self.paired::<8>(a);
            self.sum_products(
                a,
                &matrix,
                #[inline(always)]
                |x, t| shifted[15 + x - 2 * t],
            );
        }
    }

    /// Leaves the centred coefficients in `out`, in order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn interpolate(self, out: &mut Values, values: &mut Values, pairs: &mut Pairs) {
        let lanes = self.lanes;
        let out = out.0.as_flattened_mut();
        let rows = &mut pairs.as_flattened_mut().as_flattened_mut().as_chunks_mut().0.as_chunks_mut().0[0];
        self.transform(values, Self::PRODUCTS, Self::TO_INTERPOLATE);
        for r in 0..6 {
            let matrix = self.paired::<8>(&Self::POINTS.interpolate[r]);
            let values = &values.0[(6 - r) % 6];
            self.sum_products(
                rows,
                &matrix,
                #[inline(always)]
                |x, t| lanes.splat_pair(&values[x].as_chunks().0[t]),
            );
            // Lane m of row x is the coefficient of x in y^(r + 6m). Each half of the rows is transposed within halves.
            let mut halves = [[lanes.splat(0); 8]; 2];
            for (half, rows) in halves.iter_mut().zip(rows.as_chunks::<8>().0) {
                unroll!(x in 8 => { half[x] = self.centre(lanes.load(&rows[x])) });
                unroll!(_round in 3 => {
                    let before = *half;
                    unroll!(x in 4 => { [half[2 * x], half[2 * x + 1]] = lanes.zip_in_halves(before[x], before[x + 4]) });
                });
            }
            unroll!(m in 8 => {
                let [low, high] = lanes.zip_halves(halves[0][m], halves[1][m]);
                (out[r + 6 * m], out[r + 6 * (m + 8)]) = (lanes.store(low), lanes.store(high));
            });
        }
    }
}

/// See [`Ring::mul_assign`](super::Ring::mul_assign).
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn multiply<R: Parameters, L: I16Lanes>(residues: Residues<R, L>, scratch: &mut Scratch, a: &mut Poly, b: &Poly) {
    let lanes = residues.lanes;
    let Scratch { values: [first, second], pairs } = scratch;
    residues.evaluate(first, pairs, a);
    residues.evaluate(second, pairs, b);
    residues.multiply_values(first, second);
    residues.interpolate(second, first, pairs);

    // x^(p + i) = x^i + x^(i + 1). The loop would take coefficient p - 1 for one of those. A sum is at most 2q.
    let product = second.0.as_flattened_mut().as_flattened_mut();
    product[0] -= product[R::P - 1];
    let from = |start: usize| product[start..][..PADDED].as_chunks::<16>().0;
    let (low, high, lower) = (from(0), from(R::P), from(R::P - 1));
    for (k, out) in a.as_chunks_mut().0.iter_mut().enumerate() {
        let sum = lanes.add(lanes.load(&low[k]), lanes.add(lanes.load(&high[k]), lanes.load(&lower[k])));
        *out = lanes.store(residues.centre(sum));
    }
    a[R::P..].fill(0);
}
