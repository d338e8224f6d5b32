//! The signatures of Boneh, Lynn and Shacham, once for every curve.

use super::Scheme;
use super::system::System;
use crate::bytes::{nth, nth_mut};
use crate::group::{Group, HashToGroup, Scalar};
use crate::{Error, Random, cpu::Cpu};

/// Which group holds the keys, and which the signatures.
pub trait Suite: Scheme {
    type Key: Group;
    type Hash: HashToGroup<Scalar = Secret<Self>>;
    const TAG: &'static [u8];

    /// Whether the generator and `signature` have the same pairing as the sum of those of `pairs`.
    fn is_balanced(signature: &Self::Hash, pairs: &mut dyn Iterator<Item = (Self::Key, Self::Hash)>) -> bool;
}

pub type Secret<S> = <<S as Suite>::Key as Group>::Scalar;

pub fn sign<S: Suite>(out: &mut [u8], secret: &[u8], message: &[u8], tag: &[u8]) {
    let signature = with_secret::<S, _>(secret, |secret| S::Hash::hash(message, tag) * *secret);
    out.copy_from_slice(signature.to_bytes().as_ref());
}

/// Of an aggregate of each key's signature of its message. No key is the identity.
pub fn verify<'a, S: Suite>(
    signature: &[u8],
    claims: impl IntoIterator<Item = (S::Key, &'a [u8])>,
    tag: &[u8],
) -> Result<(), Error> {
    let mut pairs = claims.into_iter().map(|(key, message)| (key, S::Hash::hash_vartime(message, tag)));
    if S::is_balanced(&decode_signature::<S>(signature)?, &mut pairs) { Ok(()) } else { Err(Error::WrongSignature) }
}

fn decode_signature<S: Suite>(signature: &[u8]) -> Result<S::Hash, Error> {
    S::Hash::try_from(signature).or(Err(Error::MalformedSignature))
}

pub fn check_key<G: Group>(key: G) -> Result<G, Error> {
    if key.eq_vartime(&G::IDENTITY) { Err(Error::IdentityKey) } else { Ok(key) }
}

/// Lends the scalar of a secret, and then wipes it. One that is out of range counts as zero.
fn with_secret<S: Suite, R>(secret: &[u8], body: impl FnOnce(&Secret<S>) -> R) -> R {
    let mut scalar = Secret::<S>::try_from(secret).unwrap_or(Scalar::ZERO);
    let result = body(&scalar);
    scalar.wipe();
    result
}

pub fn generate<S: Suite>(out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
    let mut scalar = Secret::<S>::random_with(rng)?;
    out.copy_from_slice(crate::bytes::Secret(scalar.to_bytes()).0.as_ref());
    scalar.wipe();
    check_secret::<S>(out)
}

pub fn check_secret<S: Suite>(secret: &[u8]) -> Result<(), Error> {
    Error::SecretOutOfRange.unless(with_secret::<S, _>(secret, |secret| !secret.ct_eq(&Scalar::ZERO)).0)
}

pub fn public_key<S: Suite>(out: &mut [u8], secret: &[u8]) -> S::Key {
    let key = with_secret::<S, _>(secret, S::Key::mul_base);
    out.copy_from_slice(key.to_bytes().as_ref());
    key
}

pub fn public_keys<S: Suite>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    for item in 0..secrets.len() / S::SECRET_BYTES {
        <S as System>::public_key(cpu, nth_mut(out, S::PUBLIC_BYTES, item), nth(secrets, S::SECRET_BYTES, item));
    }
}

pub fn aggregate<S: Suite>(out: &mut [u8], signatures: &[super::Signature<S>]) -> Result<(), Error> {
    if signatures.is_empty() {
        return Err(Error::EmptyAggregate);
    }
    let sum: S::Hash =
        signatures.iter().map(|signature| decode_signature::<S>(signature.as_ref())).sum::<Result<_, _>>()?;
    out.copy_from_slice(sum.to_bytes().as_ref());
    Ok(())
}

/// Without proofs of possession, only distinct messages keep a signer from choosing a key that cancels another.
#[cfg(feature = "alloc")]
pub fn check_distinct<'a>(messages: impl Iterator<Item = &'a [u8]>) -> Result<(), Error> {
    let mut messages = alloc::vec::Vec::from_iter(messages);
    messages.sort_unstable();
    match messages[..] {
        [] => Err(Error::EmptyAggregate),
        _ if messages.windows(2).any(|pair| pair[0] == pair[1]) => Err(Error::RepeatedMessage),
        _ => Ok(()),
    }
}

/// Implements `System` for a suite, and defines its functions for aggregates.
macro_rules! bls_system {
    ($suite:ident) => {
        impl $crate::sign::system::System for $suite {
            type Point = <Self as bls::Suite>::Key;

            fn generate(out: &mut [u8], rng: &mut dyn $crate::Random) -> Result<(), Error> {
                bls::generate::<Self>(out, rng)
            }

            fn check_secret(secret: &[u8]) -> Result<(), Error> {
                bls::check_secret::<Self>(secret)
            }

            fn public_key(_: Cpu, out: &mut [u8], secret: &[u8]) -> Self::Point {
                bls::public_key::<Self>(out, secret)
            }

            fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
                bls::public_keys::<Self>(cpu, out, secrets);
            }

            fn sign(_: Cpu, out: &mut [u8], secret: &[u8], _: Option<&[u8]>, message: &[u8]) {
                bls::sign::<Self>(out, secret, message, <Self as bls::Suite>::TAG);
            }

            fn decode_public_vartime(_: Cpu, public: &[u8]) -> Result<Self::Point, Error> {
                bls::check_key(public.try_into()?)
            }

            fn verify_vartime(
                _: Cpu,
                signature: &[u8],
                _: &[u8],
                key: &Self::Point,
                message: &[u8],
            ) -> Result<(), Error> {
                bls::verify::<Self>(signature, [(*key, message)], <Self as bls::Suite>::TAG)
            }
        }

        /// Adds signatures, or earlier aggregates, into one of the same size.
        ///
        /// # Errors
        /// [`Error::EmptyAggregate`] if there is none, and [`Error::MalformedSignature`] if one is not in the group.
        pub fn aggregate(signatures: &[Signature]) -> Result<Signature, Error> {
            let mut sum: Signature = $crate::sign::Signature([0; _]);
            bls::aggregate::<$suite>(sum.0.as_mut(), signatures).map(|()| sum)
        }

        /// Checks that `signature` is the [`aggregate`] of each key's signature of its message. All are public, and the
        /// time taken depends on them.
        ///
        /// # Errors
        /// [`Error::EmptyAggregate`], [`Error::RepeatedMessage`], and those of [`VerifyingKey::verify`].
        #[cfg(feature = "alloc")]
        pub fn verify_aggregate(claims: &[(&VerifyingKey, &[u8])], signature: &Signature) -> Result<(), Error> {
            bls::check_distinct(claims.iter().map(|(_, message)| *message))?;
            let claims = claims.iter().map(|(key, message)| (key.point, *message));
            bls::verify::<$suite>(signature.as_ref(), claims, <$suite as bls::Suite>::TAG)
        }
    };
}
pub(crate) use bls_system;
