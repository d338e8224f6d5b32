//! The public matrix, whose entries are sampled from SHAKE128 by rejection.
//!
//! The time and the addresses depend on the seed ρ, which is part of the public key.

use arith::cpu::i16_groups::MAX_I16_LANES;
use arith::cpu::{Cpu, I16Groups, with_i16_groups};

use crate::keccak::{Queue, SHAKE128, State, Stream};
use crate::ring::packing::unpack;
use crate::ring::{N, Q};

/// The 12-bit numbers in a block.
const CANDIDATES: usize = SHAKE128.rate as usize * 8 / 12;

/// A transformed polynomial.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Entry {
    /// Past the coefficients there is room for one vector more, so that the sampler need not look where it writes.
    numbers: [i16; N + MAX_I16_LANES],
    count: usize,
}

impl Entry {
    pub const EMPTY: Self = Self { numbers: [0; _], count: 0 };

    #[inline(always)]
    pub fn get<L: I16Groups>(&self, lanes: L, place: usize) -> L::I16s {
        lanes.read(&self.numbers[place..])
    }

    #[inline(always)]
    fn take_block_vartime<L: I16Groups>(&mut self, lanes: L, block: &State) {
        // A block ends in the middle of a vector of 32 lanes, and nothing is below the limit of the lanes past it.
        static LIMITS: [i16; CANDIDATES.next_multiple_of(MAX_I16_LANES)] = {
            let (mut limits, mut place) = ([0; _], 0);
            while place < CANDIDATES {
                (limits[place], place) = (Q, place + 1);
            }
            limits
        };
        lanes.outlined(
            #[inline(always)]
            move || {
                // Reading all first keeps the loads from waiting on stores whose places are not yet known.
                let mut candidates = [lanes.splat(0); CANDIDATES / 16];
                let candidates = &mut candidates[..CANDIDATES.div_ceil(L::COUNT)];
                unroll!(index in CANDIDATES.div_ceil(L::COUNT) => {
                    candidates[index] = lanes.hidden(unpack::<L, 12>(lanes, &block.0, index * L::COUNT));
                });
                let mut count = self.count;
                for (index, &candidates) in candidates.iter().enumerate() {
                    count = count.min(N);
                    let limits = lanes.read(&LIMITS[index * L::COUNT..]);
                    count += lanes.keep_below_vartime(candidates, limits, &mut self.numbers[count..]);
                }
                self.count = count;
            },
        );
    }
}

/// No number of blocks is always enough. One entry in 120 needs a fourth.
impl Stream for Entry {
    #[inline(always)]
    fn is_waiting(&self) -> bool {
        self.count < N
    }

    #[inline]
    fn advance(&mut self, cpu: Cpu, state: &mut State) {
        with_i16_groups!(cpu, |lanes| self.take_block_vartime(lanes, state));
    }
}

/// By row, and then by column.
pub type Matrix<const K: usize> = [[Entry; K]; K];

/// The sponge of each entry.
pub type Sponges<const K: usize> = [[State; K]; K];

/// The streams that make these the matrices of the seeds, once they have finished. There may be fewer seeds than matrices.
#[inline]
pub fn sample<'a, 'b, const K: usize>(
    matrices: &'a mut [Matrix<K>],
    sponges: &'a mut [Sponges<K>],
    rhos: impl ExactSizeIterator<Item = &'b [u8; 32]>,
) -> Queue<'a, Entry> {
    let (matrices, sponges) = (&mut matrices[..rhos.len()], &mut sponges[..rhos.len()]);
    for ((matrix, sponges), rho) in matrices.iter_mut().zip(&mut *sponges).zip(rhos) {
        for row in 0..K {
            for column in 0..K {
                let sponge = &mut sponges[row][column];
                *sponge = State::ZERO;
                sponge.0[..32].copy_from_slice(rho);
                SHAKE128.absorb(sponge, 32, &[column as u8, row as u8]);
                matrix[row][column].count = 0;
            }
        }
    }
    Queue::new(sponges.as_flattened_mut().as_flattened_mut(), matrices.as_flattened_mut().as_flattened_mut())
}

/// A fifth block has probability 2^-105, so only a made-up stream reaches it.
#[test]
fn an_entry_takes_blocks_until_it_is_full() {
    use std::vec::Vec;

    for cpu in Cpu::each() {
        let (mut entry, mut expected, mut blocks) = (Entry::EMPTY, Vec::new(), 0);
        while entry.is_waiting() {
            // One number in four is below q. The capacity is zeros, which would pass if they were read.
            let numbers =
                (0..CANDIDATES as u32).map(|i| if i % 4 == blocks % 4 { 3328 - i - blocks } else { 3329 + i % 3 });
            let (numbers, mut block) = (Vec::from_iter(numbers), State::ZERO);
            for (bytes, pair) in block.0.chunks_mut(3).zip(numbers.chunks(2)) {
                bytes.copy_from_slice(&(pair[0] | pair[1] << 12).to_le_bytes()[..3]);
            }
            entry.advance(cpu, &mut block);
            expected.extend(numbers.iter().map(|&number| number as i16).filter(|&number| number < Q));
            blocks += 1;
        }
        assert_eq!((blocks, &entry.numbers[..N]), (10, &expected[..N]), "{}", cpu.name());
    }
}
