//! SHA-512 of several inputs at once, one in each lane. No crate offers that. The time depends only on their lengths.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod lanes;

use sha2::block_api::compress512;

use crate::cpu::Cpu;

/// The pieces of one input, of which any may be empty.
pub type Parts<'a> = [&'a [u8]; 5];

/// A hash that has taken a whole number of blocks.
#[derive(Clone, Copy)]
pub struct Start {
    state: [u64; 8],
    bytes: u64,
}

/// The first 64 bits after the point of the square roots of the first 8 primes.
#[rustfmt::skip]
const INITIAL_STATE: [u64; 8] = [
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1, 0x510e527fade682d1,
    0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
];

impl Start {
    pub const EMPTY: Self = Self { state: INITIAL_STATE, bytes: 0 };

    pub fn after(block: &[u8; 128]) -> Self {
        let mut state = INITIAL_STATE;
        compress512(&mut state, core::slice::from_ref(block));
        Self { state, bytes: 128 }
    }
}

/// One hash under way.
#[derive(Clone, Copy)]
struct Stream<'a> {
    state: [u64; 8],
    rest: Parts<'a>,
    /// Of the whole input.
    bits: u128,
    has_marked_end: bool,
    is_finished: bool,
}

impl<'a> Stream<'a> {
    fn new(start: &Start, parts: Parts<'a>) -> Self {
        let bytes = parts.iter().fold(u128::from(start.bytes), |sum, part| sum + part.len() as u128);
        Self { state: start.state, rest: parts, bits: 8 * bytes, has_marked_end: false, is_finished: false }
    }

    /// Writes over zeros the next block of the padded input, which the caller adds to the state.
    #[inline(always)]
    fn fill_next_block(&mut self, block: &mut [u8; 128]) {
        let mut filled = 0;
        for part in self.rest.iter_mut().filter(|part| !part.is_empty()) {
            let (fitting, rest) = part.split_at(part.len().min(128 - filled));
            block[filled..][..fitting.len()].copy_from_slice(fitting);
            filled += fitting.len();
            *part = rest;
        }
        if filled < 128 && !self.has_marked_end {
            block[filled] = 0x80;
            filled += 1;
            self.has_marked_end = true;
        }
        if filled <= 112 {
            block[112..].copy_from_slice(&self.bits.to_be_bytes());
            self.is_finished = true;
        }
    }
}

/// Writes the digest of what `start` has taken, followed by each input. There are at most `MAX_LANES` of those.
#[inline(never)]
pub fn digest_each(cpu: Cpu, out: &mut [[u8; 64]], start: &Start, inputs: &[Parts]) {
    let mut streams = [Stream::new(start, [&[]; 5]); crate::cpu::MAX_LANES];
    let streams = &mut streams[..inputs.len()];
    streams.iter_mut().zip(inputs).for_each(|(stream, &parts)| *stream = Stream::new(start, parts));
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    lanes::advance_together(cpu, streams);
    let _ = cpu;
    for (stream, out) in streams.iter_mut().zip(out) {
        while !stream.is_finished {
            let mut block = [0; 128];
            stream.fill_next_block(&mut block);
            compress512(&mut stream.state, &[block]);
        }
        out.as_chunks_mut().0.iter_mut().zip(stream.state).for_each(|(bytes, word)| *bytes = word.to_be_bytes());
    }
}

/// Every length around the ends of two blocks, with every number of inputs, which are of one length or of many.
#[test]
fn each_digest_is_that_of_its_input_alone() {
    use sha2::{Digest, Sha512};
    use std::vec::Vec;

    let mut rng = crate::testing::Seeded::new(512);
    let bytes = Vec::from_iter((0..500).map(|_| rng.word() as u8));
    let (first_block, bytes) = bytes.split_first_chunk().unwrap();
    for (length, cpu) in (0..300).flat_map(|length| Cpu::each().map(move |cpu| (length, cpu))) {
        for (start, taken, spread) in [(Start::EMPTY, &[][..], 0), (Start::after(first_block), first_block, 97)] {
            let inputs = Vec::from_iter((0..8 - length / 3 % 8 * (length % 3).min(1)).map(|lane| {
                let input = &bytes[lane..][..(length + spread * lane) % 300];
                let (head, tail) = input.split_at(input.len() / 3);
                [&[], head, &[], tail, &[]]
            }));
            let mut digests = [[0; 64]; 8];
            digest_each(cpu, &mut digests, &start, &inputs);
            for (digest, parts) in digests.iter().zip(&inputs) {
                assert_eq!(digest[..], Sha512::digest([taken, &parts.concat()].concat())[..], "{}", cpu.name());
            }
        }
    }
}
