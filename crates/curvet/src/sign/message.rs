//! Messages that need not be in memory.

use crate::Error;

/// A message that is read in pieces, such as a file. Signing or verifying it takes constant memory.
///
/// ```
/// # #[cfg(feature = "ed25519")] {
/// use curvet::{Error, sign::Message};
///
/// struct Parts<'a>(&'a [&'a [u8]]);
///
/// impl Message for Parts<'_> {
///     fn read(&mut self, absorb: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
///         self.0.iter().for_each(|part| absorb(part));
///         Ok(())
///     }
/// }
///
/// let key = curvet::ed25519::SigningKey::from_bytes(&[7; 32])?;
/// assert_eq!(key.sign_stream(&mut Parts(&[b"pay ", b"10"]))?, key.sign(b"pay 10"));
/// # }
/// # Ok::<(), curvet::Error>(())
/// ```
pub trait Message {
    /// Gives `absorb` the whole message, from its start, in pieces of any size. Ed25519 and SchnorrQ call this twice to
    /// sign a long message; every other call reads at most once.
    ///
    /// # Errors
    /// If the source fails, keep its own error and return [`Error::MessageUnreadable`], which the call passes on.
    fn read(&mut self, absorb: &mut dyn FnMut(&[u8])) -> Result<(), Error>;
}

impl Message for &[u8] {
    fn read(&mut self, absorb: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
        absorb(self);
        Ok(())
    }
}

/// Runs `sign` on a slice, which cannot fail to be read. It can change if it is a mapped file: then it is signed again.
#[inline(always)]
pub(crate) fn sign_slice<T>(mut message: &[u8], mut sign: impl FnMut(&mut dyn Message) -> Result<T, Error>) -> T {
    loop {
        if let Ok(signature) = sign(&mut message) {
            return signature;
        }
    }
}
