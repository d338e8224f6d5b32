//! Bernstein and Yang's divsteps modulo q ("Fast constant-time gcd computation and modular inversion").
//!
//! They work on two polynomials in y of degree at most p, each reversed by x = 1/y. A divstep takes g to (g₀f - f₀g)/x, and if
//! δ > 0 and g₀ ≠ 0 it takes f to the old g and negates δ; then it adds 1 to δ.
//!
//! Sixteen steps depend only on sixteen coefficients. They are taken in registers, and then applied to the whole
//! polynomials as one matrix: a coefficient costs 32 products and one reduction.

use super::delta::{Delta, signs, spread};
use super::residues::Residues;
use super::{PADDED, Parameters, Poly, Ring};
use crate::cpu::{ShortLanes, secret, with_shorts};

const JUMP: usize = 16;
/// Coefficients that are computed together.
const BLOCK: usize = 32;

/// The coefficients of two polynomials side by side, with room to read past the last block.
///
/// Even and odd ones are kept apart, so that a load serves four products: most loads cross a cache line.
#[repr(align(64))]
struct Both([[[i16; 2]; PADDED / 2 + BLOCK]; 2]);

impl Both {
    const ZERO: Self = Self([[[0; 2]; _]; 2]);

    #[inline(always)]
    fn at(&mut self, index: usize) -> &mut [i16; 2] {
        &mut self.0[index % 2][index / 2]
    }

    /// Coefficients of one polynomial, from number `first` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sixteen<L: ShortLanes>(&self, lanes: L, side: usize, first: usize) -> L::Shorts {
        let (all, mut every_other) = (self.0.as_flattened().as_flattened(), [lanes.splat(0); 2]);
        unroll!(lane in 2 => {
            let place = (first + lane) % 2 * self.0[0].len() + (first + lane) / 2;
            every_other[lane] = lanes.load(&all[2 * place + side - lane..].as_chunks().0[0]);
        });
        let is_odd = lanes.load(&core::array::from_fn(|lane| -(lane as i16 & 1)));
        lanes.xor(lanes.and_not(every_other[0], is_odd), lanes.and(every_other[1], is_odd))
    }
}

impl Drop for Both {
    fn drop(&mut self) {
        secret::wipe(self.0.as_flattened_mut(), [0; 2]);
    }
}

/// The new f, and the new g over y, as sums of y^t f and y^t g. Entry 15 - t has the two factors.
type Matrix = [[[i16; 2]; JUMP]; 2];

/// A run of at least p steps.
pub struct Jumps<'a, R> {
    ring: &'a Ring<R>,
    delta: i16,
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
        let both = &mut { Both::ZERO };
        with_shorts!(fused, self.ring.cpu, |lanes| {
            let residues = Residues::<R, _>::new(lanes);
            let mut delta = Delta::new(lanes, self.delta);
            for (k, (f, g)) in f[..=R::P].as_chunks::<2>().0.iter().zip(g.as_chunks::<2>().0).rev().enumerate() {
                (both.0[0][k], both.0[1][k]) = ([f[1], g[1]], [f[0], g[0]]);
            }
            // A step waits for the one before, so the steps of each jump run between the blocks of the last.
            let (jumps, mut jump) = (Self::STEPS / JUMP, Jump::new(residues, both));
            for done in 0..=jumps {
                let blocks = if done == 0 { 0 } else { (JUMP * (jumps - done) + 1).div_ceil(BLOCK) };
                let turns = if done == jumps { 0 } else { JUMP / 2 };
                for turn in 0..blocks.max(turns + 1) {
                    if turn < blocks {
                        residues.apply(&self.matrices[done - 1], both, BLOCK * turn);
                    }
                    if turn == 0 {
                        jump = Jump::new(residues, both);
                    } else if turn <= turns {
                        unroll!(_step in 2 => { jump.step(&mut delta) });
                    }
                }
                if let Some(matrix) = self.matrices[..jumps].get_mut(done) {
                    jump.write(matrix);
                }
            }
            self.delta = delta.value();
        });
        *both.at(0)
    }

    /// Two entries of the last run's matrix, as elements of the ring.
    #[inline(never)]
    pub fn multiply_out(&self, part: Part, out: &mut [Poly; 2]) {
        // The coefficient of y^k has index `STEPS - k`.
        let (both, is_row, jumps) = (&mut { Both::ZERO }, part == Part::FirstRow, Self::STEPS / JUMP);
        both.at(Self::STEPS)[usize::from(!is_row)] = 1;
        with_shorts!(fused, self.ring.cpu, |lanes| {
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
                for first in (Self::STEPS - JUMP * done..=Self::STEPS).step_by(BLOCK) {
                    Residues::<R, _>::new(lanes).apply(&matrix, both, first);
                }
            }
            secret::wipe(&mut matrix, [[0; 2]; JUMP]);
        });
        for (side, out) in out.iter_mut().enumerate() {
            let constant_term = if is_row { Self::STEPS - side } else { Self::STEPS + 1 };
            with_shorts!(self.ring.cpu, |lanes| {
                for (k, sixteen) in out.as_chunks_mut().0[..Self::STEPS / 16].iter_mut().enumerate() {
                    *sixteen = lanes.store(both.sixteen(lanes, side, constant_term - 15 - 16 * k));
                    sixteen.reverse();
                }
            });
            // y^(p + k) = y^k + y^(k + 1).
            for k in 0..=constant_term - R::P {
                let high = both.at(constant_term - R::P - k)[side];
                out[k..k + 2].iter_mut().for_each(|coefficient| *coefficient = coefficient.wrapping_add(high));
            }
            self.ring.map_affine(out, 1, 0);
        }
    }
}

/// Sixteen steps in registers.
struct Jump<R, L: ShortLanes> {
    residues: Residues<R, L>,
    /// Each side is a polynomial's low coefficients, and its row of the matrix.
    f: [L::Shorts; 3],
    g: [L::Shorts; 3],
    undivided: [L::Shorts; 3],
    /// In every lane.
    constant_terms: [L::Shorts; 2],
}

impl<R: Parameters, L: ShortLanes> Jump<R, L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(residues: Residues<R, L>, both: &Both) -> Self {
        // A bound that a divstep keeps, and so that of the matrix. It is below q, so only zero stands for zero.
        const {
            let most = R::HALF as i32 * 5 / 4;
            assert!(Residues::<R, L>::bound_of_sum(2, most, most) <= most);
            Residues::<R, L>::bound_of_sum(2 * JUMP as i32, most, R::HALF as i32);
        }
        let lanes = residues.lanes;
        let (zero, last) = (lanes.splat(0), lanes.load(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]));
        let (f, g) = ([both.sixteen(lanes, 0, 0), last, zero], [both.sixteen(lanes, 1, 0), zero, last]);
        Self { residues, f, g, undivided: g, constant_terms: [spread(lanes, f[0], 0), spread(lanes, g[0], 0)] }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, delta: &mut Delta<L>) {
        let Self { residues, f, g, undivided, constant_terms: [f0, g0] } = self;
        let (lanes, zero) = (residues.lanes, residues.lanes.splat(0));
        let factors = lanes.pairs(*g0, lanes.sub(zero, *f0));
        let swaps = delta.step(signs(lanes, lanes.xor(*g0, lanes.sub(zero, *g0))));
        unroll!(k in 3 => {
            undivided[k] = residues.montgomery(lanes.dot(factors, lanes.pairs(f[k], g[k])));
            f[k] = lanes.xor(f[k], lanes.and(swaps, lanes.xor(f[k], g[k])));
            // The lane that comes round is zero, until the last step.
            g[k] = lanes.rotate_down(undivided[k]);
        });
        (*f0, *g0) = (lanes.xor(*f0, lanes.and(swaps, lanes.xor(*f0, *g0))), spread(lanes, undivided[0], 1));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&self, matrix: &mut Matrix) {
        for (row, [_, first, second]) in matrix.iter_mut().zip([self.f, self.undivided]) {
            let (first, second) = (self.residues.lanes.store(first), self.residues.lanes.store(second));
            for (t, pair) in row.iter_mut().enumerate() {
                *pair = [first[t], second[t]];
            }
        }
    }
}

impl<R: Parameters, L: ShortLanes> Residues<R, L> {
    /// Replaces a block of coefficients with centred ones, from an even one on. It reads `JUMP` more than it writes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(self, matrix: &Matrix, Both([even, odd]): &mut Both, first: usize) {
        let (lanes, zero) = (self.lanes, self.lanes.splat_pair(&[0; 2]));
        let block: [&mut [_; (BLOCK + JUMP) / 2]; 2] =
            [&mut even[first / 2..].as_chunks_mut().0[0], &mut odd[first / 2..].as_chunks_mut().0[0]];
        let (mut pairs, mut sums) = ([zero; 2], [[lanes.dot(zero, zero); 2]; 2]);
        unroll!(parity in 2 => { pairs[parity] = lanes.load_pairs(&block[parity].as_chunks().0[0]) });
        for shift in 0..JUMP / 2 {
            unroll!(parity in 2 => {
                let t = 2 * shift + parity;
                let (for_f, for_g) = (lanes.splat_pair(&matrix[0][15 - t]), lanes.splat_pair(&matrix[1][15 - t]));
                unroll!(k in 2 => { sums[k][0] = lanes.add_dot(sums[k][0], for_f, pairs[k]) });
                pairs = [pairs[1], lanes.load_pairs(&block[parity][shift + 1..].as_chunks().0[0])];
                unroll!(k in 2 => { sums[k][1] = lanes.add_dot(sums[k][1], for_g, pairs[k]) });
            });
        }
        unroll!(parity in 2 => { block[parity].as_chunks_mut().0[0] = lanes.store_pairs(lanes.reduce_pairs(sums[parity], self)) });
    }
}
