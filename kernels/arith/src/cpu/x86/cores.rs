//! What no feature flag tells of a core: how wide its vector units are, and what its multipliers' time depends on.

use core::arch::x86_64::{__cpuid, __cpuid_count};

/// A vendor's first four letters, a family and a model.
#[derive(Clone, Copy)]
struct Core([u8; 4], u32, u32);

impl Core {
    fn new(vendor: [u8; 4], signature: u32) -> Self {
        Self(
            vendor,
            (signature >> 8 & 0xf) + (signature >> 20 & 0xff),
            (signature >> 4 & 0xf) | (signature >> 12 & 0xf0),
        )
    }

    /// An enclave may not run `cpuid`.
    fn current() -> Option<Self> {
        (!cfg!(target_env = "sgx")).then(|| Self::new(__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax))
    }

    fn is_intel(self) -> bool {
        &self.0 == b"Genu"
    }

    /// Hygon's core is a copy of Zen 1.
    fn is_before_zen2(self) -> bool {
        let Self(vendor, family, model) = self;
        &vendor == b"Auth" && (family, model) < (0x17, 0x30) || &vendor == b"Hygo" && family == 0x18
    }

    /// Whether it is a Zen 5, but for the models for thin laptops, which have the units of Zen 4.
    fn is_full_zen5(self) -> bool {
        let Self(vendor, family, model) = self;
        &vendor == b"Auth" && family == 0x1a && !matches!(model, 0x20..0x40 | 0x60..0x70)
    }
}

/// Whether a 256-bit vector runs as two halves.
pub fn has_split_vectors() -> bool {
    Core::current().is_some_and(Core::is_before_zen2)
}

/// An enclave runs only on Intel's cores.
pub fn is_intel() -> bool {
    Core::current().is_none_or(Core::is_intel)
}

/// Whether a product of 512 bits costs no more than one of 256.
pub fn has_full_width() -> bool {
    Core::current().is_some_and(Core::is_full_zen5)
}

/// Whether the core is Intel's, and does not report `MCDT_NO`. An enclave cannot ask, and runs only on Intel's cores.
pub fn mxcsr_affects_timing() -> bool {
    let reports_immunity =
        || __cpuid(0).eax >= 7 && __cpuid_count(7, 0).eax >= 2 && __cpuid_count(7, 2).edx >> 5 & 1 == 1;
    Core::current().is_none_or(|core| core.is_intel() && !reports_immunity())
}

#[test]
fn cores_are_told_apart() {
    let [naples, rome, milan, genoa, turin, strix] = [0x80_0f12, 0x83_0f10, 0xa0_0f11, 0xa1_0f11, 0xb0_0f21, 0xb2_0f40]
        .map(|signature| Core::new(*b"Auth", signature));
    let cores = [naples, rome, milan, genoa, turin, strix, Core::new(*b"Genu", 0x5_0654)];
    assert_eq!(cores.map(Core::is_before_zen2), [true, false, false, false, false, false, false]);
    assert_eq!(cores.map(Core::is_full_zen5), [false, false, false, false, true, false, false]);
}
