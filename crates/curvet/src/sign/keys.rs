//! Signing keys, verifying keys and signatures.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::{Message, Scheme};
use crate::bytes::sealed::Zeros;
use crate::bytes::{Hex, Secret, copy_exact};
use crate::sign::system::Kernels;
use crate::{Error, Random};
use arith::cpu::{Cpu, Depth, guarded, try_guarded};
use arith::system::sign::Kept;

/// A signer's secret. It is wiped on drop, compares in constant time and prints redacted.
///
/// It computes its verifying key once, when it is made, so keep it if you sign often.
pub struct SigningKey<S: Scheme> {
    secret: Secret<S::SecretBytes>,
    expanded: Secret<[u8; 64]>,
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
        try_guarded(S::Kernels::STACK.base, |cpu| {
            let mut secret = S::SecretBytes::ZEROS;
            S::Kernels::generate(secret.as_mut(), rng)?;
            Self::new(cpu, secret.as_ref())
        })
    }

    /// The key with these bytes, which are kept as given.
    ///
    /// # Errors
    /// If the scheme refuses the secret; its module says whether it refuses any.
    pub fn from_bytes(bytes: &S::SecretBytes) -> Result<Self, Error> {
        Self::try_from(bytes.as_ref())
    }

    /// The caller holds the guard.
    fn new(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error> {
        let mut secret = Secret::<S::SecretBytes>::ZEROS;
        copy_exact(&mut secret.0, bytes)?;
        S::Kernels::check_secret(secret.0.as_ref())?;
        let mut public = S::PublicBytes::ZEROS;
        let point = S::Kernels::public_key(cpu, public.as_mut(), secret.0.as_ref());
        let expanded = Secret(S::Kernels::expand(secret.0.as_ref()));
        Ok(Self { secret, expanded, verifying_key: VerifyingKey { bytes: public, point } })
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
        guarded(S::Kernels::STACK.single, |cpu| sign_slice(message, |message| self.sign_on(cpu, message)))
    }

    /// [`sign`](Self::sign), of a message that is read in pieces.
    ///
    /// ```
    /// # #[cfg(feature = "ed25519")] {
    /// use curvet::{Error, sign::Message};
    ///
    /// struct Parts<'a>(&'a [&'a [u8]]);
    ///
    /// impl Message for Parts<'_> {
    ///     fn read(&mut self, absorb: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
    ///         self.0.iter().for_each(|part| absorb(part));
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let key = curvet::ed25519::SigningKey::from_bytes(&[7; 32])?;
    /// assert_eq!(key.sign_stream(&mut Parts(&[b"pay ", b"10"]))?, key.sign(b"pay 10"));
    /// # }
    /// # Ok::<(), curvet::Error>(())
    /// ```
    ///
    /// # Errors
    /// That of the message, and [`Error::MessageChanged`] if it is read twice and the readings differ.
    pub fn sign_stream(&self, message: &mut dyn Message) -> Result<Signature<S>, Error> {
        try_guarded(S::Kernels::STACK.single, |cpu| self.sign_on(cpu, message))
    }

    /// The caller holds the guard.
    pub(super) fn sign_on(&self, cpu: Cpu, message: &mut dyn Message) -> Result<Signature<S>, Error> {
        let mut signature = S::SignatureBytes::ZEROS;
        S::Kernels::sign(
            cpu,
            signature.as_mut(),
            self.as_bytes().as_ref(),
            Some(Kept { public: self.verifying_key.as_ref(), expanded: &self.expanded.0 }),
            message,
        )?;
        Ok(Signature(signature))
    }
}

impl<S: Scheme> TryFrom<&[u8]> for SigningKey<S> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        try_guarded(S::Kernels::STACK.base, |cpu| Self::new(cpu, bytes))
    }
}

impl<S: Scheme> Clone for SigningKey<S> {
    fn clone(&self) -> Self {
        let copy = |_| Self {
            secret: Secret(self.secret.0),
            expanded: Secret(self.expanded.0),
            verifying_key: self.verifying_key,
        };
        guarded(Depth::for_values_of(size_of::<Self>()), copy)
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
    pub(crate) point: <S::Kernels as Kernels>::Point,
}

impl<S: Scheme> VerifyingKey<S> {
    /// The key with these bytes.
    ///
    /// # Errors
    /// If the scheme refuses the key; its module says which keys those are.
    pub fn from_bytes(bytes: &S::PublicBytes) -> Result<Self, Error> {
        Ok(Self { bytes: *bytes, point: S::Kernels::decode_public_vartime(Cpu::current(), bytes.as_ref())? })
    }

    /// The bytes to publish.
    pub fn as_bytes(&self) -> &S::PublicBytes {
        &self.bytes
    }

    /// Checks that this key's holder signed `message`. All three are public, and the time taken depends on them.
    ///
    /// # Errors
    /// [`Error::WrongSignature`], or [`Error::MalformedSignature`] if it is valid for no key and message.
    pub fn verify(&self, mut message: &[u8], signature: &Signature<S>) -> Result<(), Error> {
        self.verify_stream(&mut message, signature)
    }

    /// [`verify`](Self::verify), of a message that is read in pieces, at most once.
    ///
    /// # Errors
    /// Those of `verify`, and that of the message.
    pub fn verify_stream(&self, message: &mut dyn Message, signature: &Signature<S>) -> Result<(), Error> {
        S::Kernels::verify_vartime(Cpu::current(), signature.as_ref(), self.as_ref(), &self.point, message)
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
        S::Kernels::check_signature_vartime(bytes.as_ref())?;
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

/// Runs `sign` on a slice, which cannot fail to be read. It can change if it is a mapped file: then it is signed again.
#[inline(always)]
pub(crate) fn sign_slice<T>(mut message: &[u8], mut sign: impl FnMut(&mut dyn Message) -> Result<T, Error>) -> T {
    loop {
        if let Ok(signature) = sign(&mut message) {
            return signature;
        }
    }
}
