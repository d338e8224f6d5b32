//! Where secrets come from.

use core::fmt;

/// A cryptographically secure source of random bytes, for the `_with` form of each call that draws a secret.
///
/// How many bytes a call draws may change between versions.
pub trait Random {
    /// Fills all of `out`, or fails.
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError>;
}

/// A source that gives these bytes, and then fails.
pub struct Coins<'a>(pub &'a [u8]);

impl Random for Coins<'_> {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        out.copy_from_slice(self.0.split_off(..out.len()).ok_or(RandomError::new())?);
        Ok(())
    }
}

/// The failure of a [`Random`] source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RandomError {
    code: Option<i32>,
}

impl RandomError {
    /// A failure with no more to say.
    pub const fn new() -> Self {
        Self { code: None }
    }

    /// A failure with the source's own error number.
    pub const fn with_code(code: i32) -> Self {
        Self { code: Some(code) }
    }

    /// The source's own error number, if it gave one.
    pub const fn code(self) -> Option<i32> {
        self.code
    }
}

impl fmt::Display for RandomError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the source of randomness failed")?;
        self.code.map_or(Ok(()), |code| write!(f, " with error {code}"))
    }
}

impl core::error::Error for RandomError {}
