//! The ring multiplication of "NTRU Prime": Toom-6, five levels of refined Karatsuba, and schoolbook products of four
//! coefficients, all on doubles.
//!
//! The paper transposes before its lowest level. Here each lane has one of Toom's eleven products throughout, which
//! spares that and wastes one lane in twelve. Values are reduced once evaluated, so both factors may be full-sized.

use core::array::from_fn;

use arith::cpu::I16Lanes;
use ntru_prime::{Parameters, Poly};

/// The compiler keeps these in vectors.
type Four = [f64; 4];

const PIECE: usize = 128;
/// The eleventh is infinity.
const POINTS: [i64; 10] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5];

/// The lanes serve only to compile for their processor. Every value is an integer below 2^53, so fusing changes nothing.
#[derive(Clone, Copy)]
pub struct Toom<L, const FUSED: bool>(pub L);

#[inline(always)]
fn add(a: Four, b: Four) -> Four {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]
}

#[inline(always)]
fn sub(a: Four, b: Four) -> Four {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]]
}

/// Each level writes the product of `2 * $half` coefficients, by three of the level below.
macro_rules! levels {
    ($($name:ident: $half:literal by $below:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, out: &mut [Four], a: &[Four], b: &[Four]) {
            let (out, a, b): (&mut [Four; 4 * $half], &[Four; 2 * $half], &[Four; 2 * $half]) =
                (&mut out.as_chunks_mut().0[0], &a.as_chunks().0[0], &b.as_chunks().0[0]);
            self.0.enter(#[inline(always)] || {
                let (mut sums, mut middle) = ([[a[0]; $half]; 2], [a[0]; 2 * $half]);
                for k in 0..$half {
                    (sums[0][k], sums[1][k]) = (add(a[k], a[$half + k]), add(b[k], b[$half + k]));
                }
                self.$below(&mut middle, &sums[0], &sums[1]);
                self.$below(out, a, b);
                self.$below(&mut out[2 * $half..], &a[$half..], &b[$half..]);
                for k in 0..$half {
                    let shared = sub(out[$half + k], out[2 * $half + k]);
                    out[$half + k] = add(middle[k], sub(shared, out[k]));
                    out[2 * $half + k] = sub(middle[$half + k], add(shared, out[3 * $half + k]));
                }
            });
        }
    )*};
}

impl<L: I16Lanes, const FUSED: bool> Toom<L, FUSED> {
    #[inline(always)]
    fn mul_add(a: Four, b: Four, mut sum: Four) -> Four {
        unroll!(i in 4 => { sum[i] = if FUSED { a[i].mul_add(b[i], sum[i]) } else { a[i] * b[i] + sum[i] } });
        sum
    }

    #[inline(always)]
    fn reduce(a: Four, q: f64) -> Four {
        const ROUNDER: Four = [(3u64 << 51) as f64; 4];
        Self::mul_add(sub(Self::mul_add(a, [1.0 / q; 4], ROUNDER), ROUNDER), [-q; 4], a)
    }

    #[inline(always)]
    fn of_4(self, out: &mut [Four], a: &[Four], b: &[Four]) {
        let mut sums = [[0.0; 4]; 8];
        unroll!(i in 4 => { unroll!(j in 4 => { sums[i + j] = Self::mul_add(a[i], b[j], sums[i + j]) }) });
        out[..8].copy_from_slice(&sums);
    }

    levels! {
        of_8: 4 by of_4;
        of_16: 8 by of_8;
        of_32: 16 by of_16;
        of_64: 32 by of_32;
        of_128: 64 by of_64;
    }

    /// [`Ring::mul`](ntru_prime::Ring::mul), given the [`interpolation`] for its q.
    #[inline(always)]
    pub fn mul<R: Parameters>(self, interpolation: &Interpolation, a: &Poly, b: &Poly) -> Poly {
        let (q, mut products) = (f64::from(R::Q), [[[0.0; 4]; 2 * PIECE]; 3]);
        for (group, product) in products.iter_mut().enumerate() {
            let at = |point: usize, piece: usize| {
                POINTS.get(point).map_or((piece == 5).into(), |y| y.pow(piece as u32)) as f64
            };
            let powers: [Four; 6] = from_fn(|piece| from_fn(|lane| at(4 * group + lane, piece)));
            let mut values = [[[0.0; 4]; PIECE]; 2];
            for (values, poly) in values.iter_mut().zip([a, b]) {
                for (k, value) in values.iter_mut().enumerate() {
                    unroll!(piece in 6 => { *value = Self::mul_add(powers[piece], [poly[PIECE * piece + k].into(); 4], *value) });
                    *value = Self::reduce(*value, q);
                }
            }
            self.of_128(product, &values[0], &values[1]);
        }

        // Row k holds coefficient k of each piece of the product. Those past 128 belong to the next piece.
        let mut long = [0.0; 13 * PIECE];
        for k in 0..2 * PIECE {
            let mut row = [[0.0; 4]; 3];
            for (point, column) in interpolation.iter().enumerate() {
                unroll!(group in 3 => { row[group] = Self::mul_add(column[group], [products[point / 4][k][point % 4]; 4], row[group]) });
            }
            for (piece, term) in row.as_flattened()[..11].iter().enumerate() {
                long[PIECE * piece + k] += term;
            }
        }
        let mut out = Poly::ZERO;
        long[0] -= long[R::P - 1];
        for (k, four) in out.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let from = |start: usize| long[start + 4 * k..].as_chunks().0[0];
            *four =
                Self::reduce(add(from(0), add(from(R::P), from(R::P - 1))), q).map(|coefficient| coefficient as i16);
        }
        out[R::P..].fill(0);
        out
    }
}

/// For each point, what its value gives to each piece of the product.
pub type Interpolation = [[Four; 3]; 11];

pub fn interpolation(q: i16) -> Interpolation {
    let q = i64::from(q);
    // The product of y - point over the finite points but one, and its value at that one.
    from_fn(|skipped| {
        let (mut product, mut value) = ([0; 12], 1);
        product[0] = 1;
        for point in (0..10).filter(|&i| i != skipped).map(|i| POINTS[i]) {
            product = from_fn(|m| m.checked_sub(1).map_or(0, |below| product[below]) - point * product[m]);
            value *= POINTS.get(skipped).map_or(1, |own| own - point);
        }
        let inverse = (1..q).find(|inverse| (inverse * value).rem_euclid(q) == 1).expect("q is prime");
        from_fn(|group| from_fn(|lane| ((product[4 * group + lane] * inverse + q / 2).rem_euclid(q) - q / 2) as f64))
    })
}
