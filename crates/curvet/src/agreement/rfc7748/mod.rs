//! The functions of RFC 7748, for either curve.

mod batch;
#[cfg(feature = "alloc")]
pub mod prepared;
pub mod tables;
#[cfg(test)]
pub mod tests;

use core::slice::{from_mut, from_ref};

pub use batch::{agree_batch, public_keys};

use crate::Error;
use crate::cpu::{Cpu, Row, secret};
use crate::curve::comb::{Comb, Edwards};
use crate::curve::ladder::Ladder;
use crate::curve::montgomery::{Integer, Point};
use crate::curve::precomputed_ladder::{LadderTable, PrecomputedLadder};
use crate::field::dispatch::{self, Kernel, Lanes};
use crate::field::inversion::Fraction;
use crate::field::{Array, Field, Operand, Prime, Words};

/// A curve with the tables of its base point.
pub trait Rfc7748: Edwards {
    const BYTES: usize = size_of::<Integer<Self>>();

    fn comb_table() -> &'static [Row];
    fn ladder_table() -> &'static LadderTable<Integer<Self>>;
}

pub fn clamp<C: Rfc7748>(secret: &[u8]) -> Integer<C> {
    let mut scalar = C::Prime::truncate(Words::read(secret));
    scalar[0] &= u64::MAX << C::COFACTOR_BITS;
    scalar[Integer::<C>::LEN - 1] |= 1 << ((C::Prime::BITS - 1) % 64);
    scalar
}

fn decode<C: Rfc7748>(point: &[u8]) -> Integer<C> {
    C::Prime::truncate(Words::read(point))
}

/// Multiplies the base point by each clamped scalar.
fn multiply_base<C: Rfc7748>(cpu: Cpu, lanes: Lanes, scalars: &[Integer<C>], out: &mut [Fraction<Integer<C>>]) {
    if cfg!(curvet_small_tables) {
        let ladder = PrecomputedLadder::<C> { table: C::ladder_table(), scalars, out };
        match lanes {
            Lanes::Within => dispatch::scalar(cpu, ladder),
            Lanes::Across => dispatch::wide(cpu, ladder),
        }
    } else {
        dispatch::run(cpu, lanes, Comb::<C> { table: C::comb_table(), scalars, out });
    }
}

/// Clamps `secret`, has `multiply` use it, and writes the quotient.
fn multiply_one<C: Rfc7748>(
    out: &mut [u8],
    secret: &[u8],
    multiply: impl FnOnce(&[Integer<C>], &mut [Fraction<Integer<C>>]),
) {
    let mut result = Fraction::zeros();
    multiply(from_ref(&clamp::<C>(secret)), from_mut(&mut result));
    result.value::<C::Prime>().write(out);
}

pub fn public_key<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
    multiply_one::<C>(out, secret, |scalars, out| multiply_base::<C>(cpu, Lanes::Within, scalars, out));
}

pub fn precomputed_ladder<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
    multiply_one::<C>(out, secret, |scalars, out| {
        dispatch::scalar(cpu, PrecomputedLadder::<C> { table: C::ladder_table(), scalars, out });
    });
}

pub fn scalarmult<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8], point: &[u8]) {
    let points = &[decode::<C>(point)];
    multiply_one::<C>(out, secret, |scalars, out| dispatch::single(cpu, Ladder::<C> { scalars, points, out }));
}

pub fn agree<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
    scalarmult::<C>(cpu, out, secret, peer);
    verdict::<C>(cpu, out, peer)
}

/// Refuses a result of zero. Testing the peer alone would not do: one X448 secret gives zero with any key.
fn verdict<C: Rfc7748>(cpu: Cpu, shared: &[u8], peer: &[u8]) -> Result<(), Error> {
    // Whether an agreement is refused is public: the caller acts on it.
    if !secret::declassify(Integer::<C>::read(shared).zero_mask()) {
        return Ok(());
    }
    Err(if has_small_order_vartime::<C>(cpu, peer) { Error::SmallOrder } else { Error::WeakSecret })
}

fn has_small_order_vartime<C: Rfc7748>(cpu: Cpu, point: &[u8]) -> bool {
    struct Test<C: Rfc7748>(Integer<C>);

    impl<C: Rfc7748> Kernel<C::Prime> for Test<C> {
        type Output = bool;

        #[inline(always)]
        fn run<F: Field<Prime = C::Prime>>(self, field: F) -> bool {
            let cleared = Point::affine(&Operand::load(field, &[self.0])).mixed().clear_cofactor::<C>();
            cleared.z.canonical() == Words::small(0)
        }
    }

    dispatch::scalar(cpu, Test::<C>(decode::<C>(point)))
}

/// Implements `System` and `Agreement` for a curve, and defines its aliases and its `hazmat` module.
macro_rules! rfc7748_system {
    ($system:ident, $name:literal, $bytes:literal) => {
        use $crate::agreement::{self, rfc7748, system::Secrets};
        use $crate::{Error, cpu::Cpu};

        #[doc = concat!("A secret key: any ", $bytes, " bytes, clamped when they are used.")]
        pub type SecretKey = agreement::SecretKey<$system>;
        #[doc = concat!("A public key: any ", $bytes, " bytes, read as a little-endian u-coordinate.")]
        pub type PublicKey = agreement::PublicKey<$system>;
        #[doc = concat!("A raw u-coordinate of ", $bytes, " bytes, to be hashed with both public keys.")]
        pub type SharedSecret = agreement::SharedSecret<$system>;
        /// A public key with a table of its multiples.
        #[cfg(feature = "alloc")]
        pub type PreparedPeer = agreement::PreparedPeer<$system>;

        impl agreement::Agreement for $system {
            type SecretBytes = [u8; $bytes];
            type PublicBytes = [u8; $bytes];
            type SharedBytes = [u8; $bytes];
            const NAME: &'static str = $name;
        }

        impl agreement::system::System for $system {
            #[cfg(feature = "alloc")]
            type Prepared = rfc7748::prepared::Prepared<[u8; $bytes]>;

            fn shape_secret(secret: &mut [u8]) {
                $crate::field::Words::write(&rfc7748::clamp::<Curve>(secret), secret);
            }

            #[inline(never)]
            fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
                rfc7748::public_key::<Curve>(cpu, out, secret);
            }

            #[inline(never)]
            fn agree(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
                rfc7748::agree::<Curve>(cpu, out, secret, peer)
            }

            #[inline(never)]
            fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
                rfc7748::public_keys::<Curve>(cpu, out, secrets);
            }

            #[inline(never)]
            fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut [Result<(), Error>], secrets: Secrets, peers: &[u8]) {
                rfc7748::agree_batch::<Curve>(cpu, out, status, secrets, peers);
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn prepare(cpu: Cpu, peer: &[u8]) -> Result<Self::Prepared, Error> {
                Self::Prepared::new_vartime::<Curve>(cpu, peer)
            }

            #[cfg(feature = "alloc")]
            #[inline(never)]
            fn agree_prepared(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &Self::Prepared) -> Result<(), Error> {
                peer.agree::<Curve>(cpu, out, secret)
            }
        }

        /// The raw functions. They are constant-time, but they refuse nothing and wipe nothing.
        pub mod hazmat {
            use super::{Cpu, Curve, rfc7748};

            /// The function of RFC 7748, section 5. It clamps `scalar`, and gives zeros for a point of small order.
            #[inline(never)]
            pub fn scalarmult(scalar: &[u8; $bytes], point: &[u8; $bytes]) -> [u8; $bytes] {
                let mut out = [0; $bytes];
                rfc7748::scalarmult::<Curve>(Cpu::current(), &mut out, scalar, point);
                out
            }

            /// [`scalarmult`] of the base point, by the right-to-left ladder of Oliveira, López, Hışıl, Faz-Hernández
            /// and Rodríguez-Henríquez ("How to (pre-)compute a ladder").
            ///
            /// It is slower than `SecretKey::public_key`, and its table is less than half the size.
            #[inline(never)]
            pub fn precomputed_ladder(scalar: &[u8; $bytes]) -> [u8; $bytes] {
                let mut out = [0; $bytes];
                rfc7748::precomputed_ladder::<Curve>(Cpu::current(), &mut out, scalar);
                out
            }
        }
    };
}
pub(crate) use rfc7748_system;
