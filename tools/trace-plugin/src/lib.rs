//! A plugin for qemu 7 and 8, whose guest is a program of one thread for ARM, AArch64 or x86-64.
//!
//! It reports on what runs between one `sched_yield` and the next: a line on standard output, with a digest of the address
//! of every block of code and every access to memory. If `TRACE_INSTRUCTIONS` is set, the line goes on with the
//! bytes of each instruction that ran, in hexadecimal.
#![allow(unsafe_code, reason = "qemu's interface is C's")]

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::fmt::Write;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};

type Id = u64;
type Handle = *mut c_void;
type OnSyscall = extern "C" fn(Id, c_uint, i64, u64, u64, u64, u64, u64, u64, u64, u64);

const NO_REGISTERS: c_int = 0;
const READS_AND_WRITES: c_int = 3;

struct Block {
    address: u64,
    instructions: String,
}

#[allow(improper_ctypes, reason = "qemu only hands a block back")]
unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: Id, callback: unsafe extern "C" fn(Id, Handle));
    fn qemu_plugin_register_vcpu_syscall_cb(id: Id, callback: OnSyscall);
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Handle,
        callback: extern "C" fn(c_uint, &Block),
        flags: c_int,
        data: &'static Block,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Handle,
        callback: extern "C" fn(c_uint, u32, u64, usize),
        flags: c_int,
        accesses: c_int,
        data: usize,
    );
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_vaddr(block: Handle) -> u64;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_data(instruction: Handle) -> *const u8;
    fn qemu_plugin_insn_vaddr(instruction: Handle) -> u64;
    fn qemu_plugin_insn_size(instruction: Handle) -> usize;
}

/// The version of qemu's interface.
#[unsafe(export_name = "qemu_plugin_version")]
pub static VERSION: c_int = 1;

static SCHED_YIELD: AtomicI64 = AtomicI64::new(0);
static IS_X86: AtomicBool = AtomicBool::new(false);
static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static IS_LISTING: AtomicBool = AtomicBool::new(false);
static DIGEST: AtomicU64 = AtomicU64::new(0);
static LISTING: Mutex<String> = Mutex::new(String::new());

/// For any one value, this permutes the digests: so traces that differ in one place never collide.
fn absorb(value: u64) {
    DIGEST.store((DIGEST.load(Relaxed) ^ value).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(29), Relaxed);
}

extern "C" fn on_block(_cpu: c_uint, block: &Block) {
    absorb(block.address);
    if IS_LISTING.load(Relaxed)
        && IS_WATCHING.load(Relaxed)
        && let Ok(mut listing) = LISTING.lock()
    {
        listing.push_str(&block.instructions);
    }
}

extern "C" fn on_access(_cpu: c_uint, _kind: u32, address: u64, _data: usize) {
    absorb(address);
}

extern "C" fn on_syscall(
    _: Id,
    _: c_uint,
    number: i64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
) {
    if number == SCHED_YIELD.load(Relaxed) {
        let digest = DIGEST.swap(0, Relaxed);
        if IS_WATCHING.fetch_not(Relaxed) {
            println!(
                "{digest:016x}{}",
                LISTING.lock().map(|mut listing| std::mem::take(&mut *listing)).unwrap_or_default()
            );
        }
    }
}

unsafe extern "C" fn on_translation(_: Id, block: Handle) {
    // SAFETY: qemu lends the block and its instructions for this call, and the indices are within it.
    unsafe {
        let mut instructions = String::new();
        let count = qemu_plugin_tb_n_insns(block);
        for index in 0..count {
            let instruction = qemu_plugin_tb_get_insn(block, index);
            qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, READS_AND_WRITES, 0);
            // On x86-64, qemu ends a block with the first bytes of an instruction that would cross a page, and runs it in the next.
            let is_near_page_end = qemu_plugin_insn_vaddr(instruction) % 4096 > 4096 - 15;
            if IS_X86.load(Relaxed) && index > 0 && index + 1 == count && is_near_page_end {
                continue;
            }
            instructions.push(' ');
            for byte in
                std::slice::from_raw_parts(qemu_plugin_insn_data(instruction), qemu_plugin_insn_size(instruction))
            {
                _ = write!(instructions, "{byte:02x}");
            }
        }
        let kept = Box::leak(Box::new(Block { address: qemu_plugin_tb_vaddr(block), instructions }));
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, kept);
    }
}

/// Returns 0 if the plugin knows the guest's architecture.
///
/// # Safety
/// Only qemu may call this. Its `info` begins with the architecture's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qemu_plugin_install(id: Id, info: *const *const c_char, _: c_int, _: Handle) -> c_int {
    // SAFETY: see above.
    let architecture = unsafe { CStr::from_ptr(*info) }.to_bytes();
    let number = match architecture {
        b"aarch64" => 124,
        b"arm" => 158,
        b"x86_64" => 24,
        _ => return 1,
    };
    SCHED_YIELD.store(number, Relaxed);
    IS_X86.store(architecture == b"x86_64", Relaxed);
    IS_LISTING.store(std::env::var_os("TRACE_INSTRUCTIONS").is_some(), Relaxed);
    // SAFETY: the callbacks have the types that qemu calls them by.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
        qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    }
    0
}
