//! Hashes whose output fits one block.

use arith::cpu::Cpu;

use super::{Queue, State, Stream};

/// One of the functions of FIPS 202.
#[derive(Clone, Copy)]
pub struct Function {
    /// The bytes of a block.
    pub rate: u8,
    /// The bits that follow the input, with the first of the padding.
    suffix: u8,
}

pub const SHA3_256: Function = Function { rate: 136, suffix: 0x06 };
pub const SHA3_512: Function = Function { rate: 72, suffix: 0x06 };
pub const SHAKE128: Function = Function { rate: 168, suffix: 0x1f };
pub const SHAKE256: Function = Function { rate: 136, suffix: 0x1f };

impl Function {
    /// Adds as much of `input` as fits to the block, from `start` on. Gives the rest, or `None` once it has added the padding.
    #[inline(always)]
    pub(crate) fn absorb<'a>(self, state: &mut State, start: usize, input: &'a [u8]) -> Option<&'a [u8]> {
        let block = &mut state.0[start..self.rate.into()];
        block.iter_mut().zip(input).for_each(|(byte, addend)| *byte ^= addend);
        let rest = input.get(block.len()..);
        if rest.is_none() {
            block[input.len()] ^= self.suffix;
            block[block.len() - 1] ^= 0x80;
        }
        rest
    }

    /// Fills `out`, which is at most a block, with the hash of all the parts.
    pub fn digest(self, cpu: Cpu, out: &mut [u8], parts: &[&[u8]]) {
        let (mut state, mut start) = (State::ZERO, 0);
        let permute = |state: &mut State| Queue::new(core::slice::from_mut(state), &mut [Input::LAST]).finish(cpu);
        for byte in parts.iter().copied().flatten() {
            state.0[start] ^= byte;
            start += 1;
            if start == usize::from(self.rate) {
                permute(&mut state);
                start = 0;
            }
        }
        self.absorb(&mut state, start, &[]);
        permute(&mut state);
        out.copy_from_slice(&state.0[..out.len()]);
    }
}

/// What a hash has yet to absorb.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    function: Function,
    rest: Option<&'a [u8]>,
    is_waiting: bool,
}

impl Input<'_> {
    /// Of a state that holds its last block.
    const LAST: Self = Self { function: SHAKE256, rest: None, is_waiting: true };
    /// Of a state that is not in use. It is all zeros, which are quick to write.
    const NONE: Self = Self { function: Function { rate: 0, suffix: 0 }, rest: None, is_waiting: false };
}

impl Stream for Input<'_> {
    #[inline(always)]
    fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    #[inline(always)]
    fn advance(&mut self, _: Cpu, state: &mut State) {
        match self.rest {
            Some(rest) => self.rest = self.function.absorb(state, 0, rest),
            None => self.is_waiting = false,
        }
    }
}

/// Up to `EACH` hashes for each of `ITEMS` items, numbered in the order in which they were started.
pub struct Hashes<'a, const ITEMS: usize, const EACH: usize = 1> {
    states: [[State; EACH]; ITEMS],
    inputs: [[Input<'a>; EACH]; ITEMS],
    count: usize,
}

impl<'a, const ITEMS: usize, const EACH: usize> Hashes<'a, ITEMS, EACH> {
    pub const NONE: Self =
        Self { states: [[State::ZERO; EACH]; ITEMS], inputs: [[Input::NONE; EACH]; ITEMS], count: 0 };

    /// Starts the hash of `prefix`, which is shorter than a block, and then `input`.
    #[inline(always)]
    pub fn start(&mut self, function: Function, prefix: &[u8], input: &'a [u8]) {
        let state = &mut self.states.as_flattened_mut()[self.count];
        state.0[..prefix.len()].copy_from_slice(prefix);
        let rest = function.absorb(state, prefix.len(), input);
        self.inputs.as_flattened_mut()[self.count] = Input { function, rest, is_waiting: true };
        self.count += 1;
    }

    #[inline(always)]
    pub(crate) fn queue(&mut self) -> Queue<'_, Input<'a>> {
        Queue::new(&mut self.states.as_flattened_mut()[..self.count], &mut self.inputs.as_flattened_mut()[..self.count])
    }

    #[inline(always)]
    pub fn finish(&mut self, cpu: Cpu) {
        self.queue().finish(cpu);
    }

    /// Once they have finished, each state opens with its output.
    #[inline(always)]
    pub fn outputs(&self) -> &[State] {
        &self.states.as_flattened()[..self.count]
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use arith::testing::Seeded;
    use sha3::Digest;
    use sha3::digest::ExtendableOutput;

    use super::*;

    fn by_another_library(input: &[u8]) -> [[u8; 32]; 4] {
        let mut digests: [[u8; 32]; 4] = [sha3::Sha3_256::digest(input).into(); 4];
        digests[1].copy_from_slice(&sha3::Sha3_512::digest(input)[..32]);
        sha3::Shake128::digest_xof(input, &mut digests[2]);
        sha3::Shake256::digest_xof(input, &mut digests[3]);
        digests
    }

    /// Every length around the ends of two blocks, in every lane, and with each number of lanes in use.
    #[test]
    fn unlike_hashes_that_share_permutations_are_each_right() {
        let mut rng = Seeded::new(1600);
        let bytes = Vec::from_iter((0..400).map(|_| rng.word() as u8));
        let functions = [SHA3_256, SHA3_512, SHAKE128, SHAKE256];
        let cpus = || Cpu::each().chain([Cpu::current().of_other_width()]);
        for (length, cpu) in (0..350).flat_map(|length| cpus().map(move |cpu| (length, cpu))) {
            let counts = [1 + length % 9, length / 9 % 4];
            let input = |queue: usize, index: usize| &bytes[index..][..(length + 131 * queue * index) % 350];
            let mut both = [const { Hashes::<9>::NONE }; 2];
            for (queue, index) in (0..2).flat_map(|queue| (0..counts[queue]).map(move |index| (queue, index))) {
                let (prefix, rest) = input(queue, index).split_at(input(queue, index).len().min(index));
                both[queue].start(functions[index % 4], prefix, rest);
            }
            let [first, second] = &mut both;
            let mut beside = second.queue();
            first.queue().finish_beside(cpu, &mut beside);
            beside.finish(cpu);
            for (queue, hashes) in both.iter().enumerate() {
                for (index, state) in hashes.outputs().iter().enumerate() {
                    assert_eq!(state.0[..32], by_another_library(input(queue, index))[index % 4], "{}", cpu.name());
                }
            }
        }
    }

    #[test]
    fn parts_are_hashed_as_one_input() {
        for length in [0, 135, 136, 137, 272] {
            let (input, mut digest) = (Vec::from_iter((0..length).map(|byte| byte as u8)), [0; 32]);
            SHAKE256.digest(Cpu::current(), &mut digest, &[&input[..length / 3], &[], &input[length / 3..]]);
            assert_eq!(digest, by_another_library(&input)[3]);
        }
    }
}
