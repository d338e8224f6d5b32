//! Inversion modulo 3, by [divsteps](super::jumps) one at a time, on a bit for each coefficient.

use super::{PADDED, Poly};
use crate::cpu::{ShortLanes, secret};

/// A polynomial, as which coefficients are not zero and which are negative. The sign of a zero means nothing.
///
/// Coefficient i is bit 15 - i / 48, in lane i / 3 % 16 of vector i % 3. So a shift changes only one vector in three.
#[derive(Clone, Copy)]
struct Trits<L: ShortLanes>([[L::Shorts; 3]; 2]);

impl<L: ShortLanes> Trits<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(lanes: L, poly: &Poly) -> Self {
        let mut planes = [[0i16; 48]; 2];
        for coefficients in poly.as_chunks::<48>().0 {
            for (k, coefficient) in coefficients.iter().enumerate() {
                unroll!(plane in 2 => { planes[plane][k] = planes[plane][k] << 1 | coefficient >> plane & 1 });
            }
        }
        let mut vectors = [[lanes.splat(0); 3]; 2];
        for (vectors, plane) in vectors.iter_mut().zip(&planes) {
            unroll!(j in 3 => { vectors[j] = lanes.load(&core::array::from_fn(|lane| plane[3 * lane + j])) });
        }
        Self(vectors)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, lanes: L, poly: &mut Poly) {
        let mut planes = [[0; 48]; 2];
        for (vectors, plane) in self.0.iter().zip(&mut planes) {
            unroll!(j in 3 => {
                for (lane, bits) in lanes.store(vectors[j]).into_iter().enumerate() {
                    plane[3 * lane + j] = bits;
                }
            });
        }
        for (bit, coefficients) in poly.as_chunks_mut::<48>().0.iter_mut().rev().enumerate() {
            for (k, coefficient) in coefficients.iter_mut().enumerate() {
                *coefficient = (planes[0][k] >> bit & 1).wrapping_sub(((planes[0][k] & planes[1][k]) >> bit & 1) << 1);
            }
        }
    }

    /// Whether the constant term is not zero, and whether it is negative, as masks.
    #[inline(always)]
    fn constant_term(self, lanes: L) -> [u64; 2] {
        [secret::mask(lanes.store(self.0[0][0])[0] < 0), secret::mask(lanes.store(self.0[1][0])[0] < 0)]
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
type Step = [i16; 3];

/// A step on two polynomials, but for its shift.
#[cfg_attr(not(debug_assertions), inline(always))]
fn eliminate<L: ShortLanes>(
    lanes: L,
    Trits([f, f_signs]): &mut Trits<L>,
    Trits([g, g_signs]): &mut Trits<L>,
    step: Step,
) {
    let [swaps, is_nonzero, is_negative] = [lanes.splat(step[0]), lanes.splat(step[1]), lanes.splat(step[2])];
    unroll!(j in 3 => {
        let (signs_differ, is_added) = (lanes.xor(f_signs[j], g_signs[j]), lanes.and(f[j], is_nonzero));
        f[j] = lanes.xor(f[j], lanes.and(swaps, lanes.xor(f[j], g[j])));
        f_signs[j] = lanes.xor(f_signs[j], lanes.and(swaps, signs_differ));
        // Terms of opposite sign cancel, and two of one sign make one of the other.
        let are_opposite = lanes.xor(signs_differ, is_negative);
        g_signs[j] = lanes.xor(g_signs[j], lanes.and(is_added, lanes.xor(are_opposite, g[j])));
        g[j] = lanes.xor(g[j], lanes.and_not(is_added, lanes.and_not(g[j], are_opposite)));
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

    // All steps on f and g come first, so that each pair of polynomials has the registers to itself.
    let (mut delta, mut steps) = (1i64, [[0; 3]; 2 * PADDED]);
    for step in &mut steps[..2 * p - 1] {
        let ([_, f_sign], [is_nonzero, g_sign]) = (f.constant_term(lanes), g.constant_term(lanes));
        let swaps = secret::mask(delta > 0) & is_nonzero;
        delta = (delta ^ swaps as i64).wrapping_sub(swaps as i64).wrapping_add(1);
        *step = [swaps as i16, is_nonzero as i16, !(f_sign ^ g_sign) as i16];
        eliminate(lanes, &mut f, &mut g, *step);
        g = g.over_x(lanes);
    }

    // v and r are kept reversed, as the inverse is wanted. Beginning r at 1/f₀ spares a product at the end.
    out.fill(0);
    let mut v = Trits::pack(lanes, out);
    out[p - 1] = f.constant_term(lanes)[1] as i16 | 1;
    let mut r = Trits::pack(lanes, out);
    for step in &steps[..2 * p - 1] {
        v = v.over_x(lanes);
        eliminate(lanes, &mut v, &mut r, *step);
    }
    secret::wipe(&mut steps, [0; 3]);
    v.unpack(lanes, out);
    secret::mask(delta == 0)
}
