//! Two polynomials, laid out for products by the matrix of a [jump](super::jump).

use super::jump::{JUMP, Matrix};
use super::residues::Residues;
use super::{PADDED, Parameters};
use arith::cpu::I16Lanes;

/// Coefficients that are computed together.
pub const BLOCK: usize = 32;

/// Their coefficients side by side, with room to read past the last block.
///
/// Even and odd ones are kept apart, so that a load serves four products: most loads cross a cache line.
#[repr(align(64))]
pub struct PolyPair([[[i16; 2]; PADDED / 2 + BLOCK]; 2]);

impl PolyPair {
    pub const ZERO: Self = Self([[[0; 2]; _]; 2]);

    /// Takes an even number of coefficients of each, in reverse.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_reversed(&mut self, f: &[i16], g: &[i16]) {
        for (k, (f, g)) in f.as_chunks::<2>().0.iter().zip(g.as_chunks::<2>().0).rev().enumerate() {
            (self.0[0][k], self.0[1][k]) = ([f[1], g[1]], [f[0], g[0]]);
        }
    }

    #[inline(always)]
    pub fn at(&mut self, index: usize) -> &mut [i16; 2] {
        &mut self.0[index % 2][index / 2]
    }

    /// Coefficients of one polynomial, from number `first` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sixteen<L: I16Lanes>(&self, lanes: L, side: usize, first: usize) -> L::I16s {
        let all = self.0.as_flattened().as_flattened();
        let mut every_other = [lanes.splat(0); 2];
        unroll!(lane in 2 => {
            let place = (first + lane) % 2 * self.0[0].len() + (first + lane) / 2;
            every_other[lane] = lanes.load(&all[2 * place + side - lane..].as_chunks().0[0]);
        });
        let is_odd = lanes.load(&core::array::from_fn(|lane| -(lane as i16 & 1)));
        lanes.xor(lanes.and_not(every_other[0], is_odd), lanes.and(every_other[1], is_odd))
    }

    /// Replaces a block of coefficients with centred ones, from an even one on. It reads `JUMP` more than it writes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply<R: Parameters, L: I16Lanes>(&mut self, residues: Residues<R, L>, matrix: &Matrix, first: usize) {
        let lanes = residues.lanes;
        let zero = residues.lanes.splat_pair(&[0; 2]);
        let [even, odd] = &mut self.0;
        let block: [&mut [_; (BLOCK + JUMP) / 2]; 2] =
            [&mut even[first / 2..].as_chunks_mut().0[0], &mut odd[first / 2..].as_chunks_mut().0[0]];
        let mut pairs = [zero; 2];
        let mut sums = [[lanes.dot(zero, zero); 2]; 2];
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
        unroll!(parity in 2 => { block[parity].as_chunks_mut().0[0] = lanes.store_pairs(lanes.reduce_pairs(sums[parity], residues)) });
    }
}
