//! Random programs on symbolic words must give what they give on numbers, and nothing false may be proved of them.

use num_bigint::BigInt;

use super::{Bitwise, Boolean, Bytes, Comparison, Float, Operation, View, Words, bytes_of, double, known};
use crate::algebra::tests::Assignment;
use crate::algebra::{Interval, constant};

const OPERATIONS: [Operation; 6] = {
    use Operation::{Add, Bitwise as Logic, Mul, Sub};
    [Add, Sub, Mul, Logic(Bitwise::And), Logic(Bitwise::Or), Logic(Bitwise::Xor)]
};

/// A word of two bytes, and its number for each of the samples.
type Register = (Bytes, Vec<u128>);

fn step(words: &mut Words, rng: &mut fastrand::Rng, registers: &[Register]) -> Register {
    let mut any = || registers[rng.usize(..registers.len())].clone();
    let ((a, xs), (mut b, mut ys), (c, zs)) = (any(), any(), any());
    if rng.u8(..3) == 0 {
        let number = [rng.u128(..1 << 16), (1 << rng.u32(..=16)) - 1, 1 << rng.u32(..16)][rng.usize(..3)];
        (b, ys) = (bytes_of(number, 2), vec![number; xs.len()]);
    }
    let each = |rule: &dyn Fn(u128, u128, u128) -> u128| {
        Vec::from_iter((0..xs.len()).map(|k| rule(xs[k], ys[k], zs[k]) & 0xffff))
    };
    match rng.u8(..10) {
        0 | 1 => {
            let (shift, count) = (
                rng.choice([Operation::ShiftLeft, Operation::ShiftRight, Operation::ShiftRightSigned]).unwrap(),
                rng.u32(..16),
            );
            (words.shift(shift, &a, count).unwrap(), each(&|x, _, _| shift.on_known(x, count.into(), 16).unwrap()))
        }
        2 => {
            let view = rng.choice([View::Signed, View::Unsigned]).unwrap();
            let comparison =
                rng.choice([Comparison::Equal, Comparison::Less(view), Comparison::NotGreater(view)]).unwrap();
            let flag = words.compare(comparison, &a, &b).unwrap();
            let chosen = words.choose(flag, &|bit| if bit == 1 { c.clone() } else { b.clone() }).unwrap();
            (chosen, each(&|x, y, z| if comparison.on_known(x, y, 16) { z } else { y }))
        }
        3 => (vec![a[1], b[0]], each(&|x, y, _| x >> 8 | y << 8)),
        4 => {
            let (carry, _) = words.add_with_carry(&a, &b, &constant(0)).unwrap();
            let (_, difference) = words.sub_with_borrow(&c, &a, &carry).unwrap();
            (difference, each(&|x, y, z| z.wrapping_sub(x + ((x + y) >> 16))))
        }
        _ => {
            let operation = rng.choice(OPERATIONS).unwrap();
            (words.operate(operation, &a, &b).unwrap(), each(&|x, y, _| operation.on_known(x, y, 16).unwrap()))
        }
    }
}

#[test]
fn integers_are_those_of_the_processor() {
    for seed in 0..1500 {
        let (mut rng, mut words) = (fastrand::Rng::with_seed(seed), Words::default());
        let ranges = [(); 3].map(|()| {
            let least = rng.choice([0, -3, -32768, 250]).unwrap();
            (least, least + rng.choice([1, 7, 300, 65535]).unwrap())
        });
        let samples =
            Vec::from_iter((0..8).map(|_| ranges.map(|(min, max)| [min, max, rng.i64(min..=max)][rng.usize(..3)])));
        let mut registers = Vec::from_iter(ranges.iter().enumerate().map(|(k, &(min, max))| {
            (words.input(Interval::new(min, max), 2).1, samples.iter().map(|sample| sample[k] as u16 as u128).collect())
        }));
        for _ in 0..6 {
            let result = step(&mut words, &mut rng, &registers);
            registers.push(result);
        }
        let values = Vec::from_iter(registers.iter().map(|(bytes, _)| words.read(bytes, View::Unsigned).unwrap()));

        // A bound that leaves out a sample is false, and so is a congruence that fails on one.
        let (last, numbers) = (&values[8], &registers[8].1);
        if seed % 5 == 0 {
            assert!(
                words.algebra.prove_within(last, &Interval::below(*numbers.iter().max().unwrap())).is_err(),
                "seed {seed}"
            );
        }
        if words.algebra.prove_congruent(last, &values[7], &257.into()).is_ok() {
            assert!(numbers.iter().zip(&registers[7].1).all(|(a, b)| a % 257 == b % 257), "seed {seed}");
        }
        for (k, sample) in samples.iter().enumerate() {
            let assignment = Assignment::of(&words.algebra, &sample.map(BigInt::from));
            for (value, (_, numbers)) in values.iter().zip(&registers) {
                assert_eq!(assignment.at(value), numbers[k].into(), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_fused_product_splits_as_the_processor_splits_it() {
    let (mut rng, mut words, rounder) = (fastrand::Rng::with_seed(1), Words::default(), 3.0 * 2f64.powi(94));
    let [a, b] = [(); 2].map(|()| {
        let count = words.algebra.input(Interval::signed(45));
        words.write_float(Float { count, exponent: 0 }).unwrap()
    });
    let high = words.fused([&a, &b, &double(rounder)], false).unwrap();
    let rest = words.float_sub(&double(rounder), &high).unwrap();
    let low = words.fused([&a, &b, &rest], false).unwrap();
    let (bits, low) =
        (words.read(&high, View::Unsigned).unwrap(), words.read_float(&low).unwrap().count_of(0).unwrap());
    for _ in 0..200 {
        let [x, y] = [(); 2].map(|()| rng.i64(-1 << 44..1 << 44));
        let (assignment, high) =
            (Assignment::of(&words.algebra, &[x.into(), y.into()]), (x as f64).mul_add(y as f64, rounder));
        assert_eq!(assignment.at(&bits), high.to_bits().into());
        assert_eq!(assignment.at(&low), ((x as f64).mul_add(y as f64, rounder - high) as i64).into());
    }
    assert!(words.float_mul(&a, &b).is_err(), "a product of 88 bits is not exact");
    assert_eq!(known(&words.float_mul(&double(3.0), &double(0.5)).unwrap()), Some(1.5f64.to_bits().into()));
}

#[test]
fn ands_share_a_form_only_where_they_are_equal() {
    let gates = &mut Words::default().gates;
    let [a, b] = [(); 2].map(|()| gates.input());
    let both = gates.and(&a, &b);
    assert_eq!(gates.and(&b.rotate_left(9), &a.rotate_left(9)), both.rotate_left(9));
    assert_eq!(gates.and(&a.not(), &b), both.xor(&b));
    assert_eq!(gates.and(&a.not(), &b.not()), both.xor(&a).xor(&b).not());
    for other in [gates.and(&a.rotate_left(1), &b), gates.and(&a.xor(&Boolean::constant(2)), &b), gates.and(&a, &a)] {
        assert_ne!(other, both);
    }
}

#[test]
fn single_bits_are_moved_and_combined_as_in_a_number() {
    let (mut rng, mut words) = (fastrand::Rng::with_seed(1), Words::default());
    let [a, b] = [(); 2].map(|()| {
        let bits = Vec::from_iter((0..16).map(|_| words.bits.input()));
        words.write_bits(&bits)
    });
    let (left, right) =
        (words.shift(Operation::ShiftLeft, &a, 3).unwrap(), words.shift(Operation::ShiftRight, &b, 9).unwrap());
    let mut on = |operation, a: &Bytes, b: &Bytes| words.bitwise(operation, a, b);
    let (sum, masked) = (on(Bitwise::Xor, &left, &a).unwrap(), on(Bitwise::Or, &right, &bytes_of(0x8421, 2)).unwrap());
    let (both, either) = (on(Bitwise::And, &sum, &masked).unwrap(), on(Bitwise::Or, &sum, &a).unwrap());
    assert!(on(Bitwise::And, &either, &b).is_err(), "its degree is three");
    for _ in 0..200 {
        let (x, y) = (rng.u16(..), rng.u16(..));
        let number = |bytes| {
            let bits = words.read_bits(bytes).unwrap();
            bits.iter().rev().fold(0, |number, bit| number << 1 | u16::from(bit.at(u64::from(y) << 16 | u64::from(x))))
        };
        assert_eq!([number(&both), number(&either)], [(x << 3 ^ x) & (y >> 9 | 0x8421), (x << 3 ^ x) | x]);
    }
}
