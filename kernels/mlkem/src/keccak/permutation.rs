//! Keccak-f\[1600\], on a state in each lane.

use core::hint::black_box;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use arith::cpu::x86::{Ymm, Zmm};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use arith::cpu::{Beside, arm::NeonLanes};
use arith::cpu::{Core, Cpu, MAX_LANES, Portable};

use super::State;
use super::constants::{ROTATIONS, ROUND_CONSTANTS, source};
use super::lanes::{RoundLanes, Words};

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
        return if cpu.has_wide_sha3() { 2 } else { 3 };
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
    if let Some(neon) = cpu.neon().filter(|_| count == most_lanes(cpu)) {
        let three = Beside(NeonLanes::<1>(neon), Portable);
        return match neon.sha3() {
            Some(sha3) if count == 2 => sha3.call(
                #[inline(always)]
                || in_lanes::<_, false>(three.0, states),
            ),
            Some(sha3) => sha3.call(
                #[inline(always)]
                || in_lanes::<_, false>(three, states),
            ),
            None => outlined::<_, false>(three, states),
        };
    }
    let _ = cpu;
    for first in 0..count {
        outlined::<_, { !cfg!(target_arch = "aarch64") }>(Portable, &mut states[first..]);
    }
}

#[inline(always)]
fn outlined<L: RoundLanes, const IN_MEMORY: bool>(lanes: L, states: &mut [Option<&mut State>]) {
    outlined!(lanes => in_lanes::<L, IN_MEMORY>(lanes, states));
}

/// With `IN_MEMORY`, each round reads one copy of the words and writes another. Sixteen registers hold just the values
/// that a row needs, and the compiler's own choice of what to spill is slower.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_lanes<L: RoundLanes, const IN_MEMORY: bool>(lanes: L, states: &mut [Option<&mut State>]) {
    let mut words = lanes.load_states(states);
    unroll!(y in 5 => { unroll!(x in 5 => { words[x + 5 * y] = lanes.late(words[x + 5 * y], 64 - owed(x, y)) }) });
    let mut parities = sum_columns(lanes, &words);
    for &[even, odd] in TWISTED_CONSTANTS.as_chunks().0 {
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
    unroll!(y in 5 => { unroll!(x in 5 => { words[x + 5 * y] = lanes.late(words[x + 5 * y], owed(x, y)) }) });
    lanes.store_states(&words, states);
}

/// The rotation that ρ gave that word, or [owes it](super::lanes).
#[inline(always)]
const fn owed(x: usize, y: usize) -> u32 {
    ROTATIONS[source(x, y)]
}

/// Each sum is owed the rotation of its first word.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sum_columns<L: RoundLanes>(lanes: L, words: &Words<L>) -> [L::Vector; 5] {
    let mut parities = [words[0]; 5];
    unroll!(x in 5 => {
        let mut column = parities;
        unroll!(y in 5 => { column[y] = lanes.late(words[x + 5 * y], 64 + owed(x, y) - owed(x, 0)) });
        let three = lanes.xor_of_three(column[0], column[1], column[2]);
        parities[x] = lanes.pinned(lanes.xor_of_three(three, column[3], column[4]));
    });
    parities
}

/// A word after θ, which is owed nothing.
#[inline(always)]
fn with_effect<L: RoundLanes>(lanes: L, words: &Words<L>, effects: &[L::Vector; 5], index: usize) -> L::Vector {
    lanes.xor(lanes.late(words[index], owed(index % 5, index / 5)), effects[index % 5])
}

/// In memory, `parities` takes the sums of the columns from one round to the next, which spares reading the words twice. Such
/// lanes owe no rotations.
#[cfg_attr(not(debug_assertions), inline(always))]
fn round<L: RoundLanes, const IN_MEMORY: bool>(
    lanes: L,
    out: &mut Words<L>,
    words: &Words<L>,
    parities: &mut [L::Vector; 5],
    constant: u64,
    twist: u32,
) {
    if !IN_MEMORY {
        *parities = sum_columns(lanes, words);
    }
    // θ adds to each word the parities of the columns beside it. Taking every second column frees those soonest.
    let (mut effects, mut affected) = (*parities, *words);
    unroll!(turn in 5 => {
        let x = 2 * turn % 5;
        let (left, right) = ((x + 4) % 5, (x + 1) % 5);
        let rotated = lanes.late(lanes.early(parities[right], 1), owed(right, 0) + 1);
        effects[x] = lanes.pinned(lanes.xor(lanes.late(parities[left], owed(left, 0)), rotated));
        if L::IS_PINNED {
            unroll!(y in 5 => { affected[x + 5 * y] = lanes.pinned(with_effect(lanes, words, &effects, x + 5 * y)) });
        }
    });
    unroll!(y in 5 => {
        // ρ rotates each word, and π brings it here.
        let mut row = effects;
        unroll!(x in 5 => {
            let from = source(x, y);
            let word = if L::IS_PINNED { affected[from] } else { with_effect(lanes, words, &effects, from) };
            row[x] = lanes.pinned(lanes.early(word, ROTATIONS[from] + twist));
        });
        // χ mixes the row, and ι adds the constant to the first word, which ρ does not rotate.
        unroll!(x in 5 => {
            let (next, last) = ((x + 1) % 5, (x + 2) % 5);
            let mut word = lanes.chi([row[x], row[next], row[last]], [owed(x, y), owed(next, y), owed(last, y)]);
            if x + y == 0 {
                word = lanes.xor(word, lanes.splat(constant));
            }
            out[x + 5 * y] = lanes.pinned(word);
            parities[x] = if y == 0 { word } else { lanes.xor(parities[x], word) };
        });
    });
}

/// Each even round rotates every word so much further, and each odd one takes that back. Only ι notices. AVX2 rotates by
/// whole bytes in one operation and not three, and four of the offsets are 4 modulo 8, where only three are 0.
const TWIST: u32 = if cfg!(target_arch = "x86_64") { 20 } else { 0 };

/// The constants of ι, which follow the twist.
const TWISTED_CONSTANTS: [u64; 24] = {
    let (mut constants, mut even) = (ROUND_CONSTANTS, 0);
    while even < 24 {
        constants[even] = constants[even].rotate_left(TWIST);
        even += 2;
    }
    constants
};
