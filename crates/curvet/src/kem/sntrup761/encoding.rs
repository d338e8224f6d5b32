//! The mixed-radix encoding of 761 digits. A round merges neighbours and writes their low bytes, and leaves half as many
//! digits for the next. All radices are constants, so nothing divides.

use super::Sntrup761;
use crate::cpu::{Cpu, secret, with_shorts};
use crate::kem::ntru_prime::{Parameters, Poly};

const ROUNDS: usize = 10;

#[derive(Clone, Copy)]
struct Radix {
    value: u32,
    /// `2^shift / value`, rounded up: exact enough for numbers below 2^30.
    reciprocal: u32,
    shift: u32,
}

impl Radix {
    const fn new_vartime(value: u32) -> Self {
        let shift = 31 + value.ilog2();
        Self { value, reciprocal: (1u64 << shift).div_ceil(value as u64) as u32, shift }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    fn divide(self, number: u32) -> (u32, i16) {
        let quotient = (u64::from(number).wrapping_mul(self.reciprocal.into()) >> self.shift) as u32;
        (quotient, number.wrapping_sub(quotient.wrapping_mul(self.value)) as i16)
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
    /// Of the one digit that is left, which takes the last two bytes.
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
    let (mut rounds, mut round) = ([Round { digits: 0, runs: [empty; 2] }; ROUNDS], 0);
    let (mut digits, mut last, mut start) = (Sntrup761::P, radix, 0);
    while round < ROUNDS {
        let (pairs, is_even, usual) = ((digits - 1) / 2, digits.is_multiple_of(2), Radix::new_vartime(radix));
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

/// Needs digits below `RADIX`, and exactly the encoding's length.
#[inline(never)]
pub fn encode<const RADIX: u32>(cpu: Cpu, out: &mut [u8], mut digits: Poly) {
    let (layout, mut spare) = (const { &layout_vartime(RADIX) }, Poly::ZERO);
    with_shorts!(cpu, |_lanes| {
        let (mut old, mut new) = (&mut digits, &mut spare);
        unroll!(round in ROUNDS => {
            let Round { digits, runs } = layout.rounds[round];
            unroll!(run in 2 => {
                let Run { first, pairs, radices, bytes, start } = runs[run];
                let (out, old, new) = (&mut out[start..][..pairs * bytes], &old.as_chunks::<2>().0[first..][..pairs], &mut new[first..][..pairs]);
                for i in 0..pairs {
                    let merged = i32::from(old[i][1]).wrapping_mul(radices[0].value as i32).wrapping_add(old[i][0].into());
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

/// Every string of the right length decodes: a digit that is too large is reduced. The padding is zeros.
#[inline(never)]
pub fn decode<const RADIX: u32>(cpu: Cpu, encoded: &[u8]) -> Poly {
    let (layout, mut result, mut spare) = (const { &layout_vartime(RADIX) }, Poly::ZERO, Poly::ZERO);
    // The count of the shift that finds a sign is hidden, or the compiler would see a comparison.
    let top = secret::opaque(15) as u32;
    with_shorts!(cpu, |_lanes| {
        // An even number of rounds ends where it began.
        let (mut old, mut new) = (&mut result, &mut spare);
        old[0] = layout.top.divide(u16::from_le_bytes(*encoded.last_chunk().expect("the encoding is longer")).into()).1;
        unroll!(round in ROUNDS => {
            let Round { digits, runs } = layout.rounds[ROUNDS - 1 - round];
            unroll!(run in 2 => {
                let Run { first, pairs, radices, bytes, start } = runs[run];
                let (encoded, old, new) = (&encoded[start..][..pairs * bytes], &old[first..][..pairs], &mut new.as_chunks_mut::<2>().0[first..][..pairs]);
                for i in 0..pairs {
                    let mut low = [0; 2];
                    low[..bytes].copy_from_slice(&encoded[i * bytes..][..bytes]);
                    let (high, low) = radices[0].divide(u32::from(old[i] as u16) << (8 * bytes) | u32::from(u16::from_le_bytes(low)));
                    // That quotient is below twice its radix.
                    let excess = (high as i16).wrapping_sub(radices[1].value as i16);
                    new[i] = [low, excess.wrapping_add(radices[1].value as i16 & excess.wrapping_shr(top))];
                }
            });
            if digits % 2 == 1 {
                new[digits - 1] = old[digits / 2];
            }
            (old, new) = (new, old);
        });
    });
    result
}
