//! Bernstein and Yang's divsteps modulo q ("Fast constant-time gcd computation and modular inversion").
//!
//! They work on two polynomials in y of degree at most p, each reversed by x = 1/y. A divstep takes g to (f₀g - g₀f)/x, and if
//! δ > 0 and g₀ ≠ 0 it takes f to the old g and negates δ; then it adds 1 to δ.
//!
//! Sixteen steps depend only on sixteen coefficients. They are taken in registers, and then applied to the whole
//! polynomials as one matrix: a coefficient costs 32 products and one reduction.

use super::residues::Residues;
use super::{PADDED, Parameters, Poly, Ring};
use crate::cpu::{ShortLanes, secret, with_shorts};

const JUMP: usize = 16;
/// Coefficients that are computed together.
const BLOCK: usize = 32;

/// The coefficients of two polynomials, side by side, with room to read past the last block.
#[repr(align(64))]
struct Both([[i16; 2]; PADDED + BLOCK + JUMP]);

impl Drop for Both {
    fn drop(&mut self) {
        secret::wipe(&mut self.0, [0; 2]);
    }
}

/// The new f, and the new g over y, as sums of y^t f and y^t g. Entry 15 - t has the two factors.
type Matrix = [[[i16; 2]; JUMP]; 2];

/// A run of at least p steps.
pub struct Jumps<'a, R> {
    ring: &'a Ring<R>,
    delta: i64,
    matrices: [Matrix; PADDED / JUMP],
}

impl<R> Drop for Jumps<'_, R> {
    fn drop(&mut self) {
        secret::wipe(self.matrices.as_flattened_mut(), [[0; 2]; JUMP]);
    }
}

/// A part of the matrix of a whole run.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// Times y.
    SecondColumn,
    FirstRow,
}

impl<'a, R: Parameters> Jumps<'a, R> {
    const STEPS: usize = R::P.next_multiple_of(JUMP);

    #[inline(always)]
    pub fn new(ring: &'a Ring<R>) -> Self {
        Self { ring, delta: 1, matrices: [[[[0; 2]; JUMP]; 2]; _] }
    }

    /// Takes the next run, from centred f and g. Of what they become, it gives only the coefficients of y^p.
    #[inline(never)]
    pub fn take(&mut self, [f, g]: &[Poly; 2]) -> [i16; 2] {
        let both = &mut Both([[0; 2]; _]);
        with_shorts!(self.ring.cpu, |lanes| {
            let residues = Residues::<R, _>::new(lanes);
            for (pair, (&f, &g)) in both.0[..=R::P].iter_mut().rev().zip(f.iter().zip(g.iter())) {
                *pair = [f, g];
            }
            for (matrix, left) in self.matrices.iter_mut().zip((0..Self::STEPS / JUMP).rev()) {
                residues.jump(matrix, &mut self.delta, &both.0);
                residues.apply(matrix, &mut both.0, JUMP * left + 1);
            }
        });
        both.0[0]
    }

    /// Two entries of the last run's matrix, as elements of the ring.
    #[inline(never)]
    pub fn multiply_out(&self, part: Part, out: &mut [Poly; 2]) {
        // The coefficient of y^k has index `STEPS - k`.
        let (both, is_row, jumps) = (&mut Both([[0; 2]; _]), part == Part::FirstRow, Self::STEPS / JUMP);
        both.0[Self::STEPS][usize::from(!is_row)] = 1;
        with_shorts!(self.ring.cpu, |lanes| {
            let mut matrix = self.matrices[0];
            for done in 1..=jumps {
                matrix = self.matrices[if is_row { jumps - done } else { done - 1 }];
                // A row is a column of the transposes, taken last to first. Its second entry comes out times y.
                if let (true, [upper, lower]) = (is_row, &mut matrix) {
                    upper
                        .iter_mut()
                        .zip(lower)
                        .for_each(|(upper, lower)| core::mem::swap(&mut upper[1], &mut lower[0]));
                }
                Residues::<R, _>::new(lanes).apply(&matrix, &mut both.0[Self::STEPS - JUMP * done..], JUMP * done + 1);
            }
            secret::wipe(&mut matrix, [[0; 2]; JUMP]);
        });
        for (side, out) in out.iter_mut().enumerate() {
            let constant_term = if is_row { Self::STEPS - side } else { Self::STEPS + 1 };
            let (high, low) = both.0[..=constant_term].split_at(constant_term + 1 - R::P);
            out.iter_mut().zip(low.iter().rev()).for_each(|(coefficient, pair)| *coefficient = pair[side]);
            // y^(p + k) = y^k + y^(k + 1).
            for (k, pair) in high.iter().rev().enumerate() {
                out[k..k + 2].iter_mut().for_each(|coefficient| *coefficient = coefficient.wrapping_add(pair[side]));
            }
            self.ring.map_affine(out, 1, 0);
        }
    }
}

impl<R: Parameters, L: ShortLanes> Residues<R, L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn jump(self, matrix: &mut Matrix, delta: &mut i64, low: &[[i16; 2]]) {
        // A bound that a divstep keeps, and so that of the matrix. It is below q, so only zero stands for zero.
        const {
            let most = Self::HALF * 5 / 4;
            assert!(Self::bound_of_sum(2, most, most) <= most);
            Self::bound_of_sum(2 * JUMP as i32, most, Self::HALF);
        }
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

    /// Replaces at least `count` coefficients with centred ones. It reads `JUMP` more than it writes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(self, matrix: &Matrix, both: &mut [[i16; 2]], count: usize) {
        let (lanes, zero) = (self.lanes, self.lanes.splat_pair(&[0; 2]));
        for start in (0..count).step_by(BLOCK) {
            let block: &mut [_; BLOCK + JUMP] = &mut both[start..].as_chunks_mut().0[0];
            let (mut pairs, mut sums) = ([zero; 2], [[lanes.dot(zero, zero); 2]; 2]);
            unroll!(half in 2 => { pairs[half] = lanes.load_pairs(&block[16 * half..].as_chunks().0[0]) });
            for t in 0..JUMP {
                let (for_f, for_g) = (lanes.splat_pair(&matrix[0][15 - t]), lanes.splat_pair(&matrix[1][15 - t]));
                unroll!(half in 2 => {
                    sums[half][0] = lanes.add_dot(sums[half][0], for_f, pairs[half]);
                    pairs[half] = lanes.load_pairs(&block[16 * half + t + 1..].as_chunks().0[0]);
                    sums[half][1] = lanes.add_dot(sums[half][1], for_g, pairs[half]);
                });
            }
            unroll!(half in 2 => {
                let (f, g) = (self.centre(self.montgomery(sums[half][0])), self.centre(self.montgomery(sums[half][1])));
                block.as_chunks_mut().0[half] = lanes.store_pairs(lanes.pairs(f, g));
            });
        }
    }
}
