use std::{format, vec, vec::Vec};

use num_bigint::BigUint;

use super::*;
use arith::field::inversion::DivideAll;
use arith::testing::{Seeded, on_bounds_model, written};

const TAG: Tag = Tag::of(b"QUUX-V01-CS02-with-curve25519_XMD:SHA-512_ELL2_RO_");

fn big(number: &[u64; 4]) -> BigUint {
    BigUint::from_bytes_le(number.map(u64::to_le_bytes).as_flattened())
}

/// The RFC's section 6.7.1 and the affine law, in plain integers. Infinity gives 0.
fn model(inputs: [[u64; 4]; 2]) -> BigUint {
    let (p, a) = (&big(&P25519::modulus()), 486662u32);
    let over = |top: BigUint, bottom: BigUint| Some(top * bottom.modinv(p)? % p);
    let map = |u: BigUint| {
        let x1 = over(p - a, &u * &u * 2u8 + 1u8).unwrap();
        let on_curve = |(x, is_odd): (BigUint, bool)| {
            let square = ((&x + a) * &x + 1u8) * &x % p;
            let root = square.modpow(&((p + 3u8) / 8u8), p);
            let y = [&root * big(&ROOT_OF_MINUS_ONE) % p, root].into_iter().find(|y| y * y % p == square)?;
            Some([x, if y.bit(0) == is_odd { y } else { (p - y) % p }])
        };
        [(x1.clone(), true), ((p * 2u8 - x1 - a) % p, false)].into_iter().find_map(on_curve).unwrap()
    };
    let add = |[x1, y1]: [BigUint; 2], [x2, y2]: [BigUint; 2]| {
        let tangent = || over((&x1 * 3u8 + 2 * a) * &x1 + 1u8, &y1 + &y2);
        let slope = if x1 == x2 { tangent() } else { over(&y2 + p - &y1, &x2 + p - &x1) }?;
        let x = (&slope * &slope + p * 3u8 - a - &x1 - x2) % p;
        Some([x.clone(), (slope * (x1 + p - x) + p - y1) % p])
    };
    let sum = add(map(big(&inputs[0])), map(big(&inputs[1])));
    (0..3).fold(sum, |point, _| add(point.clone()?, point?)).map_or(BigUint::ZERO, |[x, _]| x)
}

fn quotients(run: impl FnOnce(MapAndAdd), pairs: &[[[u64; 4]; 2]]) -> Vec<BigUint> {
    let [first, second] = [0, 1].map(|k| Vec::from_iter(pairs.iter().map(|pair| pair[k])));
    let mut out = vec![Fraction::zeros(); pairs.len()];
    run(MapAndAdd { inputs: [&first, &second], out: &mut out });
    dispatch::on_gprs(Cpu::current(), DivideAll::<P25519, 1>(&mut out));
    out.iter().map(|fraction| big(&fraction.numerators[0])).collect()
}

/// Equal, opposite and zero inputs first, which no hash will ever give.
fn cases() -> Vec<[[u64; 4]; 2]> {
    let (mut rng, p) = (Seeded::new(9380), P25519::modulus());
    let u = P25519::canonical(P25519::truncate(rng.words()));
    let special = [
        [u, u],
        [u, p.overflowing_sub(&u).0],
        [[0; 4], u],
        [u, p],
        [[0; 4], p],
        [[1, 0, 0, 0], p.overflowing_add(&[1, 0, 0, 0]).0],
    ];
    special.into_iter().chain((0..18).map(|_| [rng.edge_words(), rng.words()].map(P25519::truncate))).collect()
}

#[test]
fn the_map_follows_the_affine_law() {
    for pair in cases() {
        assert_eq!(quotients(|kernel| dispatch::on_gprs(Cpu::current(), kernel), &[pair]), [model(pair)]);
    }
}

#[test]
fn vector_kernels_are_right_and_within_bounds() {
    let pairs = &cases()[..8];
    let expected = Vec::from_iter(pairs.iter().copied().map(model));
    on_bounds_model!(P25519, |across, _within| assert_eq!(quotients(|kernel| kernel.enter(across), pairs), expected));
}

#[test]
fn wide_numbers_are_reduced() {
    let mut rng = Seeded::new(48);
    for _ in 0..200 {
        let bytes = written(48, |out| rng.edge_words::<[u64; 6]>().write(out));
        assert_eq!(big(&P25519::canonical(reduce(&bytes))), BigUint::from_bytes_be(&bytes) % big(&P25519::modulus()));
    }
}

#[test]
fn batches_agree_with_single_calls_on_every_back_end() {
    let messages = Vec::from_iter((0..135).map(|n| format!("{n:n$}")));
    let expected = Vec::from_iter(
        messages.iter().flat_map(|it| written(32, |out| hash_all(Cpu::current(), out, &|_| it.as_bytes(), TAG))),
    );
    for (cpu, count) in Cpu::each().flat_map(|cpu| [0, 1, 3, 9, 135].map(|count| (cpu, count))) {
        assert_eq!(
            written(32 * count, |out| hash_all(cpu, out, &|i| messages[i].as_bytes(), TAG)),
            expected[..32 * count]
        );
    }
}
