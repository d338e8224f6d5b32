//! All 24 rounds of Keccak-f\[1600\], against the steps of FIPS 202.

use std::array::from_fn;

use anyhow::{Result, ensure};

use crate::machine::Argument::{Number, Value};
use crate::machine::NO_HOOK;
use crate::proofs::fields::Vector;
use crate::proofs::{Build, Subject};
use crate::words::{Boolean, known};

/// Word `x + 5y` is in column `x` and row `y`.
type State = [Boolean; 25];

/// The linear operations on a word.
pub trait Word: Clone {
    fn constant(constant: u64) -> Self;
    fn xor(&self, other: &Self) -> Self;
    fn rotate_left(&self, count: u32) -> Self;
}

impl Word for Boolean {
    fn constant(constant: u64) -> Self {
        Self::constant(constant)
    }

    fn xor(&self, other: &Self) -> Self {
        self.xor(other)
    }

    fn rotate_left(&self, count: u32) -> Self {
        self.rotate_left(count)
    }
}

/// The standard's table 2, in that order.
const OFFSETS: [u32; 25] =
    [0, 1, 190, 28, 91, 36, 300, 6, 55, 276, 3, 10, 171, 153, 231, 105, 45, 15, 21, 136, 210, 66, 253, 120, 78];

/// Its algorithm 5: bit 0 of x^t modulo x⁸ + x⁶ + x⁵ + x⁴ + 1.
fn rc(t: u32) -> u64 {
    (0..t % 255).fold(1, |register, _| if register & 0x80 == 0 { register << 1 } else { register << 1 ^ 0x171 }) & 1
}

/// What θ adds to each word of a column.
pub fn effects<W: Word>(a: &[W; 25]) -> [W; 5] {
    let c: [_; 5] = from_fn(|x| (1..5).fold(a[x].clone(), |sum, y| sum.xor(&a[x + 5 * y])));
    from_fn(|x| c[(x + 4) % 5].xor(&c[(x + 1) % 5].rotate_left(1)))
}

pub fn round<W: Word>(a: &[W; 25], effects: &[W; 5], number: u32, mut and: impl FnMut(&W, &W) -> W) -> [W; 25] {
    let rho: [_; 25] = from_fn(|k| a[k].xor(&effects[k % 5]).rotate_left(OFFSETS[k] % 64));
    let pi = |x: usize, y: usize| &rho[(x + 3 * y) % 5 + 5 * (x % 5)];
    let mut chi = from_fn(|k| {
        let (x, y) = (k % 5, k / 5);
        pi(x, y).xor(&and(&pi(x + 1, y).xor(&W::constant(u64::MAX)), pi(x + 2, y)))
    });
    chi[0] = chi[0].xor(&W::constant((0..7).map(|j| rc(j + 7 * number) << ((1 << j) - 1)).sum()));
    chi
}

pub fn permutation(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, count) = (build.machine(), Vector::of(wildcards[0])?.lanes.len());
    let states = Vec::from_iter((0..count).map(|_| -> State { from_fn(|_| machine.words.gates.input()) }));
    let mut write =
        |state: &State| Vec::from_iter(state.iter().flat_map(|word| machine.words.write_boolean(word.clone())));
    let bytes = Vec::from_iter(states.iter().map(&mut write));
    let addresses = machine.place_each(bytes.iter().map(Vec::as_slice));
    machine.call(function, &mut [Value(&addresses), Number(count)], NO_HOOK)?;

    for (state, address) in states.into_iter().zip(addresses.chunks(build.program.pointer_bytes())) {
        let wanted = (0..24)
            .fold(state, |state, number| round(&state, &effects(&state), number, |a, b| machine.words.gates.and(a, b)));
        let found = machine.memory.at(known(address).expect("it was just placed") as usize, 200)?.to_vec();
        let is_right =
            found.chunks(8).zip(&wanted).all(|(word, wanted)| machine.words.read_boolean(word) == Some(wanted));
        ensure!(is_right, "it is not the standard's permutation");
    }
    Ok(())
}
