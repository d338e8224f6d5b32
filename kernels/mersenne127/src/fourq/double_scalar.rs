//! s G + h A for public scalars, as a signature's verifier needs it.

use super::curve::{Affine, Curve};
use super::exchange::{multiply, multiply_generator};
use super::multiply::{Bases, Method};
use crate::field::{Fp2, M127Squared};
use arith::cpu::{Cpu, Portable};
use arith::curve::comb::Edwards;
use arith::curve::edwards::Completed;
use arith::field::dispatch::{Representations, Spread};
use arith::field::inversion::Fraction;
use arith::field::{Field, Operand};

/// The x and y of s G, and of h A.
pub type Terms = [Fraction<[u64; 4], 2>; 2];

/// s G + h A. If A has a component of small order, the result is right only up to such a point.
pub fn double_scalar_mul_vartime(cpu: Cpu, s: &[u64; 4], h: &[u64; 4], a: &Affine) -> Affine {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(ifma) = eight_lanes_for!(TwoMultiples, cpu) {
        let field = <M127Squared as Representations>::Ifma::new(arith::cpu::x86::Zmm(ifma));
        return sum(super::side_by_side::terms_vartime(field, cpu, s, h, a));
    }
    // The comb and the endomorphisms between them take fewer additions than one interleaved chain would.
    let mut terms = [Fraction::zeros(); 2];
    multiply_generator(cpu, Spread::Within, &[*s], &mut terms[..1]);
    let bases = Bases { points: &[*a], clear_cofactor: false, method: Method::Endomorphisms };
    multiply(cpu, Spread::Within, bases, &[*h], &mut terms[1..]);
    sum(terms)
}

pub fn sum(terms: Terms) -> Affine {
    let field = <M127Squared as Representations>::Saturated::new(Portable);
    let load = |number| Operand::load(field, &[number]);
    let [mut sum, other] = terms.map(|Fraction { numerators: [x, y], denominator: z }| Completed {
        e: load(x),
        f: load(z),
        g: load(z),
        h: load(y),
    });
    sum.add(&other.cached(&load(Curve::TWO_D)));
    let [e, f, g, h] = [sum.e, sum.f, sum.g, sum.h].map(|part| Fp2::from_words(part.number()));
    let inverse = Fp2::ONE.divide(f * g);
    Affine { x: e * f * inverse, y: g * h * inverse }
}
