//! Keccak-f\[1600\] on sixteen states at once, for AVX2, where the rotation of a 64-bit lane takes three operations.
//!
//! Here a byte holds the same bit of eight states, and each half of a vector has eight states of its own. Bit `4i + j` of a word is
//! in byte `i` of the word's *slice* `j`. So a rotation renames the slices and turns their bytes, which takes one operation. For
//! four states a round then has 124 operations and not 182, which more than repays moving the bits there and back.

use arith::cpu::x86::{Avx2, Ymm};
use arith::cpu::{HashLanes, Lanes};

use super::State;
use super::constants::{ROTATIONS, ROUND_CONSTANTS, source};

pub const STATES: usize = 16;

type States<'a> = [&'a mut State; STATES];
type Vector = <Ymm<Avx2> as Lanes>::Vector;
/// The four slices of a word.
type Word = [Vector; 4];

/// Sixteen states, and what θ will add to each of their columns.
#[repr(C)]
struct Sliced {
    words: [Word; 25],
    effects: [Word; 5],
}

/// Each round reads one copy of the states and writes the other. To clear them would add a twentieth to a permutation, so a run of
/// permutations shares them.
pub struct Slicer {
    lanes: Ymm<Avx2>,
    copies: [Sliced; 2],
}

impl Slicer {
    #[inline(always)]
    pub fn new(avx2: Avx2) -> Self {
        const ZERO: Sliced = Sliced { words: [[Ymm::ZERO; 4]; 25], effects: [[Ymm::ZERO; 4]; 5] };
        Self { lanes: Ymm(avx2), copies: [ZERO; 2] }
    }

    #[inline(never)]
    pub fn permute(&mut self, states: &mut States) {
        let (lanes, [even, odd]) = (self.lanes, &mut self.copies);
        outlined!(lanes => {
            slice(lanes, even, states);
            let (mut from, mut to) = (even, odd);
            for constant in &CONSTANTS.0 {
                round(lanes, to, from, constant);
                (from, to) = (to, from);
            }
            unslice(lanes, states, from);
        });
    }
}

/// The first word of each pair that half a vector holds. A state has an odd number of words, so the last two pairs overlap.
#[inline(always)]
fn pairs() -> impl Iterator<Item = usize> {
    (0..13).map(|pair| (2 * pair).min(23))
}

/// In each byte, bit `j` of vector `i` trades places with bit `i` of vector `j`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn transpose_bits(lanes: Ymm<Avx2>, vectors: &mut [Vector; 8]) {
    unroll!(stage in 3 => {
        let apart = 1 << stage;
        let lower_bits = lanes.hidden(lanes.splat(u64::MAX / ((1 << apart) + 1)));
        unroll!(i in 8 => {
            if i & apart == 0 {
                let (first, second) = (vectors[i], vectors[i | apart]);
                let differences = lanes.and(lanes.xor(lanes.shift_right(first, apart as u32), second), lower_bits);
                vectors[i] = lanes.xor(first, lanes.shift_left(differences, apart as u32));
                vectors[i | apart] = lanes.xor(second, differences);
            }
        });
    });
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn slice(lanes: Ymm<Avx2>, out: &mut Sliced, states: &States) {
    for first in pairs() {
        let mut vectors = [Ymm::ZERO; 8];
        unroll!(i in 8 => { vectors[i] = lanes.read_halves([&states[i].0[8 * first..], &states[i + 8].0[8 * first..]]) });
        transpose_bits(lanes, &mut vectors);
        unroll!(j in 4 => {
            [out.words[first][j], out.words[first + 1][j]] = lanes.zip_bytes([vectors[j], vectors[j + 4]]);
        });
    }
    let mut parities = [[Ymm::ZERO; 4]; 5];
    unroll!(j in 4 => {
        unroll!(x in 5 => { unroll!(y in 5 => { parities[x][j] = lanes.xor(parities[x][j], out.words[x + 5 * y][j]) }) });
    });
    unroll!(j in 4 => { set_effects(lanes, &mut out.effects, &parities, j) });
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn unslice(lanes: Ymm<Avx2>, states: &mut States, Sliced { words, .. }: &Sliced) {
    let (lower, upper) = states.split_at_mut(8);
    for first in pairs() {
        let mut vectors = [Ymm::ZERO; 8];
        unroll!(j in 4 => { [vectors[j], vectors[j + 4]] = lanes.unzip_bytes([words[first][j], words[first + 1][j]]) });
        transpose_bits(lanes, &mut vectors);
        unroll!(i in 8 => { lanes.write_halves(vectors[i], [&mut lower[i].0[8 * first..], &mut upper[i].0[8 * first..]]) });
    }
}

/// For slice `j` of a word that is rotated left by `bits`: the slice that it comes from, and how far that one's bytes turn.
#[inline(always)]
const fn origin(j: usize, bits: u32) -> (usize, usize) {
    let place = 64 + j - bits as usize;
    (place % 4, (32 - place / 4) % 16)
}

/// Sets slice `j` of each effect, from that slice of the parities and the one before.
#[cfg_attr(not(debug_assertions), inline(always))]
fn set_effects(lanes: Ymm<Avx2>, effects: &mut [Word; 5], parities: &[Word; 5], j: usize) {
    let (before, turn) = origin(j, 1);
    unroll!(x in 5 => {
        effects[x][j] = lanes.xor(parities[(x + 4) % 5][j], lanes.rotate_bytes(parities[(x + 1) % 5][before], turn));
    });
}

/// It finishes one slice of all words before the next, so that registers hold just a row, five parities and a few effects.
#[cfg_attr(not(debug_assertions), inline(always))]
fn round(lanes: Ymm<Avx2>, out: &mut Sliced, from: &Sliced, constant: &[[u8; 32]; 4]) {
    let mut parities = [[Ymm::ZERO; 4]; 5];
    unroll!(j in 4 => {
        // The 25 words need only 16 slices of effects. In this order of rows, at most four wait in registers for their second use.
        let mut read_effects = [[None; 4]; 5];
        unroll!(place in 5 => {
            let y = [0, 3, 4, 2, 1][place];
            let mut row = [Ymm::ZERO; 5];
            unroll!(x in 5 => {
                let index = source(x, y);
                let (k, turn) = origin(j, ROTATIONS[index]);
                let effect = match read_effects[index % 5][k] {
                    Some(effect) => effect,
                    None => *read_effects[index % 5][k].insert(lanes.read_afresh(&from.effects[index % 5][k])),
                };
                row[x] = lanes.rotate_bytes(lanes.xor(from.words[index][k], effect), turn);
            });
            unroll!(x in 5 => {
                let mut mixed = lanes.xor_not_and(row[x], row[(x + 1) % 5], row[(x + 2) % 5]);
                if (x, y) == (0, 0) {
                    mixed = lanes.xor(mixed, lanes.read_words(&constant[j]));
                }
                out.words[x + 5 * y][j] = mixed;
                parities[x][j] = lanes.in_order(lanes.xor(parities[x][j], mixed));
            });
        });
        if j > 0 {
            set_effects(lanes, &mut out.effects, &parities, j);
        }
    });
    set_effects(lanes, &mut out.effects, &parities, 0);
}

#[repr(align(32))]
struct Constants([[[u8; 32]; 4]; 24]);

/// The slices of each round's constant.
static CONSTANTS: Constants = {
    let (mut slices, mut place) = ([[[0; 32]; 4]; 24], 0);
    while place < 24 * 128 {
        let (number, j, byte) = (place / 128, place / 32 % 4, place % 32);
        slices[number][j][byte] = 0xff * (ROUND_CONSTANTS[number] >> (byte % 16 * 4 + j) & 1) as u8;
        place += 1;
    }
    Constants(slices)
};
