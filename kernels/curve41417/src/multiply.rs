//! Variable-base multiplication, by signed windows.

use crate::curve::{Cleared, Curve, Number, load};
use crate::field::P41417;
use arith::cpu::{Cpu, QuadLanes};
use arith::curve::comb::Edwards;
use arith::curve::digits::Digits;
use arith::curve::windows::{Generators, Shape, Table, multiply_quad, numbers, odd_generators};
use arith::field::dispatch::{self, Kernel, QuadKernel};
use arith::field::inversion::Fraction;
use arith::field::{Field, Operand};

pub const SHAPE: Shape = Shape::odd(Curve::SCALAR_BITS);

/// Multiplies each point by the scalar that has these digits. There are at most as many as lanes.
pub struct Multiply<'a> {
    pub cpu: Cpu,
    pub points: &'a [Cleared],
    pub digits: &'a [Digits],
    pub out: &'a mut [Fraction<Number, 2>],
}

impl Kernel<P41417> for Multiply<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P41417>>(self, field: F) {
        let table = Table::new(&odd_generators(&load(field, self.points)), &Operand::load(field, &[Curve::TWO_D]));
        Curve::store(self.out, &table.multiply(self.digits, SHAPE));
    }
}

/// One point's generators, on a scalar field.
impl Kernel<P41417> for &Cleared {
    type Output = Generators<[Number; 4]>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P41417>>(self, field: F) -> Self::Output {
        numbers(&odd_generators(&load(field, &[*self])))
    }
}

impl QuadKernel<P41417> for Multiply<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = P41417, Lanes: QuadLanes>>(self, field: F) {
        let generators = dispatch::on_gprs(self.cpu, &self.points[0]);
        let product = multiply_quad(field, &generators, Curve::TWO_D, &self.digits[0], SHAPE);
        Curve::store(&mut self.out[..1], &product.completed());
    }
}
