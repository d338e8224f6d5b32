//! Each lane operation that this processor can run, against its definition on arrays.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "not every processor has every multiplier"))]

use core::array::from_fn;
use std::{vec, vec::Vec};

use super::arrays::{Arrays, Words};
use crate::cpu::convolution::{All, Lower, TwoBlocks, Upper};
use crate::cpu::quad::{LANE_0, ODD_LANES};
use crate::cpu::*;
use crate::testing::Seeded;

fn integer_results<L: Lanes>(lanes: L, rng: &mut Seeded) -> Vec<L::Vector> {
    let (a, b, c) = (lanes.load(rng.words()), lanes.load(rng.edge_words()), lanes.load(rng.words()));
    let (bits, row) = (rng.word() as u32 % 64, Row(from_fn(|_| rng.word())));
    [
        lanes.splat(rng.word()),
        lanes.repeat(rng.words()),
        lanes.add(a, b),
        lanes.sub(a, b),
        lanes.and(a, b),
        lanes.or(a, b),
        lanes.xor(a, b),
        lanes.shift_left(a, bits),
        lanes.shift_right(a, bits),
        lanes.multiple(a, rng.word() as u32 % 2048),
        lanes.select(lanes.mask(c, bits), a, b),
        lanes.pick(&lanes.index(c), &row),
    ]
    .into_iter()
    .chain(lanes.load_scattered(&from_fn(|_| rng.words()).each_ref()))
    .collect()
}

fn quad_results<L: QuadLanes>(lanes: L, rng: &mut Seeded) -> Vec<L::Vector> {
    let (a, b) = (lanes.load(rng.words()), lanes.load(rng.words()));
    vec![
        lanes.swap_neighbours(a),
        lanes.swap_halves(a),
        lanes.permute::<{ crate::cpu::order(3, 0, 0, 2) }>(a),
        lanes.blend::<LANE_0>(a, b),
        lanes.blend::<ODD_LANES>(a, b),
    ]
}

fn ifma_results<L: IfmaLanes>(lanes: L, rng: &mut Seeded) -> Vec<L::Vector> {
    let (sum, a, b) = (lanes.load(rng.words()), lanes.load(rng.words()), lanes.load(rng.edge_words()));
    vec![lanes.add_low_product(sum, a, b), lanes.add_high_product(sum, a, b), lanes.mul_words(a, b)]
}

fn oct_results<L: OctLanes>(lanes: L, rng: &mut Seeded) -> Vec<L::Vector> {
    let (a, b) = (lanes.load(rng.words()), lanes.load(rng.words()));
    vec![lanes.gather(a, b, from_fn(|_| rng.word() % 16)), lanes.shuffle(a, b)]
}

fn paired_results<L: PairedLanes>(lanes: L, rng: &mut Seeded) -> Vec<L::Vector> {
    let [a, b] = from_fn(|_| lanes.halves::<0, 1>(lanes.load(rng.words()), lanes.load(rng.words())));
    let results = [
        lanes.halves::<0, 0>(a, b),
        lanes.halves::<0, 1>(a, b),
        lanes.halves::<1, 0>(a, b),
        lanes.halves::<1, 1>(a, b),
        lanes.floats(3.0, -5.0),
        lanes.blend::<0b0110>(lanes.swap_halves(a), lanes.swap_neighbours(b)),
    ];
    // A store reads only the lower half.
    results.into_iter().flat_map(|vector| [vector, lanes.halves::<1, 0>(vector, vector)]).collect()
}

fn i32_results<L: I32Lanes>(lanes: L, rng: &mut Seeded) -> Vec<L::Vector> {
    let (a, b, c) = (lanes.load(rng.words()), lanes.load(rng.edge_words()), lanes.load(rng.words()));
    let ([low, high], bits, factor) = (lanes.split(b), 1 + rng.word() as u32 % 31, rng.word() as i32);
    // Rounding needs a bit to spare.
    let small = lanes.sub(lanes.shift_right(a, 2), lanes.shift_right(c, 2));
    let limbs = [
        lanes.limbs(from_fn(|_| rng.word() as i32)),
        lanes.add_limbs(low, high),
        lanes.sub_limbs(low, high),
        lanes.scale_limb(low, factor),
        lanes.truncate(a),
        lanes.remainder(small, bits),
    ];
    let vectors = [
        lanes.pair(high, low),
        lanes.add_pairs(a, b),
        lanes.sub_pairs(a, b),
        lanes.quotient(small, bits),
        lanes.limb_product(low, high),
        lanes.add_limb_product(c, low, high),
        lanes.floor(a, bits),
    ];
    let (x, y) = (lanes.couple(low, high), lanes.to_couple(a));
    let couples = [
        lanes.unstow(lanes.select_stowed(
            lanes.mask(c, bits),
            lanes.stow(x),
            lanes.add_pairs(lanes.stow(x), lanes.stow(y)),
        )),
        lanes.swap_limbs(x),
        lanes.add_couples(x, y),
        lanes.sub_couples(x, y),
        lanes.scale_couple(x, factor),
        lanes.low_bits([a, c], [bits, 32 - bits % 2]),
    ];
    let products = [lanes.couple_product(None, x, y, 1), lanes.couple_product(Some(c), x, y, bits as usize % 2)];
    let limbs = limbs.into_iter().chain([lanes.side(y, 0), lanes.side(y, 1)]).map(|limb| lanes.widen(limb));
    limbs.chain(vectors).chain(couples.map(|couple| lanes.to_pairs(couple))).chain(products).collect()
}

#[cfg(target_arch = "aarch64")]
fn two_lane_results<L: TwoLanes>(lanes: L, rng: &mut Seeded) -> Vec<L::Vector> {
    let [a, b] = from_fn(|_| lanes.to_couple(lanes.load(rng.words())));
    let chosen = lanes.chosen_lane(lanes.mask(lanes.splat(rng.word()), 0), b);
    let couples = [
        lanes.swap_lanes(a),
        lanes.sum_and_difference(a, from_fn(|_| rng.word() as i32 / 2)),
        lanes.before_lane::<0>(chosen, a),
        lanes.before_lane::<1>(chosen, a),
    ];
    couples.map(|couple| lanes.to_pairs(couple)).to_vec()
}

fn doubles<L: Lanes, const N: usize>(lanes: L, rng: &mut Seeded) -> [L::Vector; N] {
    from_fn(|_| lanes.load(from_fn(|_| ((rng.word() as i64 >> 20) as f64).to_bits())))
}

fn float_results<L: FloatLanes>(lanes: L, rng: &mut Seeded) -> Vec<L::Vector> {
    fn rows<L: FloatLanes, const N: usize>(
        lanes: L,
        rng: &mut Seeded,
        terms: impl Terms,
        start: Start,
    ) -> Vec<Column<L::Vector>> {
        let [a, b, c, d] = from_fn(|_| doubles::<L, N>(lanes, rng));
        let products = Convolution::new(terms, [&a, &b], [&c, &d], -3.0);
        products.add_to(lanes, products.start(lanes, &[start; N])).to_vec()
    }

    let ([a, b, c], start) = (doubles(lanes, rng), Start::new(3.0 * 2f64.powi(94), -3.0 * 2f64.powi(51)));
    let first = lanes.first_product(&start, a, b);
    let mut columns = vec![first, lanes.add_product(first, b, c), lanes.round(&start, lanes.float_mul(a, b))];
    macro_rules! shapes {
        ($($n:literal $terms:expr),+) => {$(columns.extend(rows::<L, $n>(lanes, rng, $terms, start));)+};
    }
    shapes!(6 All::<false>, 6 All::<true>, 6 TwoBlocks, 5 All::<false>, 5 All::<true>);
    shapes!(5 Lower::<false>, 5 Lower::<true>, 5 Upper::<false>, 5 Upper::<true>);
    let plain = [lanes.float_add(a, b), lanes.float_sub(a, b), lanes.float_mul(a, b), lanes.float_mul_add(a, b, c)];
    let constant = crate::cpu::Stored::new(rng.word());
    let bits = [lanes.stored(&constant), lanes.keep_bits(a, &constant)];
    columns.iter().flat_map(|column| [column.high, column.low]).chain(plain).chain(bits).collect()
}

fn stored<L: Lanes>(lanes: L, results: impl Fn(L, &mut Seeded) -> Vec<L::Vector>) -> Vec<Words> {
    let mut rng = Seeded::new(64);
    (0..100).flat_map(|_| results(lanes, &mut rng)).map(|vector| lanes.store(vector)).collect()
}

macro_rules! compare {
    ($lanes:expr, $count:literal: $($results:ident),+) => {
        $(assert!(stored($lanes, $results) == stored(Arrays::<$count>, $results), stringify!($lanes, $results));)+
    };
}

#[test]
fn general_registers_equal_the_model() {
    compare!(Portable, 1: integer_results, i32_results);
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[test]
fn neon_lanes_equal_the_model() {
    let neon = Cpu::each().find_map(Cpu::neon).unwrap();
    compare!(arm::NeonLanes::<1>(neon), 2: integer_results, i32_results, two_lane_results);
    compare!(arm::NeonLanes::<2>(neon), 4: integer_results, quad_results, i32_results);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn x86_lanes_equal_the_model() {
    use x86::{Ymm, Zmm};

    let cpu = Cpu::each().last().unwrap();
    if let Some(avx2) = cpu.avx2() {
        compare!(Ymm(avx2), 4: integer_results, quad_results, float_results);
    }
    if let Some(avx512) = cpu.avx512() {
        compare!(Zmm::<_, 8>(avx512), 8: integer_results, float_results);
        compare!(Zmm::<_, 4>(avx512), 4: integer_results, quad_results, float_results, paired_results);
    }
    if let Some(ifma) = cpu.ifma() {
        compare!(Ymm(ifma), 4: integer_results, quad_results, ifma_results);
        compare!(Zmm::<_, 8>(ifma), 8: integer_results, quad_results, ifma_results, oct_results);
    }
}

#[derive(Clone, Copy)]
struct EveryOperation;

impl crate::cpu::Reduction for EveryOperation {
    fn reduce<S: crate::cpu::I16Arithmetic>(self, lanes: S, [low, high]: [S::I16s; 2]) -> S::I16s {
        let product = lanes.mul_high(lanes.mul_low(low, high), lanes.splat(-4591));
        let bits = lanes.xor(lanes.and(product, high), lanes.and_not(low, high));
        lanes.sub(lanes.add(bits, product), lanes.mul_rounded(high, lanes.splat(10923)))
    }
}

fn i16_results<L: I16Lanes>(lanes: L) -> Vec<Vec<i32>> {
    let (mut rng, mut results) = (Seeded::new(16), Vec::new());
    for _ in 0..100 {
        let numbers: [[i16; 16]; 4] = from_fn(|_| from_fn(|_| (rng.word() as i16).max(-i16::MAX)));
        let ([a, b, c, d], in_memory) =
            (numbers.map(|numbers| lanes.load(&numbers)), from_fn(|i| [numbers[0][i], numbers[1][i]]));
        let sums = lanes.add_dot(
            lanes.dot(lanes.pairs(a, b), lanes.pairs(c, d)),
            lanes.pairs(d, a),
            lanes.splat_pair(&in_memory[0]),
        );
        let plain =
            [lanes.splat(numbers[0][0]), lanes.add(a, b), lanes.sub(a, b), lanes.mul_low(a, b), lanes.mul_high(a, b)];
        let more =
            [lanes.mul_rounded(a, b), lanes.and(a, b), lanes.and_not(a, b), lanes.xor(a, b), lanes.rotate_down(a)];
        let doubled = lanes.doubled();
        let joined = doubled.join([a, b]);
        let moved = [doubled.rotate_down(joined), doubled.spread_first(joined)].map(|both| doubled.part(both));
        let vectors = [
            &plain[..],
            &more,
            moved.as_flattened(),
            &lanes.zip_in_halves(a, b),
            &lanes.zip_halves(a, b),
            &lanes.split(sums),
        ]
        .concat();
        results.extend(vectors.into_iter().map(|vectors| lanes.store(vectors).map(i32::from).to_vec()));

        let [low, high] = lanes.split(lanes.dot(lanes.load_pairs(&in_memory), lanes.splat_pair(&in_memory[1])));
        results
            .push(lanes.store_pairs(lanes.pairs(low, high)).as_flattened().iter().map(|&short| short.into()).collect());
        let both = [2, 3].map(|i| lanes.dot(lanes.load_pairs(&in_memory), lanes.splat_pair(&in_memory[i])));
        let reduced = lanes.reduce_pairs(both, EveryOperation);
        results.push(lanes.store_pairs(reduced).as_flattened().iter().map(|&short| short.into()).collect());
        results.push(lanes.min_max(from_fn(|_| rng.word() as i32), from_fn(|_| rng.word() as i32)).concat());
    }
    results
}

#[test]
fn i16_lanes_equal_the_plain_ones() {
    for cpu in Cpu::each() {
        assert!(
            with_i16_lanes!(fused, cpu, |lanes| i16_results(lanes)) == i16_results(PlainI16::<16>),
            "{}",
            cpu.name()
        );
    }
}

fn group_results<L: I16Groups>(lanes: L) -> Vec<Vec<i16>> {
    let (mut rng, mut results) = (Seeded::new(8), Vec::new());
    for _ in 0..100 {
        let numbers: [[i16; 32]; 4] = from_fn(|_| from_fn(|_| (rng.word() as i16).max(-i16::MAX)));
        let [a, b, c, d] = numbers.map(|numbers| lanes.read(&numbers));
        let bytes: [u8; 64] = from_fn(|_| rng.word() as u8);
        let order = from_fn(|_| rng.word() as u8 & 0x8f);
        let sums = [lanes.add_dots(lanes.dots(a, b), c, d), lanes.dots(a, d)];
        let single = [
            lanes.repeat(from_fn(|i| numbers[0][i])),
            lanes.read_groups::<1>(&bytes[..i16_groups::reach::<L>(1)]),
            lanes.read_groups::<11>(&bytes[..i16_groups::reach::<L>(11)]),
            lanes.shift_right(lanes.hidden(a), rng.word() as u32 % 16),
            lanes.shuffle_bytes(a, order),
            lanes.mul_modulo(a, [b, c], 3329),
            lanes.reduce_dots(sums, 3329, -3327),
        ];
        let both = [a, b];
        let double = [lanes.trade::<8>(both), lanes.trade::<16>(both), lanes.zip_pairs(both), lanes.unzip_pairs(both)];
        for vector in [&single[..], double.as_flattened(), &lanes.split_dots(sums)].concat() {
            results.push(vec![0; L::COUNT]);
            lanes.write(vector, results.last_mut().unwrap());
        }

        let (mut packed, mut kept) = (vec![0; i16_groups::reach::<L>(5)], vec![0; L::COUNT]);
        lanes.write_groups::<5>(a, &mut packed);
        let count = lanes.keep_below_vartime(a, b, &mut kept);
        results.extend([packed[..L::COUNT / 8 * 5].iter().map(|&byte| byte.into()).collect(), kept[..count].to_vec()]);
    }
    results
}

#[test]
fn i16_groups_equal_the_plain_ones() {
    let plain = [group_results(PlainI16::<16>), group_results(PlainI16::<32>)];
    for cpu in Cpu::each() {
        assert!(plain.contains(&with_i16_groups!(cpu, |lanes| group_results(lanes))), "{}", cpu.name());
    }
}
