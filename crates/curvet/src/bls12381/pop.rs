//! The suite with proofs of possession, `BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_`.
//!
//! Each signer proves once that it holds its key's secret. Then many may sign the same message, and their aggregate costs
//! about one verification. The keys are those of [the basic suite](super), but a signature is valid only in its own.
//!
//! ```
//! # #[cfg(feature = "getrandom")] {
//! use curvet::bls12381::{SigningKey, aggregate, pop};
//!
//! let (alice, bob) = (SigningKey::generate()?, SigningKey::generate()?);
//! let admit = |signer: &SigningKey| pop::ProvenKey::new(signer.verifying_key(), &pop::prove(signer));
//! let committee = [admit(&alice)?, admit(&bob)?];
//!
//! let both = aggregate(&[pop::sign(&alice, b"block 7"), pop::sign(&bob, b"block 7")])?;
//! pop::verify_same_message(&committee, b"block 7", &both)?;
//! # }
//! # Ok::<(), curvet::Error>(())
//! ```

use arith::cpu::{Cpu, guarded, try_guarded};
use arith::system::sign::System;
use pairing::bls::Key;

use super::{Kernels, Signature, SigningKey, VerifyingKey};
use crate::sign::{Message, sign_slice};
use crate::{Error, Tag};

const TAG: Tag = Tag::of(b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_");
const PROOF_TAG: Tag = Tag::of(b"BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_");

fn sign_under(cpu: Cpu, key: &SigningKey, message: &mut dyn Message, tag: Tag) -> Result<Signature, Error> {
    let mut signature = [0; 96];
    Kernels::sign_under(cpu, &mut signature, key.as_bytes(), message, tag)?;
    Ok(crate::sign::Signature(signature))
}

/// The proof that goes with the key's public half.
pub fn prove(key: &SigningKey) -> Signature {
    guarded(Kernels::STACK.single, |cpu| {
        sign_slice(key.verifying_key().as_bytes(), |public| sign_under(cpu, key, public, PROOF_TAG))
    })
}

/// [`SigningKey::sign`], in this suite.
pub fn sign(key: &SigningKey, message: &[u8]) -> Signature {
    guarded(Kernels::STACK.single, |cpu| sign_slice(message, |message| sign_under(cpu, key, message, TAG)))
}

/// [`SigningKey::sign_stream`], in this suite.
pub fn sign_stream(key: &SigningKey, message: &mut dyn Message) -> Result<Signature, Error> {
    try_guarded(Kernels::STACK.single, |cpu| sign_under(cpu, key, message, TAG))
}

/// [`VerifyingKey::verify`], in this suite. One signer needs no proof.
pub fn verify(key: &VerifyingKey, mut message: &[u8], signature: &Signature) -> Result<(), Error> {
    verify_stream(key, &mut message, signature)
}

/// [`VerifyingKey::verify_stream`], in this suite.
pub fn verify_stream(key: &VerifyingKey, message: &mut dyn Message, signature: &Signature) -> Result<(), Error> {
    Kernels::verify_under(signature.as_ref(), &key.point, message, TAG)
}

/// A key whose holder has proved possession, and which may so be added to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProvenKey(VerifyingKey);

impl ProvenKey {
    /// Checks the proof.
    ///
    /// # Errors
    /// Those of [`VerifyingKey::verify`].
    pub fn new(key: VerifyingKey, proof: &Signature) -> Result<Self, Error> {
        Kernels::verify_under(proof.as_ref(), &key.point, &mut key.as_ref(), PROOF_TAG).map(|()| Self(key))
    }

    /// For a key whose proof was checked before, as when it was registered. **Any other key may forge aggregates.**
    pub fn assume_proven(key: VerifyingKey) -> Self {
        Self(key)
    }

    /// The key itself.
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.0
    }
}

type Claim<'a> = (&'a ProvenKey, &'a [u8]);

/// The key that stands for all signers of one message. The draft refuses it if it is the identity.
fn sum_of<'a>(keys: impl IntoIterator<Item = &'a ProvenKey>) -> Result<Key<Kernels>, Error> {
    Kernels::sum_of_keys(&mut keys.into_iter().map(|key| key.0.point))
}

/// Each distinct message, with the sum of its signers' keys.
#[cfg(feature = "alloc")]
fn by_message<'a>(claims: &[Claim<'a>]) -> Result<impl Iterator<Item = (Key<Kernels>, &'a [u8])>, Error> {
    let mut sorted = claims.to_vec();
    sorted.sort_unstable_by_key(|(_, message)| *message);
    let groups = sorted.chunk_by(|(_, first), (_, second)| first == second);
    let sums = groups.map(|group| Ok((sum_of(group.iter().map(|(key, _)| *key))?, group[0].1)));
    Ok(sums.collect::<Result<alloc::vec::Vec<_>, Error>>()?.into_iter())
}

/// With no room to sort the claims, this compares each message with every other, and leaves the keys apart.
#[cfg(not(feature = "alloc"))]
fn by_message<'a>(claims: &[Claim<'a>]) -> Result<impl Iterator<Item = (Key<Kernels>, &'a [u8])>, Error> {
    for (index, (_, message)) in claims.iter().enumerate() {
        if claims[..index].iter().all(|(_, earlier)| earlier != message) {
            sum_of(claims[index..].iter().filter(|(_, later)| later == message).map(|(key, _)| *key))?;
        }
    }
    Ok(claims.iter().map(|(key, message)| (key.0.point, *message)))
}

/// [`verify_aggregate`](super::verify_aggregate) in this suite, where messages may repeat.
///
/// # Errors
/// [`Error::EmptyAggregate`], [`Error::IdentityKey`] if the keys of one message cancel, and those of
/// [`VerifyingKey::verify`].
pub fn verify_aggregate(claims: &[(&ProvenKey, &[u8])], signature: &Signature) -> Result<(), Error> {
    if claims.is_empty() {
        return Err(Error::EmptyAggregate);
    }
    Kernels::verify_all(signature.as_ref(), &mut by_message(claims)?, TAG)
}

/// Checks that `signature` is the aggregate of every key's signature of one message: the draft's `FastAggregateVerify`.
///
/// # Errors
/// [`Error::EmptyAggregate`], [`Error::IdentityKey`] if the keys cancel, and those of [`VerifyingKey::verify`].
pub fn verify_same_message<'a>(
    keys: impl IntoIterator<Item = &'a ProvenKey>,
    mut message: &[u8],
    signature: &Signature,
) -> Result<(), Error> {
    Kernels::verify_under(signature.as_ref(), &sum_of(keys)?, &mut message, TAG)
}
