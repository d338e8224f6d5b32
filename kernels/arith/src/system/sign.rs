//! What a scheme supplies to the generic key types.

use crate::cpu::{Cpu, Depths};
use crate::{Error, Message, Random};

/// What a signing key keeps beside its secret. Both must have been computed from it, here: signing under two public keys gives
/// the secret away.
#[derive(Clone, Copy)]
pub struct Kept<'a> {
    pub public: &'a [u8],
    pub expanded: &'a [u8; 64],
}

/// One non-generic function for each operation, so that kernels compile once, in the system's crate.
///
/// Callers have checked every length, and hold the [guard](crate::cpu::guarded) for a call on a secret.
pub trait System: Copy + 'static {
    const NAME: &'static str;
    const SECRET_BYTES: usize;
    const PUBLIC_BYTES: usize;
    const SIGNATURE_BYTES: usize;
    /// How much stack the guard wipes after each kind of call.
    const STACK: Depths;

    /// A public key that is decoded and fit to verify with.
    type Point: Copy + Send + Sync;

    /// Fills one secret, for which any bytes may do.
    fn generate(out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        Ok(rng.fill(out)?)
    }

    /// The calls below take only secrets that this accepts.
    fn check_secret(_secret: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Also returns the key's point, which spares decoding it.
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Self::Point;

    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]);

    /// What a signer works out of the secret each time, unless it has kept that.
    fn expand(_secret: &[u8]) -> [u8; 64] {
        [0; 64]
    }

    /// Without `kept`, this computes what it holds.
    fn sign(
        cpu: Cpu,
        out: &mut [u8],
        secret: &[u8],
        kept: Option<Kept>,
        message: &mut dyn Message,
    ) -> Result<(), Error>;

    fn decode_public_vartime(cpu: Cpu, public: &[u8]) -> Result<Self::Point, Error>;

    /// The checks that cost next to nothing. `verify_vartime` relies on them, and makes the rest.
    fn check_signature_vartime(_signature: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn verify_vartime(
        cpu: Cpu,
        signature: &[u8],
        public: &[u8],
        point: &Self::Point,
        message: &mut dyn Message,
    ) -> Result<(), Error>;

    /// The three calls above in turn, with their errors in that order.
    fn verify_once_vartime(cpu: Cpu, signature: &[u8], public: &[u8], message: &mut dyn Message) -> Result<(), Error> {
        let point = Self::decode_public_vartime(cpu, public)?;
        Self::check_signature_vartime(signature)?;
        Self::verify_vartime(cpu, signature, public, &point, message)
    }
}
