//! Inversion modulo q by jumps of Bernstein and Yang's divsteps ("Fast constant-time gcd computation and modular
//! inversion").
//!
//! f and g begin as the modulus and the input, each reversed. A divstep takes g to (f₀g - g₀f)/x, and if δ > 0 and g₀ ≠ 0 it
//! takes f to the old g and negates δ; then it adds 1 to δ. The same steps on v = 0 and r = 1 leave the inverse in v after
//! 2p - 1 of them. Later ones change only the scale.
//!
//! Sixteen steps depend only on sixteen coefficients. They are taken in registers, and then applied to the whole
//! polynomials as one matrix: a coefficient costs 32 products and one reduction.

use super::residues::{Bounded, Residues};
use super::{PADDED, Parameters, Poly};
use crate::cpu::{ShortLanes, secret};

const JUMP: usize = 16;
/// Coefficients that are computed together.
const BLOCK: usize = 32;

/// The coefficients of two polynomials, side by side, with room to read past the last block.
#[repr(align(64))]
struct Both([[i16; 2]; PADDED + BLOCK + 2 * JUMP]);

impl Both {
    const ZEROS: Self = Self([[0; 2]; _]);
}

impl Drop for Both {
    fn drop(&mut self) {
        secret::wipe(&mut self.0, [0; 2]);
    }
}

/// The new f, and x times the new g, as sums of x^-t f and x^-t g. Entry 15 - t has the two factors.
type Matrix = [[[i16; 2]; JUMP]; 2];

impl<R: Parameters, L: ShortLanes> Residues<R, L> {
    /// A bound that a divstep keeps. It is below q, so only zero stands for zero.
    const STEPPED: i32 = {
        let most = Self::HALF * 5 / 4;
        assert!(Self::bound_of_sum(2, most, most) <= most);
        Self::bound_of_sum(2 * JUMP as i32, most, Self::HALF);
        most
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn jump(self, matrix: &mut Matrix, delta: &mut i64, low: &[[i16; 2]]) {
        let (lanes, zero, mut last) = (self.lanes, self.lanes.splat(0), [0; 16]);
        last[15] = 1;
        let (mut f_low, mut g_low) = ([0; 16], [0; 16]);
        for (i, pair) in low[..16].iter().enumerate() {
            [f_low[i], g_low[i]] = *pair;
        }
        // Each side is a polynomial's low coefficients, and its row of the matrix.
        let (mut f, mut g) =
            ([lanes.load(&f_low), lanes.load(&last), zero], [lanes.load(&g_low), zero, lanes.load(&last)]);
        let mut undivided = g;
        for _ in 0..JUMP {
            let (f0, g0) = (lanes.store(f[0])[0], lanes.store(g[0])[0]);
            let swaps = secret::mask(*delta > 0) & secret::mask(g0 != 0);
            *delta = (*delta ^ swaps as i64).wrapping_sub(swaps as i64).wrapping_add(1);
            let factors = lanes.pairs(lanes.sub(zero, lanes.splat(g0)), lanes.splat(f0));
            unroll!(k in 3 => {
                undivided[k] = self.montgomery(lanes.dot(factors, lanes.pairs(f[k], g[k])));
                f[k] = lanes.xor(f[k], lanes.and(lanes.splat(swaps as i16), lanes.xor(f[k], g[k])));
                // The lane that comes round is zero, until the last step.
                g[k] = lanes.rotate_down(undivided[k]);
            });
        }
        for (row, [_, first, second]) in matrix.iter_mut().zip([f, undivided]) {
            let (first, second) = (lanes.store(first), lanes.store(second));
            for (t, pair) in row.iter_mut().enumerate() {
                *pair = [first[t], second[t]];
            }
        }
    }

    /// Fills `out`, a whole number of blocks, with centred coefficients. It reads `JUMP` more than it writes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(self, matrix: &Matrix, out: &mut [[i16; 2]], old: &[[i16; 2]]) {
        let (lanes, zero) = (self.lanes, self.lanes.splat_pair(&[0; 2]));
        for (block, out) in out.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let old: &[_; BLOCK + JUMP] = &old[block * BLOCK..].as_chunks().0[0];
            let (mut pairs, mut sums) = ([zero; 2], [[lanes.dot(zero, zero); 2]; 2]);
            unroll!(half in 2 => { pairs[half] = lanes.load_pairs(&old[16 * half..].as_chunks().0[0]) });
            for t in 0..JUMP {
                let (for_f, for_g) = (lanes.splat_pair(&matrix[0][15 - t]), lanes.splat_pair(&matrix[1][15 - t]));
                unroll!(half in 2 => {
                    sums[half][0] = lanes.add_dot(sums[half][0], for_f, pairs[half]);
                    pairs[half] = lanes.load_pairs(&old[16 * half + t + 1..].as_chunks().0[0]);
                    sums[half][1] = lanes.add_dot(sums[half][1], for_g, pairs[half]);
                });
            }
            unroll!(half in 2 => {
                let (f, g) = (self.centre(self.montgomery(sums[half][0])), self.centre(self.montgomery(sums[half][1])));
                out.as_chunks_mut().0[half] = lanes.store_pairs(lanes.pairs(f, g));
            });
        }
    }

    /// `2^16 / a` in each lane, centred.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reciprocal(self, a: i16) -> L::Shorts {
        // The power q - 2 takes q - 3 products, each of which divides by 2^16: that comes to 2^32 times 1/a.
        let (a, mut power) = (self.lanes.splat(a), self.lanes.splat(a));
        for bit in (0..(R::Q - 2).ilog2()).rev() {
            power = self.centred_product(power, power);
            if (R::Q - 2) >> bit & 1 == 1 {
                power = self.centred_product(power, a);
            }
        }
        self.centred_product(power, self.lanes.splat(1))
    }

    #[inline(always)]
    fn centred_product(self, a: L::Shorts, b: L::Shorts) -> L::Shorts {
        self.centre(self.mul(Bounded { value: a, most: Self::STEPPED }, b).value)
    }
}

/// See [`Ring::invert`](super::Ring::invert).
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn invert<R: Parameters, L: ShortLanes>(residues: Residues<R, L>, out: &mut Poly, a: &Poly) {
    let (p, lanes, steps) = (R::P, residues.lanes, (2 * R::P - 1).next_multiple_of(JUMP));
    // Each jump reads one of two copies and writes the other. After n steps, x^n v and x^n r begin at index `JUMP`.
    let mut copies = [[Both::ZEROS, Both::ZEROS], [Both::ZEROS, Both::ZEROS]];
    let [mut old, mut new] = copies.each_mut();
    for (pair, &coefficient) in old[0].0.iter_mut().zip(a[..p].iter().rev()) {
        pair[1] = coefficient;
    }
    (old[0].0[0][0], old[0].0[p - 1][0], old[0].0[p][0], old[1].0[JUMP][1]) = (1, -1, -1, 1);

    // The inverse's constant term ends at this power of x.
    let (top, mut delta, mut matrix) = (steps + 1 - p, 1, [[[0; 2]; JUMP]; 2]);
    for done in (JUMP..=steps).step_by(JUMP) {
        residues.jump(&mut matrix, &mut delta, &old[0].0);
        // The steps that remain will not read the high coefficients of f and g; those of v and r are still zero.
        for (side, start, highest) in [(0, 0, p.min(steps - done)), (1, JUMP, top.min(done))] {
            residues.apply(&matrix, &mut new[side].0[start..][..(highest + 1).next_multiple_of(BLOCK)], &old[side].0);
        }
        (old, new) = (new, old);
    }
    secret::wipe(matrix.as_flattened_mut(), [0; 2]);

    for (coefficient, pair) in out[..p].iter_mut().zip(old[1].0[..=JUMP + top].iter().rev()) {
        *coefficient = pair[0];
    }
    let scale = residues.reciprocal(old[0].0[0][0]);
    for numbers in out.as_chunks_mut().0 {
        *numbers = lanes.store(residues.centred_product(lanes.load(numbers), scale));
    }
}
