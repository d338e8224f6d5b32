//! Writes a public scalar as a quotient of two that have half its length.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(curvet_no_float)))]
pub mod lanes;

use super::curve::ORDER;
use arith::cpu::{Cpu, Gpr, MAX_LANES, Portable, secret};
use arith::curve::sums::Number;
use arith::curve::sums::split::Part;
use arith::field::Words;

/// A factor that is not zero, and its product with a scalar modulo the order: both below 2^127.
#[derive(Clone, Copy)]
pub struct Shortened {
    pub factor: Part,
    pub product: Number,
}

impl Shortened {
    /// The factor or its negative, if either will do for `h`.
    pub fn by_vartime(factor: i128, h: &Number) -> Option<Self> {
        let magnitude = [factor.unsigned_abs() as u64, (factor.unsigned_abs() >> 64) as u64, 0, 0];
        if factor == 0 || !is_short(&magnitude) {
            return None;
        }
        let product = ORDER.mul(h, &magnitude);
        let is_negative = secret::mask(!is_short(&product));
        let product = Words::select(is_negative, product, &ORDER.value.overflowing_sub(&product).0);
        is_short(&product).then_some(Self { factor: Part { magnitude, is_negative }, product })
    }
}

fn is_short(number: &Number) -> bool {
    number[3] | number[2] | number[1] >> 63 == 0
}

/// Shortens each reduced scalar, of which there are at most `MAX_LANES`. Lanes do most of them, where there are any.
pub fn shorten_each_vartime(cpu: Cpu, scalars: &[Number]) -> impl Iterator<Item = Shortened> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(curvet_no_float)))]
    let guesses: [_; MAX_LANES] = lanes::guess_factors(cpu, scalars);
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2", not(curvet_no_float))))]
    let (guesses, _) = ([0; MAX_LANES], cpu);
    scalars.iter().zip(guesses).map(|(h, guess)| Shortened::by_vartime(guess, h).unwrap_or_else(|| shorten_vartime(h)))
}

/// This is Euclid's algorithm on the order and `h`, stopped halfway. Throughout, each remainder times the other's
/// factor sums to the order, and the two factors have opposite signs.
pub fn shorten_vartime(h: &Number) -> Shortened {
    let mut larger = ORDER.value;
    let mut smaller = *h;
    let mut factors = [0u128, 1];
    let mut is_negative = 0u64;
    while !is_short(&smaller) {
        // Each top is the 64 bits from `shift` up.
        let shift = if larger[3] != 0 { 192 - larger[3].leading_zeros() } else { 128 - larger[2].leading_zeros() };
        let top = |a: &Number| {
            let word = shift as usize / 64;
            ((u128::from(a[word + 1]) << 64 | u128::from(a[word])) >> (shift % 64)) as u64
        };
        let floor = (1 << 33) + (1 << 127u32.saturating_sub(shift));
        if let Some(([first, second], is_odd)) = steps_on_tops_vartime([top(&larger), top(&smaller)], floor) {
            let times = |a: &Number, factor| Portable.mul_word(a, factor).0;
            let remainder = |[u, v]: [u64; 2], is_flipped: bool| {
                let (x, y) = (times(&larger, u), times(&smaller, v));
                if is_flipped { y.overflowing_sub(&x).0 } else { x.overflowing_sub(&y).0 }
            };
            (larger, smaller) = (remainder(first, is_odd), remainder(second, !is_odd));
            factors = [first, second].map(|[u, v]| u128::from(u) * factors[0] + u128::from(v) * factors[1]);
            is_negative ^= u64::from(is_odd).wrapping_neg();
        } else {
            // A quotient of more than a word is taken in two parts.
            let scale = if top(&smaller) == 0 { 1 << 63 } else { 1 };
            let divisor = if scale == 1 { smaller } else { Portable.mul_word(&smaller, scale).0 };
            // This is at most the true quotient, and seldom less.
            let quotient = (top(&larger) / top(&divisor).saturating_add(1)).max(1);
            larger = larger.overflowing_sub(&Portable.mul_word(&divisor, quotient).0).0;
            factors[0] += u128::from(quotient) * u128::from(scale) * factors[1];
        }
        if larger.overflowing_sub(&smaller).1 {
            (larger, smaller, factors, is_negative) = (smaller, larger, [factors[1], factors[0]], !is_negative);
        }
    }
    let magnitude = [factors[1] as u64, (factors[1] >> 64) as u64, 0, 0];
    Shortened { factor: Part { magnitude, is_negative }, product: smaller }
}

/// Lehmer's method: the steps on two top words that leave both at least `floor`, if there are any. It gives the magnitudes
/// of their matrix, and whether they are odd in number.
///
/// With a floor above 2^33 those are below 2^31, so the words below cannot make a remainder negative.
fn steps_on_tops_vartime([mut a, mut b]: [u64; 2], floor: u64) -> Option<([[u64; 2]; 2], bool)> {
    let [mut first, mut second] = [[1, 0], [0, 1]];
    let mut steps = 0;
    while b >= floor && a % b >= floor {
        let quotient = a / b;
        (first, second) = (second, [first[0] + quotient * second[0], first[1] + quotient * second[1]]);
        (a, b, steps) = (b, a % b, steps + 1);
    }
    (steps > 0).then_some(([first, second], steps % 2 == 1))
}
