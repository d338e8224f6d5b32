//! Memory, at known addresses only.

use anyhow::{Context, Result};

use crate::words::Byte;

/// Every address fits 32 bits. Those below this are on the stack.
const FIRST_GLOBAL: usize = 0x4000_0000;
const FIRST_LOCAL: usize = 0x1000;
/// No type of the library is aligned further.
const ALIGN: usize = 64;

#[derive(Default)]
pub struct Memory {
    stack: Vec<Byte>,
    globals: Vec<Byte>,
}

fn append(area: &mut Vec<Byte>, length: usize) -> usize {
    let start = area.len().next_multiple_of(length.next_power_of_two().min(ALIGN));
    area.resize(start + length, Byte::UNDEFINED);
    start
}

impl Memory {
    /// The address of so many undefined bytes.
    pub fn allocate(&mut self, length: usize) -> usize {
        FIRST_LOCAL + append(&mut self.stack, length)
    }

    pub fn allocate_global(&mut self, length: usize) -> usize {
        FIRST_GLOBAL + append(&mut self.globals, length)
    }

    pub fn depth(&self) -> usize {
        self.stack.len()
    }

    /// Frees all that was allocated since the stack had this depth.
    pub fn unwind(&mut self, depth: usize) {
        self.stack.truncate(depth);
    }

    pub fn at(&mut self, address: usize, length: usize) -> Result<&mut [Byte]> {
        let (area, first) =
            if address < FIRST_GLOBAL { (&mut self.stack, FIRST_LOCAL) } else { (&mut self.globals, FIRST_GLOBAL) };
        let bytes = address.checked_sub(first).and_then(|start| area.get_mut(start..start + length));
        bytes.or((length == 0).then_some(&mut [])).context("an address is out of bounds")
    }

    pub fn store(&mut self, address: usize, bytes: &[Byte]) -> Result<()> {
        self.at(address, bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }
}
