//! The signatures of Boneh, Lynn and Shacham, once for every curve.

use super::{Message, Scheme, Signature};
use crate::cpu::{Cpu, secret};
use crate::curve::expand::Expander;
use crate::curve::sums::{Method, Number};
use crate::curve::weierstrass::Point;
use crate::field::{Words, order::Order};
use crate::group::element::Arithmetic;
use crate::group::pairing::{Curve, Family, maps};
use crate::group::scalar::{Endian, reduce_wide};
use crate::{Error, Random, Tag};

/// Which curve holds the keys, and which the signatures.
pub trait Suite: Scheme {
    type KeyCurve: Curve;
    type HashCurve: Curve;
    const ORDER: &'static Order;
    const TAG: Tag<'static>;
    /// That of a secret.
    const ENDIAN: Endian = <Self::KeyCurve as Curve>::Family::ENDIAN;

    /// Whether the generator and `signature` have the same pairing as the sum of those of `pairs`.
    fn is_balanced(signature: &Hash<Self>, pairs: &mut dyn Iterator<Item = (Key<Self>, Hash<Self>)>) -> bool;
}

pub type Key<S> = Point<<S as Suite>::KeyCurve>;
pub type Hash<S> = Point<<S as Suite>::HashCurve>;

fn read_secret<S: Suite>(secret: &[u8]) -> Number {
    let mut bytes = [0; 32];
    bytes.copy_from_slice(secret);
    S::ENDIAN.convert(&mut bytes);
    Words::read(&bytes)
}

pub fn generate<S: Suite>(out: &mut [u8], rng: &mut dyn Random) -> Result<(), Error> {
    let mut wide = [0; 64];
    rng.fill(&mut wide)?;
    reduce_wide(S::ORDER, S::ENDIAN, &wide).write(out);
    S::ENDIAN.convert(out);
    check_secret::<S>(out)
}

pub fn check_secret<S: Suite>(secret: &[u8]) -> Result<(), Error> {
    let scalar = read_secret::<S>(secret);
    let (_, is_reduced) = scalar.minus(&S::ORDER.value);
    Error::SecretOutOfRange.unless(secret::mask(is_reduced) & !scalar.zero_mask())
}

pub fn public_key<S: Suite>(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Key<S> {
    let key = Key::<S>::multiply_generator(cpu, &read_secret::<S>(secret));
    key.encode(cpu, out);
    key
}

pub fn public_keys<S: Suite>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    for (out, secret) in out.chunks_exact_mut(S::PUBLIC_BYTES).zip(secrets.chunks_exact(S::SECRET_BYTES)) {
        S::public_key(cpu, out, secret);
    }
}

fn hash_stream<S: Suite>(message: &mut dyn Message, tag: Tag) -> Result<Hash<S>, Error> {
    let mut expander = Expander::new(tag);
    message.read(&mut |piece| expander.absorb(piece))?;
    Ok(maps::hash(&expander, &[]))
}

pub fn sign<S: Suite>(
    cpu: Cpu,
    out: &mut [u8],
    secret: &[u8],
    message: &mut dyn Message,
    tag: Tag,
) -> Result<(), Error> {
    hash_stream::<S>(message, tag)?.multiply(cpu, Method::ConstantTime, &read_secret::<S>(secret)).encode(cpu, out);
    Ok(())
}

pub fn check_key<C: Curve>(key: Point<C>) -> Result<Point<C>, Error> {
    if key.equal_mask(&Point::IDENTITY) != 0 { Err(Error::IdentityKey) } else { Ok(key) }
}

fn decode_signature<S: Suite>(signature: &[u8]) -> Result<Hash<S>, Error> {
    Hash::<S>::decode(Cpu::current(), signature).or(Err(Error::MalformedSignature))
}

fn check_balance<S: Suite>(
    signature: &Hash<S>,
    mut pairs: impl Iterator<Item = (Key<S>, Hash<S>)>,
) -> Result<(), Error> {
    if S::is_balanced(signature, &mut pairs) { Ok(()) } else { Err(Error::WrongSignature) }
}

/// The key is not the identity.
pub fn verify<S: Suite>(signature: &[u8], key: &Key<S>, message: &mut dyn Message, tag: Tag) -> Result<(), Error> {
    check_balance::<S>(&decode_signature::<S>(signature)?, [(*key, hash_stream::<S>(message, tag)?)].into_iter())
}

/// Of an aggregate of each key's signature of its message. No key is the identity.
pub fn verify_all<'a, S: Suite>(
    signature: &[u8],
    claims: impl Iterator<Item = (Key<S>, &'a [u8])>,
    tag: Tag,
) -> Result<(), Error> {
    let expander = Expander::new(tag);
    let pairs = claims.map(|(key, message)| (key, maps::hash(&expander, message)));
    check_balance::<S>(&decode_signature::<S>(signature)?, pairs)
}

pub fn aggregate<S: Suite>(out: &mut [u8], signatures: &[Signature<S>]) -> Result<(), Error> {
    let (first, rest) = signatures.split_first().ok_or(Error::EmptyAggregate)?;
    let mut sum = decode_signature::<S>(first.as_ref())?;
    for signature in rest {
        sum = sum.plus(&decode_signature::<S>(signature.as_ref())?);
    }
    sum.encode(Cpu::current(), out);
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
    ($suite:ident, stack: $stack:expr) => {
        impl $crate::sign::system::System for $suite {
            const STACK: Depths = $stack;

            type Point = bls::Key<Self>;

            fn generate(out: &mut [u8], rng: &mut dyn $crate::Random) -> Result<(), Error> {
                bls::generate::<Self>(out, rng)
            }

            fn check_secret(secret: &[u8]) -> Result<(), Error> {
                bls::check_secret::<Self>(secret)
            }

            #[inline(never)]
            fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) -> Self::Point {
                bls::public_key::<Self>(cpu, out, secret)
            }

            fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
                bls::public_keys::<Self>(cpu, out, secrets);
            }

            #[inline(never)]
            fn sign(
                cpu: Cpu,
                out: &mut [u8],
                secret: &[u8],
                _: Option<&[u8]>,
                message: &mut dyn Message,
            ) -> Result<(), Error> {
                bls::sign::<Self>(cpu, out, secret, message, <Self as bls::Suite>::TAG)
            }

            #[inline(never)]
            fn decode_public_vartime(cpu: Cpu, public: &[u8]) -> Result<Self::Point, Error> {
                bls::check_key($crate::group::element::Arithmetic::decode(cpu, public)?)
            }

            #[inline(never)]
            fn verify_vartime(
                _: Cpu,
                signature: &[u8],
                _: &[u8],
                key: &Self::Point,
                message: &mut dyn Message,
            ) -> Result<(), Error> {
                bls::verify::<Self>(signature, key, message, <Self as bls::Suite>::TAG)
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
            bls::verify_all::<$suite>(signature.as_ref(), claims, <$suite as bls::Suite>::TAG)
        }
    };
}
pub(crate) use bls_system;
