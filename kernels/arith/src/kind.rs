//! The kinds of system.

use core::fmt;

/// What an algorithm is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Diffie-Hellman key agreement.
    Agreement,
    /// Key encapsulation.
    Kem,
    /// Digital signatures.
    Signature,
}

impl Kind {
    /// What follows "is for" in a message.
    #[doc(hidden)]
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Agreement => "key agreement",
            Self::Kem => "key encapsulation",
            Self::Signature => "signatures",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Agreement => "agreement",
            Self::Kem => "kem",
            Self::Signature => "signature",
        })
    }
}
