//! Keccak-f\[1600\], on a state in each lane. Word `x + 5y` is in column `x` and row `y`.

use core::hint::black_box;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use arith::cpu::arm::NeonLanes;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use arith::cpu::x86::{Ymm, Zmm};
use arith::cpu::{Core, Cpu, HashLanes, MAX_LANES, Portable};

use super::State;

/// The states of one permutation. Those that are there come first, and there is at least one.
pub type Seats<'a> = [Option<&'a mut State>; MAX_LANES];

/// The most states that one permutation takes.
#[inline]
pub fn most_lanes(cpu: Cpu) -> usize {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if cpu.avx2().is_some() {
        return if cpu.avx512().is_some() { 8 } else { 4 };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if cpu.neon().is_some() {
        return 2;
    }
    let _ = cpu;
    1
}

/// The most states that take no longer than two. Only on a Zen 5 is that so of eight.
#[inline]
pub fn free_lanes(cpu: Cpu) -> usize {
    if cpu.core() == Core::IfmaAtFullWidth { 8 } else { most_lanes(cpu).min(4) }
}

/// Permutes the first `count` states, in the narrowest lanes that hold them.
#[inline(never)]
pub fn permute(cpu: Cpu, states: &mut Seats, count: usize) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(avx512) = cpu.avx512() {
        // With rotations and sums of three, a vector beats general registers even for one state.
        return if count > 4 {
            outlined::<_, false>(Zmm::<_, 8>(avx512), states)
        } else {
            outlined::<_, false>(Ymm(avx512), states)
        };
    } else if let Some(avx2) = cpu.avx2().filter(|_| count > 1) {
        return outlined::<_, true>(Ymm(avx2), states);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = cpu.adx() {
        return outlined::<_, true>(adx, states);
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if let Some(neon) = cpu.neon().filter(|_| count > 1) {
        return match neon.sha3() {
            Some(sha3) => sha3.call(
                #[inline(always)]
                || in_lanes::<_, false>(NeonLanes::<1>(neon), states),
            ),
            None => outlined::<_, false>(NeonLanes::<1>(neon), states),
        };
    }
    let _ = (cpu, count);
    outlined::<_, { !cfg!(target_arch = "aarch64") }>(Portable, states);
}

#[inline(always)]
fn outlined<L: HashLanes, const IN_MEMORY: bool>(lanes: L, states: &mut Seats) {
    outlined!(lanes => in_lanes::<L, IN_MEMORY>(lanes, states));
}

/// With `IN_MEMORY`, each round reads one copy of the words and writes another. Sixteen registers hold just the values
/// that a row needs, and the compiler's own choice of what to spill is slower.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_lanes<L: HashLanes, const IN_MEMORY: bool>(lanes: L, states: &mut Seats) {
    let mut words = load(lanes, states);
    let mut parities = sum_columns(lanes, &words);
    for &[even, odd] in ROUND_CONSTANTS.as_chunks().0 {
        if IN_MEMORY {
            black_box(&mut words);
        }
        let mut other = [words[0]; 25];
        round::<L, IN_MEMORY>(lanes, &mut other, &words, &mut parities, even, TWIST);
        if IN_MEMORY {
            black_box(&mut other);
        }
        round::<L, IN_MEMORY>(lanes, &mut words, &other, &mut parities, odd, 64 - TWIST);
    }
    store(lanes, &words, states);
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn sum_columns<L: HashLanes>(lanes: L, words: &[L::Vector; 25]) -> [L::Vector; 5] {
    let mut parities = [words[0]; 5];
    unroll!(x in 5 => {
        parities[x] = lanes.xor_three(lanes.xor_three(words[x], words[x + 5], words[x + 10]), words[x + 15], words[x + 20]);
    });
    parities
}

/// In memory, `parities` takes the sums of the columns from one round to the next, which spares reading the words twice.
#[cfg_attr(not(debug_assertions), inline(always))]
fn round<L: HashLanes, const IN_MEMORY: bool>(
    lanes: L,
    out: &mut [L::Vector; 25],
    words: &[L::Vector; 25],
    parities: &mut [L::Vector; 5],
    constant: u64,
    twist: u32,
) {
    if !IN_MEMORY {
        *parities = sum_columns(lanes, words);
    }
    // θ adds to each word the parities of the columns beside it.
    let mut effects = *parities;
    unroll!(x in 5 => { effects[x] = lanes.xor(parities[(x + 4) % 5], lanes.rotate_left(parities[(x + 1) % 5], 1)) });
    unroll!(y in 5 => {
        // ρ rotates each word, and π brings it here from column x + 3y of row x.
        let mut row = effects;
        unroll!(x in 5 => {
            let column = (x + 3 * y) % 5;
            row[x] = lanes.rotate_left(lanes.xor(words[column + 5 * x], effects[column]), (ROTATIONS[column + 5 * x] + twist) % 64);
        });
        // χ mixes the row, and ι adds the constant to the first word.
        unroll!(x in 5 => {
            let mut word = lanes.xor_not_and(row[x], row[(x + 1) % 5], row[(x + 2) % 5]);
            if x + y == 0 {
                word = lanes.xor(word, lanes.splat(constant));
            }
            out[x + 5 * y] = word;
            parities[x] = if y == 0 { word } else { lanes.xor(parities[x], word) };
        });
    });
}

/// A lane without a state repeats the first.
#[cfg_attr(not(debug_assertions), inline(always))]
fn load<L: HashLanes>(lanes: L, states: &Seats) -> [L::Vector; 25] {
    let mut sources = [states[0].as_deref().expect("there is a state"); MAX_LANES];
    let mut last_words = [0; MAX_LANES];
    for lane in 0..L::COUNT {
        sources[lane] = states[lane].as_deref().unwrap_or(sources[0]);
        last_words[lane] = Portable.read_words(&sources[lane].0[8 * 24..]);
    }
    let mut words = [lanes.load(last_words); 25];
    for first in (0..24).step_by(L::COUNT) {
        let mut square = [words[24]; MAX_LANES];
        for lane in 0..L::COUNT {
            square[lane] = lanes.read_words(&sources[lane].0[8 * first..]);
        }
        lanes.transpose(&mut square);
        words[first..][..L::COUNT].copy_from_slice(&square[..L::COUNT]);
    }
    words
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn store<L: HashLanes>(lanes: L, words: &[L::Vector; 25], states: &mut Seats) {
    for first in (0..24).step_by(L::COUNT) {
        let mut square = [words[24]; MAX_LANES];
        square[..L::COUNT].copy_from_slice(&words[first..][..L::COUNT]);
        lanes.transpose(&mut square);
        for lane in 0..L::COUNT {
            if let Some(state) = &mut states[lane] {
                lanes.write_words(square[lane], &mut state.0[8 * first..]);
            }
        }
    }
    let last_words = lanes.store(words[24]);
    for lane in 0..L::COUNT {
        if let Some(state) = &mut states[lane] {
            Portable.write_words(last_words[lane], &mut state.0[8 * 24..]);
        }
    }
}

/// Each even round rotates every word so much further, and each odd one takes that back. Only ι notices. AVX2 rotates by
/// whole bytes in one operation and not three, and four of the offsets are 4 modulo 8, where only three are 0.
const TWIST: u32 = 20;

/// Algorithm 2 of FIPS 202: the triangular numbers, along the walk that π takes.
const ROTATIONS: [u32; 25] = {
    let mut rotations = [0; 25];
    let (mut x, mut y, mut step) = (1, 0, 1);
    while step <= 24 {
        rotations[x + 5 * y] = step * (step + 1) / 2 % 64;
        (x, y, step) = (y, (2 * x + 3 * y) % 5, step + 1);
    }
    rotations
};

/// Its algorithms 5 and 6: a shift register gives each round the bits 2^j - 1, for j below 7. They follow the twist.
const ROUND_CONSTANTS: [u64; 24] = {
    let mut constants = [0; 24];
    let (mut register, mut step) = (1u8, 0);
    while step < 7 * 24 {
        let twist = if step / 7 % 2 == 0 { TWIST } else { 0 };
        constants[step / 7] |= (register as u64 & 1).rotate_left((1 << (step % 7)) - 1 + twist);
        (register, step) = (register << 1 ^ ((register >> 7) * 0x71), step + 1);
    }
    constants
};
