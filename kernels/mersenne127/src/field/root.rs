//! Square roots in the extension, by two exponentiations in the prime field. They are constant-time.

use super::{Fp, Fp2, M127};
use arith::cpu::{Cpu, MAX_LANES};
use arith::field::choice::BatchGain;
use arith::field::dispatch::{self, Kernel};
use arith::field::root::powers_of_ones;
use arith::field::{Field, Operand};

/// Raises each number to (p - 3)/4 = 2^125 - 1. That gives 1/√a, or 1/√-a if a is not a square.
struct InverseRoots<'a>(&'a mut [[u64; 2]]);

impl Kernel<M127> for InverseRoots<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127>>(self, field: F) {
        // The ones number 1, 2, 4, 5, 10, 20, 25, 50, 100 and 125.
        powers_of_ones(&[Operand::load(field, self.0)], [0, 1, 0, 3, 4, 3, 6, 7, 6])[0].store(self.0);
    }
}

fn inverse_roots(cpu: Cpu, numbers: &mut [[u64; 2]]) {
    for (group, spread) in dispatch::groups::<M127>(cpu, numbers.len(), BatchGain::Large) {
        dispatch::run_plain(cpu, spread, InverseRoots(&mut numbers[group]));
    }
}

/// All ones if `a` is a square, as zero is.
pub fn square_mask(cpu: Cpu, a: Fp2) -> u64 {
    let norm = a.norm();
    let mut inverse_root = [norm.words()];
    inverse_roots(cpu, &mut inverse_root);
    ((norm * Fp::from_words(inverse_root[0])).square() - norm).zero_mask()
}

/// Either square root of a quotient.
#[derive(Clone, Copy)]
pub struct Root {
    pub value: Fp2,
    /// All ones if there is a root. If not, `value` means nothing.
    pub exists: u64,
}

/// The root of each `[numerator, denominator]`, of which there are at most `MAX_LANES`.
/// No denominator may be zero.
pub fn square_roots(cpu: Cpu, quotients: &[[Fp2; 2]]) -> [Root; MAX_LANES] {
    const HALF: Fp = Fp::new(1 << 126);
    // Each quotient is g/n, with n in the prime field. Its root's real part is √(t/4n), where t = 2(re g ± |g|).
    let mut parts = [(Fp2::ZERO, Fp::ZERO, Fp::ZERO); MAX_LANES];
    let mut powers = [[0; 2]; MAX_LANES];
    let powers = &mut powers[..quotients.len()];
    for (([numerator, denominator], part), power) in quotients.iter().zip(&mut parts).zip(&mut *powers) {
        let g = *numerator * denominator.conjugate();
        (*part, *power) = ((g, denominator.norm(), g.norm()), g.norm().words());
    }
    inverse_roots(cpu, powers);
    for ((g, n, t), power) in parts.iter_mut().zip(&mut *powers) {
        let magnitude = *t * Fp::from_words(*power);
        let half = Fp::select((g.re + magnitude).zero_mask(), g.re + magnitude, g.re - magnitude);
        *t = half + half;
        *power = (*t * *n * n.square()).words();
    }
    inverse_roots(cpu, powers);
    let mut roots = [Root { value: Fp2::ZERO, exists: 0 }; MAX_LANES];
    for (((root, (g, n, t)), power), [numerator, denominator]) in roots.iter_mut().zip(parts).zip(powers).zip(quotients)
    {
        let factor = n * Fp::from_words(*power);
        let first = t * factor * HALF;
        let second = g.im * factor;
        let is_square = (t * n * factor.square() - Fp::ONE).zero_mask();
        let value = Fp2::select(is_square, Fp2 { re: second, im: -first }, Fp2 { re: first, im: second });
        *root = Root { value, exists: (value.square() * *denominator - *numerator).zero_mask() };
    }
    roots
}
