//! Byte strings of a fixed length, as keys hold them.

use core::{fmt, hash::Hash};

use subtle::ConstantTimeEq;

use crate::Error;
use arith::cpu::{Depth, guarded};

/// `[u8; N]`, in code that is generic over `N`. This trait is sealed.
pub trait ByteArray:
    sealed::Zeros + Copy + Eq + Hash + fmt::Debug + AsRef<[u8]> + AsMut<[u8]> + Send + Sync + 'static
{
}

impl<const N: usize> ByteArray for [u8; N] {}

pub(crate) mod sealed {
    pub trait Zeros {
        const ZEROS: Self;
    }

    impl<const N: usize> Zeros for [u8; N] {
        const ZEROS: Self = [0; N];
    }
}

/// Fills `array` from a slice of the same length.
pub(crate) fn copy_exact(array: &mut impl ByteArray, bytes: &[u8]) -> Result<(), Error> {
    Error::check_length(array.as_ref().len(), bytes.len())?;
    array.as_mut().copy_from_slice(bytes);
    Ok(())
}

/// Shows public bytes.
pub(crate) struct Hex<'a>(pub &'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// Copies a result to the caller's buffer, or writes nothing if that has another length.
pub(crate) fn write(out: &mut [u8], result: &[u8]) -> Result<(), Error> {
    Error::check_length(result.len(), out.len())?;
    out.copy_from_slice(result);
    Ok(())
}

/// Bytes that outlive a call. They are wiped on drop and compared in constant time.
pub(crate) struct Secret<B: ByteArray>(pub B);

impl<B: ByteArray> Secret<B> {
    pub const ZEROS: Self = Self(B::ZEROS);
    /// Of a call that only copies or compares these bytes.
    pub const COPYING: Depth = Depth::for_values_of(size_of::<B>());
}

impl<B: ByteArray> Drop for Secret<B> {
    fn drop(&mut self) {
        arith::cpu::secret::wipe(self.0.as_mut(), 0);
    }
}

impl<B: ByteArray> PartialEq for Secret<B> {
    fn eq(&self, other: &Self) -> bool {
        guarded(Self::COPYING, |_| self.0.as_ref().ct_eq(other.0.as_ref()).into())
    }
}

impl<B: ByteArray> Eq for Secret<B> {}

/// Implements `Clone` for a type that wraps a [`Secret`]. The derived form would leave a copy in its own frame.
macro_rules! clone_secret {
    ($name:ident<$parameter:ident: $bound:ident>) => {
        impl<$parameter: $bound> Clone for $name<$parameter> {
            fn clone(&self) -> Self {
                let depth = arith::cpu::Depth::for_values_of(size_of::<Self>());
                arith::cpu::guarded(depth, |_| Self($crate::bytes::Secret(self.0.0)))
            }
        }
    };
}
pub(crate) use clone_secret;
