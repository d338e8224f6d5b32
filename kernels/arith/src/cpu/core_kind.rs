//! The kinds of core that [the table of kernels](crate::field::choice) tells apart.

use super::Cpu;
use super::detect::{FAST_GPRS, FULL_WIDTH, IN_HALVES};

/// A processor under the cap of `CURVET_BACKEND`, as the curves' kernels see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    /// Any core with the back end `portable` or `adx`.
    WithoutVectors,
    /// Zen 1, on which a vector of 256 bits runs as two halves.
    Avx2InHalves,
    /// Zen 2 and 3, and Haswell, which lacks ADX.
    Avx2,
    /// Intel's later cores without AVX-512, which most laptops have.
    Avx2WithFastGprs,
    /// Skylake-SP, and others that have AVX-512 without IFMA.
    Avx512,
    /// Ice Lake and later, and Zen 4: a product of 512 bits costs twice what one of 256 does.
    Ifma,
    /// Zen 5, on which they cost the same.
    IfmaAtFullWidth,
    /// ARM's cores up to the Neoverse N1, which take several cycles to start a 64-bit product.
    NeonWithSlowGprs,
    /// Later ones, most of which start two in a cycle.
    NeonWithFastGprs,
    /// Apple's, which do too, and whose every vector pipe multiplies.
    WideNeon,
}

impl Core {
    pub const ALL: [Self; 10] = [
        Self::WithoutVectors,
        Self::Avx2InHalves,
        Self::Avx2,
        Self::Avx2WithFastGprs,
        Self::Avx512,
        Self::Ifma,
        Self::IfmaAtFullWidth,
        Self::NeonWithSlowGprs,
        Self::NeonWithFastGprs,
        Self::WideNeon,
    ];

    /// Whether the target can use this core's vectors. With `curvet_no_float`, those that multiply in doubles cannot.
    pub const fn is_in_this_build(self) -> bool {
        let has_x86_vectors = cfg!(all(target_arch = "x86_64", target_feature = "sse2"));
        match self {
            Self::WithoutVectors => true,
            Self::Avx2InHalves | Self::Avx2 | Self::Avx2WithFastGprs | Self::Avx512 => {
                has_x86_vectors && !cfg!(curvet_no_float)
            }
            Self::Ifma | Self::IfmaAtFullWidth => has_x86_vectors,
            Self::NeonWithSlowGprs | Self::NeonWithFastGprs | Self::WideNeon => {
                cfg!(all(target_arch = "aarch64", target_feature = "neon"))
            }
        }
    }
}

impl Cpu {
    #[inline(always)]
    pub fn core(self) -> Core {
        let either = |bit, with, without| if self.has_trait(bit) { with } else { without };
        if !self.has_lanes() {
            Core::WithoutVectors
        } else if cfg!(target_arch = "aarch64") {
            either(FULL_WIDTH, Core::WideNeon, either(FAST_GPRS, Core::NeonWithFastGprs, Core::NeonWithSlowGprs))
        } else if self.has(3) {
            either(FULL_WIDTH, Core::IfmaAtFullWidth, Core::Ifma)
        } else if self.has(2) {
            Core::Avx512
        } else {
            either(IN_HALVES, Core::Avx2InHalves, either(FAST_GPRS, Core::Avx2WithFastGprs, Core::Avx2))
        }
    }
}
