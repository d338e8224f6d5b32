//! A verdict for each of many signatures.

use arith::cpu::Cpu;
use curve25519::ed25519::each::{Claim, verify_each_vartime};

use crate::Error;
#[cfg(feature = "alloc")]
use {
    super::{Signature, VerifyingKey},
    alloc::{vec, vec::Vec},
};

#[cfg(feature = "alloc")]
pub(super) fn claim_of<'a>(&(key, message, signature): &(&VerifyingKey, &'a [u8], &Signature)) -> Claim<'a> {
    Claim { public: *key.as_bytes(), message, signature: *signature.as_bytes() }
}

/// What [`VerifyingKey::verify`] says of each item, in order. Each takes a vector lane, so a bad one costs no more than a good one.
/// All inputs are public, and the time taken depends on them.
///
/// ```
/// use curvet::{Error, ed25519};
///
/// let signer = ed25519::SigningKey::from_bytes(&[7; 32])?;
/// let (key, signature) = (signer.verifying_key(), signer.sign(b"pay 10"));
/// let verdicts = ed25519::verify_each(&[(&key, b"pay 10", &signature), (&key, b"pay 90", &signature)]);
/// assert_eq!(verdicts, [Ok(()), Err(Error::WrongSignature)]);
/// # Ok::<(), Error>(())
/// ```
#[cfg(feature = "alloc")]
pub fn verify_each(items: &[(&VerifyingKey, &[u8], &Signature)]) -> Vec<Result<(), Error>> {
    let mut status = vec![Ok(()); items.len()];
    verify_each_vartime(Cpu::current(), &mut status, &|i| claim_of(&items[i]), Some(&|i| items[i].0.point));
    status
}

/// The same from packed keys and signatures, which are decoded in lanes too. A key that is refused gives its item that error.
///
/// # Errors
/// [`Error::SomeRefused`] unless every verdict in `status` is good. Any other error means that the four lengths do not fit
/// together, and nothing is written.
pub fn verify_each_into(
    status: &mut [Result<(), Error>],
    publics: &[u8],
    messages: &[&[u8]],
    signatures: &[u8],
) -> Result<(), Error> {
    Error::check_length(messages.len().saturating_mul(32), publics.len())?;
    Error::check_length(messages.len().saturating_mul(64), signatures.len())?;
    let (publics, signatures) = (publics.as_chunks().0, signatures.as_chunks().0);
    let claim = |i: usize| Claim { public: publics[i], message: messages[i], signature: signatures[i] };
    Error::of_batch(messages.len(), status, |status| verify_each_vartime(Cpu::current(), status, &claim, None))
}
