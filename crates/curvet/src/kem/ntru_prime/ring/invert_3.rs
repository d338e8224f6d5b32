//! Inversion modulo 3, by [divsteps](super::jumps) one at a time, on a bit for each coefficient.

use super::Poly;
use super::delta::{Delta, signs, spread};
use crate::cpu::{ShortLanes, secret};

/// A polynomial, as which coefficients are not zero and which are negative. The sign of a zero means nothing.
///
/// Coefficient i is bit 15 - i / 48, in lane i / 3 % 16 of vector i % 3. So a shift changes only one vector in three.
#[derive(Clone, Copy)]
struct Trits<L: ShortLanes>([[L::Shorts; 3]; 2]);

impl<L: ShortLanes> Trits<L> {
    #[inline(always)]
    fn pack(lanes: L, poly: &Poly) -> Self {
        lanes.enter(#[inline(always)] || {
            let mut planes = [[lanes.splat(0); 3]; 2];
            for row in poly.as_chunks().0.as_chunks::<3>().0 {
                unroll!(j in 3 => {
                    let (coefficients, [nonzero, negative]) = (lanes.load(&row[j]), &mut planes);
                    nonzero[j] = lanes.add(lanes.add(nonzero[j], nonzero[j]), lanes.and(coefficients, lanes.splat(1)));
                    negative[j] = lanes.sub(lanes.add(negative[j], negative[j]), signs(lanes, coefficients));
                });
            }
            Self(planes).permuted(lanes, |k| k % 16 * 3 + k / 16)
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, lanes: L, poly: &mut Poly) {
        let Self([mut nonzero, mut negative]) = self.permuted(lanes, |k| k % 3 * 16 + k / 3);
        for row in poly.as_chunks_mut().0.as_chunks_mut::<3>().0 {
            unroll!(j in 3 => {
                let sign = signs(lanes, negative[j]);
                row[j] = lanes.store(lanes.and(signs(lanes, nonzero[j]), lanes.add(lanes.add(sign, sign), lanes.splat(1))));
                (nonzero[j], negative[j]) = (lanes.add(nonzero[j], nonzero[j]), lanes.add(negative[j], negative[j]));
            });
        }
    }

    /// Lane `k` of each plane's 48 comes from lane `source(k)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn permuted(mut self, lanes: L, source: impl Fn(usize) -> usize) -> Self {
        for plane in &mut self.0 {
            let (mut old, mut new) = ([[0; 16]; 3], [[0; 16]; 3]);
            unroll!(j in 3 => { old[j] = lanes.store(plane[j]) });
            for (k, lane) in new.as_flattened_mut().iter_mut().enumerate() {
                *lane = old.as_flattened()[source(k)];
            }
            unroll!(j in 3 => { plane[j] = lanes.load(&new[j]) });
        }
        self
    }

    /// Whether the constant term is not zero, and whether it is negative, as masks.
    #[inline(always)]
    fn constant_term(self, lanes: L) -> [L::Shorts; 2] {
        [signs(lanes, spread(lanes, self.0[0][0], 0)), signs(lanes, spread(lanes, self.0[1][0], 0))]
    }

    /// Drops the constant term.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over_x(mut self, lanes: L) -> Self {
        let last_doubled = lanes.load(&[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2]);
        unroll!(plane in 2 => {
            let [first, second, third] = self.0[plane];
            self.0[plane] = [second, third, lanes.mul_low(lanes.rotate_down(first), last_doubled)];
        });
        self
    }
}

/// The masks of a step: whether it swaps, and whether the multiple of f that it adds to g is not zero, and is negative.
type Step<L> = [<L as ShortLanes>::Shorts; 3];

/// A step on two polynomials, but for its shift.
#[cfg_attr(not(debug_assertions), inline(always))]
fn eliminate<L: ShortLanes>(
    lanes: L,
    Trits([f, f_signs]): &mut Trits<L>,
    Trits([g, g_signs]): &mut Trits<L>,
    [swaps, is_nonzero, is_negative]: Step<L>,
) {
    unroll!(j in 3 => {
        // A term keeps its sign alone, and changes it beside its like. Beside its opposite, it cancels.
        let (is_added, sign) = (lanes.and(f[j], is_nonzero), lanes.xor(lanes.xor(f_signs[j], is_negative), g[j]));
        f[j] = lanes.xor(f[j], lanes.and(swaps, lanes.xor(f[j], g[j])));
        f_signs[j] = lanes.xor(f_signs[j], lanes.and(swaps, lanes.xor(f_signs[j], g_signs[j])));
        let changes = lanes.xor(sign, g_signs[j]);
        g_signs[j] = lanes.xor(g_signs[j], lanes.and(is_added, changes));
        g[j] = lanes.xor(g[j], lanes.and_not(is_added, lanes.and(g[j], changes)));
    });
}

/// See [`Ring::invert_3`](super::Ring::invert_3). `out` begins as zero.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn invert<L: ShortLanes>(lanes: L, p: usize, out: &mut Poly, a: &Poly) -> u64 {
    (out[0], out[p - 1], out[p]) = (1, -1, -1);
    let mut f = Trits::pack(lanes, out);
    out[..p].iter_mut().zip(a[..p].iter().rev()).for_each(|(reversed, coefficient)| *reversed = *coefficient);
    out[p] = 0;
    let mut g = Trits::pack(lanes, out);

    // v and r are kept reversed, as the inverse is wanted.
    out.fill(0);
    let mut v = Trits::pack(lanes, out);
    out[p - 1] = 1;
    let (mut r, mut delta) = (Trits::pack(lanes, out), Delta::new(lanes, 1));
    for _ in 0..2 * p - 1 {
        let ([_, f_sign], [is_nonzero, g_sign]) = (f.constant_term(lanes), g.constant_term(lanes));
        let step = [delta.step(is_nonzero), is_nonzero, lanes.xor(lanes.xor(f_sign, lanes.splat(-1)), g_sign)];
        eliminate(lanes, &mut f, &mut g, step);
        g = g.over_x(lanes);
        v = v.over_x(lanes);
        eliminate(lanes, &mut v, &mut r, step);
    }
    unroll!(j in 3 => { v.0[1][j] = lanes.xor(v.0[1][j], f.constant_term(lanes)[1]) });
    v.unpack(lanes, out);
    secret::mask(delta.value() == 0)
}
