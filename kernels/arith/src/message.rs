//! Messages that need not be in memory.

use crate::Error;

/// A message that is read in pieces, such as a file. Signing or verifying it takes constant memory.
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
