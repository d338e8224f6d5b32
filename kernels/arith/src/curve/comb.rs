//! Fixed-base multiplication by a signed comb (Hamburg, "Fast and compact elliptic-curve cryptography").
//!
//! An odd scalar is a sum of ±2^i over all its bits. They are cut into blocks of `TEETH * PASSES`. In pass `p`, each
//! block contributes its bits `p`, `p + PASSES`, …, as one table entry or its negative.

use super::edwards::{Completed, Tabled};
use super::edwards_quad::Quad;
use crate::cpu::{Cpu, Lanes, MAX_LANES, QuadLanes, Row};
use crate::field::dispatch::{self, Kernel, QuadKernel, Representations, Spread};
use crate::field::words::{MAX_WORDS, transpose};
use crate::field::{self, Array, Field, FiniteField, Operand, Vector, Words};

/// Five, so that a block's 16 entries fit two 512-bit registers.
pub const TEETH: u32 = 5;
/// Four, so that a single call can give each pass a lane.
pub const PASSES: u32 = 4;
const BLOCK_BITS: u32 = TEETH * PASSES;

/// A curve -x² + y² = 1 + dx²y².
pub trait Edwards: Sized + 'static {
    type Over: Representations;
    /// What is wanted of a result.
    type Output;
    const TWO_D: Integer<Self>;
    /// A bound on the length of a scalar that has been made odd.
    const SCALAR_BITS: u32;

    const BLOCKS: usize = Self::SCALAR_BITS.div_ceil(BLOCK_BITS) as usize;
    const ROWS_PER_BLOCK: usize = rows_per_block::<Integer<Self>>();

    /// Writes each lane's result, as far as `out` goes. It must be forced inline.
    fn store<F: Field<Of = Self::Over>>(out: &mut [Self::Output], point: &Completed<F>);
}

/// A block has a row for each word of the three parts of a [`Tabled`] point.
const fn rows_per_block<W: Words>() -> usize {
    3 * W::LEN
}

pub type Integer<C> = <<C as Edwards>::Over as FiniteField>::Words;

/// Multiplies a point of odd order by each scalar. There are at most as many as lanes.
pub struct Comb<'a, C: Edwards> {
    pub table: &'a [Row],
    pub signs: &'a [Signs],
    pub out: &'a mut [C::Output],
}

/// Bit `i` says whether 2^i is added or subtracted.
pub type Signs = [u64; MAX_WORDS];

/// The signs of the powers of two below `2^count` that add up to an odd number.
#[inline(always)]
pub fn signs(odd: impl Words, count: usize) -> Signs {
    // The sum is 2 * signs - (2^count - 1).
    let mut signs = [0; MAX_WORDS];
    let half = odd.shifted_right(1);
    signs[..half.as_ref().len()].copy_from_slice(half.as_ref());
    signs[(count - 1) / 64] |= 1 << ((count - 1) % 64);
    signs
}

/// The signs that add up to the scalar, modulo the order.
#[inline(always)]
pub fn recode<C: Edwards, W: Words>(scalar: W, order: &W) -> Signs {
    signs(scalar.made_odd(order), C::BLOCKS * BLOCK_BITS as usize)
}

/// Multiplies the table's point, which has this order, by the scalar of each place of `out`.
#[inline(always)]
pub fn multiply<C: Edwards>(
    cpu: Cpu,
    spread: Spread,
    (table, order): (&[Row], &Integer<C>),
    scalar: impl Fn(usize) -> Integer<C>,
    out: &mut [C::Output],
) {
    let mut signs = [[0; MAX_WORDS]; MAX_LANES];
    let signs = &mut signs[..out.len()];
    for (item, signs) in signs.iter_mut().enumerate() {
        *signs = recode::<C, _>(scalar(item), order);
    }
    dispatch::run(cpu, spread, Comb::<C> { table, signs, out });
}

/// The point that a block contributes to a pass. Entries are for a positive top tooth, and indexed by the others.
#[cfg_attr(not(debug_assertions), inline(always))]
fn look_up<F: Field>(field: F, table: &[Row], signs: &[Vector<F>], block: usize, pass: u32) -> Tabled<F> {
    let lanes = field.lanes();
    let teeth = lanes.bit_field(signs, block as u32 * BLOCK_BITS + pass, 17);
    let negative = lanes.sub(lanes.shift_right(teeth, 16), lanes.splat(1));
    // Bits 0, 4, 8 and 12 move to 0, 1, 2 and 3.
    let apart = lanes.and(lanes.xor(teeth, negative), lanes.splat(0x1111));
    let pairs = lanes.or(apart, lanes.shift_right(apart, 3));
    let index = lanes.index(lanes.or(pairs, lanes.shift_right(pairs, 6)));
    let is_negated = lanes.mask(negative, 63);

    let rows_per_block = const { rows_per_block::<field::Integer<F>>() };
    let rows = &table[block * rows_per_block..][..rows_per_block];
    let [mut half_sum, mut half_difference, mut dxy] = [[teeth; MAX_WORDS]; 3];
    unroll!(i in field::Integer::<F>::LEN => {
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

/// The sum of 2^p times pass `p`, for `p < passes`. It is compiled once for a field, whatever the curve and the use of lanes.
#[inline(always)]
fn sum_passes<F: Field>(field: F, table: &[Row], blocks: usize, signs: &[Signs], passes: u32) -> Completed<F> {
    outlined!(field.lanes() => {
        let signs = transpose(field.lanes(), signs);
        let mut sum = Completed::from_tabled(&look_up(field, table, &signs, 0, passes - 1));
        for pass in (0..passes).rev() {
            let is_first = pass == passes - 1;
            if !is_first {
                sum.set_double();
            }
            for block in usize::from(is_first)..blocks {
                sum.add_tabled(&look_up(field, table, &signs, block, pass));
            }
        }
        sum
    })
}

impl<C: Edwards> Kernel<C::Over> for Comb<'_, C> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = C::Over>>(self, field: F) {
        C::store(self.out, &sum_passes(field, self.table, C::BLOCKS, self.signs, PASSES));
    }
}

impl<C: Edwards> QuadKernel<C::Over> for Comb<'_, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = C::Over, Lanes: QuadLanes>>(self, field: F) {
        let signs = self.signs[0];
        let shifted = [signs, signs.shifted_right(1), signs.shifted_right(2), signs.shifted_right(3)];
        let passes = sum_passes(field, self.table, C::BLOCKS, &shifted, 1);
        let sum = join_passes(&passes, &C::TWO_D);
        let out = &mut self.out[..1];
        // In a frame of its own, this adds nothing to the depth of stack that the call must wipe.
        outlined!(field.lanes(), sum = &sum => C::store(out, &sum.completed()));
    }
}

/// Given pass p in lane p, gives P0 + 2 (P1 + 2 (P2 + 2 P3)). Each step has only one point, so its coordinates take the lanes.
#[inline(always)]
fn join_passes<F: Field<Lanes: QuadLanes>>(passes: &Completed<F>, two_d: &field::Integer<F>) -> Quad<F> {
    outlined!(passes.e.lanes(), passes = passes, two_d = two_d => {
        let parts = &passes.cached(&Operand::load(passes.e.field(), &[*two_d]));
        let cached = Operand::transposed([&parts.difference, &parts.sum, &parts.two_d_t, &parts.two_z]);
        let mut sum = Quad::from_cached(&cached[3]);
        for pass in cached[..3].iter().rev() {
            sum = sum.double().add(pass);
        }
        sum
    })
}
