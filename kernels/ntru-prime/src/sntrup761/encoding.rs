//! The mixed-radix encoding of 761 digits. A round merges neighbours and writes their low bytes, and leaves half as many
//! digits for the next. All radices are constants, so nothing divides.

use super::Sntrup761;
use crate::{Parameters, Poly};
use arith::cpu::{Cpu, I16Arithmetic, I16Lanes, with_i16_lanes};
use arith::system::kem::System;

const ROUNDS: usize = 10;

/// A radix m, and what it takes to divide by it in lanes of 16 bits.
#[derive(Clone, Copy)]
struct Radix {
    value: i16,
    /// 2^16/m, rounded down, and the fraction that is left times 2^15.
    whole: i16,
    fraction: i16,
    /// 2^16/m and 2^15/m, to nearest.
    reciprocals: [i16; 2],
}

impl Radix {
    const fn new_vartime(m: u32) -> Self {
        assert!(m > 2 && m < 12_000);
        let reciprocals = [((65536 + m / 2) / m) as i16, ((32768 + m / 2) / m) as i16];
        Self { value: m as i16, whole: (65536 / m) as i16, fraction: (((65536 % m) << 15) / m) as i16, reciprocals }
    }

    /// The residue from 0 up of a number above -m and below m, and -1 if that added m.
    #[inline(always)]
    fn made_positive<L: I16Lanes>(self, lanes: L, a: L::I16s) -> [L::I16s; 2] {
        let is_negative = lanes.mul_high(a, lanes.splat(1));
        [lanes.add(a, lanes.and(is_negative, lanes.splat(self.value))), is_negative]
    }

    /// The remainder and the quotient of `2^16 high + low`, where `high < 2^12` and `low` is unsigned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn divide<L: I16Lanes>(self, lanes: L, high: L::I16s, low: L::I16s) -> [L::I16s; 2] {
        let (m, half_over_m) = (lanes.splat(self.value), lanes.splat(self.reciprocals[1]));
        // The first estimate is out by less than 2.4, so its remainder fits; the second by less than 0.95.
        let of_high = lanes
            .add(lanes.mul_low(high, lanes.splat(self.whole)), lanes.mul_rounded(high, lanes.splat(self.fraction)));
        let of_low = lanes.mul_high(lanes.xor(low, lanes.splat(i16::MIN)), lanes.splat(self.reciprocals[0]));
        let first = lanes.add(of_high, lanes.add(of_low, half_over_m));
        let rest = lanes.sub(low, lanes.mul_low(first, m));
        let second = lanes.mul_rounded(rest, half_over_m);
        let [remainder, third] = self.made_positive(lanes, lanes.sub(rest, lanes.mul_low(second, m)));
        [remainder, lanes.add(lanes.add(first, second), third)]
    }
}

/// A run of pairs of digits, of which each writes `bytes`.
#[derive(Clone, Copy)]
struct Run {
    first: usize,
    pairs: usize,
    radices: [Radix; 2],
    bytes: usize,
    /// Where its bytes begin.
    start: usize,
}

/// Only a round's last digit has a radix of its own. If `digits` is odd, it passes to the next round unpaired.
#[derive(Clone, Copy)]
struct Round {
    digits: usize,
    runs: [Run; 2],
}

struct Layout {
    rounds: [Round; ROUNDS],
    /// The radix of the one digit that is left, which takes the last two bytes.
    top: Radix,
}

/// How many bytes bring a radix below 2^14, and what they leave.
const fn shrink(mut radix: u32) -> (usize, u32) {
    let mut bytes = 0;
    while radix >= 1 << 14 {
        (bytes, radix) = (bytes + 1, radix.div_ceil(256));
    }
    (bytes, radix)
}

const fn layout_vartime(mut radix: u32) -> Layout {
    let empty = Run { first: 0, pairs: 0, radices: [Radix::new_vartime(radix); 2], bytes: 0, start: 0 };
    let mut rounds = [Round { digits: 0, runs: [empty; 2] }; ROUNDS];
    let mut round = 0;
    let mut digits = Sntrup761::P;
    let mut last = radix;
    let mut start = 0;
    while round < ROUNDS {
        let pairs = (digits - 1) / 2;
        let is_even = digits.is_multiple_of(2);
        let usual = Radix::new_vartime(radix);
        let ((bytes, next), (last_bytes, next_last)) = (shrink(radix * radix), shrink(radix * last));
        let most = Run { first: 0, pairs, radices: [usual; 2], bytes, start };
        start += pairs * bytes;
        let radices = [usual, Radix::new_vartime(last)];
        rounds[round] = Round {
            digits,
            runs: [most, Run { first: pairs, pairs: is_even as usize, radices, bytes: last_bytes, start }],
        };
        if is_even {
            (last, start) = (next_last, start + last_bytes);
        }
        (digits, radix, round) = (digits.div_ceil(2), next, round + 1);
    }
    assert!(digits == 1 && last > 256);
    Layout { rounds, top: Radix::new_vartime(last) }
}

/// Needs digits below `RADIX`, and exactly the encoding's length. It overwrites the digits.
#[inline(never)]
pub fn encode<const RADIX: u32>(cpu: Cpu, out: &mut [u8], digits: &mut Poly) {
    let mut spare = Poly::ZERO;
    with_i16_lanes!(cpu, |_lanes| {
        let layout = const { &layout_vartime(RADIX) };
        let mut old = digits;
        let mut new = &mut spare;
        unroll!(round in ROUNDS => {
            let Round { digits, runs } = layout.rounds[round];
            unroll!(run in 2 => {
                let Run { first, pairs, radices, bytes, start } = runs[run];
                let out = &mut out[start..][..pairs * bytes];
                let old = &old.as_chunks::<2>().0[first..][..pairs];
                let new = &mut new[first..][..pairs];
                for i in 0..pairs {
                    let merged = i32::from(old[i][1]).wrapping_mul(radices[0].value.into()).wrapping_add(old[i][0].into());
                    out[i * bytes..][..bytes].copy_from_slice(&merged.to_le_bytes()[..bytes]);
                    new[i] = (merged >> (8 * bytes)) as i16;
                }
            });
            if digits % 2 == 1 {
                new[digits / 2] = old[digits - 1];
            }
            (old, new) = (new, old);
        });
        *out.last_chunk_mut().expect("the encoding is longer") = old[0].to_le_bytes();
    });
}

impl Run {
    /// Sixteen pairs of digits, from what the next round left of them and from their bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unmerge<L: I16Lanes>(self, lanes: L, rest: L::I16s, bytes: &[u8]) -> [L::I16s; 2] {
        let (bytes, mut low): (&[u8; 32], _) = (&bytes.as_chunks().0[0], [0; 16]);
        for (i, low) in low.iter_mut().enumerate() {
            *low = if self.bytes == 1 { bytes[i].into() } else { i16::from_le_bytes(bytes.as_chunks().0[i]) };
        }
        let low = lanes.load(&low);
        let byte = lanes.splat(256);
        let (high, low) = if self.bytes == 1 {
            (lanes.mul_high(rest, byte), lanes.add(lanes.mul_low(rest, byte), low))
        } else {
            (rest, low)
        };
        let [first, second] = self.radices[0].divide(lanes, high, low);
        // That quotient is below twice its radix.
        [first, self.radices[1].made_positive(lanes, lanes.sub(second, lanes.splat(self.radices[1].value)))[0]]
    }
}

/// Every string of the right length decodes: a digit that is too large is reduced. The padding is zeros.
#[inline(never)]
pub fn decode<const RADIX: u32>(cpu: Cpu, poly: &mut Poly, encoded: &[u8]) {
    let mut padded = [0; Sntrup761::PUBLIC_BYTES + 32];
    padded[..encoded.len()].copy_from_slice(encoded);
    let top = i16::from_le_bytes(*encoded.last_chunk().expect("the encoding is longer"));
    with_i16_lanes!(cpu, |lanes| {
        let layout = const { &layout_vartime(RADIX) };
        poly[0] = lanes.store(layout.top.divide(lanes, lanes.splat(0), lanes.splat(top))[0])[0];
        // Each round doubles the digits in place, from the top down. It leaves rubbish above them.
        unroll!(round in ROUNDS => {
            let Round { digits, runs: [most, last] } = layout.rounds[ROUNDS - 1 - round];
            let rest = poly[last.first];
            let vectors = poly.as_chunks_mut::<16>().0;
            for i in (0..most.pairs.div_ceil(16)).rev() {
                let [first, second] = most.unmerge(lanes, lanes.load(&vectors[i]), &padded[most.start + 16 * i * most.bytes..]);
                let [low, high] = lanes.zip_in_halves(first, second);
                let [low, high] = lanes.zip_halves(low, high);
                (vectors[2 * i], vectors[2 * i + 1]) = (lanes.store(low), lanes.store(high));
            }
            poly[digits - 1] = rest;
            if last.pairs == 1 {
                let [first, second] = last.unmerge(lanes, lanes.splat(rest), &padded[last.start..]);
                (poly[digits - 2], poly[digits - 1]) = (lanes.store(first)[0], lanes.store(second)[0]);
            }
        });
    });
    poly[Sntrup761::P..].fill(0);
}

#[test]
fn every_radix_divides_exactly() {
    use arith::cpu::PlainI16;

    let (mut rng, rounds) = (arith::testing::Seeded::new(14), [4591, 1531].map(|radix| layout_vartime(radix).rounds));
    for Run { radices: [radix, other], .. } in rounds.as_flattened().iter().flat_map(|round| round.runs) {
        let m = radix.value as u32;
        // Each quotient, at both ends of its remainders and between them.
        for quotient in 0..other.value as u32 + 256 {
            let numbers: [u32; 16] =
                core::array::from_fn(|i| quotient * m + [0, m - 1, rng.word() as u32 % m][i.min(2)]);
            let found = radix.divide(PlainI16::<16>, numbers.map(|n| (n >> 16) as i16), numbers.map(|n| n as i16));
            assert_eq!(found, [numbers.map(|n| (n % m) as i16), [quotient as i16; 16]], "{m}");
        }
    }
}
