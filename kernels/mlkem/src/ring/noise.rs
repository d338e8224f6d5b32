//! The centred binomial distribution of width 2, which is all that ML-KEM-768 and ML-KEM-1024 use.

use arith::cpu::I16Groups;

use super::N;
use super::packing::unpack;
use crate::keccak::State;

/// Each coefficient plus 2, in four bits. The padding lets the last vector be read like the others.
pub struct Noise([u8; N / 2 + 16]);

impl Noise {
    /// A coefficient is the weight of two bits of the output, less that of the next two.
    #[inline(always)]
    pub fn new(output: &State) -> Self {
        let mut nibbles = [0; _];
        for (nibbles, bits) in nibbles.as_chunks_mut().0.iter_mut().zip(output.0[..N / 2].as_chunks().0) {
            let bits = u64::from_le_bytes(*bits);
            let weights = bits.wrapping_sub(bits >> 1 & 0x5555_5555_5555_5555);
            let added = (weights & 0x3333_3333_3333_3333).wrapping_add(0x2222_2222_2222_2222);
            *nibbles = added.wrapping_sub(weights >> 2 & 0x3333_3333_3333_3333).to_le_bytes();
        }
        Self(nibbles)
    }

    /// Coefficients from -2 to 2.
    #[inline(always)]
    pub fn get<L: I16Groups>(&self, lanes: L, place: usize) -> L::I16s {
        lanes.sub(unpack::<L, 4>(lanes, &self.0, place), lanes.splat(2))
    }
}
