//! Systems behind vtables. Each method is described at its namesake on `Algorithm`.

pub mod agreement;
pub mod kem;
pub mod sign;

use crate::{Error, Random};

/// A system of any kind. Each kind's module has a `system` that makes one.
#[derive(Clone, Copy)]
pub enum AnySystem {
    Agreement(&'static dyn agreement::AnyAgreement),
    Kem(&'static dyn kem::AnyKem),
    Signature(&'static dyn sign::AnyScheme),
}

impl AnySystem {
    pub fn keys(self) -> &'static dyn AnyKeys {
        match self {
            Self::Agreement(system) => system,
            Self::Kem(system) => system,
            Self::Signature(system) => system,
        }
    }
}

/// What every kind can do.
pub trait AnyKeys: Sync {
    fn name(&self) -> &'static str;
    fn secret_bytes(&self) -> usize;
    fn public_bytes(&self) -> usize;
    fn generate_secrets(&self, out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error>;
    fn public_key(&self, out: &mut [u8], secret: &[u8]) -> Result<(), Error>;
    fn public_keys_into(&self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error>;
}
