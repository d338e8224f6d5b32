//! Truths that may be secret.

use core::fmt;
use core::ops::{BitAnd, BitOr, Not};

use super::Scalar;
use arith::cpu::secret;

/// A truth that is hidden from the optimiser, so that no branch depends on it until it is turned into a `bool`.
///
/// It converts to and from [`subtle::Choice`] without a branch.
#[derive(Clone, Copy)]
pub struct Choice(pub(crate) u64);

impl From<bool> for Choice {
    fn from(truth: bool) -> Self {
        Self(secret::mask(truth))
    }
}

impl From<Choice> for bool {
    fn from(choice: Choice) -> Self {
        choice.0 != 0
    }
}

impl From<subtle::Choice> for Choice {
    fn from(choice: subtle::Choice) -> Self {
        Self(secret::opaque(choice.unwrap_u8().into()).wrapping_neg())
    }
}

impl From<Choice> for subtle::Choice {
    fn from(choice: Choice) -> Self {
        Self::from(choice.0 as u8 & 1)
    }
}

impl Not for Choice {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitAnd for Choice {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Choice {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Debug for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Choice(redacted)")
    }
}

/// A value that may be missing, where that may be secret.
#[derive(Clone, Copy, Debug)]
pub struct CtOption<T> {
    pub(crate) value: T,
    pub(crate) is_some: Choice,
}

impl<T> CtOption<T> {
    /// Whether there is a value.
    pub fn is_some(&self) -> Choice {
        self.is_some
    }

    /// Whether there is none.
    pub fn is_none(&self) -> Choice {
        !self.is_some
    }

    /// Makes public whether there is a value.
    pub fn into_option(self) -> Option<T> {
        secret::declassify(self.is_some.0).then_some(self.value)
    }
}

impl<S: Scalar> CtOption<S> {
    /// The value, or else `default`, in constant time.
    pub fn unwrap_or(self, default: S) -> S {
        S::select(self.is_some, &default, &self.value)
    }
}

impl<T> From<CtOption<T>> for Option<T> {
    fn from(option: CtOption<T>) -> Self {
        option.into_option()
    }
}

#[test]
fn a_choice_keeps_its_truth_through_subtle() {
    for truth in [false, true] {
        let theirs = subtle::Choice::from(Choice::from(truth));
        assert_eq!(theirs.unwrap_u8(), u8::from(truth));
        assert_eq!(bool::from(Choice::from(theirs)), truth);
        assert_eq!(bool::from(!Choice::from(theirs)), !truth);
    }
}
