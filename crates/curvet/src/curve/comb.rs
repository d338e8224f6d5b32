//! Fixed-base multiplication by a signed comb (Hamburg, "Fast and compact elliptic-curve cryptography"), on the
//! Edwards form of a Montgomery curve.
//!
//! An odd scalar is a sum of ±2^i over all its bits. They are cut into blocks of `TEETH * PASSES`. In pass `p`, each
//! block contributes its bits `p`, `p + PASSES`, …, as one table entry or its negative.

use super::edwards::{Completed, Tabled};
use super::montgomery::{Integer, Montgomery};
use crate::cpu::{Lanes, MAX_LANES, QuadLanes, Row, secret};
use crate::field::dispatch::{Kernel, QuadKernel};
use crate::field::inversion::Fraction;
use crate::field::words::{MAX_WORDS, transpose};
use crate::field::{Array, Field, Operand, Prime, Vector, Words};

/// Five, so that a block's 16 entries fit two 512-bit registers.
pub const TEETH: u32 = 5;
/// Four, so that a single call can give each pass a lane.
pub const PASSES: u32 = 4;
const BLOCK_BITS: u32 = TEETH * PASSES;

/// The Edwards form of a Montgomery curve: y = (u - 1)/(u + 1), and d = -(A - 2)/(A + 2).
pub trait Edwards: Montgomery {
    const TWO_D: Integer<Self>;
    /// Enough for a clamped scalar without its low zeros, plus the order.
    const BLOCKS: usize = (Self::Prime::BITS - 1).div_ceil(BLOCK_BITS) as usize;
    /// A block has a row for each word of the three parts of a [`Tabled`] point.
    const ROWS_PER_BLOCK: usize = 3 * Integer::<Self>::LEN;
}

/// Multiplies a point P by each clamped scalar, and gives the u-coordinates. There are at most as many as lanes.
pub struct Comb<'a, C: Edwards> {
    /// Of the cofactor times P, which has odd order.
    pub table: &'a [Row],
    pub scalars: &'a [Integer<C>],
    pub out: &'a mut [Fraction<Integer<C>>],
}

/// Bit `i` says whether 2^i is added or subtracted.
type Signs = [u64; MAX_WORDS];

/// The signs that add up to the scalar over the cofactor, modulo the order.
#[inline(always)]
fn recode<C: Edwards>(scalar: &Integer<C>) -> Signs {
    let scalar = scalar.shifted_right(C::COFACTOR_BITS);
    let odd = Words::select(secret::mask(scalar[0] & 1 == 1), scalar.plus(&C::ORDER).0, &scalar);
    // The sum of ±2^i for i < n is 2 * signs - (2^n - 1).
    let (mut signs, top) = ([0; MAX_WORDS], C::BLOCKS * BLOCK_BITS as usize - 1);
    signs[..Integer::<C>::LEN].copy_from_slice(odd.shifted_right(1).as_ref());
    signs[top / 64] |= 1 << (top % 64);
    signs
}

/// The point that a block contributes to a pass. Entries are for a positive top tooth, and indexed by the others.
#[cfg_attr(not(debug_assertions), inline(always))]
fn look_up<C: Edwards, F: Field>(field: F, table: &[Row], signs: &[Vector<F>], block: usize, pass: u32) -> Tabled<F> {
    let lanes = field.lanes();
    let teeth = lanes.bit_field(signs, block as u32 * BLOCK_BITS + pass, 17);
    let negative = lanes.sub(lanes.shift_right(teeth, 16), lanes.splat(1));
    // Bits 0, 4, 8 and 12 move to 0, 1, 2 and 3.
    let spread = lanes.and(lanes.xor(teeth, negative), lanes.splat(0x1111));
    let pairs = lanes.or(spread, lanes.shift_right(spread, 3));
    let (index, is_negated) = (lanes.index(lanes.or(pairs, lanes.shift_right(pairs, 6))), lanes.mask(negative, 63));

    let rows = &table[block * C::ROWS_PER_BLOCK..][..C::ROWS_PER_BLOCK];
    let [mut half_sum, mut half_difference, mut dxy] = [[teeth; MAX_WORDS]; 3];
    unroll!(i in Integer::<C>::LEN => {
        let (first, second) = (lanes.pick(&index, &rows[3 * i]), lanes.pick(&index, &rows[3 * i + 1]));
        half_sum[i] = lanes.select(is_negated, first, second);
        half_difference[i] = lanes.select(is_negated, second, first);
        dxy[i] = lanes.pick(&index, &rows[3 * i + 2]);
    });
    Tabled {
        half_sum: Operand::unpack(field, &half_sum),
        half_difference: Operand::unpack(field, &half_difference),
        dxy: Operand::unpack(field, &dxy),
        is_negated,
    }
}

/// The sum of 2^p times pass `p`, for `p < passes`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sum_passes<C: Edwards, F: Field>(field: F, table: &[Row], signs: &[Signs], passes: u32) -> Completed<F> {
    let signs = transpose(field.lanes(), signs);
    let mut sum = Completed::from_tabled(&look_up::<C, F>(field, table, &signs, 0, passes - 1));
    for pass in (0..passes).rev() {
        let is_first = pass == passes - 1;
        if !is_first {
            sum = sum.double();
        }
        for block in usize::from(is_first)..C::BLOCKS {
            sum.add_tabled(&look_up::<C, F>(field, table, &signs, block, pass));
        }
    }
    sum
}

impl<C: Edwards> Kernel<C::Prime> for Comb<'_, C> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Prime = C::Prime>>(self, field: F) {
        let mut signs = [[0; MAX_WORDS]; MAX_LANES];
        let signs = &mut signs[..F::Lanes::COUNT];
        for (signs, scalar) in signs.iter_mut().zip(self.scalars) {
            *signs = recode::<C>(scalar);
        }
        let (numerator, denominator) = sum_passes::<C, F>(field, self.table, signs, PASSES).montgomery_u();
        Fraction::store(self.out, &numerator, &denominator);
    }
}

impl<C: Edwards> QuadKernel<C::Prime> for Comb<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Prime = C::Prime, Lanes: QuadLanes>>(self, field: F) {
        let (signs, two_d) = (recode::<C>(&self.scalars[0]), Operand::load(field, &[C::TWO_D]));
        let shifted = [signs, signs.shifted_right(1), signs.shifted_right(2), signs.shifted_right(3)];
        let mut sum = sum_passes::<C, F>(field, self.table, &shifted, 1);
        // Lane p holds pass p. The first lane gathers (P0 + 2 P1) + 4 (P2 + 2 P3).
        for distance in 1..=2 {
            let mut other = if distance == 1 { sum.swap_neighbours() } else { sum.swap_halves() };
            for _ in 0..distance {
                other = other.double();
            }
            sum = sum.add(&other, &two_d);
        }
        let (numerator, denominator) = sum.montgomery_u();
        Fraction::store(&mut self.out[..1], &numerator, &denominator);
    }
}
