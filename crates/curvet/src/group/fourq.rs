//! The subgroup of prime order of [FourQ](crate::fourq), with about 122 bits of security.
//!
//! A point has the encoding of a FourQ public key, and a scalar is little-endian.

use super::edwards::{self, Extended, forward_to_extended};
use super::element::{Arithmetic, declare_element};
use super::scalar::declare_scalar;
use crate::Error;
use crate::cpu::{Cpu, MAX_LANES};
use crate::curve::sums::{Method, Number, Terms};
use crate::field::dispatch::{self, Spread};
use crate::field::inversion::{DivideAll, Fraction};
use crate::field::m127::{Fp2, M127Squared};
use crate::field::order::Order;
use crate::fourq::curve::{Affine, Curve, GENERATOR, ORDER};
use crate::fourq::exchange::{multiply, multiply_generator};
use crate::fourq::multiply::{self, Bases};

declare_scalar!(
    /// An integer modulo the group's order, in 32 little-endian bytes.
    ORDER, Little
);
declare_element!(
    /// A point of prime order, in 32 bytes.
    Point(Subgroup), bytes: 32,
    stack: GroupDepths {
        generator: Depth::kib(6, 12),
        encoding: Depth::kib(16, 24),
        single: Depth::kib(14, 20),
        batch: Depth::kib(40, 96),
    }
);

impl edwards::Curve for Curve {
    const ORDER: &'static Order = &ORDER;
    const CROSSOVERS: [usize; 2] = [128, 128];

    fn multiply(cpu: Cpu, spread: Spread, points: &mut [Extended<Self>], scalar: &Number) {
        let (count, mut out) = (points.len(), [Fraction::zeros(); MAX_LANES]);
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

/// Of at most `MAX_LANES` points.
fn affine(cpu: Cpu, points: &[Extended<Curve>]) -> [Affine; MAX_LANES] {
    let mut fractions = [Fraction::zeros(); MAX_LANES];
    fractions.iter_mut().zip(points).for_each(|(fraction, point)| *fraction = point.projective());
    dispatch::scalar(cpu, DivideAll::<M127Squared, 2>(&mut fractions[..points.len()]));
    fractions.map(|fraction| Affine::from_numbers(&fraction.numerators))
}

#[derive(Clone, Copy)]
pub(crate) struct Subgroup(Extended<Curve>);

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agreement::tests::known_cases;
    use crate::group::tests::{edwards as any_curve, group_tests};
    use crate::group::{Group, Scalar as _};

    const BASE: Extended<Curve> = Subgroup::GENERATOR.0;

    group_tests!(group: Point);
    crate::testing::instantiate!(any_curve, Curve: every_back_end_multiplies_alike(BASE), sums_are_within_bounds(BASE));

    #[test]
    fn points_are_the_public_keys_of_the_subgroup() {
        let mut outsiders = 0;
        for case in known_cases::<crate::fourq::FourQ>() {
            let scalar = Scalar::from_wide_bytes(&[&case.secret[..], &[0; 32]].concat().try_into().unwrap());
            assert_eq!(Point::mul_base(&scalar).to_bytes()[..], case.public);
            match Point::try_from(&case.peer[..]) {
                Ok(point) => {
                    assert_eq!((point * -Scalar::ONE + point, &point.to_bytes()[..]), (Point::IDENTITY, &case.peer[..]))
                }
                Err(Error::WrongSubgroup) => outsiders += 1,
                Err(cause) => assert_eq!(Affine::decode_vartime(Cpu::current(), &case.peer).err(), Some(cause)),
            }
        }
        assert!(outsiders > 3);
    }
}
