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

use super::{Bls12381, Signature, SigningKey, VerifyingKey};
use crate::Error;
use crate::sign::bls;

const TAG: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";
const PROOF_TAG: &[u8] = b"BLS_POP_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

fn sign_under(key: &SigningKey, message: &[u8], tag: &[u8]) -> Signature {
    let mut signature = [0; 96];
    bls::sign::<Bls12381>(&mut signature, key.as_bytes(), message, tag);
    crate::sign::Signature(signature)
}

/// The proof that goes with the key's public half.
pub fn prove(key: &SigningKey) -> Signature {
    sign_under(key, key.verifying_key().as_bytes(), PROOF_TAG)
}

/// [`SigningKey::sign`], in this suite.
pub fn sign(key: &SigningKey, message: &[u8]) -> Signature {
    sign_under(key, message, TAG)
}

/// [`VerifyingKey::verify`], in this suite. One signer needs no proof.
pub fn verify(key: &VerifyingKey, message: &[u8], signature: &Signature) -> Result<(), Error> {
    bls::verify::<Bls12381>(signature.as_ref(), [(key.point, message)], TAG)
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
        bls::verify::<Bls12381>(proof.as_ref(), [(key.point, key.as_ref())], PROOF_TAG).map(|()| Self(key))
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

/// [`verify_aggregate`](super::verify_aggregate) in this suite, where messages may repeat.
///
/// # Errors
/// [`Error::EmptyAggregate`], and those of [`VerifyingKey::verify`].
pub fn verify_aggregate(claims: &[(&ProvenKey, &[u8])], signature: &Signature) -> Result<(), Error> {
    if claims.is_empty() {
        return Err(Error::EmptyAggregate);
    }
    bls::verify::<Bls12381>(signature.as_ref(), claims.iter().map(|(key, message)| (key.0.point, *message)), TAG)
}

/// Checks that `signature` is the aggregate of every key's signature of one message: the draft's `FastAggregateVerify`.
///
/// # Errors
/// [`Error::EmptyAggregate`], [`Error::IdentityKey`] if the keys cancel, and those of [`VerifyingKey::verify`].
pub fn verify_same_message<'a>(
    keys: impl IntoIterator<Item = &'a ProvenKey>,
    message: &[u8],
    signature: &Signature,
) -> Result<(), Error> {
    let sum = keys.into_iter().map(|key| key.0.point).reduce(|sum, key| sum + key).ok_or(Error::EmptyAggregate)?;
    bls::verify::<Bls12381>(signature.as_ref(), [(bls::check_key(sum)?, message)], TAG)
}
