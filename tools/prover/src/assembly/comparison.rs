//! Tests the interpreter: each block must give what the processor gives, or for AArch64 what qemu gives.

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Result, ensure};

use super::harness::{RECORD, SLOT, output_of};
use super::{Block, Blocks, State};
use crate::machine::Memory;
use crate::words::{Byte, Words, bytes_of};

const CASES: usize = 300;

/// Doubles of any nearby exponents; or words at which carries start and stop, indices of bytes, and random ones.
fn sample(rng: &mut fastrand::Rng, is_float: bool) -> u64 {
    match rng.u8(..8) {
        _ if is_float => rng.u64(..) & !(0x7ff << 52) | rng.u64(1000..1100) << 52,
        0 | 1 => rng.u64(..3).wrapping_sub(2),
        2 => rng.u64(..3).wrapping_add((1 << rng.u32(..64)) - 1),
        3 => rng.u64(..) & 0x7f7f_7f7f_7f7f_7f7f,
        _ => rng.u64(..),
    }
}

impl Block {
    /// Whether this processor, or qemu, has its instructions.
    pub fn can_run_here(&self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if self.is_x86 && self.asm.inputs.iter().any(|kind| kind.bytes == 64) {
            return is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni");
        }
        true
    }
}

impl Blocks {
    pub fn compare_with_processor(&self, number: usize) -> Result<()> {
        let block = &self.all[number];
        let is_float = block.instructions.iter().any(|instruction| instruction.mnemonic.ends_with("pd"));
        let mut rng = fastrand::Rng::with_seed(number as u64);
        let word =
            |place: usize| if place.is_multiple_of(RECORD / 8) { number as u64 } else { sample(&mut rng, is_float) };
        let records = Vec::from_iter((0..CASES * RECORD / 8).map(word).flat_map(u64::to_le_bytes));
        let file = self.harness.with_extension(number.to_string());
        fs::write(&file, &records)?;
        let mut command = Command::new(if block.is_x86 { self.harness.as_os_str() } else { "qemu-aarch64".as_ref() });
        let results = output_of(command.arg(&self.harness).stdin(File::open(&file)?))?;
        fs::remove_file(file)?;
        ensure!(results.len() == records.len(), "the harness stopped early");

        let slot = |record: &[u8], slot: usize, length| {
            Vec::from_iter(record[SLOT * slot..][..length].iter().map(|&b| Byte::from(b)))
        };
        for (record, result) in records.chunks(RECORD).zip(results.chunks(RECORD)) {
            let (mut words, mut memory, mut inputs) = (Words::default(), Memory::default(), Vec::new());
            for (kind, place) in block.asm.inputs.iter().zip(1..) {
                let address = memory.allocate(SLOT);
                memory.store(address, &slot(record, place, SLOT))?;
                inputs.push(if kind.is_pointer {
                    bytes_of(address as u128, 8)
                } else {
                    slot(record, place, kind.bytes)
                });
            }
            let mut state = State::new(block, &mut words, &mut memory, &inputs);
            state.run(&block.instructions)?;
            for (output, place) in block.operands.outputs.iter().zip(1..) {
                let ours = state.contents(output.register, output.kind.bytes);
                // An output that the block never writes is scratch space.
                let agrees = |(ours, theirs): (&Byte, Byte)| *ours == theirs || *ours == Byte::UNDEFINED;
                ensure!(
                    ours.iter().zip(slot(result, place, ours.len())).all(agrees),
                    "output {place} differs on {inputs:x?}"
                );
            }
        }
        Ok(())
    }
}
