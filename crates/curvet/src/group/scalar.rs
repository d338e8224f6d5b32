//! The type of a group's scalars.

use arith::cpu::Depth;

/// Of any call on scalars but those below.
pub const ON_SCALARS: Depth = Depth::for_values_of(32);
/// Of an inversion, and of a call that loops over a user's scalars.
pub const ON_SCALARS_AT_LENGTH: Depth = Depth::for_values_of(256);

/// Implements an operator and its assigning form, by value and by reference. A feature cannot add the second, since
/// that would upset type inference in code that did not ask for it.
macro_rules! operator {
    ($name:ty, $trait:ident $method:ident $assign:ident $assign_method:ident, $depth:expr,
        |$cpu:pat_param, $a:ident, $b:ident: $other:ty| $body:expr) => {
        const _: () = {
            #[inline(never)]
            fn compute($cpu: arith::cpu::Cpu, $a: &$name, $b: &$other) -> $name {
                $body
            }

    operator!(@for $name, $trait $method $assign $assign_method, $depth, $other);
    operator!(@for $name, $trait $method $assign $assign_method, $depth, &$other);
        };
    };
    (@for $name:ty, $trait:ident $method:ident $assign:ident $assign_method:ident, $depth:expr, $other:ty) => {
        impl core::ops::$trait<$other> for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: $other) -> Self {
                arith::cpu::guarded($depth, |cpu| compute(cpu, &self, &other))
            }
        }

        impl core::ops::$assign<$other> for $name {
            #[inline]
            fn $assign_method(&mut self, other: $other) {
                arith::cpu::guarded($depth, |cpu| *self = compute(cpu, self, &other));
            }
        }
    };
}
pub(crate) use operator;

/// What a scalar and an element have alike, given `ct_eq`, `from_bytes` and `+`. `$depth` is that of a loop over them.
macro_rules! common_traits {
    ($name:ty, $trait:path, $zero:ident, $depth:expr) => {
        impl $crate::group::traits::Sealed for $name {}

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                <Self as $trait>::ct_eq(self, other).into()
            }
        }

        impl Eq for $name {}

        impl core::iter::Sum for $name {
            fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
                arith::cpu::guarded($depth, |_| terms.fold(<Self as $trait>::$zero, core::ops::Add::add))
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
                $crate::Error::check_length(<Self as $trait>::BYTES, bytes.len())?;
                <Self as $trait>::from_bytes(&bytes.as_chunks().0[0])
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
        pub struct Scalar(pub(crate) arith::curve::sums::Number);

        const _: () = {
            use arith::field::Words;
            use arith::group::{Endian, reduce_wide};
            use $crate::group::scalar::{ON_SCALARS, ON_SCALARS_AT_LENGTH, common_traits, operator};
            use $crate::group::{Choice, CtOption};
            use $crate::Error;
            use arith::cpu::{guarded, secret, try_guarded};

            common_traits!(Scalar, $crate::group::Scalar, ZERO, ON_SCALARS_AT_LENGTH);
            operator!(Scalar, Add add AddAssign add_assign, ON_SCALARS, |_, a, b: Scalar| Scalar($order.add(&a.0, &b.0)));
            operator!(Scalar, Sub sub SubAssign sub_assign, ON_SCALARS, |_, a, b: Scalar| Scalar($order.sub(&a.0, &b.0)));
            operator!(Scalar, Mul mul MulAssign mul_assign, ON_SCALARS, |_, a, b: Scalar| Scalar($order.mul(&a.0, &b.0)));

            impl core::ops::Neg for Scalar {
                type Output = Self;

                fn neg(self) -> Self {
                    guarded(ON_SCALARS, |_| Self($order.sub(&[0; 4], &self.0)))
                }
            }

            impl core::iter::Product for Scalar {
                fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
                    guarded(ON_SCALARS_AT_LENGTH, |_| factors.fold(Self::from(1), core::ops::Mul::mul))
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
                    try_guarded(ON_SCALARS, |_| {
                        let mut bytes = *bytes;
                        Endian::$endian.convert(&mut bytes);
                        let scalar = Self(Words::read(&bytes));
                        Error::NonCanonical.unless(secret::mask(scalar.0.overflowing_sub(&$order.value).1)).map(|()| scalar)
                    })
                }

                fn from_wide_bytes(bytes: &[u8; 64]) -> Self {
                    guarded(ON_SCALARS_AT_LENGTH, |_| Self(reduce_wide(&$order, Endian::$endian, bytes)))
                }

                fn to_bytes(&self) -> [u8; 32] {
                    guarded(ON_SCALARS, |_| {
                        let mut bytes = [0; 32];
                        self.0.write(&mut bytes);
                        Endian::$endian.convert(&mut bytes);
                        bytes
                    })
                }

                fn square(&self) -> Self {
                    guarded(ON_SCALARS, |_| Self($order.mul(&self.0, &self.0)))
                }

                fn invert(&self) -> CtOption<Self> {
                    guarded(ON_SCALARS_AT_LENGTH, |_| CtOption {
                        value: Self($order.invert(&self.0)),
                        is_some: !Choice(self.0.zero_mask()),
                    })
                }

                fn ct_eq(&self, other: &Self) -> Choice {
                    guarded(ON_SCALARS, |_| Choice(self.0.overflowing_sub(&other.0).0.zero_mask()))
                }

                fn select(choice: Choice, if_false: &Self, if_true: &Self) -> Self {
                    guarded(ON_SCALARS, |_| Self(Words::select(choice.0, if_false.0, &if_true.0)))
                }
            }
        };
    };
}
pub(crate) use declare_scalar;
