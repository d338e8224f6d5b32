//! The curve x² + y² = 1 + 3617x²y², and the form in which its points of odd order are multiplied.
//!
//! Its own formulas are complete, so they take any peer through the cofactor. After that, x' = x√-3617 and y' = 1/y give
//! -x'² + y'² = 1 - x'²y'²/3617, whose formulas take a product less, and have no exception among points of odd order.

use crate::BYTES;
use crate::field::P41417;
use arith::Error;
use arith::cpu::{Cpu, MAX_LANES, Row};
use arith::curve::comb::Edwards;
use arith::curve::edwards::Completed;
use arith::curve::tables;
use arith::field::dispatch::{self, Kernel, Spread};
use arith::field::inversion::Fraction;
use arith::field::root::powers_of_ones;
use arith::field::words::hex;
use arith::field::{Field, FiniteField, Operand, Prime, Product, Words};

pub type Number = [u64; 7];

pub struct Curve;

const D: u64 = 3617;
/// The curve has eight times as many points.
pub const ORDER: Number = hex(concat!(
    "7ffffffffffffffffffffffffffffffffffffffffffffffffff",
    "eb3cc92414cf706022b36f1c0338ad63cf181b0e71a5e106af79"
));
/// √-3617, and its reciprocal.
const ROOT: Number = hex(concat!(
    "107582daedccc0c7c3bcdc8ca4284a72912c3d3c2a3494b248b1",
    "929b18c2836602a15762a7f7cceea7cd4d7d39e09f080b944ef3"
));
const INVERSE_ROOT: Number = hex(concat!(
    "3bd659c799dfbd6a9b049e7ab0306676df9d6543c9a1b5ed1fc2",
    "3bc414729ad2d0eec1b132b359d47a1d50ce47ae5507a4451b97"
));

/// The comb's table for eight times the base point.
pub static COMB: [Row; Curve::BLOCKS * Curve::ROWS_PER_BLOCK] = tables::rows(include_bytes!("comb.bin"));

impl Edwards for Curve {
    type Over = P41417;
    /// x and y on the curve itself.
    type Output = Fraction<Number, 2>;
    const TWO_D: Number = hex(concat!(
        "2645c937fc0957b14bcd52e136492eecd1c85e8ed3e7ef946b4c",
        "3a097bee2a0a9dd51bf4f574495329b005a982b993b61be2d6fb"
    ));
    const SCALAR_BITS: u32 = 412;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store<F: Field<Of = P41417>>(out: &mut [Self::Output], p: &Completed<F>) {
        let x = &(&p.e * &p.h) * &Operand::load(p.e.field(), &[INVERSE_ROOT]);
        Fraction::store(out, [&x, &(&p.f * &p.g)], &(&p.g * &p.h));
    }
}

pub fn read(bytes: &[u8]) -> Number {
    let mut padded = [0; 56];
    padded[..BYTES].copy_from_slice(bytes);
    Words::read(&padded)
}

pub fn write(number: &Number, out: &mut [u8]) {
    out.iter_mut().zip(number.iter().flat_map(|word| word.to_le_bytes())).for_each(|(out, byte)| *out = byte);
}

/// Eight times a point, in the other form: x' = e/z and y' = z/f.
#[derive(Clone, Copy)]
pub struct Cleared {
    e: Number,
    f: Number,
    z: Number,
}

/// Eight times the base point, which has y = 34 and odd x.
pub const CLEARED_BASE: Cleared = Cleared {
    e: hex(concat!(
        "331a749ac3d8a4ff51a2cbd8b0f0f86a6632d9c24fd68b574632",
        "47556dc732086abf486893be54aff68a8769eb0ff2540a5b480e"
    )),
    f: hex(concat!(
        "13e97e39ff7fe341a8037b450e410475df319d25ae9b9a4e6158",
        "f065973414a7009d33475a9728c6a907b0ba26fc22905a6982ef"
    )),
    z: [1, 0, 0, 0, 0, 0, 0],
};

/// A point for each lane.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn load<F: Field<Of = P41417>>(field: F, points: &[Cleared]) -> Completed<F> {
    let [mut e, mut f, mut z] = [[[0; 7]; MAX_LANES]; 3];
    for (lane, point) in points.iter().enumerate() {
        (e[lane], f[lane], z[lane]) = (point.e, point.f, point.z);
    }
    let z = Operand::load(field, &z);
    Completed { e: Operand::load(field, &e), f: Operand::load(field, &f), g: z, h: z }
}

/// Twice the point (x/z, y/z) of the curve itself.
#[cfg_attr(not(debug_assertions), inline(always))]
fn double<F: Field>([x, y, z]: &[Product<F>; 3]) -> [Product<F>; 3] {
    let (xx, yy, zz) = (x.square(), y.square(), z.square());
    let (g, h) = (&yy + &xx, &yy - &xx);
    let (e, f) = (&(x + y).square() - &g.to_summand(), &(&zz + &zz).to_summand() - &g.to_summand());
    [&e * &f, &g * &h, &f * &g]
}

/// Finds either x for each y, and clears the cofactor. There are at most as many as lanes.
///
/// It gives e, f and z, and a number that is zero if there is an x.
pub struct Lift<'a>(pub &'a [Number]);

impl Kernel<P41417> for Lift<'_> {
    type Output = [[Number; MAX_LANES]; 4];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P41417>>(self, field: F) -> Self::Output {
        let y = Operand::load(field, self.0);
        let one = Operand::small(field, 1).to_summand();
        // x² = u/v, so x = √(uv)/v. As d is not a square, v is not zero.
        let yy = y.square();
        let v = &yy.to_operand().scale([D as i32; 4]).to_summand() - &one;
        let uv = &(&yy - &one) * &v;
        // (p + 1)/4 = 4 (2^410 - 1). The ones number 1, 2, 3, 6, 12, 24, 48, 51, 102, 204, 408 and 410.
        let mut x = powers_of_ones(&[uv.to_operand()], [0, 0, 2, 3, 4, 5, 2, 7, 8, 9, 1])[0].square().square();
        let error = &x.square() - &uv;
        let mut y = &y * &v;
        let mut z = v.to_summand();
        for _ in 0..3 {
            [x, y, z] = double(&[x, y, z]);
        }
        let mut numbers = [[[0; 7]; MAX_LANES]; 4];
        for (numbers, part) in numbers.iter_mut().zip([&x * &Operand::load(field, &[ROOT]), y, z, error.to_summand()]) {
            part.store(numbers);
        }
        numbers
    }
}

/// Decodes and clears packed points, at most as many as lanes. The sign of x does not change a shared secret.
pub fn decode_all_vartime(cpu: Cpu, spread: Spread, packed: &[u8]) -> [Result<Cleared, Error>; MAX_LANES] {
    let mut ys = [[0; 7]; MAX_LANES];
    let mut points = [Err(Error::NonCanonical); MAX_LANES];
    ys.iter_mut().zip(packed.chunks_exact(BYTES)).for_each(|(y, bytes)| *y = P41417::truncate(read(bytes)));
    let [e, f, z, errors] = dispatch::run_plain(cpu, spread, Lift(&ys));
    for (lane, bytes) in packed.chunks_exact(BYTES).enumerate() {
        let y = ys[lane];
        let spare_and_sign = bytes[BYTES - 1] >> 6;
        let is_zero = |number| P41417::canonical(number) == [0; 7];
        let has_no_sign = y == Number::small(1) || y.overflowing_add(&Words::small(1)).0 == P41417::modulus();
        points[lane] = if P41417::canonical(y) != y || spare_and_sign & 1 == 1 || (spare_and_sign == 2 && has_no_sign) {
            Err(Error::NonCanonical)
        } else if !is_zero(errors[lane]) {
            Err(Error::NotOnCurve)
        } else if is_zero(e[lane]) {
            Err(Error::SmallOrder)
        } else {
            Ok(Cleared { e: e[lane], f: f[lane], z: z[lane] })
        };
    }
    points
}
