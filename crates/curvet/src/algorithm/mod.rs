//! Any system, chosen by name at run time.

#[cfg_attr(not(feature = "full"), allow(dead_code, reason = "a build may lack a kind of system"))]
mod erased;
mod registry;

use core::hash::{Hash, Hasher};
use core::{fmt, str::FromStr};

use crate::sign::Message;
use crate::{Error, Kind, Random};
#[cfg(feature = "alloc")]
pub use erased::kem::PreparedSecret;
use erased::{AnySystem, agreement::AnyAgreement, kem::AnyKem, sign::AnyScheme};

/// A system chosen at run time, which works on byte slices.
///
/// Using it links every system of the build; the typed calls link only their own.
/// A call that fails on a length writes nothing, and nor does one of another [`Kind`], which gives
/// [`Error::WrongKind`].
///
/// ```
/// # #[cfg(feature = "x448")] {
/// let algorithm: curvet::Algorithm = "X448".parse()?;
/// let mut public = vec![0; algorithm.public_bytes()];
/// algorithm.public_key(&mut public, &[7; 56])?;
/// assert_eq!(public, curvet::x448::SecretKey::from_bytes(&[7; 56]).public_key().as_bytes());
/// # }
/// # Ok::<(), curvet::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Algorithm(&'static Entry);

struct Entry {
    status: Status,
    security_bits: u32,
    system: AnySystem,
}

macro_rules! entries {
    ($($kind:ident $module:ident $feature:literal $system:ident { extras: $extras:tt, status: $status:ident, security_bits: $bits:literal })*) => {
        static ALL: &[Algorithm] = &[$(
            #[cfg(feature = $feature)]
            Algorithm(&Entry {
                status: Status::$status,
                security_bits: $bits,
                system: erased::$kind::system::<crate::$module::$system>(),
            }),
        )*];
    };
}
crate::with_systems!(entries);

/// How widely an [`Algorithm`] is reviewed and deployed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Specified in public, and spoken by other implementations.
    Standard,
    /// From a paper. Use it only where you control both ends.
    Research,
}

impl Algorithm {
    /// Every system of this build.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The name, in lower case. Parsing ignores case.
    pub fn name(self) -> &'static str {
        self.0.system.keys().name()
    }

    /// What it is for.
    pub fn kind(self) -> Kind {
        match self.0.system {
            AnySystem::Agreement(_) => Kind::Agreement,
            AnySystem::Kem(_) => Kind::Kem,
            AnySystem::Signature(_) => Kind::Signature,
        }
    }

    /// Whether it is a standard.
    pub fn status(self) -> Status {
        self.0.status
    }

    /// The security level that its designers claim. Only that of a KEM holds against a quantum computer too.
    pub fn security_bits(self) -> u32 {
        self.0.security_bits
    }

    /// The length of a secret key.
    pub fn secret_bytes(self) -> usize {
        self.0.system.keys().secret_bytes()
    }

    /// The length of a public key.
    pub fn public_bytes(self) -> usize {
        self.0.system.keys().public_bytes()
    }

    /// The length of a shared secret or key, for the kinds that make one.
    pub fn shared_bytes(self) -> Option<usize> {
        self.agreement().map(AnyAgreement::shared_bytes).or(self.kem().map(AnyKem::shared_bytes)).ok()
    }

    /// The length of a ciphertext, for the kind that makes one.
    pub fn ciphertext_bytes(self) -> Option<usize> {
        self.kem().ok().map(AnyKem::ciphertext_bytes)
    }

    /// The length of a signature, for the kind that makes one.
    pub fn signature_bytes(self) -> Option<usize> {
        self.scheme().ok().map(AnyScheme::signature_bytes)
    }

    /// Fills `out` with a whole number of fresh secret keys from the operating system's generator.
    #[cfg(feature = "getrandom")]
    pub fn generate_secrets(self, out: &mut [u8]) -> Result<(), Error> {
        self.generate_secrets_with(out, &mut crate::random::SystemRandom)
    }

    /// Fills `out` with a whole number of fresh secret keys from `rng`, or with zeros if that fails.
    pub fn generate_secrets_with(self, out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
        self.0.system.keys().generate_secrets(out, rng)
    }

    /// The public key of a secret key of any kind.
    pub fn public_key(self, out: &mut [u8], secret: &[u8]) -> Result<(), Error> {
        self.0.system.keys().public_key(out, secret)
    }

    /// [`SecretKey::agree`](crate::agreement::SecretKey::agree). Hash `out` with both public keys before use.
    pub fn agree(self, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
        self.agreement()?.agree(out, secret, peer)
    }

    /// [`batch::public_keys_into`](crate::batch::public_keys_into), for a system of any kind. If the system refuses
    /// a secret, this gives that error and writes nothing.
    pub fn public_keys_into(self, out: &mut [u8], secrets: &[u8]) -> Result<(), Error> {
        self.0.system.keys().public_keys_into(out, secrets)
    }

    /// [`batch::agree_into`](crate::batch::agree_into).
    pub fn agree_into(
        self,
        out: &mut [u8],
        status: &mut [Result<(), Error>],
        secrets: &[u8],
        peers: &[u8],
    ) -> Result<(), Error> {
        self.agreement()?.agree_into(out, status, secrets, peers)
    }

    /// [`batch::agree_many_into`](crate::batch::agree_many_into).
    pub fn agree_many_into(
        self,
        out: &mut [u8],
        status: &mut [Result<(), Error>],
        secret: &[u8],
        peers: &[u8],
    ) -> Result<(), Error> {
        self.agreement()?.agree_many_into(out, status, secret, peers)
    }

    /// Prepares `peer`, and returns `agree_prepared` as a function of the output and the secret.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    pub fn prepare(self, peer: &[u8]) -> Result<erased::agreement::BoundPeer, Error> {
        self.agreement()?.prepare(peer)
    }

    /// [`PublicKey::encapsulate`](crate::kem::PublicKey::encapsulate).
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(self, ciphertext: &mut [u8], key: &mut [u8], public: &[u8]) -> Result<(), Error> {
        self.encapsulate_with(ciphertext, key, public, &mut crate::random::SystemRandom)
    }

    /// [`PublicKey::encapsulate_with`](crate::kem::PublicKey::encapsulate_with).
    pub fn encapsulate_with(
        self,
        ciphertext: &mut [u8],
        key: &mut [u8],
        public: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        self.kem()?.encapsulate(ciphertext, key, public, rng)
    }

    /// [`SecretKey::decapsulate`](crate::kem::SecretKey::decapsulate).
    pub fn decapsulate(self, key: &mut [u8], secret: &[u8], ciphertext: &[u8]) -> Result<(), Error> {
        self.kem()?.decapsulate(key, secret, ciphertext)
    }

    /// [`batch::encapsulate_into`](crate::batch::encapsulate_into).
    #[cfg(feature = "getrandom")]
    pub fn encapsulate_into(
        self,
        ciphertexts: &mut [u8],
        keys: &mut [u8],
        status: &mut [Result<(), Error>],
        publics: &[u8],
    ) -> Result<(), Error> {
        self.encapsulate_into_with(ciphertexts, keys, status, publics, &mut crate::random::SystemRandom)
    }

    /// [`batch::encapsulate_into_with`](crate::batch::encapsulate_into_with).
    pub fn encapsulate_into_with(
        self,
        ciphertexts: &mut [u8],
        keys: &mut [u8],
        status: &mut [Result<(), Error>],
        publics: &[u8],
        rng: &mut dyn Random,
    ) -> Result<(), Error> {
        self.kem()?.encapsulate_into(ciphertexts, keys, status, publics, rng)
    }

    /// The [`SecretKey`](crate::kem::SecretKey) of a KEM that has these bytes.
    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    pub fn prepare_secret(self, secret: &[u8]) -> Result<alloc::boxed::Box<dyn PreparedSecret>, Error> {
        self.kem()?.prepare_secret(secret)
    }

    /// How many bytes an encapsulation draws, if a standard says what it does with them.
    #[doc(hidden)]
    pub fn coins_bytes(self) -> Option<usize> {
        self.kem().ok()?.coins_bytes()
    }

    /// [`SigningKey::sign`](crate::sign::SigningKey::sign). If another process changes the message meanwhile, as it can
    /// a mapped file, this may give [`Error::MessageChanged`].
    pub fn sign(self, out: &mut [u8], secret: &[u8], mut message: &[u8]) -> Result<(), Error> {
        self.sign_stream(out, secret, &mut message)
    }

    /// [`SigningKey::sign_stream`](crate::sign::SigningKey::sign_stream).
    pub fn sign_stream(self, out: &mut [u8], secret: &[u8], message: &mut dyn Message) -> Result<(), Error> {
        self.scheme()?.sign(out, secret, message)
    }

    /// [`VerifyingKey::verify`](crate::sign::VerifyingKey::verify).
    pub fn verify(self, public: &[u8], mut message: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verify_stream(public, &mut message, signature)
    }

    /// [`VerifyingKey::verify_stream`](crate::sign::VerifyingKey::verify_stream).
    pub fn verify_stream(self, public: &[u8], message: &mut dyn Message, signature: &[u8]) -> Result<(), Error> {
        self.scheme()?.verify(public, message, signature)
    }

    fn agreement(self) -> Result<&'static dyn AnyAgreement, Error> {
        let AnySystem::Agreement(system) = self.0.system else { return Err(self.is_not(Kind::Agreement)) };
        Ok(system)
    }

    fn kem(self) -> Result<&'static dyn AnyKem, Error> {
        let AnySystem::Kem(system) = self.0.system else { return Err(self.is_not(Kind::Kem)) };
        Ok(system)
    }

    fn scheme(self) -> Result<&'static dyn AnyScheme, Error> {
        let AnySystem::Signature(system) = self.0.system else { return Err(self.is_not(Kind::Signature)) };
        Ok(system)
    }

    fn is_not(self, expected: Kind) -> Error {
        Error::wrong_kind(expected, self.kind())
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        ALL.iter().copied().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or(Error::UnknownAlgorithm)
    }
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Algorithm {}

impl Hash for Algorithm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::Research => "research",
        })
    }
}
