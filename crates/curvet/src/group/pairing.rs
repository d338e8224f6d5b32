//! The types of a pairing.

/// Implements `HashToGroup` and `Pairing` for the `G1`, `G2`, `Gt`, `Scalar` and `kernels` in scope, and defines
/// `PreparedG2`.
macro_rules! declare_pairing {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {}

        /// An element of G2 with the lines of its Miller loop: see [`Pairing::PreparedG2`](crate::group::Pairing).
        #[derive(Clone)]
        pub struct PreparedG2 {
            lines: kernels::PreparedG2,
        }

        const _: () = {
            use arith::cpu::{Depth, guarded};
            use $crate::Tag;
            use $crate::group::{HashToGroup, Pairing, traits::Sealed};

            /// Of a product of pairings.
            const PAIRING: Depth = Depth::kib(72, 72);
            /// Preparing moves its lines, some 13 KiB, several times.
            const PREPARING: Depth = Depth::kib(96, 96);

            impl HashToGroup for G1 {
                fn hash<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> Self {
                    guarded(Self::STACK.single, |_| Self(kernels::hash_to_g1(message, tag.into())))
                }
            }

            impl HashToGroup for G2 {
                fn hash<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> Self {
                    guarded(Self::STACK.single, |_| Self(kernels::hash_to_g2(message, tag.into())))
                }
            }

            impl From<G2> for PreparedG2 {
                fn from(point: G2) -> Self {
                    guarded(PREPARING, |_| Self { lines: kernels::prepare(&point.0) })
                }
            }

            impl core::fmt::Debug for PreparedG2 {
                fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    f.write_str("PreparedG2(..)")
                }
            }

            impl Sealed for $name {}

            impl Pairing for $name {
                type Scalar = Scalar;
                type G1 = G1;
                type G2 = G2;
                type Gt = Gt;
                type PreparedG2 = PreparedG2;

                fn product(pairs: &[(G1, G2)]) -> Gt {
                    guarded(PAIRING, |cpu| Gt(kernels::product(cpu, &mut pairs.iter().map(|(p, q)| (&p.0, &q.0)))))
                }

                fn product_prepared(pairs: &[(G1, &PreparedG2)]) -> Gt {
                    let mut pairs = pairs.iter().map(|(p, q)| (&p.0, &q.lines));
                    guarded(PAIRING, |cpu| Gt(kernels::product_prepared(cpu, &mut pairs)))
                }
            }
        };
    };
}
pub(crate) use declare_pairing;
