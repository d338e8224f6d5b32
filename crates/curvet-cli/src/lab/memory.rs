//! An error in place of an abort, when a command of the lab runs out of memory.
//!
//! Big integers allocate in every operation and cannot report a failure, so only the allocator sees them all.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static EXITS_WHEN_EXHAUSTED: AtomicBool = AtomicBool::new(false);

/// From now on a failed allocation ends the process with status 1, and no destructor runs. That suits only a command
/// that has no secret to wipe and no file to remove.
pub fn exit_when_exhausted() {
    EXITS_WHEN_EXHAUSTED.store(true, Relaxed);
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() && EXITS_WHEN_EXHAUSTED.load(Relaxed) {
        // Several threads may fail together. Standard error has no buffer, so this write allocates nothing.
        static TOLD: Once = Once::new();
        TOLD.call_once(|| drop(io::stderr().write_all(b"curvet: out of memory; try a smaller search\n")));
        std::process::exit(1);
    }
    block
}

// SAFETY: Each method passes its arguments to `System`, and either returns that result or exits without unwinding.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the same contract.
        checked(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: The caller keeps the same contract.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: The caller keeps the same contract, and `System` made the block.
        checked(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: The caller keeps the same contract, and `System` made the block.
        unsafe { System.dealloc(block, layout) }
    }
}
