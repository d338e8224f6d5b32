//! The type of a group's elements.

use crate::Error;
use crate::cpu::{Cpu, Depth};
use crate::curve::sums::{Method, Number, Terms};

/// What a group supplies to its public type. It is all constant-time, but for the methods of a sum that say otherwise.
pub trait Arithmetic: Copy {
    const IDENTITY: Self;
    const GENERATOR: Self;

    fn add(&self, other: &Self) -> Self;
    fn negate(&self) -> Self;
    fn double(&self) -> Self;
    fn equal_mask(&self, other: &Self) -> u64;
    fn assign_if(&mut self, mask: u64, other: &Self);
    /// Callers have checked the length, here and in `decode`.
    fn encode(&self, cpu: Cpu, out: &mut [u8]);
    fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error>;
    fn sum(cpu: Cpu, method: Method, terms: Terms<Self>) -> Self;

    fn multiply(&self, cpu: Cpu, method: Method, scalar: &Number) -> Self {
        Self::sum(cpu, method, Terms { count: 1, get: &|_| (*self, *scalar) })
    }

    fn multiply_generator(cpu: Cpu, scalar: &Number) -> Self {
        Self::GENERATOR.multiply(cpu, Method::ConstantTime, scalar)
    }

    /// Multiplies the element that each item holds.
    fn multiply_many<T>(cpu: Cpu, items: &mut [T], element: fn(&mut T) -> &mut Self, scalar: &Number) {
        for element in items.iter_mut().map(element) {
            *element = element.multiply(cpu, Method::ConstantTime, scalar);
        }
    }
}

/// How much stack the guard wipes after each kind of call in a group.
pub struct GroupDepths {
    /// A multiple of the generator.
    pub generator: Depth,
    /// Encoding or decoding.
    pub encoding: Depth,
    /// One multiplication, or one hash.
    pub single: Depth,
    /// A call on any number of elements.
    pub batch: Depth,
}

/// Defines a type that implements `Group` with the `Scalar` in scope. It is not generic, so its kernels compile once.
macro_rules! declare_element {
    ($(#[$doc:meta])* $name:ident($inner:ty), bytes: $bytes:literal, stack: $stack:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(pub(crate) $inner);

        impl $name {
            pub(crate) const STACK: $crate::group::element::GroupDepths = {
                use $crate::{cpu::Depth, group::element::GroupDepths};
                $stack
            };
        }

        const _: () = {
            use $crate::cpu::{Cpu, Depth, guarded};
            use $crate::curve::sums::{Method, Terms};
            use $crate::group::element::Arithmetic;
            use $crate::group::scalar::{common_traits, operator};
            use $crate::group::{Choice, Group};
            use $crate::Error;

            /// Of one step of the group's law, which holds about three times as many values as a copy does.
            const STEP: Depth = Depth::for_values_of(3 * size_of::<$name>() + 64);

            common_traits!($name, Group, IDENTITY, STEP);
            operator!($name, Add add AddAssign add_assign, STEP, |_, a, b: $name| $name(Arithmetic::add(&a.0, &b.0)));
            operator!($name, Sub sub SubAssign sub_assign, STEP, |_, a, b: $name| {
                $name(Arithmetic::add(&a.0, &Arithmetic::negate(&b.0)))
            });
            operator!($name, Mul mul MulAssign mul_assign, $name::STACK.single, |cpu, a, b: Scalar| {
                $name(a.0.multiply(cpu, Method::ConstantTime, &b.0))
            });

            impl core::ops::Neg for $name {
                type Output = Self;

                fn neg(self) -> Self {
                    guarded(STEP, |_| Self(Arithmetic::negate(&self.0)))
                }
            }

            /// Shows the encoding, so do not print an element that is secret.
            impl core::fmt::Debug for $name {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    write!(f, "{}({})", stringify!($name), $crate::bytes::Hex(&self.to_bytes()))
                }
            }

            impl Group for $name {
                type Scalar = Scalar;
                type Bytes = [u8; $bytes];
                const IDENTITY: Self = Self(Arithmetic::IDENTITY);
                const GENERATOR: Self = Self(Arithmetic::GENERATOR);

                #[inline(never)]
                fn from_bytes(bytes: &[u8; $bytes]) -> Result<Self, Error> {
                    guarded(Self::STACK.encoding, |cpu| Arithmetic::decode(cpu, bytes).map(Self))
                }

                #[inline(never)]
                fn to_bytes(&self) -> [u8; $bytes] {
                    guarded(Self::STACK.encoding, |cpu| {
                        let mut bytes = [0; $bytes];
                        self.0.encode(cpu, &mut bytes);
                        bytes
                    })
                }

                #[inline(never)]
                fn ct_eq(&self, other: &Self) -> Choice {
                    guarded(STEP, |_| Choice(Arithmetic::equal_mask(&self.0, &other.0)))
                }

                fn select(choice: Choice, if_false: &Self, if_true: &Self) -> Self {
                    guarded(STEP, |_| {
                        let mut chosen = *if_false;
                        Arithmetic::assign_if(&mut chosen.0, choice.0, &if_true.0);
                        chosen
                    })
                }

                #[inline(never)]
                fn double(&self) -> Self {
                    guarded(STEP, |_| Self(Arithmetic::double(&self.0)))
                }

                #[inline(never)]
                fn mul_base(scalar: &Scalar) -> Self {
                    // With small tables, the pairing curves have no table of the generator.
                    let depth = if cfg!(curvet_small_tables) { Self::STACK.single } else { Self::STACK.generator };
                    guarded(depth, |cpu| Self(Arithmetic::multiply_generator(cpu, &scalar.0)))
                }

                #[inline(never)]
                fn mul_many(elements: &mut [Self], scalar: &Scalar) {
                    guarded(Self::STACK.batch, |cpu| {
                        Arithmetic::multiply_many(cpu, elements, |element| &mut element.0, &scalar.0)
                    });
                }

                #[inline(never)]
                fn mul_vartime(&self, scalar: &Scalar) -> Self {
                    Self(self.0.multiply(Cpu::current(), Method::Vartime, &scalar.0))
                }

                #[inline(never)]
                fn multi_mul_by(method: Method, elements: &[Self], scalars: &[Scalar]) -> Result<Self, Error> {
                    Error::check_counts(elements.len(), scalars.len())?;
                    let terms = Terms { count: elements.len(), get: &|i| (elements[i].0, scalars[i].0) };
                    guarded(Self::STACK.batch, |cpu| Ok(Self(Arithmetic::sum(cpu, method, terms))))
                }
            }
        };
    };
}
pub(crate) use declare_element;
