//! Secret keys, public keys, ciphertexts and shared keys.

use core::fmt;

use super::Kem;
use crate::bytes::sealed::Zeros;
use crate::bytes::{Hex, Secret, clone_secret, copy_exact};
use crate::kem::system::{Expanded, Kernels};
use crate::{Error, Random};
use arith::cpu::{Cpu, Depth, guarded, try_guarded};

/// The receiver's secret. It is wiped on drop, compares in constant time and prints redacted.
///
/// Where its bytes are a seed, it also holds their expansion, so that a decapsulation does not make that again.
pub struct SecretKey<K: Kem> {
    bytes: Secret<K::SecretBytes>,
    pub(crate) expanded: Expanded<K>,
}

impl<K: Kem> SecretKey<K> {
    /// Of a call that makes a key and moves it out. An unoptimised build copies it at each step of the way.
    pub(crate) const MOVING: Depth = K::Kernels::EXPANDING.beneath(4 * size_of::<Expanded<K>>());

    #[inline(always)]
    pub(crate) fn zeros() -> Self {
        Self { bytes: Secret::ZEROS, expanded: Default::default() }
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    pub(crate) fn boxed_zeros() -> alloc::boxed::Box<Self> {
        alloc::boxed::Box::new(Self::zeros())
    }

    /// Turns zeros into the key with these bytes. The caller holds the guard.
    pub(crate) fn set(&mut self, cpu: Cpu, bytes: &[u8]) -> Result<(), Error> {
        copy_exact(&mut self.bytes.0, bytes)?;
        K::Kernels::check_secret(self.bytes.0.as_ref())?;
        K::Kernels::expand(cpu, &mut self.expanded, self.bytes.0.as_ref());
        Ok(())
    }

    /// Turns zeros into a fresh key, likewise.
    pub(crate) fn draw(&mut self, cpu: Cpu, rng: &mut dyn Random) -> Result<(), Error> {
        K::Kernels::generate(cpu, self.bytes.0.as_mut(), rng)?;
        K::Kernels::expand(cpu, &mut self.expanded, self.bytes.0.as_ref());
        Ok(())
    }

    /// A fresh key from the operating system's generator. For NTRU Prime a [batch](crate::batch::key_pairs_into) is several
    /// times faster.
    #[cfg(feature = "getrandom")]
    pub fn generate() -> Result<Self, Error> {
        Self::generate_with(&mut crate::random::SystemRandom)
    }

    /// A fresh key from `rng`.
    pub fn generate_with(rng: &mut dyn Random) -> Result<Self, Error> {
        try_guarded(const { K::Kernels::STACK.base.max(Self::MOVING) }, |cpu| {
            let mut key = Self::zeros();
            key.draw(cpu, rng)?;
            Ok(key)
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
        &self.bytes.0
    }

    /// The key to send to the peer.
    pub fn public_key(&self) -> PublicKey<K> {
        guarded(const { K::Kernels::PUBLISHING.beneath(2 * K::PUBLIC_BYTES) }, |cpu| {
            let mut public = K::PublicBytes::ZEROS;
            K::Kernels::public_key(cpu, public.as_mut(), self.as_bytes().as_ref(), &self.expanded);
            PublicKey(public)
        })
    }

    /// Recovers the key that was made with `ciphertext`.
    ///
    /// # Errors
    /// If the KEM refuses the ciphertext. **Success does not show that it is genuine**: for a bad one, a KEM may instead
    /// give a key that nobody else has. Its module says which it does.
    pub fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> Result<SharedKey<K>, Error> {
        try_guarded(K::Kernels::STACK.single, |cpu| {
            let mut key = Secret::<K::SharedBytes>::ZEROS;
            K::Kernels::decapsulate(
                cpu,
                key.0.as_mut(),
                self.as_bytes().as_ref(),
                &self.expanded,
                ciphertext.as_ref(),
            )?;
            Ok(SharedKey(key))
        })
    }
}

impl<K: Kem> TryFrom<&[u8]> for SecretKey<K> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        try_guarded(Self::MOVING, |cpu| {
            let mut key = Self::zeros();
            key.set(cpu, bytes)?;
            Ok(key)
        })
    }
}

/// The derived form would leave a copy in its own frame.
impl<K: Kem> Clone for SecretKey<K> {
    fn clone(&self) -> Self {
        guarded(Self::MOVING, |_| Self { bytes: Secret(self.bytes.0), expanded: self.expanded.clone() })
    }
}

impl<K: Kem> PartialEq for SecretKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<K: Kem> Eq for SecretKey<K> {}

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

            /// Takes bytes that this library has just made.
            #[cfg(feature = "alloc")]
            pub(super) fn made_of(bytes: &[u8]) -> Self {
                let mut array = K::$bytes::ZEROS;
                array.as_mut().copy_from_slice(bytes);
                Self(array)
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
        try_guarded(K::Kernels::STACK.single, |cpu| {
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
    #[cfg(feature = "alloc")]
    pub(super) fn made_of(bytes: &[u8]) -> Self {
        let mut key = Secret::<K::SharedBytes>::ZEROS;
        key.0.as_mut().copy_from_slice(bytes);
        Self(key)
    }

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
