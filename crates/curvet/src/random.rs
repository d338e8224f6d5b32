//! The operating system's generator.

use arith::cpu::Depth;

/// Of a call that does little but draw from a source.
pub(crate) const DRAWING: Depth = Depth::kib(3, 3);

/// The source of every call that is not given one.
#[cfg(feature = "getrandom")]
pub struct SystemRandom;

#[cfg(feature = "getrandom")]
impl crate::Random for SystemRandom {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), crate::RandomError> {
        use crate::RandomError;
        getrandom::fill(out).map_err(|error| error.raw_os_error().map_or(RandomError::new(), RandomError::with_code))
    }
}
