//! Public keys, as sums of tabled divisors: one for each five bits of an odd scalar, from ±1, ±3, …, ±31 times 32^i.
//!
//! The addition fails on equal or opposite divisors. Two sums of digits can be so only modulo the order N, and only if
//! they hold both the top digit and the lowest: otherwise their sum and difference are too small, or too even, to be
//! multiples of N. So only the last addition can fail, and only for the scalar N and one other.

use super::jacobian::{Divisor, Mumford, project};
use super::surface::{ORDER, Point};
use crate::field::{Fp, M127};
use arith::cpu::quad::{ODD_LANES, UPPER_HALF};
use arith::cpu::{Lanes, MAX_LANES, OctLanes, QuadLanes, Row};
use arith::curve::comb::{Signs, signs};
use arith::curve::tables;
use arith::field::choice::Job;
use arith::field::dispatch::{Kernel, QuadKernel};
use arith::field::words::transpose;
use arith::field::{Field, Mask, Operand, Product, Vector, Words};

/// Enough for any scalar, and a multiple of four.
pub const WINDOWS: usize = 52;
/// A window has a row for each word of the four coefficients.
pub const ROWS: usize = 8;

static TABLE: [Row; WINDOWS * ROWS] = tables::rows(include_bytes!("comb.bin"));

/// The scalar for which the last addition is a doubling, if its lower operand holds `bits` bits.
///
/// That is N with its lower digits negated. They add up to (N mod 2^(bits + 1)) - 2^bits.
pub fn doubling_scalar(bits: usize) -> [u64; 4] {
    let mut power = [0; 4];
    power[(bits + 1) / 64] = 1 << ((bits + 1) % 64);
    let below = power.overflowing_sub(&Words::small(1)).0;
    let low = core::array::from_fn(|i| ORDER[i] & below[i]);
    ORDER.overflowing_add(&power).0.overflowing_sub(&low).0.overflowing_sub(&low).0
}

/// The digits of an odd scalar. Each scalar that would need a doubling gives way to an equivalent one.
pub fn recode(odd: &[u64; 4]) -> Signs {
    let equals = |bits| odd.overflowing_sub(&doubling_scalar(bits)).0.zero_mask();
    let equivalent = odd.overflowing_add(&ORDER).0.overflowing_add(&ORDER).0;
    signs(Words::select(equals(5) | equals(5 * WINDOWS / 2), *odd, &equivalent), 5 * WINDOWS)
}

/// Multiplies the base point by each scalar but N. There are at most as many as lanes.
pub struct Comb<'a> {
    pub signs: &'a [Signs],
    pub out: &'a mut [Point],
}

/// The index of a window's digit, and whether it is negative.
#[cfg_attr(not(debug_assertions), inline(always))]
fn digit<F: Field>(field: F, signs: &[Vector<F>], window: usize) -> (<F::Lanes as Lanes>::Index, Mask<F>) {
    let lanes = field.lanes();
    let bits = lanes.bit_field(signs, 5 * window as u32, 5);
    let negative = lanes.sub(lanes.shift_right(bits, 4), lanes.splat(1));
    (lanes.index(lanes.xor(bits, negative)), lanes.mask(negative, 63))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn entry<F: Field>(field: F, words: &[Vector<F>; ROWS], is_negative: Mask<F>) -> Mumford<F> {
    let mut coefficients = [Operand::small(field, 0).to_summand(); 4];
    unroll!(i in 4 => {
        let coefficient = Operand::unpack(field, &words[2 * i..]);
        coefficients[i] = if i < 2 { coefficient } else { Operand::select(is_negative, &coefficient, &coefficient.negate()) }.to_summand();
    });
    coefficients
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn store<F: Field<Of = M127>>(out: &mut [Point], Divisor { coefficients: [u1, u0, _, v0], z }: &Divisor<F>) {
    let mut numbers = [[[0; 2]; MAX_LANES]; 4];
    for (numbers, part) in numbers.iter_mut().zip([u1, u0, v0, z]) {
        part.store(&mut numbers[..out.len()]);
    }
    for (lane, point) in out.iter_mut().enumerate() {
        *point = project(core::array::from_fn(|part| Fp::from_words(numbers[part][lane])));
    }
}

impl Kernel<M127> for Comb<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127>>(self, field: F) {
        let lanes = field.lanes();
        let signs = transpose(field.lanes(), self.signs);
        let mut sum = Divisor::affine([Operand::small(field, 0).to_summand(); 4]);
        for window in (0..WINDOWS).rev() {
            let (index, is_negative) = digit(field, &signs, window);
            let mut words = [signs[0]; ROWS];
            unroll!(i in ROWS => { words[i] = lanes.pick(&index, &TABLE[window * ROWS + i]) });
            let entry = entry(field, &words, is_negative);
            sum = if window + 1 == WINDOWS { Divisor::affine(entry) } else { sum.add_affine(&entry) };
        }
        store(self.out, &sum);
    }
}

const QUARTER: usize = WINDOWS / 4;
const _: () = assert!(QUARTER % 2 == 1, "in eight lanes, the two halves of a quarter share its middle window");

/// In lane `i` of four, the word that the index picks from row `row` of quarter `i`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pick_from_quarters<L: QuadLanes>(lanes: L, index: &L::Index, row: usize) -> L::Vector {
    let mut picks = [lanes.splat(0); 4];
    unroll!(lane in 4 => { picks[lane] = lanes.pick(index, &TABLE[lane * QUARTER * ROWS + row]) });
    let [a, b, c, d] = picks;
    lanes.blend::<UPPER_HALF>(lanes.blend::<ODD_LANES>(a, b), lanes.blend::<ODD_LANES>(c, d))
}

/// Each of four lanes sums a quarter of the windows. With eight, the upper four take the upper windows of each quarter.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sum_quarters<F: Field<Of = M127, Lanes: QuadLanes>>(field: F, signs: &Signs) -> Divisor<F> {
    let (lanes, is_halved) = (field.lanes(), F::Lanes::COUNT == 8);
    let upper_start = if is_halved { QUARTER / 2 } else { 0 };
    // A quarter has 65 bits.
    let quarters: [[u64; 2]; MAX_LANES] = core::array::from_fn(|lane| {
        [signs[lane % 4], signs[lane % 4 + 1]].shifted_right((lane % 4 + lane / 4 * 5 * upper_start) as u32)
    });
    let signs = transpose(lanes, &quarters);
    let mut sum = Divisor::affine([Operand::small(field, 0).to_summand(); 4]);
    for window in 0..QUARTER - upper_start {
        let (index, is_negative) = digit(field, &signs, window);
        let mut words = [signs[0]; ROWS];
        for (i, word) in words.iter_mut().enumerate() {
            *word = pick_from_quarters(lanes, &index, window * ROWS + i);
            if is_halved {
                let upper = pick_from_quarters(lanes, &index, (upper_start + window) * ROWS + i);
                *word = lanes.select(lanes.upper_four(), *word, upper);
            }
        }
        let entry = entry(field, &words, is_negative);
        sum = if window == 0 { Divisor::affine(entry) } else { sum.add_affine(&entry) };
        if is_halved && window == 1 {
            // The upper lanes' first window is the lower ones' last, so they start again without it.
            let mut alone = Divisor::affine(entry);
            for (part, alone) in sum.parts().zip(alone.parts()) {
                *part = Product::select(lanes.upper_four(), part, alone);
            }
        }
    }
    sum
}

/// Adds to each lane's divisor that of the lane which `moved` brings there. `moved` must be forced inline.
#[cfg_attr(not(debug_assertions), inline(always))]
fn add_moved<F: Field<Of = M127>>(sum: &Divisor<F>, moved: impl Fn(&Product<F>) -> Product<F>) -> Divisor<F> {
    let mut other = *sum;
    for part in other.parts() {
        *part = moved(part);
    }
    sum.add(&other)
}

/// Writes the sum of the four lanes' divisors. Its last addition is that of the lower and the upper half of the windows.
#[cfg_attr(not(debug_assertions), inline(always))]
fn join_quarters<F: Field<Of = M127, Lanes: QuadLanes>>(out: &mut [Point], mut sum: Divisor<F>) {
    for distance in 1..=2 {
        sum = add_moved(
            &sum,
            #[inline(always)]
            |part| if distance == 1 { part.swap_neighbours() } else { part.swap_halves() },
        );
    }
    store(&mut out[..1], &sum);
}

impl QuadKernel<M127> for Comb<'_> {
    const JOB: Job = Job::EightLaneFormula;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = M127, Lanes: QuadLanes>>(self, field: F) {
        join_quarters(self.out, sum_quarters(field, &self.signs[0]));
    }

    #[inline(always)]
    fn enter_oct<F: Field<Of = M127, Lanes: OctLanes + QuadLanes>>(self, field: F) {
        outlined!(field.lanes() => {
            let sum = sum_quarters(field, &self.signs[0]);
            join_quarters(self.out, add_moved(&sum, #[inline(always)] |part| part.swap_fours()));
        });
    }
}
