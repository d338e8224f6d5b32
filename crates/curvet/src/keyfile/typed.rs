//! The key types' methods. They never use `Algorithm`, which would link every system.

use alloc::string::String;
use core::fmt;

use zeroize::Zeroizing;

use arith::cpu::{guarded, try_guarded};

use super::choose::Wanted;
use super::error::{Cause, Error};
use super::forms::pem;
use super::key::{Key, Role};
use super::{Wiped, depth, read};
use crate::agreement::{Agreement, PublicKey, SecretKey};
use crate::kem::{self, Kem};
use crate::sign::{Scheme, SigningKey, VerifyingKey};

/// A secret key in PEM. It is wiped on drop and prints redacted.
pub struct SecretPem(Zeroizing<String>);

/// A secret key in DER. It is wiped on drop and prints redacted.
pub struct SecretDer(Wiped);

impl SecretPem {
    /// The text of the file.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl AsRef<[u8]> for SecretPem {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl AsRef<[u8]> for SecretDer {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for SecretPem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretPem(redacted)")
    }
}

impl fmt::Debug for SecretDer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretDer(redacted)")
    }
}

/// Reads a key type whose keys are `length` bytes long. The `Key` still has its claim to be checked.
fn load<K>(file: &[u8], name: &'static str, role: Role, length: usize) -> Result<(K, Key), Cause>
where
    K: for<'a> TryFrom<&'a [u8], Error = crate::Error>,
{
    let wanted = Wanted { role: Some(role), kid: None, is_usable: &|found| found == name };
    let (_, key) = read::read(file, &wanted, &|found| found == length)?;
    Ok((K::try_from(key.bytes_for(name, length)?).map_err(Cause::Invalid)?, key))
}

fn to_pem(name: &str, role: Role, key: &[u8]) -> String {
    let file = pem::write(name, role, key);
    let mut text = String::with_capacity(file.len());
    // PEM is ASCII. The mask tells the compiler so, where `String::from_utf8` would branch on each digit to find out.
    text.extend(file.iter().map(|byte| char::from(byte & 0x7f)));
    text
}

impl<A: Agreement> SecretKey<A> {
    /// Reads the secret key from the content of a [key file](crate::keyfile) in any form. Its bytes are kept as given.
    ///
    /// # Errors
    /// Unless the file has exactly one secret key, of this system, that matches any public key stored with it.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        try_guarded(depth::<Self>(), |_| {
            let (secret, key) = load::<Self>(file, A::NAME, Role::Secret, A::SECRET_BYTES)?;
            key.check_claim(|| Ok(secret.public_key()))?;
            Ok(secret)
        })
    }

    /// The key as a PEM file: PKCS#8, as OpenSSL writes it, if the system has an object identifier.
    pub fn to_pem(&self) -> SecretPem {
        guarded(depth::<()>(), |_| SecretPem(to_pem(A::NAME, Role::Secret, self.as_bytes().as_ref()).into()))
    }
}

impl<A: Agreement> PublicKey<A> {
    /// Reads the public key from the content of a [key file](crate::keyfile) in any form. A certificate's dates and
    /// signature are not checked.
    ///
    /// # Errors
    /// Unless the file has exactly one public key, of this system. The public half of a secret key does not count.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        Ok(load(file, A::NAME, Role::Public, A::PUBLIC_BYTES)?.0)
    }

    /// The key as a PEM file: SPKI, as OpenSSL writes it, if the system has an object identifier.
    pub fn to_pem(&self) -> String {
        to_pem(A::NAME, Role::Public, self.as_ref())
    }
}

impl<K: Kem> kem::SecretKey<K> {
    /// Reads the secret key from the content of a [key file](crate::keyfile) in any form.
    ///
    /// # Errors
    /// Unless the file has exactly one secret key, of this KEM, that [`from_bytes`](Self::from_bytes) accepts. An
    /// ML-KEM key must have its seed, and match any expanded key stored with that.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        try_guarded(depth::<Self>(), |_| {
            let (secret, key) = load::<Self>(file, K::NAME, Role::Secret, K::SECRET_BYTES)?;
            key.check_claim(|| Ok(secret.public_key()))?;
            key.check_long_form(|claimed| Ok(kem::on_bytes::has_standard_form(&secret, claimed)))?;
            Ok(secret)
        })
    }

    /// The key as a PEM file.
    pub fn to_pem(&self) -> SecretPem {
        guarded(depth::<()>(), |_| SecretPem(to_pem(K::NAME, Role::Secret, self.as_bytes().as_ref()).into()))
    }
}

impl<K: Kem> kem::PublicKey<K> {
    /// Reads the public key from the content of a [key file](crate::keyfile) in any form.
    ///
    /// # Errors
    /// Unless the file has exactly one public key, of this KEM, that [`from_bytes`](Self::from_bytes) accepts. The public
    /// half of a secret key does not count.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        Ok(load(file, K::NAME, Role::Public, K::PUBLIC_BYTES)?.0)
    }

    /// The key as a PEM file.
    pub fn to_pem(&self) -> String {
        to_pem(K::NAME, Role::Public, self.as_ref())
    }
}

impl<S: Scheme> SigningKey<S> {
    /// Reads the secret key from the content of a [key file](crate::keyfile) in any form.
    ///
    /// # Errors
    /// Unless the file has exactly one secret key, of this scheme, that matches any public key stored with it.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        try_guarded(depth::<Self>(), |_| {
            let (secret, key) = load::<Self>(file, S::NAME, Role::Secret, S::SECRET_BYTES)?;
            key.check_claim(|| Ok(secret.verifying_key()))?;
            Ok(secret)
        })
    }

    /// The key as a PEM file.
    pub fn to_pem(&self) -> SecretPem {
        guarded(depth::<()>(), |_| SecretPem(to_pem(S::NAME, Role::Secret, self.as_bytes().as_ref()).into()))
    }
}

impl<S: Scheme> VerifyingKey<S> {
    /// Reads the public key from the content of a [key file](crate::keyfile) in any form.
    ///
    /// # Errors
    /// Unless the file has exactly one public key, of this scheme, that [`from_bytes`](Self::from_bytes) accepts. The
    /// public half of a secret key does not count.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        Ok(load(file, S::NAME, Role::Public, S::PUBLIC_BYTES)?.0)
    }

    /// The key as a PEM file.
    pub fn to_pem(&self) -> String {
        to_pem(S::NAME, Role::Public, self.as_ref())
    }
}

#[cfg(any(feature = "mlkem768", feature = "mlkem1024"))]
use kem::{PublicKey as KemPublicKey, SecretKey as KemSecretKey};

/// Gives `to_der` to the keys of systems that are in `registered`.
macro_rules! to_der {
    ($($feature:literal $system:ty: $secret:ident $public:ident),*) => {$(
        #[cfg(feature = $feature)]
        impl $secret<$system> {
            /// The key in PKCS#8 version 1, as OpenSSL writes a curve's. That of ML-KEM holds only the seed.
            pub fn to_der(&self) -> SecretDer {
                let write = || super::forms::der::write(<$system>::NAME, Role::Secret, self.as_bytes());
                guarded(depth::<()>(), |_| SecretDer(write().expect("it is registered")))
            }
        }

        #[cfg(feature = $feature)]
        impl $public<$system> {
            /// The key in SPKI, as OpenSSL writes it.
            pub fn to_der(&self) -> alloc::vec::Vec<u8> {
                super::forms::der::write(<$system>::NAME, Role::Public, self.as_bytes()).expect("it is registered").to_vec()
            }
        }
    )*};
}
to_der! {
    "x25519" crate::x25519::X25519: SecretKey PublicKey,
    "x448" crate::x448::X448: SecretKey PublicKey,
    "ed25519" crate::ed25519::Ed25519: SigningKey VerifyingKey,
    "mlkem768" crate::mlkem768::MlKem768: KemSecretKey KemPublicKey,
    "mlkem1024" crate::mlkem1024::MlKem1024: KemSecretKey KemPublicKey,
    "xwing" crate::xwing::XWing: KemSecretKey KemPublicKey
}
