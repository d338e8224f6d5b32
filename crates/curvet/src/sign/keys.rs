//! Signing keys, verifying keys and signatures.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Scheme;
use crate::bytes::{Hex, Secret, copy_exact, sealed::Zeros};
use crate::{Error, Random, cpu::Cpu};

/// A signer's secret. It is wiped on drop, compares in constant time and prints redacted.
///
/// It computes its verifying key once, when it is made, so keep it if you sign often.
#[derive(Clone)]
pub struct SigningKey<S: Scheme> {
    secret: Secret<S::SecretBytes>,
    verifying_key: VerifyingKey<S>,
}

impl<S: Scheme> SigningKey<S> {
    /// A fresh key from the operating system's generator.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with(&mut crate::random::SystemRandom)
    }

    /// A fresh key from `rng`.
    pub fn generate_with(rng: &mut dyn Random) -> Result<Self, Error> {
        let mut secret = Secret::<S::SecretBytes>::ZEROS;
        S::generate(secret.0.as_mut(), rng)?;
        Self::from_bytes(&secret.0)
    }

    /// The key with these bytes, which are kept as given.
    ///
    /// # Errors
    /// If the scheme refuses the secret; its module says whether it refuses any.
    pub fn from_bytes(bytes: &S::SecretBytes) -> Result<Self, Error> {
        S::check_secret(bytes.as_ref())?;
        let mut public = S::PublicBytes::ZEROS;
        let point = S::public_key(*Cpu::for_secrets(), public.as_mut(), bytes.as_ref());
        Ok(Self { secret: Secret(*bytes), verifying_key: VerifyingKey { bytes: public, point } })
    }

    /// The secret itself, for storage.
    pub fn as_bytes(&self) -> &S::SecretBytes {
        &self.secret.0
    }

    /// The key to publish.
    pub fn verifying_key(&self) -> VerifyingKey<S> {
        self.verifying_key
    }

    /// Signs `message`. No randomness is drawn: the same key and message always give the same signature.
    pub fn sign(&self, message: &[u8]) -> Signature<S> {
        let (mut signature, public) = (S::SignatureBytes::ZEROS, self.verifying_key.as_ref());
        S::sign(*Cpu::for_secrets(), signature.as_mut(), self.as_bytes().as_ref(), Some(public), message);
        Signature(signature)
    }

    /// `try_from` and then `sign`, with an inversion fewer. It is for curvet's own front ends, and may change.
    #[doc(hidden)]
    pub fn sign_once(secret: &[u8], message: &[u8]) -> Result<Signature<S>, Error> {
        Error::check_length(S::SECRET_BYTES, secret.len())?;
        S::check_secret(secret)?;
        let mut signature = S::SignatureBytes::ZEROS;
        S::sign(*Cpu::for_secrets(), signature.as_mut(), secret, None, message);
        Ok(Signature(signature))
    }
}

impl<S: Scheme> TryFrom<&[u8]> for SigningKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        let mut secret = Secret::ZEROS;
        copy_exact(&mut secret.0, bytes)?;
        Self::from_bytes(&secret.0)
    }
}

impl<S: Scheme> PartialEq for SigningKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.secret == other.secret
    }
}

impl<S: Scheme> Eq for SigningKey<S> {}

impl<S: Scheme> fmt::Debug for SigningKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SigningKey({}, redacted)", S::NAME)
    }
}

/// A signer's public key. It is decoded and checked once, when it is made, and compares by its bytes.
#[derive(Clone, Copy)]
pub struct VerifyingKey<S: Scheme> {
    bytes: S::PublicBytes,
    pub(crate) point: S::Point,
}

impl<S: Scheme> VerifyingKey<S> {
    /// The key with these bytes.
    ///
    /// # Errors
    /// If the scheme refuses the key; its module says which keys those are.
    pub fn from_bytes(bytes: &S::PublicBytes) -> Result<Self, Error> {
        Ok(Self { bytes: *bytes, point: S::decode_public_vartime(Cpu::current(), bytes.as_ref())? })
    }

    /// The bytes to publish.
    pub fn as_bytes(&self) -> &S::PublicBytes {
        &self.bytes
    }

    /// Checks that this key's holder signed `message`. All three are public, and the time taken depends on them.
    ///
    /// # Errors
    /// [`Error::WrongSignature`], or [`Error::MalformedSignature`] if it is valid for no key and message.
    pub fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        S::verify_vartime(Cpu::current(), signature.as_ref(), self.as_ref(), &self.point, message)
    }

    /// For the front ends, which keep no key between calls: from bytes, and faster than making one.
    #[doc(hidden)]
    pub fn verify_once(public: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error> {
        if public.len() == S::PUBLIC_BYTES && signature.len() == S::SIGNATURE_BYTES {
            return S::verify_once_vartime(Cpu::current(), signature, public, message);
        }
        Self::try_from(public)?.verify(message, &Signature::try_from(signature)?)
    }
}

impl<S: Scheme> AsRef<[u8]> for VerifyingKey<S> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl<S: Scheme> TryFrom<&[u8]> for VerifyingKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        let mut public = S::PublicBytes::ZEROS;
        copy_exact(&mut public, bytes)?;
        Self::from_bytes(&public)
    }
}

impl<S: Scheme> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<S: Scheme> Eq for VerifyingKey<S> {}

impl<S: Scheme> Hash for VerifyingKey<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl<S: Scheme> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "VerifyingKey({}, {})", S::NAME, Hex(self.as_ref()))
    }
}

/// A signature as it travels, apart from its message. It compares by its bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature<S: Scheme>(pub(crate) S::SignatureBytes);

impl<S: Scheme> Signature<S> {
    /// The signature with these bytes. Only [`VerifyingKey::verify`] tells whether it is valid.
    ///
    /// # Errors
    /// [`Error::MalformedSignature`], for the faults that show without arithmetic on the curve.
    pub fn from_bytes(bytes: &S::SignatureBytes) -> Result<Self, Error> {
        S::check_signature_vartime(bytes.as_ref())?;
        Ok(Self(*bytes))
    }

    /// The bytes to send.
    pub fn as_bytes(&self) -> &S::SignatureBytes {
        &self.0
    }
}

impl<S: Scheme> AsRef<[u8]> for Signature<S> {
    fn as_ref(&self) -> &[u8] {
        self.0.as_ref()
    }
}

impl<S: Scheme> TryFrom<&[u8]> for Signature<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        let mut signature = S::SignatureBytes::ZEROS;
        copy_exact(&mut signature, bytes)?;
        Self::from_bytes(&signature)
    }
}

impl<S: Scheme> fmt::Debug for Signature<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({}, {})", S::NAME, Hex(self.as_ref()))
    }
}
