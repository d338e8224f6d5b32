//! Tells valgrind that the secret is uninitialised, so that it reports each branch or address derived from it.
//!
//! This holds for every value of the secret, on the code that valgrind can run.

use std::arch::asm;

use probes::Operation;

use super::Finding;

// Client requests, as numbered in valgrind.h and memcheck.h.
const COUNT_ERRORS: usize = 0x1201;
const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
const GET_VBITS: usize = 0x4d43_0008;

/// Outside valgrind this does nothing, and returns 0.
///
/// # Safety
/// Any memory that the request writes is the caller's to write.
unsafe fn request(code: usize, [a, b, c]: [usize; 3]) -> usize {
    let (words, mut result) = ([code, a, b, c, 0, 0], 0);
    // SAFETY: the rotations total 128 bits and the exchange is with itself, so a processor changes only the flags.
    // Valgrind recognises the sequence and serves the request.
    unsafe {
        asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") words.as_ptr(), inout("rdx") result, options(nostack));
    }
    result
}

fn errors() -> usize {
    // SAFETY: this request writes nothing.
    unsafe { request(COUNT_ERRORS, [0; 3]) }
}

fn poison(bytes: &mut [u8]) {
    // SAFETY: this request changes only valgrind's own records.
    unsafe { request(MAKE_MEM_UNDEFINED, [bytes.as_mut_ptr().expose_provenance(), bytes.len(), 0]) };
}

fn is_poisoned(bytes: &[u8]) -> bool {
    let mut bits = vec![0u8; bytes.len()];
    let arguments = [bytes.as_ptr().expose_provenance(), bits.as_mut_ptr().expose_provenance(), bytes.len()];
    // SAFETY: this request writes one byte of `bits` for each of `bytes`.
    unsafe { request(GET_VBITS, arguments) };
    bits.iter().any(|&bits| bits != 0)
}

pub fn check(operation: &mut Operation) -> Result<String, Finding> {
    let before = errors();
    poison(&mut operation.secret);
    operation.run();
    match errors() - before {
        0 if is_poisoned(&operation.output) => Ok("clean".into()),
        0 => Err(Finding::Blind("the poison did not reach the output".into())),
        count => Err(Finding::Leak(format!("valgrind reported {count} errors"))),
    }
}
