//! The endomorphisms φ and ψ of section 3. Each passes through an isogenous curve: τ leads there, and its dual back.
//!
//! They act as their eigenvalues only on points of the prime order.

use crate::field::{Fp2, M127Squared};
use arith::curve::edwards::Completed;
use arith::field::{Field, Operand, Product};

const TAU: Fp2 = Fp2::new(0x1964de2c3afad20c74dcd57cebce74c3, 0x000000000000000c0000000000000012);
const TAU_DUAL: Fp2 = Fp2::new(0x4aa740eb230586529ecaa6d9decdf034, 0x7ffffffffffffff40000000000000011);
const PHI: [Fp2; 10] = [
    Fp2::new(0x7ffffffffffffffa0000000000000008, 0x5aac5f8a6e7d3cd6b09aac93109907e5),
    Fp2::new(0x00000000000000050000000000000007, 0x62c8caa0c50c62cf334d90e9e28296f9),
    Fp2::new(0x000000000000000f0000000000000015, 0x78df262b6c9b5c982c2cb7154f1df391),
    Fp2::new(0x00000000000000020000000000000003, 0x5084c6491d76342a92440457a7962ea4),
    Fp2::new(0x00000000000000030000000000000003, 0x12440457a7962ea4a1098c923aec6855),
    Fp2::new(0x000000000000000a000000000000000f, 0x459195418a18c59e669b21d3c5052df3),
    Fp2::new(0x00000000000000120000000000000018, 0x0b232a8314318b3ccd3643a78a0a5be7),
    Fp2::new(0x00000000000000180000000000000023, 0x3963bc1c99e2ea1a66c183035f48781a),
    Fp2::new(0x00000000000000aa00000000000000f0, 0x1f529f860316cbe544e251582b5d0ef0),
    Fp2::new(0x00000000000008700000000000000bef, 0x0fd52e9cfe00375b014d3e48976e2505),
];
const PSI: [Fp2; 3] = [
    Fp2::new(0x2af99e9a83d54a02edf07f4767e346ef, 0x00000000000000de000000000000013a),
    Fp2::new(0x00000000000000e40000000000000143, 0x21b8d07b99a81f034c7deb770e03f372),
    Fp2::new(0x7ffffffffffffff9fffffffffffffff6, 0x334d90e9e28296f9c59195418a18c59e),
];

/// (x/z, y/z) on the isogenous curve.
struct Projective<F: Field> {
    x: Product<F>,
    y: Product<F>,
    z: Product<F>,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn scale<F: Field<Of = M127Squared>>(constant: Fp2, a: &Product<F>) -> Product<F> {
    &Operand::load(a.field(), &[constant.words()]) * a
}

/// 2xy, x² + y², y² - x² and 2z² - (y² - x²), from which both isogenies are made; the first with `constant` for 2.
#[inline(always)]
fn quadrics<F: Field<Of = M127Squared>>(p: &Projective<F>, constant: &Fp2) -> [Operand<F>; 4] {
    outlined!(p.x.lanes(), p = p, constant = constant => {
        let xx = p.x.square();
        let yy = p.y.square();
        let zz = p.z.square();
        let xy = &p.x * &p.y;
        let difference = &yy - &xx;
        [scale(*constant, &xy).to_operand(), &xx + &yy, difference, &(&zz + &zz).to_summand() - &difference.to_summand()]
    })
}

#[inline(always)]
fn tau<F: Field<Of = M127Squared>>(p: &Completed<F>) -> Projective<F> {
    outlined!(p.e.lanes(), p = p => {
        let [xy, sum, difference, rest] = quadrics(&Projective { x: &p.e * &p.f, y: &p.g * &p.h, z: &p.f * &p.g }, &TAU);
        Projective { x: &xy * &difference, y: &rest * &sum, z: &sum * &difference }
    })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn tau_dual<F: Field<Of = M127Squared>>(p: &Projective<F>) -> Completed<F> {
    let [xy, sum, difference, rest] = quadrics(p, &TAU_DUAL);
    Completed { e: xy, g: rest, h: difference, f: sum }
}

#[inline(always)]
fn psi_hat<F: Field<Of = M127Squared>>(p: &Projective<F>) -> Projective<F> {
    outlined!(p.x.lanes(), p = p => {
        let (x, y, z) = (p.x.to_operand().conjugate(), p.y.to_operand().conjugate(), p.z.to_operand().conjugate());
        let (xx, zz) = (x.square(), z.square());
        let (x_numerator, x_denominator) = (&x * &scale(PSI[0], &zz), &y * &(&xx + &scale(PSI[1], &zz)));
        let scaled = scale(PSI[2], &zz);
        let (y_numerator, y_denominator) = (&scaled - &xx, &scaled + &xx);
        Projective { x: &x_numerator * &y_denominator, y: &y_numerator * &x_denominator, z: &x_denominator * &y_denominator }
    })
}

#[inline(always)]
fn phi_hat<F: Field<Of = M127Squared>>(p: &Projective<F>) -> Projective<F> {
    outlined!(p.x.lanes(), p = p => {
        let yy = p.y.square();
        let yz = &p.y * &p.z;
        let zz = p.z.square();
        let (y4, y2z2, z4) = (yy.square(), yz.square(), zz.square());
        // (y² + c z²)² - (c' yz)², and y⁴ + c y²z² + c' z⁴.
        let mut even = [yy; 2];
        let mut quartic = [yy.to_operand(); 2];
        for i in 0..2 {
            let a = (&yy + &scale(PHI[2 + 2 * i], &zz)).to_summand();
            let b = scale(PHI[1 + 2 * i], &yz);
            even[i] = &(&a - &b) * &(&a + &b);
            quartic[i] = &(&y4 + &scale(PHI[6 + 2 * i], &y2z2)).to_summand() + &scale(PHI[7 + 2 * i], &z4);
        }
        let x_numerator = &scale(PHI[0], &p.x) * &even[0];
        let x_denominator = &p.z * &even[1];
        let y_numerator = &scale(PHI[5], &p.z) * &quartic[0];
        let y_denominator = &p.y * &quartic[1];
        let [x, y, z] = [&x_numerator * &y_denominator, &y_numerator * &x_denominator, &x_denominator * &y_denominator];
        Projective { x: x.to_operand().conjugate().to_summand(), y: y.to_operand().conjugate().to_summand(), z: z.to_operand().conjugate().to_summand() }
    })
}

/// P, φ(P), ψ(P) and ψ(φ(P)).
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn with_images<F: Field<Of = M127Squared>>(point: &Completed<F>) -> [Completed<F>; 4] {
    let isogenous = tau(point);
    let phi = tau_dual(&phi_hat(&isogenous));
    [*point, phi, tau_dual(&psi_hat(&isogenous)), tau_dual(&psi_hat(&tau(&phi)))]
}
