//! The compression function of FIPS 180-4, on a state in each lane.

use super::Stream;
use crate::cpu::x86::{Ymm, Zmm};
use crate::cpu::{Cpu, HashLanes, MAX_LANES};
use crate::field::words::transpose;

/// Adds blocks to the streams for as long as enough of them have any. Fewer are quicker one at a time.
pub fn advance_together(cpu: Cpu, streams: &mut [Stream]) {
    if let Some(avx512) = cpu.avx512() {
        advance(Zmm::<_, 8>(avx512), streams, 2);
    } else if let Some(avx2) = cpu.avx2() {
        streams.chunks_mut(4).for_each(|streams| advance(Ymm(avx2), streams, 3));
    }
}

#[inline(always)]
fn advance<L: HashLanes>(lanes: L, streams: &mut [Stream], fewest: usize) {
    if streams.iter().filter(|stream| !stream.is_finished).count() < fewest {
        return;
    }
    outlined!(lanes => {
        let mut states = [[0; 8]; MAX_LANES];
        states.iter_mut().zip(&*streams).for_each(|(state, stream)| *state = stream.state);
        let mut state = transpose(lanes, &states);
        while add_one_block(lanes, &mut state, streams) >= fewest {}
        let mut words = [[0; MAX_LANES]; 8];
        unroll!(i in 8 => { words[i] = lanes.store(state[i]) });
        for (lane, stream) in streams.iter_mut().enumerate().take(L::COUNT) {
            stream.state = words.map(|words| words[lane]);
        }
    });
}

/// Gives the number of streams that have more blocks. One that had finished keeps its state.
#[cfg_attr(not(debug_assertions), inline(always))]
fn add_one_block<L: HashLanes>(lanes: L, state: &mut [L::Vector; 8], streams: &mut [Stream]) -> usize {
    let (mut lanes_in_use, mut unfinished) = (0, 0);
    let mut blocks = [[0; 128]; MAX_LANES];
    for (lane, stream) in streams.iter_mut().enumerate().filter(|(_, stream)| !stream.is_finished) {
        lanes_in_use |= 1 << lane;
        stream.fill_next_block(&mut blocks[lane]);
        unfinished += usize::from(!stream.is_finished);
    }
    // Lanes read little-endian words.
    for word in blocks[..L::COUNT].as_flattened_mut().as_chunks_mut().0 {
        *word = u64::from_be_bytes(*word).to_le_bytes();
    }
    let mut schedule = [state[0]; 16];
    unroll!(part in 16 / L::COUNT => {
        let mut square = [state[0]; MAX_LANES];
        unroll!(lane in L::COUNT => { square[lane] = lanes.read_words(&blocks[lane][8 * L::COUNT * part..]) });
        lanes.transpose(&mut square);
        schedule[L::COUNT * part..][..L::COUNT].copy_from_slice(&square[..L::COUNT]);
    });

    let mut mixed = *state;
    rounds(lanes, &mut mixed, &mut schedule);
    let own_bits = lanes.hidden(lanes.and(lanes.splat(lanes_in_use), lanes.load([1, 2, 4, 8, 16, 32, 64, 128])));
    let is_in_use = lanes.mask(lanes.sub(lanes.splat(0), own_bits), 63);
    unroll!(i in 8 => { state[i] = lanes.select(is_in_use, state[i], lanes.add(state[i], mixed[i])) });
    unfinished
}

/// `schedule` starts as the block, and always has the next sixteen words, each in the place of its round modulo 16.
#[cfg_attr(not(debug_assertions), inline(always))]
fn rounds<L: HashLanes>(lanes: L, state: &mut [L::Vector; 8], schedule: &mut [L::Vector; 16]) {
    for (eighth, constants) in ROUND_CONSTANTS.as_chunks::<8>().0.iter().enumerate() {
        unroll!(step in 8 => {
            // The words stay in their places, and their names move along by one in each round.
            let (a, b, c, d) = ((8 - step) % 8, (9 - step) % 8, (10 - step) % 8, (11 - step) % 8);
            let (e, f, g, h) = ((12 - step) % 8, (13 - step) % 8, (14 - step) % 8, (15 - step) % 8);
            let round = 8 * eighth + step;
            let word = schedule[round % 16];
            let choice = lanes.xor(state[g], lanes.and(state[e], lanes.xor(state[f], state[g])));
            let majority = lanes.xor(state[b], lanes.and(lanes.xor(state[a], state[b]), lanes.xor(state[b], state[c])));
            let known_early = lanes.add(state[h], lanes.add(word, lanes.splat(constants[step])));
            let sum = lanes.add(lanes.add(known_early, choice), big_sigma(lanes, state[e], [14, 18, 41]));
            state[d] = lanes.add(state[d], sum);
            state[h] = lanes.add(sum, lanes.add(majority, big_sigma(lanes, state[a], [28, 34, 39])));
            if eighth < 8 {
                let older = lanes.add(word, small_sigma(lanes, schedule[(round + 1) % 16], [1, 8, 7]));
                let newer = small_sigma(lanes, schedule[(round + 14) % 16], [19, 61, 6]);
                schedule[round % 16] = lanes.add(lanes.add(older, schedule[(round + 9) % 16]), newer);
            }
        });
    }
}

/// The sum of three rotations to the right.
#[cfg_attr(not(debug_assertions), inline(always))]
fn big_sigma<L: HashLanes>(lanes: L, a: L::Vector, [i, j, k]: [u32; 3]) -> L::Vector {
    lanes.xor_three(lanes.rotate_left(a, 64 - i), lanes.rotate_left(a, 64 - j), lanes.rotate_left(a, 64 - k))
}

/// The sum of two rotations and a shift to the right.
#[cfg_attr(not(debug_assertions), inline(always))]
fn small_sigma<L: HashLanes>(lanes: L, a: L::Vector, [i, j, shift]: [u32; 3]) -> L::Vector {
    lanes.xor_three(lanes.rotate_left(a, 64 - i), lanes.rotate_left(a, 64 - j), lanes.shift_right(a, shift))
}

/// The first 64 bits after the point of the cube roots of the first 80 primes.
#[rustfmt::skip]
const ROUND_CONSTANTS: [u64; 80] = [
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
    0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
    0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
    0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
    0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
    0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
    0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
    0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
    0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
    0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
    0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
    0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
    0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817,
];
