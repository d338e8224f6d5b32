//! x86-64: a token for each back end.

#[cfg(all(target_feature = "sse2", not(miri)))]
mod clearing;
mod cores;
mod fma;
mod i16_groups;
mod i16_lanes;
mod mulx;
pub(super) mod mxcsr;
#[cfg(target_feature = "sse2")]
pub(super) mod sse2;
mod ymm;
mod ymm_bytes;
mod zmm;

#[cfg(all(target_feature = "sse2", not(miri)))]
pub(super) use clearing::{clear_registers, zero_with_avx};
pub use i16_lanes::{I16x16, I16x32};
pub use mulx::accumulate;
pub use ymm::Ymm;
pub use zmm::Zmm;

use super::{Cpu, detect};

pub(super) const BACKENDS: [&str; 4] = ["adx", "avx2", "avx512", "ifma"];

/// A set of target features, proved present.
///
/// # Safety
/// A value exists only if the processor has the features that `call` enables.
pub unsafe trait Token: Copy {
    /// See [`Lanes::outline`](super::Lanes::outline).
    fn call<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R;
}

/// # Safety
/// The token proves AVX2, FMA and POPCNT, and if it has masks all that [`HasAvx512`] does.
pub unsafe trait HasAvx2: Token {
    /// Whether code under this token is compiled with AVX-512's mask registers.
    const HAS_MASKS: bool = true;
}

/// # Safety
/// The token proves AVX-512 F, BW, DQ and VL, and the later extensions if it says so.
pub unsafe trait HasAvx512: HasAvx2 {
    /// Whether it also has VNNI, VBMI and VBMI2, as every core does that has both IFMA and VNNI.
    const IS_ICE_LAKE_OR_LATER: bool = false;
}

/// One list of features serves both to detect and to compile, so the two cannot differ.
macro_rules! tokens {
    ($($rank:literal $name:ident $token:ident: $($feature:tt),+;)*) => {
        $(
            cpufeatures::new!($name, $($feature),+);

            #[derive(Clone, Copy)]
            pub struct $token(());

            impl Cpu {
                #[inline]
                pub fn $name(self) -> Option<$token> {
                    self.has($rank).then_some($token(()))
                }
            }

            // SAFETY: `Cpu` alone makes this token, from a bit that `features` alone sets.
            unsafe impl Token for $token {
                #[inline(always)]
                fn call<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
                    $(#[target_feature(enable = $feature)])+
                    fn $name<A: ?Sized, B: ?Sized, R>(a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
                        if $rank > 1 {
                            // Without an aligned local the frame is not aligned, and spills straddle cache lines.
                            core::hint::black_box(&mut core::mem::MaybeUninit::<super::Row>::uninit());
                        }
                        body(a, b)
                    }
                    // The compiler ignores `inline(never)` on a function with target features, so hide which it is.
                    let mut function: unsafe fn(&A, &B, _) -> R = $name;
                    #[allow(clippy::pointers_in_nomem_asm_block)]
                    // SAFETY: the block is a comment, and `self` proves the function's features.
                    unsafe {
                        core::arch::asm!("/* {} */", inout(reg) function, options(pure, nomem, nostack, preserves_flags));
                        function(a, b, body)
                    }
                }
            }
        )*

        /// A bit for each back end that the processor has and whose registers the operating system saves.
        ///
        /// A target without SSE2, such as a kernel or UEFI, may not touch the vector registers whatever the processor has.
        pub(super) fn features() -> u16 {
            let allowed = if cfg!(target_feature = "sse2") { u16::MAX } else { 1 };
            allowed & ($(u16::from($name::get()) << $rank)|*)
        }
    };
}

tokens! {
    0 adx Adx: "adx", "bmi1", "bmi2";
    1 avx2 Avx2: "avx2", "fma", "popcnt";
    2 avx512 Avx512: "avx2", "fma", "popcnt", "avx512f", "avx512bw", "avx512dq", "avx512vl";
    3 ifma Ifma: "avx2", "fma", "popcnt", "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512ifma", "avx512vnni",
        "avx512vbmi", "avx512vbmi2";
}

cpufeatures::new!(avx, "avx");

/// The bits of a `Cpu` that describe the core. The C library and the hashes use its registers whatever the cap.
pub(super) fn traits() -> u16 {
    [
        (cores::has_split_vectors(), detect::IN_HALVES),
        (adx::get() && cores::is_intel(), detect::FAST_GPRS),
        (ifma::get() && cores::has_full_width(), detect::FULL_WIDTH),
        (avx::get(), detect::AVX_REGISTERS),
        (avx512::get(), detect::AVX512_REGISTERS),
        (cores::mxcsr_affects_timing(), detect::MXCSR_AFFECTS_TIMING),
    ]
    .into_iter()
    .fold(0, |bits, (is_so, bit)| if is_so { bits | bit } else { bits })
}

// SAFETY: see the lists above.
unsafe impl HasAvx2 for Avx2 {
    const HAS_MASKS: bool = false;
}
// SAFETY: see the lists above.
unsafe impl HasAvx2 for Avx512 {}
// SAFETY: see the lists above.
unsafe impl HasAvx2 for Ifma {}
// SAFETY: see the lists above.
unsafe impl HasAvx512 for Avx512 {}
// SAFETY: see the lists above.
unsafe impl HasAvx512 for Ifma {
    const IS_ICE_LAKE_OR_LATER: bool = true;
}
