//! s G + h A for public scalars, as a signature's verifier needs it.

use super::curve::{Affine, Curve};
use super::exchange::{multiply, multiply_generator};
use super::multiply::{Bases, Method};
use crate::cpu::{Cpu, Portable};
use crate::curve::{comb::Edwards, edwards::Completed};
use crate::field::dispatch::{Representations, Spread};
use crate::field::inversion::Fraction;
use crate::field::m127::{Fp2, M127Squared};
use crate::field::{Field, Operand};

/// s G + h A. If A has a component of small order, the result is right only up to such a point.
///
/// The comb and the endomorphisms between them take fewer additions than one interleaved chain would.
pub fn double_scalar_mul_vartime(cpu: Cpu, s: &[u64; 4], h: &[u64; 4], a: &Affine) -> Affine {
    let mut terms = [Fraction::zeros(); 2];
    multiply_generator(cpu, Spread::Within, &[*s], &mut terms[..1]);
    let bases = Bases { points: &[*a], clear_cofactor: false, method: Method::Endomorphisms };
    multiply(cpu, Spread::Within, bases, &[*h], &mut terms[1..]);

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
