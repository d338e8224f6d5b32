//! Ed25519 (RFC 8032, the pure variant): signatures of 64 bytes, with about 128 bits of security. Keys and signatures
//! are those of every other implementation.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use curvet::ed25519::{Signature, SigningKey, VerifyingKey};
//!
//! let key = SigningKey::generate()?;
//! let (public, signature) = (*key.verifying_key().as_bytes(), *key.sign(b"pay 10").as_bytes());
//!
//! let (signer, signature) = (VerifyingKey::from_bytes(&public)?, Signature::from_bytes(&signature)?);
//! signer.verify(b"pay 10", &signature)?;
//! assert_eq!(signer.verify(b"pay 90", &signature), Err(curvet::Error::WrongSignature));
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```
//!
//! # What is refused
//! - No secret: any 32 bytes are one.
//! - A public key that is not the one encoding of a point, with [`NonCanonical`](Error::NonCanonical) or
//!   [`NotOnCurve`](Error::NotOnCurve), or that has small order, with [`SmallOrder`](Error::SmallOrder).
//! - A signature R ‖ S whose R is not the one encoding of a point, or whose S is not below the group's order, with
//!   [`MalformedSignature`](Error::MalformedSignature).
//! - A signature for which 8R ≠ 8(SB - hA), with [`WrongSignature`](Error::WrongSignature). So components of small order
//!   drop out of the equation, and a batch gives the verdict that single calls do.

#[cfg(feature = "alloc")]
mod batch;
mod each;
#[cfg(test)]
mod tests;

#[cfg(feature = "alloc")]
pub use batch::verify_batch;
#[cfg(feature = "alloc")]
pub use each::verify_each;
pub use each::verify_each_into;

use crate::{Error, x25519};
use arith::cpu::{Cpu, Depth, guarded};
use arith::schnorr::Schnorr;
use curve25519::ed25519 as kernels;

crate::sign::system::declare_scheme!(Ed25519, kernels::Ed25519, "ed25519", secret: 32, public: 32, signature: 64);

impl SigningKey {
    /// The X25519 key with the same scalar, as libsodium's `crypto_sign_ed25519_sk_to_curve25519` gives it.
    pub fn to_x25519(&self) -> x25519::SecretKey {
        guarded(Depth::kib(4, 4), |_| {
            x25519::SecretKey::from_bytes(&kernels::Ed25519::expand(self.as_bytes()).as_chunks().0[0])
        })
    }
}

impl VerifyingKey {
    /// The public key of [`SigningKey::to_x25519`].
    ///
    /// # Errors
    /// [`Error::WrongSubgroup`] for a key with a component of small order, which no secret has.
    pub fn to_x25519(&self) -> Result<x25519::PublicKey, Error> {
        kernels::montgomery_u(Cpu::current(), &self.point).map(|u| x25519::PublicKey::from_bytes(&u))
    }
}
