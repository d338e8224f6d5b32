//! What the pairing curves share. A curve's folder holds its constants and the few formulas that are its own.

pub mod maps;
pub mod miller;
mod points;
pub mod tables;
mod target;

pub use target::Target;

use super::scalar::Endian;
use crate::curve::weierstrass::{Affine, Point, Weierstrass};
use crate::field::residue::Fp;
use crate::field::tower::{Fp2, Fp12, Tower, Twist};

/// A curve and its twist. The type also names its prime.
pub trait Family: Tower {
    type G1: Curve<Field = Fp<Self>, Family = Self>;
    type G2: Curve<Field = Fp2<Self>, Family = Self>;
    const ENDIAN: Endian;
    const TWIST: Twist;
    /// The magnitude of the count of Miller's loop, which is negative.
    const LOOP: u128;
    /// Whether lines through ψ(Q) and -ψ²(Q) follow the loop.
    const CLOSES: bool;
    /// The pairing of the generators.
    const TARGET_GENERATOR: Fp12<Self>;
    /// See [`Law`](crate::curve::sums::Law).
    const TARGET_CROSSOVERS: [usize; 2];

    /// The part of the final exponent that follows (p⁶ - 1)(p² + 1).
    fn hard_part(f: &Fp12<Self>) -> Fp12<Self>;
    /// All ones if an element of the cyclotomic subgroup has order r.
    fn target_mask(f: &Fp12<Self>) -> u64;
}

/// G1 or G2.
pub trait Curve: Weierstrass {
    type Family: Family;
    const GENERATOR: Affine<Self>;

    /// See [`base`](crate::curve::weierstrass::base).
    fn table() -> &'static [Affine<Self>];
    /// All ones if a point of the curve has order r.
    fn subgroup_mask(point: &Point<Self>) -> u64;
    /// `map_to_curve` of RFC 9380, of both inputs of a hash, whose exponentiations can overlap.
    fn map(inputs: &[Self::Field; 2]) -> [Point<Self>; 2];
    fn clear_cofactor(point: &Point<Self>) -> Point<Self>;
}

/// Implements `HashToGroup` and `Pairing` for the `G1`, `G2`, `Gt` and `Scalar` in scope, and defines `PreparedG2`.
macro_rules! declare_pairing {
    ($(#[$doc:meta])* $name:ident($family:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {}

        /// An element of G2 with the lines of its Miller loop: see [`Pairing::PreparedG2`](crate::group::Pairing).
        #[derive(Clone)]
        pub struct PreparedG2 {
            lines: [[$crate::field::tower::Fp2<$family>; 2]; $crate::group::pairing::miller::lines::<$family>()],
            is_identity: u64,
        }

        const _: () = {
            use $crate::cpu::{Depth, guarded};
            use $crate::curve::expand::Expander;
            use $crate::group::pairing::{Target, maps, miller};
            use $crate::group::{HashToGroup, Pairing, traits::Sealed};
            use $crate::Tag;

            /// Of a product of pairings, and of preparing an element for one.
            const PAIRING: Depth = Depth::kib(72, 72);

            #[inline(never)]
            fn hash_to_g1(message: &[u8], tag: Tag) -> G1 {
                guarded(G1::STACK.single, |_| G1(maps::hash(&Expander::new(tag), message)))
            }

            #[inline(never)]
            fn hash_to_g2(message: &[u8], tag: Tag) -> G2 {
                guarded(G2::STACK.single, |_| G2(maps::hash(&Expander::new(tag), message)))
            }

            impl HashToGroup for G1 {
                fn hash<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> Self {
                    hash_to_g1(message, tag.into())
                }
            }

            impl HashToGroup for G2 {
                fn hash<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> Self {
                    hash_to_g2(message, tag.into())
                }
            }

            impl From<G2> for PreparedG2 {
                #[inline(never)]
                fn from(point: G2) -> Self {
                    guarded(PAIRING, |_| {
                        let (lines, is_identity) = miller::prepare::<$family, _>(&point.0);
                        Self { lines, is_identity }
                    })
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

                #[inline(never)]
                fn product(pairs: &[(G1, G2)]) -> Gt {
                    let mut pairs = pairs.iter().map(|(p, q)| miller::Pair::<$family>::new(&p.0, &q.0));
                    guarded(PAIRING, |cpu| Gt(Target(miller::product(cpu, &mut pairs))))
                }

                #[inline(never)]
                fn product_prepared(pairs: &[(G1, &PreparedG2)]) -> Gt {
                    let mut pairs = pairs.iter().map(|(p, q)| miller::Pair::prepared(&p.0, &q.lines, q.is_identity));
                    guarded(PAIRING, |cpu| Gt(Target(miller::product(cpu, &mut pairs))))
                }
            }
        };
    };
}
pub(crate) use declare_pairing;
