//! Where each type of `Lanes` keeps its lanes.

use anyhow::{Result, bail};

use crate::algebra::{Interval, Polynomial};
use crate::ir::TypeName;
use crate::machine::Argument::{Number, Value};
use crate::machine::{Machine, NO_HOOK};
use crate::words::{Byte, Bytes};

#[derive(Clone)]
pub struct Vector {
    name: String,
    pub length: usize,
    /// The offset of each lane's word. Paired lanes have two.
    pub lanes: Vec<Vec<usize>>,
}

impl Vector {
    pub fn of(name: &str) -> Result<Self> {
        let plain = |count: usize| (8 * count, Vec::from_iter((0..count).map(|lane| vec![8 * lane])));
        let TypeName(head, arguments) = TypeName::of(name);
        let (length, lanes) = match (head, &arguments[..]) {
            ("Portable" | "Adx", []) => plain(1),
            ("NeonLanes", ["1"]) => plain(2),
            ("Ymm", [_]) | ("NeonLanes", ["2"]) => plain(4),
            ("Zmm", [_]) => plain(8),
            ("Zmm", [_, "4"]) => (64, Vec::from_iter((0..4).map(|lane| vec![8 * lane, 32 + 8 * lane]))),
            ("Beside", ["NeonLanes<1>", "Portable"]) => (32, plain(3).1),
            _ => bail!("the lanes {name} have no proof"),
        };
        Ok(Self { name: name.into(), length, lanes })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The vector that has these eight bytes in each lane.
    pub fn with_words(&self, mut word: impl FnMut(usize) -> Bytes) -> Bytes {
        let mut bytes = vec![Byte::UNDEFINED; self.length];
        for (lane, places) in self.lanes.iter().enumerate() {
            let word = word(lane);
            places.iter().for_each(|&place| bytes[place..][..8].copy_from_slice(&word));
        }
        bytes
    }

    /// Any vector, and the low bit of each lane. With `is_shared`, all lanes are alike.
    pub fn with_any_bits(&self, machine: &mut Machine, is_shared: bool) -> (Vec<Polynomial>, Bytes) {
        let mut lanes = Vec::<(Polynomial, Bytes)>::new();
        for _ in &self.lanes {
            let [bit, rest] = [1, 63].map(|bits| machine.words.algebra.input(Interval::unsigned(bits)));
            let own = (bit.clone(), machine.words.write((&rest << 1) + bit, 8));
            lanes.push(lanes.first().filter(|_| is_shared).cloned().unwrap_or(own));
        }
        (lanes.iter().map(|(bit, _)| bit.clone()).collect(), self.with_words(|lane| lanes[lane].1.clone()))
    }

    /// Any mask, as the lanes themselves make it, and its bits.
    pub fn any_mask(&self, machine: &mut Machine) -> Result<(Vec<Polynomial>, Bytes)> {
        let (bits, vector) = self.with_any_bits(machine, false);
        let function = machine.program.find(&format!("<{} as Lanes>::mask", self.name))?;
        Ok((bits, machine.call(function, &mut [Value(&vector), Number(0)], NO_HOOK)?))
    }
}
