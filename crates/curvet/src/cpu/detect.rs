//! Chooses the back end, once.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[cfg(target_arch = "x86_64")]
use super::x86::{BACKENDS, features, has_narrow_vectors};

/// Back ends above `portable`, lowest first. Back end `i` owns bit `i` of a [`Cpu`].
#[cfg(not(target_arch = "x86_64"))]
const BACKENDS: [&str; 0] = [];

#[cfg(not(target_arch = "x86_64"))]
fn features() -> u8 {
    0
}

#[cfg(not(target_arch = "x86_64"))]
fn has_narrow_vectors() -> bool {
    false
}

const NARROW_VECTORS: u8 = 1 << 6;
const UNKNOWN: u8 = 1 << 7;

static CURRENT: AtomicU8 = AtomicU8::new(UNKNOWN);

/// The back ends that may run. A bit is set only if the processor and the operating system support it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(u8);

impl Cpu {
    /// What the processor allows, under the cap of `CURVET_BACKEND`.
    #[inline]
    pub fn current() -> Self {
        match CURRENT.load(Relaxed) {
            UNKNOWN => Self::detect(),
            bits => Self(bits),
        }
    }

    #[cold]
    fn detect() -> Self {
        let cpu = Self(features() | if has_narrow_vectors() { NARROW_VECTORS } else { 0 });
        #[cfg(feature = "std")]
        let cpu = std::env::var_os("CURVET_BACKEND").map_or(cpu, |cap| cpu.capped(&cap.to_string_lossy()));
        CURRENT.store(cpu.0, Relaxed);
        cpu
    }

    /// Without the back ends above `cap`. An unknown name means `portable`.
    fn capped(self, cap: &str) -> Self {
        let allowed = BACKENDS.iter().position(|name| *name == cap).map_or(0, |rank| (2 << rank) - 1);
        Self(self.0 & (allowed | NARROW_VECTORS))
    }

    /// The named back end with all of its own kernels, even those that this processor would rank lower.
    fn exactly(name: &str) -> Option<Self> {
        Some(Self(features()).capped(name)).filter(|cpu| cpu.name() == name)
    }

    /// Every back end that this processor can run.
    #[cfg(test)]
    pub fn each() -> impl Iterator<Item = Self> {
        ["portable"].into_iter().chain(BACKENDS).filter_map(Self::exactly)
    }

    pub fn name(self) -> &'static str {
        (0..BACKENDS.len()).rfind(|&rank| self.has(rank)).map_or("portable", |rank| BACKENDS[rank])
    }

    pub(super) fn has(self, rank: usize) -> bool {
        self.0 >> rank & 1 == 1
    }

    /// Whether a 256-bit vector runs as two halves, so that lanes within one call may not pay.
    pub fn has_narrow_vectors(self) -> bool {
        self.0 & NARROW_VECTORS != 0
    }
}

/// The name of the highest back end in use: `portable`, `adx`, `avx2`, `avx512` or `ifma`.
///
/// It is chosen on first use. With the feature `std`, the environment variable `CURVET_BACKEND` caps the choice and
/// never raises it; a value that is not one of these names means `portable`. All back ends give identical bytes.
pub fn backend() -> &'static str {
    Cpu::current().name()
}

/// For the constant-time check: from now on, runs the named back end's own kernels whatever their rank.
///
/// Returns false, and changes nothing, if the processor cannot run it.
#[doc(hidden)]
pub fn force_backend(name: &str) -> bool {
    Cpu::exactly(name).inspect(|cpu| CURRENT.store(cpu.0, Relaxed)).is_some()
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn a_cap_lowers_and_never_raises() {
        let (everything, haswell) = (Cpu(0b1111), Cpu(0b0010));
        for name in ["portable", "adx", "avx2", "avx512", "ifma"] {
            assert_eq!(everything.capped(name).name(), name);
        }
        assert_eq!(haswell.capped("ifma"), haswell);
        assert_eq!(haswell.capped("adx").name(), "portable");
    }

    #[test]
    fn an_unknown_cap_means_portable() {
        for name in ["", "neon", "AVX2", "fastest"] {
            assert_eq!(Cpu(0b1111).capped(name).name(), "portable");
        }
    }
}
