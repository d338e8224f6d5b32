//! The aggregates of either BLS scheme.

/// Without proofs of possession, only distinct messages keep a signer from choosing a key that cancels another.
#[cfg(feature = "alloc")]
pub fn check_distinct<'a>(messages: impl Iterator<Item = &'a [u8]>) -> Result<(), crate::Error> {
    use crate::Error;

    let mut messages = alloc::vec::Vec::from_iter(messages);
    messages.sort_unstable();
    match messages[..] {
        [] => Err(Error::EmptyAggregate),
        _ if messages.windows(2).any(|pair| pair[0] == pair[1]) => Err(Error::RepeatedMessage),
        _ => Ok(()),
    }
}

/// Defines a scheme's functions for aggregates.
macro_rules! declare_aggregates {
    ($kernels:ty) => {
        /// Adds signatures, or earlier aggregates, into one of the same size.
        ///
        /// # Errors
        /// [`Error::EmptyAggregate`] if there is none, and [`Error::MalformedSignature`] if one is not in the group.
        pub fn aggregate(signatures: &[Signature]) -> Result<Signature, Error> {
            let mut sum: Signature = $crate::sign::Signature([0; _]);
            <$kernels>::aggregate(sum.0.as_mut(), &mut signatures.iter().map(AsRef::as_ref)).map(|()| sum)
        }

        /// Checks that `signature` is the [`aggregate`] of each key's signature of its message. All are public, and the
        /// time taken depends on them.
        ///
        /// # Errors
        /// [`Error::EmptyAggregate`], [`Error::RepeatedMessage`], and those of [`VerifyingKey::verify`].
        #[cfg(feature = "alloc")]
        pub fn verify_aggregate(claims: &[(&VerifyingKey, &[u8])], signature: &Signature) -> Result<(), Error> {
            $crate::sign::bls::check_distinct(claims.iter().map(|(_, message)| *message))?;
            let mut claims = claims.iter().map(|(key, message)| (key.point, *message));
            <$kernels>::verify_all(signature.as_ref(), &mut claims, <$kernels as pairing::bls::Suite>::TAG)
        }
    };
}
pub(crate) use declare_aggregates;
