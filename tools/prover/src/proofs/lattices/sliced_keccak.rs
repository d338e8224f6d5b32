//! Keccak-f\[1600\] on sixteen sliced states, bit by bit.
//!
//! Before each round the proof checks what the last step left, and puts new inputs in its place. So no bit's degree passes two.

use std::array::from_fn;
use std::cell::RefCell;

use anyhow::{Result, ensure};

use super::keccak::{Word, effects, round};
use crate::ir::matches;
use crate::machine::Argument::{Mutable, Value};
use crate::machine::{Call, Machine, NO_HOOK};
use crate::proofs::{Build, Subject};
use crate::words::{Bit, Byte, known};

const STATES: usize = 16;
/// Each state has 25 words and five effects.
const SLICED_BYTES: usize = STATES * 30 * 8;

/// The lowest bit comes first.
type Bits = Vec<Bit>;
type State = [Bits; 25];

impl Word for Bits {
    fn constant(constant: u64) -> Self {
        (0..64).map(|place| Bit::constant(constant >> place & 1 == 1)).collect()
    }

    fn xor(&self, other: &Self) -> Self {
        self.iter().zip(other).map(|(a, b)| a.xor(b)).collect()
    }

    fn rotate_left(&self, count: u32) -> Self {
        (0..64).map(|place| self[(place + 64 - count as usize) % 64].clone()).collect()
    }
}

fn any_words<const COUNT: usize>(machine: &mut Machine) -> [Bits; COUNT] {
    from_fn(|_| (0..64).map(|_| machine.words.bits.input()).collect())
}

/// The bits of each state's words and effects, in the order of the kernel's memory.
fn sliced(states: &[(State, [Bits; 5])]) -> Bits {
    let bit = |place: usize| {
        let (word, slice, half, byte) = (place >> 10, place >> 8 & 3, place >> 7 & 1, place >> 3 & 15);
        let (words, effects) = &states[8 * half + place % 8];
        words.get(word).unwrap_or_else(|| &effects[word - 25])[4 * byte + slice].clone()
    };
    (0..8 * SLICED_BYTES).map(bit).collect()
}

pub fn permutation(build: &Build, (function, _): Subject) -> Result<()> {
    let mut machine = build.machine();
    let states: [State; STATES] = from_fn(|_| any_words(&mut machine));
    let bytes = states.each_ref().map(|state| machine.words.write_bits(&state.concat()));
    let addresses = machine.place_each(bytes.iter().map(Vec::as_slice));

    let progress = RefCell::new((states, 0));
    let at_each_round = |machine: &mut Machine, call: &Call| {
        if matches("mlkem::round", &call.function.title).is_none() {
            return Ok(None);
        }
        let (wanted, number) = &mut *progress.borrow_mut();
        let (address, found) = (machine.number(call, 1)?, machine.argument(call, 1, SLICED_BYTES)?);
        let expected = sliced(&wanted.each_ref().map(|state| (state.clone(), effects(state))));
        ensure!(
            machine.words.read_bits(&found)? == expected,
            "round {number} starts from other bits than the standard's"
        );

        let inputs: [_; STATES] = from_fn(|_| (any_words(machine), any_words(machine)));
        let bytes = machine.words.write_bits(&sliced(&inputs));
        machine.memory.store(address, &bytes)?;
        let and =
            |a: &Bits, b: &Bits| a.iter().zip(b).map(|(a, b)| a.and(b).expect("both are sums of inputs")).collect();
        *wanted = inputs.each_ref().map(|(words, effects)| round(words, effects, *number, and));
        *number += 1;
        machine.proceed(call, NO_HOOK).map(Some)
    };
    let slicer = &mut vec![Byte::UNDEFINED; 2 * SLICED_BYTES];
    machine.call(function, &mut [Mutable(slicer), Value(&addresses)], &at_each_round)?;

    let (wanted, rounds) = progress.into_inner();
    ensure!(rounds == 24, "it has {rounds} rounds");
    for (state, address) in wanted.iter().zip(addresses.chunks(build.program.pointer_bytes())) {
        let found = machine.memory.at(known(address).expect("it was just placed") as usize, 200)?.to_vec();
        ensure!(machine.words.read_bits(&found)? == state.concat(), "it is not the standard's permutation");
    }
    Ok(())
}
