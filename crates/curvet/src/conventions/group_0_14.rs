//! The traits of `group` and `ff` 0.14. A scalar's `Repr` is its encoding, in the byte order that its module states.
//!
//! As in [`crate::group`], whether bytes are refused is public.

use ::group_0_14::ff::{Field, FromUniformBytes, PrimeField, helpers};
use ::group_0_14::{self as theirs, GroupEncoding, prime::PrimeGroup};
use ::rand_core_0_10::TryRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

use super::rand_core_0_10::draw;
use crate::group as ours;
use arith::cpu::{Depth, guarded};
use arith::field::Words;
use arith::field::words::hex;

/// An element's encoding. Arrays of over 32 bytes lack the `Default` that the trait asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repr<const N: usize>(pub [u8; N]);

impl<const N: usize> Default for Repr<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> AsRef<[u8]> for Repr<N> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> AsMut<[u8]> for Repr<N> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// Runs calls whose results are converted or combined, and wipes what that leaves.
#[inline(always)]
fn converting<R>(body: impl FnOnce() -> R) -> R {
    guarded(Depth::for_values_of(size_of::<R>() + 128), |_| body())
}

fn option<T: Default>(decoded: Result<T, crate::Error>) -> CtOption<T> {
    let is_some = Choice::from(u8::from(decoded.is_ok()));
    CtOption::new(decoded.unwrap_or_default(), is_some)
}

/// (order + 1)/2, for an odd order.
const fn half([a, b, c, d]: [u64; 4]) -> [u64; 4] {
    [(a >> 1 | b << 63) + 1, b >> 1 | c << 63, c >> 1 | d << 63, d >> 1]
}

/// What a scalar and an element have alike.
macro_rules! common {
    ($type:ty, $ours:ident, $zero:ident) => {
        impl Default for $type {
            fn default() -> Self {
                ours::$ours::$zero
            }
        }

        impl ConstantTimeEq for $type {
            fn ct_eq(&self, other: &Self) -> Choice {
                Choice::from(ours::$ours::ct_eq(self, other))
            }
        }

        impl ConditionallySelectable for $type {
            fn conditional_select(if_false: &Self, if_true: &Self, choice: Choice) -> Self {
                ours::$ours::select((choice.unwrap_u8() == 1).into(), if_false, if_true)
            }
        }
    };
}

macro_rules! scalar {
    ($scalar:ty, $order:literal, $generator:literal, $s:literal, $root:literal, $inverse_root:literal, $delta:literal) => {
        common!($scalar, Scalar, ZERO);

        impl Field for $scalar {
            const ZERO: Self = ours::Scalar::ZERO;
            const ONE: Self = ours::Scalar::ONE;

            fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
                converting(|| draw(rng, ours::Scalar::random_with))
            }

            fn square(&self) -> Self {
                ours::Scalar::square(self)
            }

            fn double(&self) -> Self {
                converting(|| *self + self)
            }

            fn invert(&self) -> CtOption<Self> {
                converting(|| {
                    let inverse = ours::Scalar::invert(self);
                    CtOption::new(inverse.value, Choice::from(inverse.is_some))
                })
            }

            fn sqrt(&self) -> CtOption<Self> {
                converting(|| helpers::sqrt_tonelli_shanks(self, const { hex::<4>($order) }.shifted_right($s + 1)))
            }

            fn sqrt_ratio(top: &Self, bottom: &Self) -> (Choice, Self) {
                converting(|| helpers::sqrt_ratio_generic(top, bottom))
            }
        }

        impl PrimeField for $scalar {
            type Repr = [u8; 32];
            const MODULUS: &'static str = concat!("0x", $order);
            const NUM_BITS: u32 = 256 - hex::<4>($order)[3].leading_zeros();
            const CAPACITY: u32 = Self::NUM_BITS - 1;
            const TWO_INV: Self = Self(half(hex($order)));
            const MULTIPLICATIVE_GENERATOR: Self = Self([$generator, 0, 0, 0]);
            const S: u32 = $s;
            const ROOT_OF_UNITY: Self = Self(hex($root));
            const ROOT_OF_UNITY_INV: Self = Self(hex($inverse_root));
            const DELTA: Self = Self(hex($delta));

            fn from_repr(bytes: [u8; 32]) -> CtOption<Self> {
                converting(|| option(ours::Scalar::from_bytes(&bytes)))
            }

            fn to_repr(&self) -> [u8; 32] {
                ours::Scalar::to_bytes(self)
            }

            fn is_odd(&self) -> Choice {
                Choice::from(self.0[0] as u8 & 1)
            }
        }

        impl FromUniformBytes<64> for $scalar {
            fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
                ours::Scalar::from_wide_bytes(bytes)
            }
        }
    };
}

macro_rules! element {
    ($element:ty, $scalar:ty, $bytes:literal) => {
        common!($element, Group, IDENTITY);

        impl theirs::Group for $element {
            type Scalar = $scalar;

            fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
                converting(|| draw(rng, ours::Group::random_with))
            }

            fn identity() -> Self {
                ours::Group::IDENTITY
            }

            fn generator() -> Self {
                ours::Group::GENERATOR
            }

            fn is_identity(&self) -> Choice {
                self.ct_eq(&ours::Group::IDENTITY)
            }

            fn double(&self) -> Self {
                ours::Group::double(self)
            }

            fn mul_by_generator(scalar: &$scalar) -> Self {
                ours::Group::mul_base(scalar)
            }
        }

        impl GroupEncoding for $element {
            type Repr = Repr<$bytes>;

            fn from_bytes(bytes: &Self::Repr) -> CtOption<Self> {
                converting(|| option(ours::Group::from_bytes(&bytes.0)))
            }

            /// It checks as much.
            fn from_bytes_unchecked(bytes: &Self::Repr) -> CtOption<Self> {
                Self::from_bytes(bytes)
            }

            fn to_bytes(&self) -> Self::Repr {
                converting(|| Repr(ours::Group::to_bytes(self)))
            }
        }

        impl PrimeGroup for $element {}
    };
}

super::for_each_group!(scalar, element);
