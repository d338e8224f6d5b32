//! The same addresses on every run, for a traced call that allocates. `malloc` would hand its blocks out in another order.
#![allow(unsafe_code, reason = "it is an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

const ARENA_BYTES: usize = 1 << 20;

static mut ARENA: [u8; ARENA_BYTES] = [0; ARENA_BYTES];
static USED_BYTES: AtomicUsize = AtomicUsize::new(0);
static IS_IN_USE: AtomicBool = AtomicBool::new(false);

/// Runs `call`, which must free all that it allocates. The process must have one thread.
pub(crate) fn at_fixed_addresses(call: impl FnOnce()) {
    USED_BYTES.store(0, Relaxed);
    IS_IN_USE.store(true, Relaxed);
    call();
    IS_IN_USE.store(false, Relaxed);
}

fn start() -> *mut u8 {
    (&raw mut ARENA).cast()
}

fn holds(block: *mut u8) -> bool {
    block.addr().wrapping_sub(start().addr()) < ARENA_BYTES
}

fn take(layout: Layout) -> *mut u8 {
    let used = USED_BYTES.load(Relaxed);
    let offset = used + start().wrapping_add(used).align_offset(layout.align());
    USED_BYTES.store(offset + layout.size(), Relaxed);
    if offset + layout.size() <= ARENA_BYTES { start().wrapping_add(offset) } else { std::ptr::null_mut() }
}

/// The tracer's program needs this as its global allocator. Outside such a call it is the system's.
pub struct Allocator;

// SAFETY: a block is the system's, or an aligned part of the arena that no other live block shares, since all of those
// are freed before the arena is used again.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        if IS_IN_USE.load(Relaxed) { take(layout) } else { unsafe { System.alloc(layout) } }
    }

    /// A block of the system's stays one, since the tracer's own buffers may grow in the middle of a call.
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !holds(block) {
            // SAFETY: the caller keeps the same contract, and the system made the block.
            return unsafe { System.realloc(block, layout, size) };
        }
        let moved = Layout::from_size_align(size, layout.align()).map_or(std::ptr::null_mut(), take);
        if !moved.is_null() {
            // SAFETY: both blocks are live, apart, and at least that long.
            unsafe { moved.copy_from_nonoverlapping(block, layout.size().min(size)) };
        }
        moved
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if !holds(block) {
            // SAFETY: the caller keeps the same contract, and the system made the block.
            unsafe { System.dealloc(block, layout) }
        }
    }
}
