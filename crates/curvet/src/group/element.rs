//! The type of a group's elements.

use arith::cpu::Depth;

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
                use arith::cpu::Depth;
                use $crate::group::element::GroupDepths;
                $stack
            };
        }

        const _: () = {
            use arith::cpu::{Cpu, Depth, MAX_LANES, guarded, try_guarded};
            use arith::curve::sums::{Method, Terms};
            use arith::group::Arithmetic;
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
                    try_guarded(Self::STACK.encoding, |cpu| Arithmetic::decode(cpu, bytes).map(Self))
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
                        for elements in elements.chunks_mut(MAX_LANES) {
                            let copies = &mut [Self::IDENTITY.0; MAX_LANES][..elements.len()];
                            copies.iter_mut().zip(&*elements).for_each(|(copy, element)| *copy = element.0);
                            Arithmetic::multiply_many(cpu, copies, &scalar.0);
                            elements.iter_mut().zip(copies).for_each(|(element, copy)| element.0 = *copy);
                        }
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
                    try_guarded(Self::STACK.batch, |cpu| Ok(Self(Arithmetic::sum(cpu, method, terms))))
                }
            }
        };
    };
}
pub(crate) use declare_element;
