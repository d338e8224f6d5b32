//! X-Wing: [ML-KEM-768](crate::mlkem768) and [X25519](crate::x25519) together. It stays secure if either part does, and is
//! the KEM to pick against quantum computers. HPKE calls it MLKEM768-X25519, and age's post-quantum keys are its keys.
//!
//! A secret key's bytes are a seed. The key also holds what a decapsulation needs of that, which is about 8 KiB.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! let secret = curvet::xwing::SecretKey::generate()?;
//! let (ciphertext, key) = secret.public_key().encapsulate()?;
//! assert_eq!(secret.decapsulate(&ciphertext)?, key);
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! - A public key with a number that is not below q, with [`NonCanonical`](crate::Error::NonCanonical).
//! - A public key or a ciphertext whose X25519 part has small order, when it is used, with
//!   [`SmallOrder`](crate::Error::SmallOrder).
//!
//! Any other bad ciphertext gives a key that nobody else has.

mod parts;
mod scheme;

crate::kem::system::declare_kem!(XWing, scheme::XWing, "xwing", secret: 32, public: 1216, ciphertext: 1120, shared: 32, coins: 64);

/// For curvet's own front ends: TLS's group X25519MLKEM768. Its shared key is not hashed, and is fit only for TLS's key
/// schedule. This module may change in any release.
#[doc(hidden)]
pub mod tls {
    use arith::cpu::guarded;

    use super::parts::{self, Keys};
    use crate::Error;
    use crate::kem::system::Kernels;

    crate::kem::system::declare_kem!(X25519MlKem768, parts::Parts, "x25519mlkem768", secret: 96, public: 1216, ciphertext: 1120, shared: 64);

    /// The length of a secret key as OpenSSL holds it: the long form of FIPS 203, and then the X25519 secret.
    pub const LONG_SECRET_BYTES: usize = Keys::LONG_BYTES;

    pub fn write_long_secret(out: &mut [u8], secret: &SecretKey) -> Result<(), Error> {
        Error::check_length(LONG_SECRET_BYTES, out.len())?;
        guarded(parts::Parts::EXPANDING, |cpu| secret.expanded.write_long(cpu, out));
        Ok(())
    }

    /// The key has no seed, so its bytes are zeros.
    #[cfg(feature = "alloc")]
    pub fn read_long_secret(long: &[u8]) -> Result<alloc::boxed::Box<SecretKey>, Error> {
        Error::check_length(LONG_SECRET_BYTES, long.len())?;
        let mut secret = SecretKey::boxed_zeros();
        arith::cpu::try_guarded(parts::Parts::EXPANDING, |cpu| secret.expanded.read_long(cpu, long))?;
        Ok(secret)
    }

    /// The agreement of the key's X25519 part alone, for a server that lacks the hybrid.
    pub fn agree(out: &mut [u8], secret: &SecretKey, peer: &[u8]) -> Result<(), Error> {
        crate::agreement::on_bytes::agree::<crate::x25519::X25519>(out, &secret.expanded.scalar, peer)
    }
}
