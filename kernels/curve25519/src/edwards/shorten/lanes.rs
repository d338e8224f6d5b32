//! Euclid's algorithm on a scalar in each lane of doubles. It only guesses: the caller checks each factor in whole numbers.
//!
//! A remainder r and its factor f make one signed number, 2^130 r + f, so a step on two such numbers updates both. As in
//! Lehmer's method, a round takes its steps on approximations, and then applies their matrix to the limbs.

use crate::edwards::curve::ORDER;
use arith::cpu::x86::{Ymm, Zmm};
use arith::cpu::{Cpu, FloatLanes, MAX_LANES};
use arith::curve::sums::Number;
use arith::field::doubles::{rounder, two_to};
use arith::field::words::transpose;

/// A limb times an entry of a matrix then fits a double, as does a sum of two such products.
const LIMB_BITS: u32 = 26;
const FACTOR_LIMBS: usize = 5;
const LIMBS: usize = FACTOR_LIMBS + 10;
/// A round stops at a remainder that is so many bits shorter than at its start. That bounds its matrix, and the error of the approximations.
const ROUND_BITS: i32 = 24;
/// With these, fewer than one random scalar in a hundred is left unfinished. So is any that has a quotient longer than a round.
const ROUNDS: usize = 6;
const STEPS_IN_A_ROUND: usize = 12;
/// A number below this has a remainder below 2^127, and takes no more steps.
const SHORT: f64 = 0.99 * two_to(127 + (FACTOR_LIMBS as u32 * LIMB_BITS) as i32);

/// Each is a multiple of its own power of two.
type Limbs<L> = [<L as arith::cpu::Lanes>::Vector; LIMBS];

/// For each scalar, of which there are at most `MAX_LANES`, a likely factor. It is zero where there are no lanes of doubles.
pub fn guess_factors(cpu: Cpu, scalars: &[Number]) -> [i128; MAX_LANES] {
    let mut factors = [0; MAX_LANES];
    if let Some(avx512) = cpu.avx512() {
        guess_in_turn(Zmm::<_, 8>(avx512), scalars, &mut factors);
    } else if let Some(avx2) = cpu.avx2() {
        guess_in_turn(Ymm(avx2), scalars, &mut factors);
    }
    factors
}

#[inline(always)]
pub fn guess_in_turn<L: FloatLanes>(lanes: L, scalars: &[Number], factors: &mut [i128]) {
    lanes.with_default_rounding(|| {
        for (scalars, factors) in scalars.chunks(L::COUNT).zip(factors.chunks_mut(L::COUNT)) {
            outlined!(lanes, scalars = scalars => guess(lanes, scalars, factors));
        }
    });
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn guess<L: FloatLanes>(lanes: L, scalars: &[Number], factors: &mut [i128]) {
    let mut numbers = [limbs(lanes, &[ORDER.value], 0.0), limbs(lanes, scalars, 1.0)];
    for _ in 0..ROUNDS {
        let matrix = steps(lanes, [approximate(lanes, &numbers[0]), approximate(lanes, &numbers[1])]);
        apply(lanes, &matrix, &mut numbers);
    }
    let (first, second) = (approximate(lanes, &numbers[0]), approximate(lanes, &numbers[1]));
    let is_first_less = lanes.mask(lanes.float_sub(lanes.float_mul(first, first), lanes.float_mul(second, second)), 63);
    let mut counts = [[0; MAX_LANES]; FACTOR_LIMBS];
    unroll!(k in FACTOR_LIMBS => {
        let magic = lanes.float(rounder(k as u32 * LIMB_BITS));
        let limb = lanes.select(is_first_less, numbers[1][k], numbers[0][k]);
        counts[k] = lanes.store(lanes.sub(lanes.float_add(limb, magic), magic));
    });
    for (lane, factor) in factors.iter_mut().enumerate().take(L::COUNT) {
        *factor =
            counts.iter().rfold(0i128, |upper, limb| (upper << LIMB_BITS).wrapping_add((limb[lane] as i64).into()));
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn limbs<L: FloatLanes>(lanes: L, remainders: &[Number], factor: f64) -> Limbs<L> {
    let words = transpose(lanes, remainders);
    let mut limbs = [lanes.float(0.0); LIMBS];
    limbs[0] = lanes.float(factor);
    unroll!(k in LIMBS - FACTOR_LIMBS => {
        let magic = lanes.float(rounder((FACTOR_LIMBS + k) as u32 * LIMB_BITS));
        let bits = lanes.bit_field(&words[..4], k as u32 * LIMB_BITS, LIMB_BITS);
        limbs[FACTOR_LIMBS + k] = lanes.float_sub(lanes.add(bits, magic), magic);
    });
    limbs
}

/// The top limbs may cancel, so they are summed first. The lowest seven are too small to matter beside [`SHORT`].
#[cfg_attr(not(debug_assertions), inline(always))]
fn approximate<L: FloatLanes>(lanes: L, limbs: &Limbs<L>) -> L::Vector {
    let mut sum = limbs[LIMBS - 1];
    unroll!(k in 7 => { sum = lanes.float_add(sum, limbs[LIMBS - 2 - k]) });
    sum
}

/// The matrix of a round, in which the two numbers take turns to lose the nearest multiple of the other.
#[cfg_attr(not(debug_assertions), inline(always))]
fn steps<L: FloatLanes>(lanes: L, [a, b]: [L::Vector; 2]) -> [[L::Vector; 2]; 2] {
    let (zero, one) = (lanes.float(0.0), lanes.float(1.0));
    let squares = lanes.float_mul_add(a, a, lanes.float_mul(b, b));
    let minus_floor_squared =
        lanes.float_mul_add(squares, lanes.float(-two_to(-2 * ROUND_BITS)), lanes.float(-SHORT * SHORT));
    // Each number, and then its row.
    let (mut dividend, mut divisor) = ([a, one, zero], [b, zero, one]);
    for _ in 0..STEPS_IN_A_ROUND {
        let has_stopped = lanes.mask(lanes.float_mul_add(divisor[0], divisor[0], minus_floor_squared), 63);
        let multiple = lanes.select(has_stopped, minus_quotient(lanes, dividend[0], divisor[0]), zero);
        unroll!(i in 3 => { dividend[i] = lanes.float_mul_add(multiple, divisor[i], dividend[i]) });
        (dividend, divisor) = (divisor, dividend);
    }
    [[dividend[1], dividend[2]], [divisor[1], divisor[2]]]
}

/// A whole number near -a/b. A quotient that is a little off costs only another step.
#[cfg_attr(not(debug_assertions), inline(always))]
fn minus_quotient<L: FloatLanes>(lanes: L, a: L::Vector, b: L::Vector) -> L::Vector {
    // A double's bits are nearly its logarithm, so this is -(1 - e)/b, where |e| is at most 0.051.
    let reciprocal = lanes.sub(lanes.splat(0xffde_6238_0000_0000), b);
    let error = lanes.float_mul_add(reciprocal, b, lanes.float(1.0));
    let rough = lanes.float_mul(a, reciprocal);
    // Times 1 + e + e², it is off by e³.
    let quotient = lanes.float_mul_add(rough, lanes.float_mul_add(error, error, error), rough);
    let magic = lanes.float(rounder(0));
    lanes.float_sub(lanes.float_add(quotient, magic), magic)
}

/// Multiplies the numbers by the matrix, and carries every limb at once.
#[cfg_attr(not(debug_assertions), inline(always))]
fn apply<L: FloatLanes>(lanes: L, matrix: &[[L::Vector; 2]; 2], numbers: &mut [Limbs<L>; 2]) {
    let mut carries = [lanes.float(0.0); 2];
    let mut magic = lanes.float(rounder(LIMB_BITS));
    for k in 0..LIMBS {
        let (first, second) = (numbers[0][k], numbers[1][k]);
        unroll!(i in 2 => {
            let limb = lanes.float_mul_add(matrix[i][0], first, lanes.float_mul(matrix[i][1], second));
            // The top limb keeps all that it has.
            let carry = if k + 1 < LIMBS { lanes.float_sub(lanes.float_add(limb, magic), magic) } else { lanes.float(0.0) };
            numbers[i][k] = lanes.float_add(lanes.float_sub(limb, carry), carries[i]);
            carries[i] = carry;
        });
        magic = lanes.float_mul(magic, lanes.float(two_to(LIMB_BITS as i32)));
    }
}
