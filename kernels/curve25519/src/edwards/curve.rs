//! The curve's constants, and its multiplications across lanes.

use crate::field::P25519;
use crate::x25519::curve::{COMB, Curve as Montgomery};
use arith::cpu::{Cpu, MAX_LANES};
use arith::curve::comb::{self, Edwards};
use arith::curve::digits::Digits;
use arith::curve::driver::gather;
use arith::curve::edwards::Completed;
use arith::curve::rfc7748::Rfc7748;
use arith::curve::sums::{Method, Number, Terms};
use arith::curve::windows::{Shape, Table, odd_digits, odd_generators};
use arith::field::choice::Job;
use arith::field::dispatch::{self, Kernel, Spread};
use arith::field::inversion::Fraction;
use arith::field::order::Order;
use arith::field::words::hex;
use arith::field::{Field, Operand, Words};
use arith::group::edwards::{self, Extended, Projective};

#[derive(Clone, Copy)]
pub struct Curve;

/// The curve has eight times as many points.
pub static ORDER: Order = Order::new(<Montgomery as Rfc7748>::ORDER);

pub const GENERATOR: Extended<Curve> = Extended::new([
    hex("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a"),
    hex("6666666666666666666666666666666666666666666666666666666666666658"),
    hex("67875f0fd78b766566ea4e8e64abe37d20f09f80775152f56dde8ab3a5b7dda3"),
    hex("1"),
]);

/// X25519's comb is of this curve, and its point times this is the generator.
const COMB_FACTOR: Number = hex("600000000000000000000000000000007d39db37d1cdad06106e529e2dc2f79");

impl Edwards for Curve {
    type Over = P25519;
    type Output = Projective;
    const TWO_D: [u64; 4] = Montgomery::TWO_D;
    const SCALAR_BITS: u32 = Montgomery::SCALAR_BITS;

    #[inline(always)]
    fn store<F: Field<Of = P25519>>(out: &mut [Projective], point: &Completed<F>) {
        point.store_x_and_y(out);
    }
}

impl edwards::Curve for Curve {
    const ORDER: &'static Order = &ORDER;
    const CROSSOVERS: [usize; 2] = [128, 128];
    const SUMS: Job = Job::Edwards25519Sum;

    fn multiply(cpu: Cpu, spread: Spread, points: &mut [Extended<Self>], scalar: &Number) {
        if spread == Spread::Within {
            points[0] = Extended::sum(cpu, Method::ConstantTime, Terms { count: 1, get: &|_| (points[0], *scalar) });
            return;
        }
        let digits = gather(&(0..1), |_| Multiply::digits(scalar));
        let mut out = [Fraction::zeros(); MAX_LANES];
        dispatch::across(cpu, Multiply { points, digits: &digits, out: &mut out[..points.len()] });
        points.iter_mut().zip(&out).for_each(|(point, multiple)| *point = Extended::from_projective(multiple));
    }
}

/// Multiplies the generator by each scalar, which may be any number. There are at most as many as lanes.
pub fn multiply_generator(cpu: Cpu, spread: Spread, scalars: &[Number], out: &mut [Projective]) {
    if cfg!(curvet_small_tables) {
        for (out, scalar) in out.iter_mut().zip(scalars) {
            let terms = Terms { count: 1, get: &|_| (GENERATOR, ORDER.reduce(scalar)) };
            *out = Extended::sum(cpu, Method::ConstantTime, terms).projective();
        }
        return;
    }
    comb::multiply::<Curve>(cpu, spread, (&COMB, &ORDER.value), |i| ORDER.mul(&scalars[i], &COMB_FACTOR), out);
}

pub fn multiple_of_generator(cpu: Cpu, scalar: &Number) -> Extended<Curve> {
    let mut out = [Fraction::zeros()];
    multiply_generator(cpu, Spread::Within, core::slice::from_ref(scalar), &mut out);
    Extended::from_projective(&out[0])
}

/// Multiplies a point in each lane. Outside the subgroup, it is right only up to a multiple of a point's small part.
pub struct Multiply<'a> {
    pub points: &'a [Extended<Curve>],
    pub digits: &'a [Digits],
    pub out: &'a mut [Projective],
}

impl Multiply<'_> {
    const SHAPE: Shape = Shape::odd(Curve::SCALAR_BITS);

    pub fn digits(scalar: &Number) -> Digits {
        odd_digits(scalar.made_odd(&ORDER.value), Self::SHAPE)
    }
}

impl Kernel<P25519> for Multiply<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P25519>>(self, field: F) {
        let [mut x, mut y, mut z] = [[[0; 4]; MAX_LANES]; 3];
        for (lane, point) in self.points.iter().enumerate() {
            [x[lane], y[lane], _, z[lane]] = point.0;
        }
        let z = Operand::load(field, &z);
        let point = Completed { e: Operand::load(field, &x), f: z, g: z, h: Operand::load(field, &y) };
        let table = Table::new(&odd_generators(&point), &Operand::load(field, &[Curve::TWO_D]));
        table.multiply(self.digits, Self::SHAPE).store_x_and_y(self.out);
    }
}
