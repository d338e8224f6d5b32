//! The number-theoretic transform: a polynomial's residues modulo 128 quadratics, in the standard's order.
//!
//! Its seven layers pair coefficients that are 128, 64, …, 2 apart. The three *outer* layers pair whole vectors. Before each
//! of the four *inner* ones, two neighbouring vectors trade lanes so that partners stand in the same lane of each. Write a
//! coefficient's place in bits b7 … b0. Then the bit that tells the two vectors apart, and the low bits of a lane, are:
//!
//! | After | Vector | Lane | Partners are apart by |
//! |---|---|---|--:|
//! | a trade of 16 lanes | b4 | b3 b2 b1 b0 | 16 |
//! | a trade of 8 | b3 | b4 b2 b1 b0 | 8 |
//! | a zip of pairs | b2 | b4 b1 b3 b0 | 4 |
//! | another | b1 | b4 b3 b2 b0 | 2 |
//!
//! A third zip and the two trades put them back. The order is the same in 16 lanes and in 32, and so are the tables.

use arith::cpu::I16Groups;

use super::residue::{Factors, reduce, root_of_unity};
use super::{N, Poly};

/// The roots of one direction.
struct Roots {
    /// By the standard's index, from 1 on.
    outer: Factors<8>,
    /// For each inner layer, the root of each butterfly in the order of the lanes.
    inner: [Factors<{ N / 2 }>; 4],
}

impl Roots {
    /// With the standard's roots to this power.
    const fn new(power: usize) -> Self {
        const fn root(index: usize, power: usize) -> i16 {
            root_of_unity(((index as u8).reverse_bits() >> 1) as usize * power)
        }
        let (mut outer, mut inner, mut lane) = ([0; 8], [[0; N / 2]; 4], 0);
        while lane < N / 2 {
            outer[lane % 8] = root(lane % 8, power);
            // A butterfly's root is indexed by the bits of its place above the one that its layer pairs.
            inner[0][lane] = root(8 + (lane >> 4), power);
            inner[1][lane] = root(16 + (lane >> 3), power);
            inner[2][lane] = root(32 + (lane >> 3 << 1 | lane >> 1 & 1), power);
            inner[3][lane] = root(64 + (lane >> 1), power);
            lane += 1;
        }
        let [a, b, c, d] = inner;
        Self { outer: Factors::new(outer), inner: [Factors::new(a), Factors::new(b), Factors::new(c), Factors::new(d)] }
    }
}

static FORWARD: Roots = Roots::new(1);
static INVERSE: Roots = Roots::new(255);

/// Eight vectors fill half of AVX2's registers, and give a layer four independent butterflies.
type Eight<L> = [<L as arith::cpu::I16Arithmetic>::I16s; 8];

/// Applies `$body` to the eight vectors that are `$apart` coefficients apart from `$first` on.
macro_rules! on_eight {
    ($lanes:ident, $poly:ident, $first:expr, $apart:expr, |$vectors:ident| $body:expr) => {
        let mut $vectors: Eight<L> = [$lanes.splat(0); 8];
        unroll!(i in 8 => { $vectors[i] = $poly.get($lanes, $first + i * $apart) });
        $body;
        unroll!(i in 8 => { $poly.set($lanes, $first + i * $apart, $vectors[i]) });
    };
}

/// The two of eight vectors that an outer layer's butterfly pairs, and the index of its root.
#[inline(always)]
const fn outer_butterfly(layer: usize, butterfly: usize) -> (usize, usize, usize) {
    let (apart, block) = (4 >> layer, butterfly >> (2 - layer));
    let first = butterfly + block * apart;
    (first, first + apart, (1 << layer) + block)
}

/// Takes coefficients of magnitude up to q to ones of up to 18,500.
#[inline(always)]
pub fn forward<L: I16Groups>(lanes: L, poly: &mut Poly) {
    lanes.outlined(
        #[inline(always)]
        move || {
            for first in (0..32).step_by(L::COUNT) {
                on_eight!(lanes, poly, first, 32, |vectors| unroll!(layer in 3 => {
                    unroll!(butterfly in 4 => {
                        let (i, j, root) = outer_butterfly(layer, butterfly);
                        let product = FORWARD.outer.mul_all(lanes, vectors[j], root);
                        (vectors[i], vectors[j]) = (lanes.add(vectors[i], product), lanes.sub(vectors[i], product));
                    });
                }));
            }
            for first in (0..N).step_by(8 * L::COUNT) {
                on_eight!(lanes, poly, first, L::COUNT, |vectors| unroll!(layer in 4 => {
                    unroll!(k in 4 => {
                        let both = &mut vectors.as_chunks_mut().0[k];
                        let [a, b] = match layer {
                            0 => lanes.trade::<16>(*both),
                            1 => lanes.trade::<8>(*both),
                            _ => lanes.zip_pairs(*both),
                        };
                        let product = FORWARD.inner[layer].mul_each(lanes, b, first / 2 + k * L::COUNT);
                        *both = [lanes.add(a, product), lanes.sub(a, product)];
                        if layer == 3 {
                            *both = lanes.trade::<16>(lanes.trade::<8>(lanes.zip_pairs(*both)));
                        }
                    });
                }));
            }
        },
    );
}

/// Gives 128 times the polynomial that has this transform. It takes magnitudes of up to 4095 to ones of up to 6700.
///
/// A layer may double a magnitude, so the sums of every third one are reduced.
#[inline(always)]
pub fn inverse<L: I16Groups>(lanes: L, poly: &mut Poly) {
    lanes.outlined(
        #[inline(always)]
        move || {
            for first in (0..N).step_by(8 * L::COUNT) {
                on_eight!(lanes, poly, first, L::COUNT, |vectors| unroll!(done in 4 => {
                    let layer = 3 - done;
                    unroll!(k in 4 => {
                        let both = &mut vectors.as_chunks_mut().0[k];
                        let [a, b] = if layer == 3 { lanes.unzip_pairs(lanes.trade::<8>(lanes.trade::<16>(*both))) } else { *both };
                        let sum = if done == 2 { reduce(lanes, lanes.add(a, b)) } else { lanes.add(a, b) };
                        let product = INVERSE.inner[layer].mul_each(lanes, lanes.sub(a, b), first / 2 + k * L::COUNT);
                        *both = match layer {
                            0 => lanes.trade::<16>([sum, product]),
                            1 => lanes.trade::<8>([sum, product]),
                            _ => lanes.unzip_pairs([sum, product]),
                        };
                    });
                }));
            }
            for first in (0..32).step_by(L::COUNT) {
                on_eight!(lanes, poly, first, 32, |vectors| unroll!(done in 3 => {
                    unroll!(butterfly in 4 => {
                        let (i, j, root) = outer_butterfly(2 - done, butterfly);
                        let (sum, difference) = (lanes.add(vectors[i], vectors[j]), lanes.sub(vectors[i], vectors[j]));
                        vectors[i] = if done == 1 { reduce(lanes, sum) } else { sum };
                        vectors[j] = INVERSE.outer.mul_all(lanes, difference, root);
                    });
                }));
            }
        },
    );
}
