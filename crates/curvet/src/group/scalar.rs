//! The type of a group's scalars.

use crate::curve::sums::Number;
use crate::field::{Words, order::Order};

/// How a curve's numbers are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Endian {
    Little,
    Big,
}

impl Endian {
    /// Turns little-endian bytes into this order, or back.
    #[inline(always)]
    pub fn convert(self, bytes: &mut [u8]) {
        if self == Self::Big {
            bytes.reverse();
        }
    }
}

pub fn reduce_wide(order: &Order, endian: Endian, bytes: &[u8; 64]) -> Number {
    let mut bytes = crate::bytes::Secret(*bytes);
    endian.convert(&mut bytes.0);
    order.reduce_wide(&[Words::read(&bytes.0[..32]), Words::read(&bytes.0[32..])])
}

/// Implements an operator and its assigning form, by value and by reference. A feature cannot add the second, since
/// that would upset type inference in code that did not ask for it.
macro_rules! operator {
    ($name:ty, $trait:ident $method:ident $assign:ident $assign_method:ident, |$a:ident, $b:ident: $other:ty| $body:expr) => {
        impl core::ops::$trait<$other> for $name {
            type Output = Self;

            #[inline(never)]
            fn $method(self, $b: $other) -> Self {
                let ($a, _state) = (self, $crate::cpu::Cpu::for_secrets());
                Self($body)
            }
        }

        impl core::ops::$assign<$other> for $name {
            fn $assign_method(&mut self, other: $other) {
                *self = core::ops::$trait::$method(*self, other);
            }
        }

        impl core::ops::$trait<&$other> for $name {
            type Output = Self;

            fn $method(self, other: &$other) -> Self {
                core::ops::$trait::$method(self, *other)
            }
        }

        impl core::ops::$assign<&$other> for $name {
            fn $assign_method(&mut self, other: &$other) {
                core::ops::$assign::$assign_method(self, *other);
            }
        }
    };
}
pub(crate) use operator;

/// What a scalar and an element have alike, given `ct_eq`, `from_bytes`, `+` and `-`.
macro_rules! common_traits {
    ($name:ty, $trait:path, $zero:ident) => {
        impl $crate::group::traits::Sealed for $name {}

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                <Self as $trait>::ct_eq(self, other).into()
            }
        }

        impl Eq for $name {}

        impl core::iter::Sum for $name {
            fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
                terms.fold(<Self as $trait>::$zero, core::ops::Add::add)
            }
        }

        impl<'a> core::iter::Sum<&'a Self> for $name {
            fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
                terms.copied().sum()
            }
        }

        impl TryFrom<&[u8]> for $name {
            type Error = $crate::Error;

            fn try_from(bytes: &[u8]) -> Result<Self, $crate::Error> {
                let mut array = $crate::bytes::Secret::<<Self as $trait>::Bytes>::ZEROS;
                $crate::bytes::copy_exact(&mut array.0, bytes)?;
                <Self as $trait>::from_bytes(&array.0)
            }
        }
    };
}
pub(crate) use common_traits;

/// Defines `Scalar`. It is not generic, so its arithmetic compiles in this crate.
macro_rules! declare_scalar {
    ($(#[$doc:meta])* $order:ident, $endian:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct Scalar(pub(crate) $crate::curve::sums::Number);

        const _: () = {
            use $crate::field::Words;
            use $crate::group::scalar::{Endian, common_traits, operator, reduce_wide};
            use $crate::group::{Choice, CtOption};
            use $crate::{Error, cpu::Cpu, cpu::secret};

            common_traits!(Scalar, $crate::group::Scalar, ZERO);
            operator!(Scalar, Add add AddAssign add_assign, |a, b: Scalar| $order.add(&a.0, &b.0));
            operator!(Scalar, Sub sub SubAssign sub_assign, |a, b: Scalar| $order.sub(&a.0, &b.0));
            operator!(Scalar, Mul mul MulAssign mul_assign, |a, b: Scalar| $order.mul(&a.0, &b.0));

            impl core::ops::Neg for Scalar {
                type Output = Self;

                fn neg(self) -> Self {
                    Self([0; 4]) - self
                }
            }

            impl core::iter::Product for Scalar {
                fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
                    factors.fold(Self::from(1), core::ops::Mul::mul)
                }
            }

            impl<'a> core::iter::Product<&'a Self> for Scalar {
                fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
                    factors.copied().product()
                }
            }

            impl From<u64> for Scalar {
                fn from(value: u64) -> Self {
                    Self([value, 0, 0, 0])
                }
            }

            impl core::fmt::Debug for Scalar {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.write_str("Scalar(redacted)")
                }
            }

            impl $crate::group::Scalar for Scalar {
                type Bytes = [u8; 32];
                const ZERO: Self = Self([0; 4]);
                const ONE: Self = Self([1, 0, 0, 0]);

                fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
                    let (mut bytes, _state) = ($crate::bytes::Secret(*bytes), Cpu::for_secrets());
                    Endian::$endian.convert(&mut bytes.0);
                    let scalar = Self(Words::read(&bytes.0));
                    Error::NonCanonical.unless(secret::mask(scalar.0.minus(&$order.value).1)).map(|()| scalar)
                }

                fn from_wide_bytes(bytes: &[u8; 64]) -> Self {
                    let _state = Cpu::for_secrets();
                    Self(reduce_wide(&$order, Endian::$endian, bytes))
                }

                fn to_bytes(&self) -> [u8; 32] {
                    let mut bytes = [0; 32];
                    self.0.write(&mut bytes);
                    Endian::$endian.convert(&mut bytes);
                    bytes
                }

                fn invert(&self) -> CtOption<Self> {
                    let _state = Cpu::for_secrets();
                    CtOption { value: Self($order.invert(&self.0)), is_some: !Choice(self.0.zero_mask()) }
                }

                fn ct_eq(&self, other: &Self) -> Choice {
                    let _state = Cpu::for_secrets();
                    Choice(self.0.minus(&other.0).0.zero_mask())
                }

                fn select(choice: Choice, if_false: &Self, if_true: &Self) -> Self {
                    let _state = Cpu::for_secrets();
                    Self(Words::select(choice.0, if_false.0, &if_true.0))
                }
            }
        };
    };
}
pub(crate) use declare_scalar;
