//! Bernstein and Yang's divsteps modulo q ("Fast constant-time gcd computation and modular inversion").
//!
//! They work on two polynomials in y of degree at most p, each reversed by x = 1/y. A divstep takes g to (g₀f - f₀g)/x, and if
//! δ > 0 and g₀ ≠ 0 it takes f to the old g and negates δ; then it adds 1 to δ.
//!
//! Sixteen steps depend only on sixteen coefficients. They are taken in registers, and then applied to the whole
//! polynomials as one matrix: a coefficient costs 32 products and one reduction.

use super::Parameters;
use super::delta::{Delta, LAST_LANE, signs};
use super::pair::PolyPair;
use super::residues::Residues;
use arith::cpu::I16Lanes;

pub const JUMP: usize = 16;

/// The new f, and the new g over y, as sums of y^t f and y^t g. Entry 15 - t has the two factors.
pub type Matrix = [[[i16; 2]; JUMP]; 2];

/// Sixteen steps in registers.
pub struct Jump<R, L: I16Lanes> {
    residues: Residues<R, L>,
    /// Each side is a polynomial's low coefficients, and its row of the matrix.
    f: [L::I16s; 3],
    g: [L::I16s; 3],
    undivided: [L::I16s; 3],
    /// The constant terms of f and g, each repeated in every lane.
    constant_terms: [L::I16s; 2],
}

impl<R: Parameters, L: I16Lanes> Jump<R, L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(residues: Residues<R, L>, both: &PolyPair) -> Self {
        // A bound that a divstep keeps, and so that of the matrix. It is below q, so only zero stands for zero.
        const {
            let most = R::HALF as i32 * 5 / 4;
            assert!(Residues::<R, L>::bound_of_sum(2, most, most) <= most);
            Residues::<R, L>::bound_of_sum(2 * JUMP as i32, most, R::HALF as i32);
        }
        let lanes = residues.lanes;
        let zero = lanes.splat(0);
        let last = lanes.load(&LAST_LANE);
        let (f, g) = ([both.sixteen(lanes, 0, 0), last, zero], [both.sixteen(lanes, 1, 0), zero, last]);
        Self { residues, f, g, undivided: g, constant_terms: [lanes.spread_first(f[0]), lanes.spread_first(g[0])] }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step(&mut self, delta: &mut Delta<L>) {
        let Self { residues, f, g, undivided, constant_terms: [f0, g0] } = self;
        let lanes = residues.lanes;
        let zero = residues.lanes.splat(0);
        let factors = lanes.pairs(*g0, lanes.sub(zero, *f0));
        let swaps = delta.step(signs(lanes, lanes.xor(*g0, lanes.sub(zero, *g0))));
        unroll!(k in 3 => {
            undivided[k] = residues.montgomery(lanes.dot(factors, lanes.pairs(f[k], g[k])));
            f[k] = lanes.xor(f[k], lanes.and(swaps, lanes.xor(f[k], g[k])));
            // The lane that comes round is zero, until the last step.
            g[k] = lanes.rotate_down(undivided[k]);
        });
        (*f0, *g0) = (lanes.xor(*f0, lanes.and(swaps, lanes.xor(*f0, *g0))), lanes.splat(lanes.store(undivided[0])[1]));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write(&self, matrix: &mut Matrix) {
        for (row, [_, first, second]) in matrix.iter_mut().zip([self.f, self.undivided]) {
            let (first, second) = (self.residues.lanes.store(first), self.residues.lanes.store(second));
            for (t, pair) in row.iter_mut().enumerate() {
                *pair = [first[t], second[t]];
            }
        }
    }
}
