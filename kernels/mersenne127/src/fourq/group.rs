//! FourQ's subgroup of prime order, with the encoding of its public keys.

use super::curve::{Affine, Curve, GENERATOR, ORDER};
use super::exchange::{multiply, multiply_generator};
use super::multiply::{self, Bases};
use crate::field::{Fp2, M127Squared};
use arith::Error;
use arith::cpu::{Cpu, MAX_LANES};
use arith::curve::sums::{Method, Number, Terms};
use arith::field::dispatch::{self, Spread};
use arith::field::inversion::{DivideAll, Fraction};
use arith::field::order::Order;
use arith::group::Arithmetic;
use arith::group::edwards::{self, Extended, forward_to_extended};

impl edwards::Curve for Curve {
    const ORDER: &'static Order = &ORDER;
    const CROSSOVERS: [usize; 2] = [128, 128];

    fn multiply(cpu: Cpu, spread: Spread, points: &mut [Extended<Self>], scalar: &Number) {
        let count = points.len();
        let mut out = [Fraction::zeros(); MAX_LANES];
        let affine = affine(cpu, points);
        let bases = Bases { points: &affine[..count], clear_cofactor: false, method: multiply::Method::Endomorphisms };
        multiply(cpu, spread, bases, &[*scalar; MAX_LANES][..count], &mut out[..count]);
        for ((point, multiple), base) in points.iter_mut().zip(&out).zip(affine) {
            *point = Extended::from_projective(multiple);
            // The formulas of the endomorphisms fail at the identity, and at no other point of the subgroup.
            point.assign_if(base.x.zero_mask(), &Extended::IDENTITY);
        }
    }
}

/// Gives the affine coordinates of at most `MAX_LANES` points.
fn affine(cpu: Cpu, points: &[Extended<Curve>]) -> [Affine; MAX_LANES] {
    let mut fractions = [Fraction::zeros(); MAX_LANES];
    fractions.iter_mut().zip(points).for_each(|(fraction, point)| *fraction = point.projective());
    dispatch::on_gprs(cpu, DivideAll::<M127Squared, 2>(&mut fractions[..points.len()]));
    fractions.map(|fraction| Affine::from_numbers(&fraction.numerators))
}

#[derive(Clone, Copy)]
pub struct Subgroup(pub Extended<Curve>);

impl Arithmetic for Subgroup {
    forward_to_extended!(Curve);

    const GENERATOR: Self = Self(Extended::new([
        GENERATOR.x.words(),
        GENERATOR.y.words(),
        Fp2::new(0x35bfa1947fb0913e_894ba36ee8cee416, 0x7bfb41a38e7076ac_673c574d296cd8d0).words(),
        Fp2::ONE.words(),
    ]));

    fn equal_mask(&self, other: &Self) -> u64 {
        self.0.equal_mask(&other.0)
    }

    fn encode(&self, cpu: Cpu, out: &mut [u8]) {
        affine(cpu, &[self.0])[0].encode(out);
    }

    /// The decoder branches only to refuse.
    fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error> {
        let Affine { x, y } = Affine::decode_vartime(cpu, bytes)?;
        let point = Extended::new([x, y, x * y, Fp2::ONE].map(Fp2::words));
        Error::WrongSubgroup.unless(point.subgroup_mask(cpu)).map(|()| Self(point))
    }

    /// The endomorphisms beat any method of a sum.
    fn multiply(&self, cpu: Cpu, _: Method, scalar: &Number) -> Self {
        let mut points = [self.0];
        edwards::Curve::multiply(cpu, Spread::Within, &mut points, scalar);
        Self(points[0])
    }

    fn multiply_generator(cpu: Cpu, scalar: &Number) -> Self {
        let mut out = [Fraction::zeros()];
        multiply_generator(cpu, Spread::Within, core::slice::from_ref(scalar), &mut out);
        Self(Extended::from_projective(&out[0]))
    }
}
