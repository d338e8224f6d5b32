//! Secret keys, public keys and shared secrets.

use core::fmt;

use super::Agreement;
use crate::agreement::system::Kernels;
use crate::bytes::sealed::Zeros;
use crate::bytes::{Hex, Secret, clone_secret, copy_exact};
use crate::random::DRAWING;
use crate::{Error, Random};
use arith::cpu::{guarded, try_guarded};

/// One party's secret. It is wiped on drop, compares in constant time and prints redacted.
#[derive(PartialEq, Eq)]
pub struct SecretKey<A: Agreement>(Secret<A::SecretBytes>);
clone_secret!(SecretKey<A: Agreement>);

impl<A: Agreement> SecretKey<A> {
    /// A fresh key from the operating system's generator.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with(&mut crate::random::SystemRandom)
    }

    /// A fresh key from `rng`.
    pub fn generate_with(rng: &mut dyn Random) -> Result<Self, Error> {
        try_guarded(DRAWING, |_| {
            let mut secret = Secret::<A::SecretBytes>::ZEROS;
            A::Kernels::generate(secret.0.as_mut(), rng)?;
            Ok(Self(secret))
        })
    }

    /// Any bytes are a key. They are kept as given.
    pub fn from_bytes(bytes: &A::SecretBytes) -> Self {
        guarded(Secret::<A::SecretBytes>::COPYING, |_| Self(Secret(*bytes)))
    }

    /// The secret itself, for storage.
    pub fn as_bytes(&self) -> &A::SecretBytes {
        &self.0.0
    }

    /// Computes the key to send to the peer.
    pub fn public_key(&self) -> PublicKey<A> {
        guarded(A::Kernels::STACK.base, |cpu| {
            let mut public = A::PublicBytes::ZEROS;
            A::Kernels::public_key(cpu, public.as_mut(), self.as_bytes().as_ref());
            PublicKey(public)
        })
    }

    /// Computes the secret shared with `peer`.
    ///
    /// # Errors
    /// If the system refuses the peer's key; its module says which keys those are.
    pub fn agree(&self, peer: &PublicKey<A>) -> Result<SharedSecret<A>, Error> {
        try_guarded(A::Kernels::STACK.single, |cpu| {
            let mut shared = SharedSecret::zeros();
            A::Kernels::agree(cpu, shared.bytes_mut(), self.as_bytes().as_ref(), peer.as_ref())?;
            Ok(shared)
        })
    }
}

impl<A: Agreement> TryFrom<&[u8]> for SecretKey<A> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        try_guarded(Secret::<A::SecretBytes>::COPYING, |_| {
            let mut secret = Secret::ZEROS;
            copy_exact(&mut secret.0, bytes)?;
            Ok(Self(secret))
        })
    }
}

impl<A: Agreement> fmt::Debug for SecretKey<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKey({}, redacted)", A::NAME)
    }
}

/// A key as it travels. It is checked when it is used, and compares by its bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PublicKey<A: Agreement>(A::PublicBytes);

impl<A: Agreement> PublicKey<A> {
    /// Takes any bytes.
    pub fn from_bytes(bytes: &A::PublicBytes) -> Self {
        Self(*bytes)
    }

    /// The bytes to send.
    pub fn as_bytes(&self) -> &A::PublicBytes {
        &self.0
    }
}

impl<A: Agreement> AsRef<[u8]> for PublicKey<A> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<A: Agreement> TryFrom<&[u8]> for PublicKey<A> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        let mut public = A::PublicBytes::ZEROS;
        copy_exact(&mut public, bytes)?;
        Ok(Self(public))
    }
}

impl<A: Agreement> fmt::Debug for PublicKey<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({}, {})", A::NAME, Hex(self.as_ref()))
    }
}

/// The result of an agreement: a raw coordinate, **not yet a key**.
///
/// It is wiped on drop, compares in constant time and prints redacted.
#[derive(PartialEq, Eq)]
pub struct SharedSecret<A: Agreement>(Secret<A::SharedBytes>);
clone_secret!(SharedSecret<A: Agreement>);

impl<A: Agreement> SharedSecret<A> {
    /// The coordinate. Hash it together with both public keys before use: it is not uniformly random, and
    /// several public keys give the same one.
    pub fn raw_bytes(&self) -> &A::SharedBytes {
        &self.0.0
    }

    pub(crate) fn zeros() -> Self {
        Self(Secret::ZEROS)
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        self.0.0.as_mut()
    }
}

impl<A: Agreement> fmt::Debug for SharedSecret<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SharedSecret({}, redacted)", A::NAME)
    }
}
