//! Inversion modulo 3, by [divsteps](super::jump) one at a time, on a bit for each coefficient.

use super::delta::{Delta, LAST_LANE, signs};
use super::{PADDED, Poly};
use arith::cpu::{Doubled, I16Arithmetic, I16Lanes, secret};

/// A polynomial, as which coefficients are not zero and which are negative. The sign of a zero means nothing.
///
/// Coefficient i is bit 15 - i / 48, in lane i / 3 % 16 of vector i % 3. So a shift changes only one vector in three.
#[derive(Clone, Copy)]
struct Trits<L: I16Arithmetic>([[L::I16s; 3]; 2]);

impl<L: I16Lanes> Trits<L> {
    #[inline(always)]
    fn pack(lanes: L, poly: &Poly) -> Self {
        lanes.enter(#[inline(always)] || {
            let mut planes = [[lanes.splat(0); 3]; 2];
            for row in poly.as_chunks().0.as_chunks::<3>().0 {
                unroll!(j in 3 => {
                    let coefficients = lanes.load(&row[j]);
                    let [nonzero, negative] = &mut planes;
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
}

impl<L: I16Arithmetic> Trits<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn beside<D: Doubled<L::I16s>>(self, doubled: D, other: Self) -> Trits<D> {
        let mut both = [[doubled.splat(0); 3]; 2];
        unroll!(k in 6 => { both[k / 3][k % 3] = doubled.join([self.0[k / 3][k % 3], other.0[k / 3][k % 3]]) });
        Trits(both)
    }

    /// Whether the constant term is not zero, and whether it is negative, as masks.
    #[inline(always)]
    fn constant_term(self, lanes: L) -> [L::I16s; 2] {
        [signs(lanes, lanes.spread_first(self.0[0][0])), signs(lanes, lanes.spread_first(self.0[1][0]))]
    }

    /// The first polynomial loses its constant term, and the second's becomes its last. `ends` is [`LAST_LANE`] for each.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over_x(mut self, lanes: L, ends: [L::I16s; 2]) -> Self {
        unroll!(plane in 2 => {
            let [first, second, third] = self.0[plane];
            let rotated = lanes.rotate_down(first);
            let shifted = lanes.mul_low(rotated, lanes.add(lanes.add(ends[0], ends[1]), lanes.splat(1)));
            self.0[plane] = [second, third, lanes.xor(shifted, lanes.and(signs(lanes, rotated), ends[1]))];
        });
        self
    }
}

/// The masks of a step: whether it swaps, and whether the multiple of f that it adds to g is not zero, and is negative.
type Step<L> = [<L as I16Arithmetic>::I16s; 3];

/// A step on two polynomials, but for its shift.
#[cfg_attr(not(debug_assertions), inline(always))]
fn eliminate<L: I16Arithmetic>(
    lanes: L,
    Trits([f, f_signs]): &mut Trits<L>,
    Trits([g, g_signs]): &mut Trits<L>,
    [swaps, is_nonzero, is_negative]: Step<L>,
) {
    unroll!(j in 3 => {
        // A term keeps its sign alone, and changes it beside its like. Beside its opposite, it cancels.
        let is_added = lanes.and(f[j], is_nonzero);
        let sign = lanes.xor(lanes.xor(f_signs[j], is_negative), g[j]);
        f[j] = lanes.xor(f[j], lanes.and(swaps, lanes.xor(f[j], g[j])));
        f_signs[j] = lanes.xor(f_signs[j], lanes.and(swaps, lanes.xor(f_signs[j], g_signs[j])));
        let changes = lanes.xor(sign, g_signs[j]);
        g_signs[j] = lanes.xor(g_signs[j], lanes.and(is_added, changes));
        g[j] = lanes.xor(g[j], lanes.and_not(is_added, lanes.and(g[j], changes)));
    });
}

/// See [`Ring::invert_3`](super::Ring::invert_3). `out` begins as zero.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn invert<L: I16Lanes>(lanes: L, p: usize, out: &mut Poly, a: &Poly) -> u64 {
    // Beside f and g are v and r, their column of the matrix. To divide r by x, as g is, stands for multiplying v by x; so
    // r begins as far up as it will move down, modulo x^768 - 1.
    let doubled = lanes.doubled();
    let v = Trits::pack(lanes, out);
    out[(2 * p - 2) % PADDED] = 1;
    let r = Trits::pack(lanes, out);
    out.fill(0);
    (out[0], out[p - 1], out[p]) = (1, -1, -1);
    let mut f = Trits::pack(lanes, out).beside(doubled, v);
    out[..p].iter_mut().zip(a[..p].iter().rev()).for_each(|(reversed, coefficient)| *reversed = *coefficient);
    out[p] = 0;
    let mut g = Trits::pack(lanes, out).beside(doubled, r);

    let mut delta = Delta::new(doubled, 1);
    let last = lanes.load(&LAST_LANE);
    let zero = lanes.splat(0);
    let ends = [doubled.join([last, zero]), doubled.join([zero, last])];
    for _ in 0..2 * p - 1 {
        let ([_, f_sign], [is_nonzero, g_sign]) = (f.constant_term(doubled), g.constant_term(doubled));
        let is_negative = doubled.xor(doubled.xor(f_sign, doubled.splat(-1)), g_sign);
        eliminate(doubled, &mut f, &mut g, [delta.step(is_nonzero), is_nonzero, is_negative]);
        g = g.over_x(doubled, ends);
    }

    // The inverse is v/f₀, reversed.
    let mut v = v;
    let [_, f_sign] = f.constant_term(doubled);
    unroll!(j in 3 => { (v.0[0][j], v.0[1][j]) = (doubled.part(f.0[0][j])[1], doubled.part(doubled.xor(f.0[1][j], f_sign))[1]) });
    v.unpack(lanes, out);
    out[..p].reverse();
    out[p..].fill(0);
    secret::mask(lanes.store(doubled.part(delta.value())[0])[0] == 0)
}
