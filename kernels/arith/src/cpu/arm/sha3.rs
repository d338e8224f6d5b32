//! The instructions for SHA-3: a sum of three, a sum with a rotation, and a sum with a masked word.

use super::Neon;

cpufeatures::new!(detected, "sha3");

/// Proves that the processor has them.
#[derive(Clone, Copy)]
pub struct Sha3(());

impl Neon {
    #[inline]
    pub fn sha3(self) -> Option<Sha3> {
        detected::get().then_some(Sha3(()))
    }
}

impl Sha3 {
    /// Runs `body` in a function in which the compiler joins NEON's operations into those instructions. All that it calls
    /// must be forced inline.
    #[inline(always)]
    pub fn call<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "sha3")]
        fn sha3<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` proves the feature.
        unsafe { sha3(body) }
    }
}
