//! Inversion modulo 3, by the divsteps of [`invert_q`](super::invert_q) one at a time, on a bit for each coefficient.

use super::{PADDED, Poly};
use crate::cpu::secret;

/// Coefficient i is bit i / 12 of word `[i % 3][i / 3 % 4]`. A shift by one place then changes only a third of the words,
/// and the compiler can keep each four in a vector.
type Bits = [[u64; 4]; 3];

/// A polynomial. Where a coefficient is zero, its sign means nothing.
#[derive(Clone, Copy)]
struct Trits {
    is_nonzero: Bits,
    is_negative: Bits,
}

impl Trits {
    const ZERO: Self = Self { is_nonzero: [[0; 4]; 3], is_negative: [[0; 4]; 3] };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(poly: &Poly) -> Self {
        let (mut nonzero, mut negative) = ([0; 12], [0; 12]);
        for (bit, coefficients) in poly.as_chunks::<12>().0.iter().enumerate() {
            for (word, &coefficient) in coefficients.iter().enumerate() {
                nonzero[word] |= (coefficient as u64 & 1) << bit;
                negative[word] |= (coefficient as u64 >> 1 & 1) << bit;
            }
        }
        let arranged = |words: [u64; 12]| core::array::from_fn(|j| core::array::from_fn(|lane| words[3 * lane + j]));
        Self { is_nonzero: arranged(nonzero), is_negative: arranged(negative) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(&self, poly: &mut Poly) {
        let in_order = |bits: &Bits| core::array::from_fn::<_, 12, _>(|word| bits[word % 3][word / 3]);
        let (nonzero, negative) = (in_order(&self.is_nonzero), in_order(&self.is_negative));
        for (bit, coefficients) in poly.as_chunks_mut::<12>().0.iter_mut().enumerate() {
            for (word, coefficient) in coefficients.iter_mut().enumerate() {
                *coefficient =
                    (nonzero[word] >> bit & 1) as i16 - 2 * ((nonzero[word] & negative[word]) >> bit & 1) as i16;
            }
        }
    }

    #[inline(always)]
    fn over_x(self) -> Self {
        let shifted = |[[a, b, c, d], second, third]: Bits| [second, third, [b, c, d, a >> 1]];
        Self { is_nonzero: shifted(self.is_nonzero), is_negative: shifted(self.is_negative) }
    }

    #[inline(always)]
    fn times_x(self) -> Self {
        let shifted = |[first, second, [a, b, c, d]]: Bits| [[d << 1, a, b, c], first, second];
        Self { is_nonzero: shifted(self.is_nonzero), is_negative: shifted(self.is_negative) }
    }
}

/// The masks of a step: whether it swaps, and whether the multiple of f that it adds to g is nonzero, and negative.
type Step = [u64; 3];

/// A step on two polynomials, but for its shift.
#[cfg_attr(not(debug_assertions), inline(always))]
fn eliminate(f: &mut Trits, g: &mut Trits, [swaps, is_nonzero, is_negative]: Step) {
    unroll!(j in 3 => {
        unroll!(lane in 4 => {
            let (f_nonzero, f_sign) = (&mut f.is_nonzero[j][lane], &mut f.is_negative[j][lane]);
            let (g_nonzero, g_sign) = (&mut g.is_nonzero[j][lane], &mut g.is_negative[j][lane]);
            let (signs_differ, is_added) = (*f_sign ^ *g_sign, *f_nonzero & is_nonzero);
            *f_nonzero ^= swaps & (*f_nonzero ^ *g_nonzero);
            *f_sign ^= swaps & signs_differ;
            // Terms of opposite sign cancel, and two of one sign make one of the other.
            let are_opposite = signs_differ ^ is_negative;
            *g_sign ^= is_added & (are_opposite ^ *g_nonzero);
            *g_nonzero = (*g_nonzero ^ is_added) | (is_added & !are_opposite);
        });
    });
}

/// See [`Ring::invert_3`](super::Ring::invert_3).
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn invert(p: usize, out: &mut Poly, a: &Poly) -> u64 {
    (out[0], out[p - 1], out[p]) = (1, -1, -1);
    let mut f = Trits::pack(out);
    out[..p].copy_from_slice(&a[..p]);
    out[..p].reverse();
    out[p] = 0;
    let mut g = Trits::pack(out);

    // All steps on f and g come first, so that each pair of polynomials has the registers to itself.
    let (mut delta, mut steps) = (1i64, [[0i8; 3]; 2 * PADDED]);
    let constant_term = |bits: &Bits| secret::mask(bits[0][0] & 1 == 1);
    for record in &mut steps[..2 * p - 1] {
        let is_nonzero = constant_term(&g.is_nonzero);
        let swaps = secret::mask(delta > 0) & is_nonzero;
        let step = [swaps, is_nonzero, !(constant_term(&f.is_negative) ^ constant_term(&g.is_negative))];
        (delta, *record) = ((delta ^ swaps as i64) - swaps as i64 + 1, step.map(|mask| mask as i8));
        eliminate(&mut f, &mut g, step);
        g = g.over_x();
    }
    let (mut v, mut r) = (Trits::ZERO, Trits::ZERO);
    // Beginning at 1/f₀ spares a product at the end.
    (r.is_nonzero[0][0], r.is_negative[0][0]) = (1, f.is_negative[0][0] & 1);
    for record in &steps[..2 * p - 1] {
        v = v.times_x();
        eliminate(&mut v, &mut r, record.map(|mask| mask as u64));
    }
    secret::wipe(&mut steps, [0; 3]);

    v.unpack(out);
    out[..p].reverse();
    out[p..].fill(0);
    secret::mask(delta == 0)
}
