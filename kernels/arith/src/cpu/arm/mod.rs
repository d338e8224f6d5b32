//! AArch64 with its vector unit, which such a target always has.

mod i16_groups;
mod i16_lanes;
mod i32_lanes;
mod lanes;
mod registers;
mod sha3;

pub use i16_lanes::I16x16;
pub use lanes::NeonLanes;
pub(super) use registers::clear_registers;
pub use sha3::Sha3;

use super::Cpu;
use super::detect::{FAST_GPRS, FULL_WIDTH};

pub(super) const BACKENDS: [&str; 1] = ["neon"];

/// Allows the `neon` kernels. It proves nothing: the whole build may use their instructions.
#[derive(Clone, Copy)]
pub struct Neon(());

impl Cpu {
    #[inline]
    pub fn neon(self) -> Option<Neon> {
        self.has(0).then_some(Neon(()))
    }

    /// Whether every vector pipe runs the instructions for SHA-3.
    #[inline]
    pub fn has_wide_sha3(self) -> bool {
        self.has_trait(FULL_WIDTH) && self.neon().and_then(Neon::sha3).is_some()
    }
}

/// General registers pick from a row by NEON's look-up, in a quarter of the instructions that their own masks take.
#[cfg(all(target_endian = "little", not(miri)))]
pub(super) mod picking {
    use super::{Neon, NeonLanes};
    use crate::cpu::{Lanes, Row};

    const LANES: NeonLanes<1> = NeonLanes(Neon(()));

    pub type Index = <NeonLanes<1> as Lanes>::Index;

    #[inline(always)]
    pub fn index(a: u64) -> Index {
        LANES.index(LANES.splat(a))
    }

    #[inline(always)]
    pub fn pick(index: &Index, row: &Row) -> u64 {
        LANES.store(LANES.pick(index, row))[0]
    }
}

/// The kernels read a vector in lanes of several widths, which they take to be little-endian.
pub(super) fn features() -> u16 {
    cfg!(target_endian = "little").into()
}

/// Cores up to the Neoverse N1 take several cycles to start a 64-bit product, and most later ones start two in a cycle. No
/// feature says which, but the DIT bit came at about the same time.
pub(super) fn traits() -> u16 {
    u16::from(super::dit::exists()) * FAST_GPRS + u16::from(cfg!(target_vendor = "apple")) * FULL_WIDTH
}
