//! What a KEM supplies to the generic key types.

use crate::cpu::{Cpu, Depths};
use crate::{Error, Random};

/// One non-generic function for each operation, so that kernels compile once, in the system's crate.
///
/// Callers have checked every length, made each `check` and hold the [guard](crate::cpu::guarded). After an error they
/// discard the outputs.
pub trait System: 'static {
    const NAME: &'static str;
    const SECRET_BYTES: usize;
    const PUBLIC_BYTES: usize;
    const CIPHERTEXT_BYTES: usize;
    const SHARED_BYTES: usize;
    /// How much stack the guard wipes after each kind of call.
    const STACK: Depths;

    fn generate(cpu: Cpu, secrets: &mut [u8], rng: &mut dyn Random) -> Result<(), Error>;

    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]);

    fn encapsulate(
        cpu: Cpu,
        ciphertext: &mut [u8],
        key: &mut [u8],
        public: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error>;

    fn decapsulate(cpu: Cpu, key: &mut [u8], secret: &[u8], ciphertext: &[u8]) -> Result<(), Error>;

    fn check_secret(_secret: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn check_public(_public: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn check_ciphertext(_ciphertext: &[u8]) -> Result<(), Error> {
        Ok(())
    }
}
