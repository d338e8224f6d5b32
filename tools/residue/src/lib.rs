//! Finds what a call leaves of its secret in the stack below it and in the vector registers.
//!
//! The call is made on two secrets, and any byte that then differs depends on the secret. So this needs no list of what
//! might be left: a hash of the key or one limb of a product shows as surely as the key itself.
#![allow(unsafe_code, reason = "it reads dead frames and registers")]

mod registers;

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::thread;

use registers::Registers;

/// More than any call may use, even unoptimised.
const STACK_BYTES: usize = 320 << 10;
/// Which secret each run takes. Addresses on the heap may change from run to run, but not in so irregular an order.
const TURNS: [u8; 9] = [0, 1, 1, 0, 1, 0, 0, 0, 1];
const PAINT: u8 = 0x55;
/// On 32-bit ARM a caller copies its arguments through registers that the callee must save, so its copy would count as the call's.
const CAN_PASS_BY_VALUE: bool = !cfg!(target_arch = "arm");

/// Examines calls, and gathers what they leave.
#[derive(Default)]
pub struct Inspector {
    faults: Vec<String>,
    /// Which secret is in use. In a register it would be saved by the call, and look like part of the secret.
    turn: AtomicU8,
}

/// Runs `examine` on a thread with room for the inspection, and returns a line for each call that left something.
pub fn faults(examine: impl FnOnce(&mut Inspector) + Send) -> Vec<String> {
    let mut inspector = Inspector::default();
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(16 * STACK_BYTES);
        thread.spawn_scoped(scope, || examine(&mut inspector)).expect("cannot start a thread");
    });
    inspector.faults
}

/// Makes a call, and writes the stack below it and then the registers to `$out`.
macro_rules! observe {
    ($out:ident, $call:expr) => {
        let mut registers = Registers::ZEROS;
        paint_stack();
        let result = $call;
        registers.save();
        copy_stack($out);
        $out[STACK_BYTES..].copy_from_slice(&registers.0);
        black_box(&result);
    };
}

impl Inspector {
    /// Examines one call. `prepare` makes its input from either of two secrets, which it is told by 0 or 1.
    ///
    /// `call` must only pass its input on and return the result, since any copy that it made would count.
    pub fn check<I, R>(&mut self, name: &str, mut prepare: impl FnMut(u8) -> I, call: fn(&mut I) -> R) {
        self.compare(name, &mut |turn, out| {
            let mut input = apart(&mut prepare, turn);
            black_box(&mut input);
            observe!(out, black_box(call)(&mut input));
        });
    }

    /// The same for a call that takes its inputs by value, as an operator does. The caller's copies do not count.
    pub fn check_by_value<A, B, R>(&mut self, name: &str, mut prepare: impl FnMut(u8) -> (A, B), call: fn(A, B) -> R) {
        if !CAN_PASS_BY_VALUE {
            return;
        }
        self.compare(name, &mut |turn, out| {
            let mut inputs = apart(&mut prepare, turn);
            black_box(&mut inputs);
            observe!(out, black_box(call)(inputs.0, inputs.1));
        });
    }

    /// The same for one input.
    pub fn check_consuming<I, R>(&mut self, name: &str, mut prepare: impl FnMut(u8) -> I, call: fn(I) -> R) {
        if !CAN_PASS_BY_VALUE {
            return;
        }
        self.compare(name, &mut |turn, out| {
            let mut input = apart(&mut prepare, turn);
            black_box(&mut input);
            observe!(out, black_box(call)(input));
        });
    }

    fn compare(&mut self, name: &str, run: &mut dyn FnMut(&AtomicU8, &mut [u8])) {
        let mut runs = Vec::new();
        for turn in TURNS {
            self.turn.store(turn, Relaxed);
            runs.push(vec![0; STACK_BYTES + size_of::<Registers>()]);
            run(&self.turn, runs.last_mut().expect("it was just pushed"));
            if let [first, second] = &runs[..]
                && first == second
            {
                return;
            }
        }
        // A word is left if it has one value for each secret, in every run.
        let word = |run: usize, place: usize| &runs[run][place..place + 8];
        let is_left = |&place: &usize| {
            word(0, place) != word(1, place)
                && TURNS.iter().enumerate().all(|(run, &turn)| word(run, place) == word(turn.into(), place))
        };
        let depths = Vec::from_iter((0..STACK_BYTES).step_by(8).filter(is_left).map(|place| STACK_BYTES - place));
        if let (Some(deepest), Some(highest)) = (depths.first(), depths.last()) {
            let count = depths.len();
            self.faults
                .push(format!("{name}: {count} words of the stack, {highest} to {deepest} bytes below the caller"));
        }
        if (STACK_BYTES..runs[0].len()).step_by(8).any(|place| is_left(&place)) {
            self.faults.push(format!("{name}: vector registers"));
        }
    }
}

/// Inlined, `prepare` could leave parts of the secret in registers that the call would then save.
#[inline(never)]
fn apart<I>(prepare: &mut impl FnMut(u8) -> I, turn: &AtomicU8) -> I {
    prepare(turn.load(Relaxed))
}

#[inline(never)]
fn paint_stack() {
    black_box(&mut [PAINT; STACK_BYTES + 4096]);
}

/// Its own frame lies over those of the call that has returned.
#[inline(never)]
fn copy_stack(out: &mut [u8]) {
    let mut dead = MaybeUninit::<[u8; STACK_BYTES]>::uninit();
    let dead = black_box(&raw mut dead);
    // SAFETY: both are that long. The compiler must assume that `black_box` wrote the bytes.
    unsafe { out[..STACK_BYTES].as_mut_ptr().copy_from_nonoverlapping(dead.cast(), STACK_BYTES) };
}

#[test]
fn a_planted_copy_is_found_and_a_call_that_makes_none_passes() {
    fn copy(secret: &mut [u8; 32]) {
        black_box(&mut [*secret; 64]);
    }

    let found = faults(|inspector| {
        inspector.check("copy", |turn| [turn; 32], copy);
        inspector.check("nothing", |_| [7; 32], copy);
    });
    assert!(found[0].starts_with("copy: ") && found[0].contains("stack"), "{found:?}");
    assert!(found.iter().all(|fault| fault.starts_with("copy: ")), "{found:?}");
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn a_planted_register_is_found() {
    fn load(secret: &mut [u8; 16]) {
        // SAFETY: the block reads the array, and writes the register that it names.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            std::arch::asm!("movups xmm5, [{}]", in(reg) secret, out("xmm5") _, options(nostack));
            #[cfg(target_arch = "aarch64")]
            std::arch::asm!("ldr q25, [{}]", in(reg) secret, out("v25") _, options(nostack));
        }
    }

    assert_eq!(faults(|inspector| inspector.check("load", |turn| [turn; 16], load)), ["load: vector registers"]);
}
