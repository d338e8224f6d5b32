//! Chooses the back end, once.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use super::arm::{BACKENDS, favours_scalars, features};
#[cfg(target_arch = "x86_64")]
use super::x86::{BACKENDS, favours_scalars, features};

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
use plain::{BACKENDS, favours_scalars, features};

/// What each architecture supplies, for one that has no back end of its own.
#[allow(dead_code)]
mod plain {
    /// Back ends above `portable`, lowest first. Back end `i` owns bit `i` of a `Cpu`.
    pub const BACKENDS: [&str; 0] = [];

    pub fn features() -> u8 {
        0
    }

    pub fn favours_scalars() -> bool {
        false
    }
}

const FULL_WIDTH: u8 = 1 << 4;
const FAVOURS_SCALARS: u8 = 1 << 6;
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

    /// [`current`](Self::current) if that has been called, and otherwise `portable`. It is one load, for arithmetic that
    /// chooses at every product.
    #[inline(always)]
    pub fn chosen() -> Self {
        Self(CURRENT.load(Relaxed))
    }

    #[cold]
    fn detect() -> Self {
        let cpu = Self(Self::uncapped().0 | if favours_scalars() { FAVOURS_SCALARS } else { 0 });
        #[cfg(feature = "std")]
        let cpu = std::env::var_os("CURVET_BACKEND").map_or(cpu, |cap| cpu.capped(&cap.to_string_lossy()));
        CURRENT.store(cpu.0, Relaxed);
        cpu
    }

    fn uncapped() -> Self {
        let cpu = Self(features());
        #[cfg(target_arch = "x86_64")]
        let cpu = Self(cpu.0 | if cpu.ifma().is_some() && super::x86::has_full_width() { FULL_WIDTH } else { 0 });
        cpu
    }

    /// Without the back ends above `cap`. An unknown name means `portable`.
    fn capped(self, cap: &str) -> Self {
        let allowed = BACKENDS.iter().position(|name| *name == cap).map_or(0, |rank| (2 << rank) - 1);
        Self(self.0 & (allowed | FULL_WIDTH | FAVOURS_SCALARS))
    }

    /// The named back end with all of its own kernels, even those that this processor would rank lower.
    fn exactly(name: &str) -> Option<Self> {
        Some(Self::uncapped().capped(name)).filter(|cpu| cpu.name() == name)
    }

    /// No back end, and the limbs of a 32-bit target on the software lanes.
    #[cfg(test)]
    pub const TWIN_OF_32_BITS: Self = Self(1 << 5);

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

    /// Whether general registers are so strong beside the vector unit that lanes within one call may not pay.
    pub fn favours_scalars(self) -> bool {
        self.0 & FAVOURS_SCALARS != 0
    }

    /// Whether eight lanes of IFMA cost no more than four.
    pub fn has_full_width(self) -> bool {
        self.0 & FULL_WIDTH != 0
    }

    /// Only the choice of kernels differs.
    pub fn of_other_width(self) -> Self {
        Self(self.0 ^ FULL_WIDTH)
    }
}

/// The name of the highest back end in use: `portable`, `adx`, `avx2`, `avx512`, `ifma` or `neon`.
///
/// It is chosen on first use. With the feature `std`, the environment variable `CURVET_BACKEND` caps the choice and
/// never raises it; a value that is not a back end of this architecture means `portable`. All back ends give identical bytes.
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

/// For the same check: runs `call` with the kernels that a core of the other vector width would choose.
#[doc(hidden)]
pub fn at_other_width<R>(call: impl FnOnce() -> R) -> R {
    let cpu = Cpu::current();
    CURRENT.store(cpu.of_other_width().0, Relaxed);
    let result = call();
    CURRENT.store(cpu.0, Relaxed);
    result
}

/// The line that this prints shows what a run of the tests has covered.
#[test]
fn the_tests_reach_the_back_end_in_use() {
    let names = std::vec::Vec::from_iter(Cpu::each().map(Cpu::name));
    std::println!("back ends under test: {}", names.join(" "));
    assert!(names.contains(&backend()));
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
