//! AArch64 with its vector unit, which such a target always has.

mod i16_groups;
mod i16_lanes;
mod lanes;
mod registers;
mod sha3;

pub use i16_lanes::I16x16;
pub use lanes::NeonLanes;
pub(super) use registers::clear_registers;
pub use sha3::Sha3;

use super::Cpu;

pub(super) const BACKENDS: [&str; 1] = ["neon"];

/// Allows the `neon` kernels. It proves nothing: the whole build may use their instructions.
#[derive(Clone, Copy)]
pub struct Neon(());

impl Cpu {
    #[inline]
    pub fn neon(self) -> Option<Neon> {
        self.has(0).then_some(Neon(()))
    }
}

/// The kernels read a vector in lanes of several widths, which they take to be little-endian.
pub(super) fn features() -> u16 {
    cfg!(target_endian = "little").into()
}

/// Cores up to the Neoverse N1 take several cycles to start a 64-bit product, and most later ones start two in a cycle. No
/// feature says which, but the DIT bit came at about the same time.
pub(super) fn traits() -> u16 {
    if super::dit::exists() { super::detect::FAVOURS_GPRS } else { 0 }
}
