//! Tests of the kernels of any Edwards group.

use core::marker::PhantomData;
use std::vec::Vec;

use super::{METHODS, Seeded, on_bounds_model};
use crate::cpu::Cpu;
use crate::curve::sums::{Method, Terms};
use crate::field::dispatch::QuadKernel;
use crate::group::edwards::laws::{OnLaw, Sum};
use crate::group::edwards::{Curve, Extended};

pub fn assert_same<C: Curve>(found: &Extended<C>, expected: &Extended<C>) {
    // Zeros for all coordinates would equal everything. The last ratio is T/X = Y/Z.
    assert!(found.equal_mask(expected) != 0 && found.ratio_mask([2, 0], found, [1, 3]) != 0);
    assert_ne!(<C::Over as crate::field::FiniteField>::canonical(found.0[3]), [0; 4]);
}

pub fn every_back_end_multiplies_alike<C: Curve>(generator: Extended<C>) {
    let (scalar, portable) = (C::ORDER.reduce(&Seeded::new(5).words()), Cpu::each().next().unwrap());
    let points =
        Vec::from_iter(core::iter::successors(Some(Extended::IDENTITY), |point| Some(point.add(&generator))).take(17));
    let sum = |cpu, method, points: &[_]| {
        Extended::sum(cpu, method, Terms { count: points.len(), get: &|i| (points[i], scalar) })
    };
    let expected = Vec::from_iter(points.iter().map(|point| sum(portable, Method::StrausVartime, &[*point])));
    for cpu in Cpu::each() {
        for count in [0, 1, 3, 7, 17] {
            let mut found = points[..count].to_vec();
            Extended::multiply_many(cpu, &mut found, |point| point, &scalar);
            found.iter().zip(&expected).for_each(|(found, expected)| assert_same(found, expected));
        }
        METHODS.into_iter().for_each(|method| assert_same(&sum(cpu, method, &points[..5]), &expected[10]));
    }
}

pub fn sums_are_within_bounds<C: Curve>(generator: Extended<C>) {
    let terms = [(generator, C::ORDER.reduce(&Seeded::new(6).words())), (generator.double(), [u64::MAX, 0, 0, 0])];
    let terms = Terms { count: 2, get: &|i| terms[i] };
    let expected = Extended::sum(Cpu::current(), Method::Vartime, terms);
    for method in METHODS {
        let job = || OnLaw(Sum { method, terms }, PhantomData);
        on_bounds_model!(C::Over, |_across, within| assert_same(&job().enter_quad(within), &expected));
        assert_same(&crate::field::dispatch::on_gprs(Cpu::MODEL_OF_32_BITS, job()), &expected);
    }
}
