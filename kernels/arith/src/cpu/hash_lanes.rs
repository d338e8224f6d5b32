//! Lanes that each hold a state of one hash function.

use super::{Gpr, Lanes, MAX_LANES};

pub trait HashLanes: Lanes {
    /// The first `COUNT` little-endian words.
    fn read_words(self, bytes: &[u8]) -> Self::Vector;
    fn write_words(self, a: Self::Vector, out: &mut [u8]);
    /// Among the first `COUNT` vectors, lane `j` of vector `i` trades places with lane `i` of vector `j`.
    fn transpose(self, vectors: &mut [Self::Vector; MAX_LANES]);

    /// Rotates each lane by fewer than 64 bits.
    #[inline(always)]
    fn rotate_left(self, a: Self::Vector, bits: u32) -> Self::Vector {
        if bits == 0 { a } else { self.or(self.shift_left(a, bits), self.shift_right(a, 64 - bits)) }
    }

    #[inline(always)]
    fn xor_three(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.xor(self.xor(a, b), c)
    }

    /// `a ^ (!b & c)`.
    #[inline(always)]
    fn xor_not_and(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.xor(a, self.and(self.xor(b, self.splat(u64::MAX)), c))
    }
}

/// The truth tables of those two, for AVX-512. The compiler finds only some of the places where one instruction would do.
#[cfg(target_arch = "x86_64")]
pub(super) mod truth_table {
    const OPERANDS: [i32; 3] = [0xf0, 0xcc, 0xaa];
    pub const XOR_THREE: i32 = OPERANDS[0] ^ OPERANDS[1] ^ OPERANDS[2];
    pub const XOR_NOT_AND: i32 = OPERANDS[0] ^ (!OPERANDS[1] & OPERANDS[2]);
}

impl<S: Gpr> HashLanes for S {
    #[inline(always)]
    fn read_words(self, bytes: &[u8]) -> u64 {
        u64::from_le_bytes(bytes.as_chunks().0[0])
    }

    #[inline(always)]
    fn write_words(self, a: u64, out: &mut [u8]) {
        out.as_chunks_mut().0[0] = a.to_le_bytes();
    }

    #[inline(always)]
    fn transpose(self, _: &mut [u64; MAX_LANES]) {}
}
