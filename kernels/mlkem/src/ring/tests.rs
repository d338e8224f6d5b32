//! The ring's arithmetic against its definitions, on every back end and in 32 software lanes, and the proof of its bounds.

use core::array::from_fn;
use std::{vec, vec::Vec};

use arith::cpu::bounds_model::Magnitudes;
use arith::cpu::{Cpu, I16Groups, PlainI16, with_i16_groups};
use arith::testing::Seeded;

use super::noise::Noise;
use super::packing::{pack, unpack};
use super::product::{Multiplier, Scale, TO_INVERT, TO_KEEP, sum_of_products};
use super::residue::{canonical, compress, decompress, reduce};
use super::transform::{forward, inverse};
use super::{N, Poly, Q, places};
use crate::keccak::State;

macro_rules! on_all_lanes {
    ($check:ident) => {
        Cpu::each().for_each(|cpu| with_i16_groups!(cpu, |lanes| $check(lanes)));
        $check(PlainI16::<16>);
        $check(PlainI16::<32>);
    };
}

fn residue(a: impl Into<i64>) -> i64 {
    a.into().rem_euclid(Q.into())
}

/// What `operation` makes of each input.
fn mapped<L: I16Groups>(lanes: L, inputs: &[i16], operation: impl Fn(L, L::I16s) -> L::I16s) -> Vec<i16> {
    let mut out = vec![0; inputs.len()];
    for (input, out) in inputs.chunks(L::COUNT).zip(out.chunks_mut(L::COUNT)) {
        lanes.write(operation(lanes, lanes.read(input)), out);
    }
    out
}

#[test]
fn every_number_of_16_bits_is_reduced_and_compressed_exactly() {
    fn rounds<L: I16Groups, const BITS: usize>(lanes: L, all: &[i16]) {
        let nearest = |&a: &i16| (((residue(a) << BITS) + 1664) / 3329 % (1 << BITS)) as i16;
        assert!(mapped(lanes, all, compress::<L, BITS>) == Vec::from_iter(all.iter().map(nearest)), "{BITS}");
        let compressed = Vec::from_iter((0..2048).map(|a| a % (1 << BITS)));
        let nearest = |&a: &i16| ((3329 * i32::from(a) + (1 << (BITS - 1))) >> BITS) as i16;
        assert_eq!(mapped(lanes, &compressed, decompress::<L, BITS>), Vec::from_iter(compressed.iter().map(nearest)));
    }

    fn check<L: I16Groups>(lanes: L) {
        let all = Vec::from_iter(i16::MIN..=i16::MAX);
        let results = mapped(lanes, &all, reduce).into_iter().zip(mapped(lanes, &all, canonical));
        for (&a, (small, least)) in all.iter().zip(results) {
            assert!(small.abs() <= 2187 && residue(small) == residue(a) && i64::from(least) == residue(a), "{a}");
        }
        for rounds in [rounds::<L, 1>, rounds::<L, 4>, rounds::<L, 5>, rounds::<L, 10>, rounds::<L, 11>] {
            rounds(lanes, &all);
        }
    }
    on_all_lanes!(check);
}

#[test]
fn numbers_are_packed_with_their_low_bits_first() {
    fn packs<L: I16Groups, const BITS: usize>(lanes: L) {
        let mut rng = Seeded::new(BITS as u64);
        for _ in 0..20 {
            let numbers = Poly(from_fn(|_| (rng.word() % (1 << BITS)) as i16));
            let bit = |index: usize| (numbers.0[index / BITS] >> (index % BITS) & 1) as u8;
            let expected =
                Vec::from_iter((0..32 * BITS).map(|byte| (0..8).map(|k| bit(8 * byte + k) << k).sum::<u8>()));
            let (mut packed, mut unpacked) = (vec![0xa5; 32 * BITS], Poly::ZERO);
            for place in places(lanes) {
                pack::<L, BITS>(lanes, &mut packed, place, numbers.get(lanes, place));
                unpacked.set(lanes, place, unpack::<L, BITS>(lanes, &expected, place));
            }
            assert_eq!((packed, unpacked.0), (expected, numbers.0), "{BITS}");
        }
    }

    fn check<L: I16Groups>(lanes: L) {
        for packs in [packs::<L, 1>, packs::<L, 4>, packs::<L, 5>, packs::<L, 10>, packs::<L, 11>, packs::<L, 12>] {
            packs(lanes);
        }
    }
    on_all_lanes!(check);
}

#[test]
fn noise_is_the_weight_of_two_bits_less_that_of_the_next_two() {
    fn check<L: I16Groups>(lanes: L) {
        for first in [0, 128] {
            let (output, mut found) = (State(from_fn(|i| (first + i) as u8)), Poly::ZERO);
            places(lanes).for_each(|place| found.set(lanes, place, Noise::new(&output).get(lanes, place)));
            let weight = |pair: usize| (output.0[pair / 4] >> (pair % 4 * 2) & 3).count_ones() as i16;
            assert_eq!(found.0, from_fn(|i| weight(2 * i) - weight(2 * i + 1)));
        }
    }
    on_all_lanes!(check);
}

/// The sum of four products of `a` with the polynomial that has the transform `b`.
fn four_products<L: I16Groups>(lanes: L, a: &Poly, b: &Poly, scale: &Scale) -> Poly {
    let (mut multipliers, mut sum) = ([Multiplier::ZERO; 4], Poly::ZERO);
    multipliers.iter_mut().for_each(|multiplier| multiplier.set(lanes, b, scale));
    places(lanes)
        .for_each(|place| sum.set(lanes, place, sum_of_products(lanes, |_| a.get(lanes, place), &multipliers, place)));
    sum
}

#[test]
fn the_transforms_multiply_as_the_schoolbook_does() {
    fn check<L: I16Groups>(lanes: L) {
        let mut rng = Seeded::new(3329);
        for _ in 0..4 {
            let [a, b] = [(); 2].map(|()| Poly(from_fn(|_| (rng.word() % 6659) as i16 - Q)));
            let term =
                |k: usize, i: usize| i64::from(a.0[i]) * i64::from(b.0[(N + k - i) % N]) * if i <= k { 4 } else { -4 };
            let expected: [i64; N] = from_fn(|k| residue((0..N).map(|i| term(k, i)).sum::<i64>()));

            let [mut a, mut b] = [a, b];
            forward(lanes, &mut a);
            forward(lanes, &mut b);
            let mut product = four_products(lanes, &Poly(a.0.map(|a| residue(a) as i16)), &b, &TO_INVERT);
            inverse(lanes, &mut product);
            assert_eq!(product.0.map(residue), expected);
        }
    }
    on_all_lanes!(check);
}

/// These are the bounds that the comments state. With them, each sum in `encryption` is far from overflowing: the largest is
/// a transform plus a sum of products.
#[test]
fn every_input_stays_within_bounds() {
    fn check<L: I16Groups>(lanes: L) {
        let largest = |poly: &Poly| poly.0.into_iter().max().unwrap();
        let mut transformed = Poly([Q; N]);
        forward(lanes, &mut transformed);
        assert!(largest(&transformed) <= 18_500, "{}", largest(&transformed));
        for scale in [&TO_KEEP, &TO_INVERT] {
            let sum = four_products(lanes, &Poly([4095; N]), &Poly([18_500; N]), scale);
            assert!(largest(&sum) <= 3100, "{}", largest(&sum));
        }
        let mut inverted = Poly([4095; N]);
        inverse(lanes, &mut inverted);
        assert!(largest(&inverted) <= 6700, "{}", largest(&inverted));
    }
    check(Magnitudes::<16>);
    check(Magnitudes::<32>);
}

#[test]
#[should_panic = "a lane may overflow"]
fn an_input_past_its_bound_is_not_within_bounds() {
    inverse(Magnitudes::<16>, &mut Poly([4096; N]));
}
