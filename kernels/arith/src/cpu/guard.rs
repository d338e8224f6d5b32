//! The one way into work on a secret. It puts the processor in the state that its vendor asks for, and afterwards wipes
//! the registers and the dead stack, so that nothing beneath needs to wipe its own locals.

use core::hint::black_box;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use super::{Cpu, Depth, stack};

/// Runs `body`, and then zeroes the registers and `depth` of the stack below the caller.
///
/// The caller's own frame is not wiped. So `body` must borrow the secrets that it reads, and a secret result must be
/// returned as it is, which puts it straight in the place that the user gave for it.
#[inline(always)]
pub fn guarded<R, Body: FnOnce(Cpu) -> R>(depth: Depth, body: Body) -> R {
    let guard = Guard::<Body>::new(depth);
    below_a_gap(guard.cpu, body)
}

/// [`guarded`], for a `body` that can fail.
///
/// Unoptimised code copies an enum whole, from a local whose unused bytes are what an earlier callee left there. So a debug
/// build makes the result again from its fields, on stack that holds no secret. Optimised code may make such a copy too,
/// but seldom does, and there only the test `residue` stands against it.
#[inline(always)]
pub fn try_guarded<T, E: Rebuild, Body: FnOnce(Cpu) -> Result<T, E>>(depth: Depth, body: Body) -> Result<T, E> {
    if const { !cfg!(debug_assertions) } {
        return guarded(depth, body);
    }
    guarded(depth.beneath(3 * size_of::<T>()), |cpu| match body(cpu) {
        Ok(value) => Ok(value),
        Err(ref error) => {
            stack::wipe::<Body>(depth, cpu);
            Err(below_a_gap(cpu, |_| error.rebuilt()))
        }
    })
}

/// An error that may leave [`try_guarded`].
pub trait Rebuild {
    /// An equal value, made without reading any byte that its variant does not use.
    fn rebuilt(&self) -> Self;
}

/// For curvet's own front ends: runs `body`, which calls the library, and wipes what its own moves of keys leave. They
/// may be up to `bytes` long.
#[doc(hidden)]
#[inline(always)]
pub fn leaving_no_copies<R>(bytes: usize, body: impl FnOnce() -> R) -> R {
    guarded(Depth::for_values_of(bytes), |_| body())
}

struct Guard<Body> {
    body: PhantomData<Body>,
    cpu: Cpu,
    depth: Depth,
    #[cfg(target_arch = "aarch64")]
    _bit: Option<super::dit::Raised>,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    _multipliers: Option<super::x86::mxcsr::SteadyMultipliers>,
}

impl<Body> Guard<Body> {
    #[inline(always)]
    fn new(depth: Depth) -> Self {
        let cpu = Cpu::current();
        Self {
            body: PhantomData,
            cpu,
            depth,
            #[cfg(target_arch = "aarch64")]
            _bit: super::dit::raise(),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            _multipliers: (depth.runs_kernels() && cpu.has_trait(super::detect::MXCSR_AFFECTS_TIMING))
                .then(super::x86::mxcsr::SteadyMultipliers::set)
                .flatten(),
        }
    }
}

impl<Body> Drop for Guard<Body> {
    #[inline(always)]
    fn drop(&mut self) {
        stack::wipe::<Body>(self.depth, self.cpu);
    }
}

/// Clears the registers when it is dropped. That happens below the gap, since a function may push a register only to align
/// its frame, and a dynamic linker may save them all.
struct ClearRegisters(Cpu);

impl Drop for ClearRegisters {
    #[inline(always)]
    fn drop(&mut self) {
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))]
        super::arm::clear_registers(self.0);
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))]
        super::x86::clear_registers(self.0);
        #[cfg(not(any(
            all(target_arch = "aarch64", target_feature = "neon"),
            all(target_arch = "x86_64", target_feature = "sse2")
        )))]
        clear_argument_registers();
    }
}

/// For a processor that has no assembly here. A call with zeros clears the registers that pass its arguments, which are
/// most of those that a later function might push.
#[allow(dead_code, reason = "only some targets need it")]
#[inline(always)]
fn clear_argument_registers() {
    extern "C" fn ignore(_: usize, _: usize, _: usize, _: usize, _: usize, _: usize, _: usize, _: usize) {}
    let ignore: extern "C" fn(_, _, _, _, _, _, _, _) = ignore;
    black_box(ignore)(0, 0, 0, 0, 0, 0, 0, 0);
}

/// Calls `body` beneath stack that nothing writes. The wipe has frames of its own, whose padding it cannot reach, and they
/// fall in this gap.
#[inline(never)]
fn below_a_gap<R>(cpu: Cpu, body: impl FnOnce(Cpu) -> R) -> R {
    #[inline(never)]
    fn in_its_own_frame<R>(cpu: Cpu, body: impl FnOnce(Cpu) -> R) -> R {
        body(cpu)
    }

    let mut gap = MaybeUninit::<[u8; stack::GAP_BYTES]>::uninit();
    black_box(&mut gap);
    let clearing = ClearRegisters(cpu);
    in_its_own_frame(clearing.0, body)
}
