//! The signatures of Boneh, Lynn and Shacham, once for every curve.

use crate::family::{Curve, Family, maps};
use crate::weierstrass::Point;
use arith::cpu::{Cpu, secret};
use arith::curve::expand::Expander;
use arith::curve::sums::{Method, Number};
use arith::field::Words;
use arith::field::order::Order;
use arith::group::{Arithmetic, Endian, reduce_wide};
use arith::system::sign::System;
use arith::{Error, Message, Random, Tag};

/// Which curve holds the keys, and which the signatures.
pub trait Suite: System {
    type KeyCurve: Curve;
    type HashCurve: Curve;
    const ORDER: &'static Order;
    const TAG: Tag<'static>;
    /// The byte order of a secret.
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
    let (_, is_reduced) = scalar.overflowing_sub(&S::ORDER.value);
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

pub fn aggregate<'a, S: Suite>(out: &mut [u8], mut signatures: impl Iterator<Item = &'a [u8]>) -> Result<(), Error> {
    let mut sum = decode_signature::<S>(signatures.next().ok_or(Error::EmptyAggregate)?)?;
    for signature in signatures {
        sum = sum.add(&decode_signature::<S>(signature)?);
    }
    sum.encode(Cpu::current(), out);
    Ok(())
}

/// Implements `System` for a suite, and compiles its functions for other tags and for aggregates.
macro_rules! bls_system {
    ($suite:ident, $name:literal, public: $public:literal, signature: $signature:literal, stack: $stack:expr) => {
        #[derive(Clone, Copy)]
        pub enum $suite {}

        impl arith::system::sign::System for $suite {
            const NAME: &'static str = $name;
            const SECRET_BYTES: usize = 32;
            const PUBLIC_BYTES: usize = $public;
            const SIGNATURE_BYTES: usize = $signature;
            const STACK: Depths = $stack;

            type Point = bls::Key<Self>;

            fn generate(out: &mut [u8], rng: &mut dyn arith::Random) -> Result<(), Error> {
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
                _: Option<arith::system::sign::Kept>,
                message: &mut dyn Message,
            ) -> Result<(), Error> {
                Self::sign_under(cpu, out, secret, message, <Self as bls::Suite>::TAG)
            }

            #[inline(never)]
            fn decode_public_vartime(cpu: Cpu, public: &[u8]) -> Result<Self::Point, Error> {
                bls::check_key(arith::group::Arithmetic::decode(cpu, public)?)
            }

            #[inline(never)]
            fn verify_vartime(
                _: Cpu,
                signature: &[u8],
                _: &[u8],
                key: &Self::Point,
                message: &mut dyn Message,
            ) -> Result<(), Error> {
                Self::verify_under(signature, key, message, <Self as bls::Suite>::TAG)
            }
        }

        impl $suite {
            #[inline(never)]
            pub fn sign_under(
                cpu: Cpu,
                out: &mut [u8],
                secret: &[u8],
                message: &mut dyn Message,
                tag: Tag,
            ) -> Result<(), Error> {
                bls::sign::<Self>(cpu, out, secret, message, tag)
            }

            #[inline(never)]
            pub fn verify_under(
                signature: &[u8],
                key: &Key<Self>,
                message: &mut dyn Message,
                tag: Tag,
            ) -> Result<(), Error> {
                bls::verify::<Self>(signature, key, message, tag)
            }

            #[inline(never)]
            pub fn verify_all(
                signature: &[u8],
                claims: &mut dyn Iterator<Item = (Key<Self>, &[u8])>,
                tag: Tag,
            ) -> Result<(), Error> {
                bls::verify_all::<Self>(signature, claims, tag)
            }

            #[inline(never)]
            pub fn aggregate(out: &mut [u8], signatures: &mut dyn Iterator<Item = &[u8]>) -> Result<(), Error> {
                bls::aggregate::<Self>(out, signatures)
            }

            /// The key that stands for all signers of one message. It is refused if it is the identity.
            #[inline(never)]
            pub fn sum_of_keys(keys: &mut dyn Iterator<Item = Key<Self>>) -> Result<Key<Self>, Error> {
                bls::check_key(keys.reduce(|sum, key| sum.add(&key)).ok_or(Error::EmptyAggregate)?)
            }
        }
    };
}
pub(crate) use bls_system;
