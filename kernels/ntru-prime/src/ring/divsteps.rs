//! A run of at least p divsteps, in [jumps](super::jump), and the product of their matrices.

use super::delta::Delta;
use super::jump::{JUMP, Jump, Matrix};
use super::pair::{BLOCK, PolyPair};
use super::residues::Residues;
use super::{PADDED, Parameters, Poly, Ring};
use arith::cpu::{I16Lanes, with_i16_lanes};

pub struct Divsteps<'a, R> {
    ring: &'a Ring<R>,
    delta: i16,
    matrices: [Matrix; PADDED / JUMP],
}

/// A part of the matrix of a whole run.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// The second column, times y.
    SecondColumn,
    FirstRow,
}

impl<'a, R: Parameters> Divsteps<'a, R> {
    const STEPS: usize = R::P.next_multiple_of(JUMP);

    #[inline(always)]
    pub fn new(ring: &'a Ring<R>) -> Self {
        Self { ring, delta: 1, matrices: [[[[0; 2]; JUMP]; 2]; _] }
    }

    /// Takes the next run, from centred f and g. Of what they become, it gives only the coefficients of y^p.
    #[inline(never)]
    pub fn take(&mut self, [f, g]: &[Poly; 2]) -> [i16; 2] {
        let both = &mut { PolyPair::ZERO };
        with_i16_lanes!(fused, self.ring.cpu, |lanes| {
            let residues = Residues::<R, _>::new(lanes);
            let mut delta = Delta::new(lanes, self.delta);
            both.set_reversed(&f[..=R::P], &g[..=R::P]);
            // A step waits for the one before, so the steps of each jump run between the blocks of the last.
            let jumps = Self::STEPS / JUMP;
            let mut jump = Jump::new(residues, both);
            for done in 0..=jumps {
                let blocks = if done == 0 { 0 } else { (JUMP * (jumps - done) + 1).div_ceil(BLOCK) };
                let turns = if done == jumps { 0 } else { JUMP / 2 };
                for turn in 0..blocks.max(turns + 1) {
                    if turn < blocks {
                        both.apply(residues, &self.matrices[done - 1], BLOCK * turn);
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
            self.delta = lanes.store(delta.value())[0];
        });
        *both.at(0)
    }

    /// Two entries of the last run's matrix, as elements of the ring.
    #[inline(never)]
    pub fn multiply_out(&self, part: Part, out: &mut [Poly; 2]) {
        // The coefficient of y^k has index `STEPS - k`.
        let both = &mut { PolyPair::ZERO };
        let is_row = part == Part::FirstRow;
        let jumps = Self::STEPS / JUMP;
        both.at(Self::STEPS)[usize::from(!is_row)] = 1;
        with_i16_lanes!(fused, self.ring.cpu, |lanes| {
            for done in 1..=jumps {
                let mut matrix = self.matrices[if is_row { jumps - done } else { done - 1 }];
                // A row is a column of the transposes, taken last to first. Its second entry comes out times y.
                if let (true, [upper, lower]) = (is_row, &mut matrix) {
                    upper
                        .iter_mut()
                        .zip(lower)
                        .for_each(|(upper, lower)| core::mem::swap(&mut upper[1], &mut lower[0]));
                }
                for first in (Self::STEPS - JUMP * done..=Self::STEPS).step_by(BLOCK) {
                    both.apply(Residues::<R, _>::new(lanes), &matrix, first);
                }
            }
        });
        for (side, out) in out.iter_mut().enumerate() {
            let constant_term = if is_row { Self::STEPS - side } else { Self::STEPS + 1 };
            with_i16_lanes!(self.ring.cpu, |lanes| {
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
