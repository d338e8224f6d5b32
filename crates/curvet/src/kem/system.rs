//! What a KEM supplies to the generic key types.

use crate::cpu::{Cpu, Depths};
use crate::{Error, Random};

/// One non-generic function for each operation, so that kernels compile once, in this crate.
///
/// Callers have checked every length, made each `check` and hold the [guard](crate::cpu::guarded). After an error they
/// discard the outputs.
pub trait System {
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

/// Defines the type that names a KEM, and the KEM's aliases of the key types.
macro_rules! declare_kem {
    ($kem:ident, $name:literal, secret: $secret:literal, public: $public:literal, ciphertext: $ciphertext:literal,
        shared: $shared:literal) => {
        /// Names this KEM in generic code.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $kem {}

        impl $crate::kem::Kem for $kem {
            type SecretBytes = [u8; $secret];
            type PublicBytes = [u8; $public];
            type CiphertextBytes = [u8; $ciphertext];
            type SharedBytes = [u8; $shared];
            const NAME: &'static str = $name;
        }

        #[doc = concat!("A secret key of ", $secret, " bytes.")]
        pub type SecretKey = $crate::kem::SecretKey<$kem>;
        #[doc = concat!("A public key of ", $public, " bytes.")]
        pub type PublicKey = $crate::kem::PublicKey<$kem>;
        #[doc = concat!("A ciphertext of ", $ciphertext, " bytes.")]
        pub type Ciphertext = $crate::kem::Ciphertext<$kem>;
        #[doc = concat!("A shared key of ", $shared, " bytes.")]
        pub type SharedKey = $crate::kem::SharedKey<$kem>;
    };
}
pub(crate) use declare_kem;
