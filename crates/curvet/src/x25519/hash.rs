//! Hashing to the curve: RFC 9380's suite `curve25519_XMD:SHA-512_ELL2_RO_`, with a message in each lane.

use arith::cpu::{Depth, guarded};
use curve25519::x25519::hash::hash_all;

use super::PublicKey;
use crate::{Error, Tag};

const ONE_MESSAGE: Depth = Depth::kib(10, 10);
const MANY_MESSAGES: Depth = Depth::kib(20, 72);

/// A point of prime order whose logarithm nobody knows, in the form of a public key. It is constant-time.
///
/// The RFC prints u in big-endian order, where a key is little-endian.
///
/// ```
/// # #[cfg(feature = "getrandom")] {
/// use curvet::x25519::{PublicKey, SecretKey, hash_to_curve};
///
/// // Blinding commutes, so two parties can compare identifiers that neither shows.
/// let (a, b) = (SecretKey::generate()?, SecretKey::generate()?);
/// let point = hash_to_curve(b"alice@example.com", b"example v1");
/// let blind = |secret: &SecretKey, point| secret.agree(&point).map(|it| PublicKey::from_bytes(it.raw_bytes()));
/// assert_eq!(blind(&a, blind(&b, point)?)?, blind(&b, blind(&a, point)?)?);
/// # }
/// # Ok::<(), curvet::Error>(())
/// ```
///
/// An empty tag does not compile:
///
/// ```compile_fail
/// curvet::x25519::hash_to_curve(b"alice@example.com", b"");
/// ```
pub fn hash_to_curve<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> PublicKey {
    guarded(ONE_MESSAGE, |cpu| {
        let mut point = [0; 32];
        hash_all(cpu, &mut point, &|_| message, tag.into());
        PublicKey::from_bytes(&point)
    })
}

/// [`hash_to_curve`] of each message, in order.
#[cfg(feature = "alloc")]
pub fn hash_to_curve_batch<'t>(messages: &[impl AsRef<[u8]>], tag: impl Into<Tag<'t>>) -> alloc::vec::Vec<PublicKey> {
    guarded(MANY_MESSAGES, |cpu| {
        let mut points = alloc::vec![[0; 32]; messages.len()];
        hash_all(cpu, points.as_flattened_mut(), &|item| messages[item].as_ref(), tag.into());
        points.into_iter().map(|point| PublicKey::from_bytes(&point)).collect()
    })
}

/// Writes [`hash_to_curve`] of each message to `out`, packed as the calls of [`batch`](crate::batch) take their peers.
///
/// # Errors
/// [`Error::Length`] unless `out` has 32 bytes for each message, and [`Error::EmptyTag`]. Nothing is written then.
pub fn hash_to_curve_into(out: &mut [u8], messages: &[impl AsRef<[u8]>], tag: &[u8]) -> Result<(), Error> {
    Error::check_length(messages.len().saturating_mul(32), out.len())?;
    let tag = Tag::new(tag)?;
    guarded(MANY_MESSAGES, |cpu| hash_all(cpu, out, &|item| messages[item].as_ref(), tag));
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::{vec, vec::Vec};

    use super::*;

    const TAG: Tag = Tag::of(b"QUUX-V01-CS02-with-curve25519_XMD:SHA-512_ELL2_RO_");

    #[test]
    fn a_hash_is_that_of_the_rfc() {
        let point = hash_to_curve(b"abc", TAG);
        assert_eq!(hex::encode(point), "6d52bc6a6b822e43de0bd75d91600a7bcc72ca0a2b69de72588fd4f2f119442b");
    }

    #[test]
    fn a_batch_of_keys_is_the_hash_of_each_message() {
        let messages = Vec::from_iter((0..11).map(|length| vec![7; length]));
        let singly = Vec::from_iter(messages.iter().map(|message| hash_to_curve(message, TAG)));
        assert_eq!(hash_to_curve_batch(&messages, TAG), singly);
        assert_eq!(hash_to_curve_batch(&messages[..0], TAG), []);
    }

    #[test]
    fn an_empty_tag_is_refused() {
        let mut out = [7; 32];
        assert_eq!((hash_to_curve_into(&mut out, &["a"], b""), out), (Err(Error::EmptyTag), [7; 32]));
        assert_eq!(Tag::new(b""), Err(Error::EmptyTag));
    }

    #[test]
    fn a_wrong_length_is_refused() {
        assert_eq!(hash_to_curve_into(&mut [0; 33], &["a"], b"tag"), Error::check_length(32, 33));
    }
}
