//! What the permutation needs of lanes: to take and return states, and to say when a word is rotated.
//!
//! An instruction of AArch64 rotates its last operand for nothing. So there general registers leave out ρ, and each later use of a
//! word makes up the rotation that it is owed.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use arith::cpu::x86::{Avx2, Avx512, Ymm, Zmm};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use arith::cpu::{Beside, arm::NeonLanes};
use arith::cpu::{HashLanes, Lanes, MAX_LANES, Portable};

use super::State;

pub type Words<L> = [<L as Lanes>::Vector; 25];

pub trait RoundLanes: Lanes {
    /// Whether a round keeps the order in which it is written. The words then just fit AArch64's registers, where the compiler's own
    /// order spills a quarter of them.
    const IS_PINNED: bool;

    #[inline(always)]
    fn pinned(self, a: Self::Vector) -> Self::Vector {
        if Self::IS_PINNED { self.in_order(a) } else { a }
    }

    fn load_states(self, states: &[Option<&mut State>]) -> Words<Self>;
    fn store_states(self, words: &Words<Self>, states: &mut [Option<&mut State>]);

    /// Rotates left in the lanes that owe nothing.
    fn early(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Rotates left in the others.
    fn late(self, a: Self::Vector, bits: u32) -> Self::Vector;
    fn xor_of_three(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// `a ^ (!b & c)`, of words that are owed these rotations. The result is owed that of `a`.
    fn chi(self, words: [Self::Vector; 3], owed: [u32; 3]) -> Self::Vector;
}

/// Lanes of one kind.
pub trait Uniform: HashLanes {
    const OWES: bool = false;
}

impl Uniform for Portable {
    const OWES: bool = cfg!(target_arch = "aarch64");
}
#[cfg(target_arch = "x86_64")]
impl Uniform for arith::cpu::x86::Adx {}
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Uniform for Ymm<Avx2> {}
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Uniform for Ymm<Avx512> {}
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
impl Uniform for Zmm<Avx512, 8> {}
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl Uniform for NeonLanes<1> {}

impl<L: Uniform> RoundLanes for L {
    const IS_PINNED: bool = L::OWES;

    #[inline(always)]
    fn load_states(self, states: &[Option<&mut State>]) -> Words<L> {
        load(self, states)
    }

    #[inline(always)]
    fn store_states(self, words: &Words<L>, states: &mut [Option<&mut State>]) {
        store(self, words, states);
    }

    #[inline(always)]
    fn early(self, a: L::Vector, bits: u32) -> L::Vector {
        if L::OWES { a } else { self.rotate_left(a, bits % 64) }
    }

    #[inline(always)]
    fn late(self, a: L::Vector, bits: u32) -> L::Vector {
        if L::OWES { self.rotate_left(a, bits % 64) } else { a }
    }

    #[inline(always)]
    fn xor_of_three(self, a: L::Vector, b: L::Vector, c: L::Vector) -> L::Vector {
        // The compiler would first add `b` and `c`, of which only one can be rotated for nothing.
        if L::OWES { self.hidden(self.xor(self.hidden(self.xor(a, b)), c)) } else { self.xor_three(a, b, c) }
    }

    #[inline(always)]
    fn chi(self, [a, b, c]: [L::Vector; 3], [to_a, to_b, to_c]: [u32; 3]) -> L::Vector {
        if !L::OWES {
            return self.xor_not_and(a, b, c);
        }
        let masked = self.and(c, self.xor(self.late(b, 64 + to_b - to_c), self.splat(u64::MAX)));
        self.xor(a, self.late(masked, 64 + to_c - to_a))
    }
}

/// Two states in NEON and a third in general registers, for ARM's own cores. Only one of their vector pipes has the instructions
/// for SHA-3, so it is left the rotations, and the compiler is kept from joining the sums.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl RoundLanes for Beside<NeonLanes<1>, Portable> {
    const IS_PINNED: bool = true;

    #[inline(always)]
    fn load_states(self, states: &[Option<&mut State>]) -> Words<Self> {
        let (two, third) = (load(self.0, states), load(self.1, &states[2..]));
        let mut words = [(two[0], third[0]); 25];
        unroll!(y in 5 => { unroll!(x in 5 => { words[x + 5 * y] = (two[x + 5 * y], third[x + 5 * y]) }) });
        words
    }

    #[inline(always)]
    fn store_states(self, words: &Words<Self>, states: &mut [Option<&mut State>]) {
        let (mut two, mut third) = ([words[0].0; 25], [words[0].1; 25]);
        unroll!(y in 5 => { unroll!(x in 5 => { (two[x + 5 * y], third[x + 5 * y]) = words[x + 5 * y] }) });
        store(self.0, &two, states);
        store(self.1, &third, &mut states[2..]);
    }

    #[inline(always)]
    fn early(self, a: Self::Vector, bits: u32) -> Self::Vector {
        (self.0.early(a.0, bits), a.1)
    }

    #[inline(always)]
    fn late(self, a: Self::Vector, bits: u32) -> Self::Vector {
        (a.0, self.1.late(a.1, bits))
    }

    #[inline(always)]
    fn xor_of_three(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        let two = self.0;
        (two.hidden(two.xor(two.hidden(two.xor(a.0, b.0)), c.0)), self.1.xor_of_three(a.1, b.1, c.1))
    }

    #[inline(always)]
    fn chi(self, [a, b, c]: [Self::Vector; 3], owed: [u32; 3]) -> Self::Vector {
        let two = self.0;
        let masked = two.hidden(two.and(c.0, two.xor(b.0, two.splat(u64::MAX))));
        (two.hidden(two.xor(a.0, masked)), self.1.chi([a.1, b.1, c.1], owed))
    }
}

/// A lane without a state repeats the first.
#[cfg_attr(not(debug_assertions), inline(always))]
fn load<L: HashLanes>(lanes: L, states: &[Option<&mut State>]) -> Words<L> {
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
fn store<L: HashLanes>(lanes: L, words: &Words<L>, states: &mut [Option<&mut State>]) {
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
