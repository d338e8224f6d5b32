//! The endomorphism ψ on x-coordinates: Proposition 1, simplified.
//!
//! With a bar for conjugation and g = x² + Ax + 1:
//!
//! ```text
//! ψ(P)     = (S : Z) = (C ḡ : -2x̄)
//! P ± ψ(P) = ((xS + Z)(xZ + S) + 2AxSZ ∓ K (x̄² - 1)(xg)^(2^126) : (xZ - S)²)
//! ```

use super::curve::A;
use crate::field::{Fp2, M127Squared};
use arith::cpu::{Cpu, MAX_LANES};
use arith::field::dispatch::{self, Kernel, Spread};
use arith::field::inversion::{DivideAll, Fraction};
use arith::field::{Field, Operand};

/// A/Ā, and 2^65 i C/A^(2^126 - 1).
const C: Fp2 = Fp2::new(0x714aefff5abf7e29_93c428ac2a6003ad, 0x7ca5026d77078f71_127352cec000bf73);
const K: Fp2 = Fp2::new(0x22afd40bd9114ad2_376838616a5d1366, 0x1f264a8b06155151_b177054c8fafb522);

/// The x-coordinates of P, Q = ψ(P), P + Q and P - Q, each for every lane. They are every difference in a chain.
pub type Differences = [[[u64; 4]; MAX_LANES]; 4];

/// Gives the differences for at most as many points as lanes, none of which may have small order.
pub fn differences(cpu: Cpu, spread: Spread, points: &[[u64; 4]]) -> Differences {
    let out = &mut [Fraction::zeros(); MAX_LANES][..points.len()];
    dispatch::run_plain(cpu, spread, Images { points, out });
    dispatch::on_gprs(cpu, DivideAll::<M127Squared, 3>(out));
    let mut differences = [[[0; 4]; MAX_LANES]; 4];
    for (lane, (point, images)) in points.iter().zip(out).enumerate() {
        differences[0][lane] = *point;
        differences[1..].iter_mut().zip(images.numerators).for_each(|(numbers, image)| numbers[lane] = image);
    }
    differences
}

pub struct Images<'a> {
    pub points: &'a [[u64; 4]],
    pub out: &'a mut [Fraction<[u64; 4], 3>],
}

impl Kernel<M127Squared> for Images<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127Squared>>(self, field: F) {
        let x = Operand::load(field, self.points);
        let one = Operand::small(field, 1).to_summand();
        let xx = x.square();
        let ax = &x * &Operand::load(field, &[A.words()]);
        let g = &(&xx + &ax).to_summand() + &one;
        // A square root of the norm would be quicker, but has the wrong sign half of the time.
        let mut root = &x * &g;
        for _ in 0..126 {
            root = root.square_low_latency();
        }
        let odd = &(&Operand::load(field, &[K.words()]) * &(&xx - &one).conjugate()) * &root;

        let s = &Operand::load(field, &[C.words()]) * &g.conjugate();
        let z = (&x.to_summand() + &x.to_summand()).conjugate().negate().to_summand();
        let (xs, xz) = (&x * &s, &x * &z);
        let even = (&(&(&xs + &z) * &(&xz + &s)) + &(&(&ax + &ax) * &(&s * &z))).to_summand();
        let denominator = (&xz - &s).square();
        Fraction::store(
            self.out,
            [&(&s * &denominator), &(&(&even - &odd) * &z), &(&(&even + &odd) * &z)],
            &(&denominator * &z),
        );
    }
}
