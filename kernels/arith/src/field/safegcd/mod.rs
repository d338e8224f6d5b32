//! Constant-time division by Bernstein and Yang's divsteps ("Fast constant-time gcd computation and modular
//! inversion"), started at δ = 1/2.
//!
//! From f = p, divsteps end at g = 0 and f = ±gcd(p, g).

mod divsteps;

use super::words::inverse_mod_2_64;
use super::{Prime, Words};
use crate::cpu::secret::opaque;
use crate::cpu::wide::mul_signed as product;

/// Divsteps that fit one register, beside their matrix.
const BURST: u32 = divsteps::STEPS;
/// Divsteps between updates of the full numbers, and so the width of their limbs.
const ROUND: u32 = 3 * BURST;
const LIMB_MASK: i64 = (1 << ROUND) - 1;

/// `2^n` times the effect of `n` divsteps on `(f, g)`. The magnitudes in a row add up to at most `2^n`.
type Matrix = [[i64; 2]; 2];

/// `numerator / denominator`, or zero if the denominator is. Needs `denominator < p`; the result is canonical.
///
/// `K` limbs must hold `BITS + 1` bits and no more than `BITS + 60`.
#[inline(always)]
pub fn divide<P: Prime, const K: usize>(numerator: &P::Words, denominator: &P::Words) -> P::Words {
    // In signed limbs, most of which are zero.
    let mut modulus = to_limbs::<K>(P::EXCESS.as_ref()).map(|limb| -limb);
    modulus[K - 1] += 1 << (P::BITS - ROUND * (K as u32 - 1));
    let quotient = divide_limbs(&modulus, P::BITS, numerator.as_ref(), denominator.as_ref());
    P::canonical(P::from_limbs(quotient, core::array::from_fn(|k| k as u32 * ROUND)))
}

/// [`divide`] modulo any odd prime of at most `bits` bits. The quotient is not reduced: it is in two's complement, as a
/// low and a high half, and below 32 times the modulus in magnitude.
#[inline(always)]
pub fn divide_unreduced<W: Words, const K: usize>(modulus: &W, bits: u32, numerator: &W, denominator: &W) -> [W; 2] {
    let modulus = to_limbs::<K>(modulus.as_ref()).map(signed);
    let quotient = divide_limbs(&modulus, bits, numerator.as_ref(), denominator.as_ref());
    let mut low = W::small(0);
    let mut sum = 0i128;
    unroll!(i in W::LEN => {
        unroll!(k in K => {
            if k * ROUND as usize / 64 == i {
                sum += i128::from(quotient[k]) << (k * ROUND as usize % 64);
            }
        });
        (low[i], sum) = (sum as u64, sum >> 64);
    });
    let mut high = W::filled((sum >> 64) as u64);
    high[0] = sum as u64;
    [low, high]
}

#[inline(always)]
fn divide_limbs<const K: usize>(modulus: &[i64; K], bits: u32, numerator: &[u64], denominator: &[u64]) -> [i64; K] {
    let modulus = *modulus;
    let minus_inverse = inverse_mod_2_64(modulus[0] as u64).wrapping_neg() as i64;
    // Invariant: (d, e) * denominator = (f, g) * numerator. A round adds at most p to their magnitudes.
    let mut fg = [modulus, to_limbs(denominator).map(signed)];
    let mut de = [[0; K], to_limbs(numerator).map(signed)];
    let mut zeta = -1;
    // 9437 b + 1 <= 4096 n divsteps suffice for b bits, by Bernstein, Harrison, Maxwell, Wuille and Yang's bound.
    for _ in 0..(9437 * bits + 1).div_ceil(4096 * ROUND) {
        let matrix = round(&mut zeta, fg[0][0], fg[1][0]);
        fg = [combine(matrix[0], &fg, 0, &modulus), combine(matrix[1], &fg, 0, &modulus)];
        let old = de;
        unroll!(i in 2 => {
            let low = matrix[i][0].wrapping_mul(old[0][0]).wrapping_add(matrix[i][1].wrapping_mul(old[1][0]));
            de[i] = combine(matrix[i], &old, signed(low.wrapping_mul(minus_inverse) & LIMB_MASK), &modulus);
        });
    }
    let negative = signed(fg[0][K - 1] >> 63);
    de[0].map(|limb| (limb ^ negative) - negative)
}

/// Hides what is known of `x`. Knowing it positive, the compiler would spend three products on a signed one.
#[inline(always)]
fn signed(x: i64) -> i64 {
    opaque(x as u64) as i64
}

/// `(row · pair + multiple * modulus) / 2^ROUND`, which must be exact. Only the result's top limb is signed.
#[inline(always)]
fn combine<const K: usize>(row: [i64; 2], pair: &[[i64; K]; 2], multiple: i64, modulus: &[i64; K]) -> [i64; K] {
    let mut result = [0; K];
    let mut sum = 0;
    unroll!(k in K => {
        sum += product(row[0], pair[0][k]) + product(row[1], pair[1][k]) + product(multiple, modulus[k]);
        if let Some(below) = k.checked_sub(1) {
            result[below] = signed(sum as i64 & LIMB_MASK);
        }
        // As two shifts, which are faster than the double shift that the compiler would choose.
        let high = (sum >> 64) as i64;
        sum = i128::from(high >> ROUND) << 64 | i128::from(opaque((high as u64) << (64 - ROUND)) | sum as u64 >> ROUND);
    });
    result[K - 1] = sum as i64;
    result
}

/// `ROUND` divsteps on the low bits of `f` and `g`.
#[inline(always)]
fn round(zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let dot = |row: [i64; 2], a: i64, b: i64| row[0].wrapping_mul(a).wrapping_add(row[1].wrapping_mul(b));
    let mut total = [[1, 0], [0, 1]];
    unroll!(_burst in 3 => {
        let matrix = burst(zeta, f, g);
        (f, g) = (dot(matrix[0], f, g) >> BURST, dot(matrix[1], f, g) >> BURST);
        total = matrix.map(|row| [dot(row, total[0][0], total[1][0]), dot(row, total[0][1], total[1][1])]);
    });
    total
}

/// `BURST` divsteps, on registers that each hold three signed fields: 20 low bits of `f` or `g`, and at bits 20 and 42
/// its row of the matrix. The rows start at `2^BURST` times the identity, so halving them is exact.
#[inline(always)]
fn burst(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    let low_bits = |x: i64| x << 44 >> 44;
    let [next, f, g] =
        divsteps::divsteps([*zeta, low_bits(f) + (1 << (BURST + 20)), low_bits(g) + (1 << (BURST + 42))]);
    *zeta = next;
    [f, g].map(|fields| {
        let rounded = fields + (1 << 19);
        [rounded << 22 >> 42, (rounded + (1 << 41)) >> 42]
    })
}

#[inline(always)]
fn to_limbs<const K: usize>(words: &[u64]) -> [i64; K] {
    let word = |i: usize| u128::from(words.get(i).copied().unwrap_or(0));
    let mut limbs = [0; K];
    unroll!(k in K => {
        let start = k * ROUND as usize;
        limbs[k] = ((word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64)) as i64 & LIMB_MASK;
    });
    limbs
}
