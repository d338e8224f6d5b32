//! The domain separation tags of RFC 9380.

use crate::Error;

/// A domain separation tag that is not empty, as RFC 9380 demands. Give each use in each protocol its own.
///
/// A byte string such as `b"example v1"` serves as it is, and an empty one does not compile. Any other bytes go through
/// [`new`](Self::new).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag<'a>(&'a [u8]);

impl<'a> Tag<'a> {
    /// The tag with these bytes.
    ///
    /// # Errors
    /// [`Error::EmptyTag`] if there are none.
    pub const fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        if bytes.is_empty() { Err(Error::EmptyTag) } else { Ok(Self(bytes)) }
    }

    /// The bytes.
    pub const fn as_bytes(self) -> &'a [u8] {
        self.0
    }

    /// `from`, for constants.
    #[doc(hidden)]
    pub const fn of<const N: usize>(bytes: &'a [u8; N]) -> Self {
        const { assert!(N > 0, "RFC 9380 forbids an empty domain separation tag") };
        Self(bytes)
    }
}

impl<'a, const N: usize> From<&'a [u8; N]> for Tag<'a> {
    fn from(bytes: &'a [u8; N]) -> Self {
        Self::of(bytes)
    }
}
