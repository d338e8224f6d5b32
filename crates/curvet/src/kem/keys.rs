//! Secret keys, public keys, ciphertexts and shared keys.

use core::fmt;

use super::Kem;
use crate::bytes::sealed::Zeros;
use crate::bytes::{Hex, Secret, clone_secret, copy_exact};
use crate::kem::system::Kernels;
use crate::{Error, Random};
use arith::cpu::guarded;

/// The receiver's secret. It is wiped on drop, compares in constant time and prints redacted.
#[derive(PartialEq, Eq)]
pub struct SecretKey<K: Kem>(Secret<K::SecretBytes>);
clone_secret!(SecretKey<K: Kem>);

impl<K: Kem> SecretKey<K> {
    /// A fresh key from the operating system's generator. A [batch](crate::batch::key_pairs_into) is several times faster.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with(&mut crate::random::SystemRandom)
    }

    /// A fresh key from `rng`.
    pub fn generate_with(rng: &mut dyn Random) -> Result<Self, Error> {
        guarded(K::Kernels::STACK.base, |cpu| {
            let mut secret = Secret::<K::SecretBytes>::ZEROS;
            K::Kernels::generate(cpu, secret.0.as_mut(), rng)?;
            Ok(Self(secret))
        })
    }

    /// The key with these bytes, which are kept as given.
    ///
    /// # Errors
    /// If the KEM refuses the key; its module says whether it refuses any.
    pub fn from_bytes(bytes: &K::SecretBytes) -> Result<Self, Error> {
        Self::try_from(bytes.as_ref())
    }

    /// The secret itself, for storage.
    pub fn as_bytes(&self) -> &K::SecretBytes {
        &self.0.0
    }

    /// The key to send to the peer.
    pub fn public_key(&self) -> PublicKey<K> {
        guarded(K::Kernels::STACK.single, |cpu| {
            let mut public = K::PublicBytes::ZEROS;
            K::Kernels::public_keys(cpu, public.as_mut(), self.as_bytes().as_ref());
            PublicKey(public)
        })
    }

    /// Recovers the key that was made with `ciphertext`.
    ///
    /// # Errors
    /// If the KEM refuses the ciphertext. **Success does not show that it is genuine**: for a bad one, a KEM may instead
    /// give a key that nobody else has. Its module says which it does.
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> Result<SharedKey<K>, Error> {
        guarded(K::Kernels::STACK.single, |cpu| {
            let mut key = Secret::<K::SharedBytes>::ZEROS;
            K::Kernels::decapsulate(cpu, key.0.as_mut(), self.as_bytes().as_ref(), ciphertext.as_ref())?;
            Ok(SharedKey(key))
        })
    }
}

impl<K: Kem> TryFrom<&[u8]> for SecretKey<K> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        guarded(Secret::<K::SecretBytes>::COPYING, |_| {
            let mut secret = Secret::ZEROS;
            copy_exact(&mut secret.0, bytes)?;
            K::Kernels::check_secret(bytes).map(|()| Self(secret))
        })
    }
}

impl<K: Kem> fmt::Debug for SecretKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SecretKey({}, redacted)", K::NAME)
    }
}

/// Defines a type for bytes that travel, which `$check` has accepted.
macro_rules! public_bytes {
    ($(#[$doc:meta])* $name:ident($bytes:ident), $check:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name<K: Kem>(K::$bytes);

        impl<K: Kem> $name<K> {
            /// Takes these bytes.
            ///
            /// # Errors
            /// If the KEM refuses their encoding; its module says whether it refuses any.
            pub fn from_bytes(bytes: &K::$bytes) -> Result<Self, Error> {
                K::Kernels::$check(bytes.as_ref()).map(|()| Self(*bytes))
            }

            /// The bytes to send.
            pub fn as_bytes(&self) -> &K::$bytes {
                &self.0
            }
        }

        impl<K: Kem> AsRef<[u8]> for $name<K> {
            fn as_ref(&self) -> &[u8] {
                self.0.as_ref()
            }
        }

        impl<K: Kem> TryFrom<&[u8]> for $name<K> {
            type Error = Error;

            fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                let mut array = K::$bytes::ZEROS;
                copy_exact(&mut array, bytes)?;
                Self::from_bytes(&array)
            }
        }

        impl<K: Kem> fmt::Debug for $name<K> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}, {})", stringify!($name), K::NAME, Hex(self.as_ref()))
            }
        }
    };
}

public_bytes! {
    /// The receiver's key as it travels. It compares by its bytes.
    PublicKey(PublicBytes), check_public
}

public_bytes! {
    /// What the sender sends back. It compares by its bytes.
    Ciphertext(CiphertextBytes), check_ciphertext
}

impl<K: Kem> PublicKey<K> {
    /// Makes a fresh shared key from the operating system's generator, and the ciphertext that gives it to this key's holder.
    ///
    /// # Errors
    /// If the generator fails, or the KEM refuses this key.
    #[cfg(feature = "getrandom")]
    pub fn encapsulate(&self) -> Result<(Ciphertext<K>, SharedKey<K>), Error> {
        self.encapsulate_with(&mut crate::random::SystemRandom)
    }

    /// The same, from `rng`.
    pub fn encapsulate_with(&self, rng: &mut dyn Random) -> Result<(Ciphertext<K>, SharedKey<K>), Error> {
        guarded(K::Kernels::STACK.single, |cpu| {
            let mut ciphertext = K::CiphertextBytes::ZEROS;
            let mut key = Secret::<K::SharedBytes>::ZEROS;
            K::Kernels::encapsulate(cpu, ciphertext.as_mut(), key.0.as_mut(), self.as_ref(), rng)?;
            Ok((Ciphertext(ciphertext), SharedKey(key)))
        })
    }
}

/// The key that both sides get. It is already hashed, and ready for use.
///
/// It is wiped on drop, compares in constant time and prints redacted.
#[derive(PartialEq, Eq)]
pub struct SharedKey<K: Kem>(Secret<K::SharedBytes>);
clone_secret!(SharedKey<K: Kem>);

impl<K: Kem> SharedKey<K> {
    /// The key itself.
    pub fn as_bytes(&self) -> &K::SharedBytes {
        &self.0.0
    }
}

impl<K: Kem> fmt::Debug for SharedKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SharedKey({}, redacted)", K::NAME)
    }
}
