//! The functions of RFC 7748, for either curve.

mod declare;
#[cfg(feature = "alloc")]
pub mod prepared;
#[cfg(test)]
pub mod tests;

use core::ops::Range;

pub(crate) use declare::rfc7748_system;

use super::system::{Secrets, Status};
use crate::Error;
use crate::bytes::{nth, nth_mut};
use crate::cpu::{Cpu, Row, secret};
use crate::curve::comb::{self, Edwards};
use crate::curve::driver::{gather, multiply_all};
use crate::curve::ladder::Ladder;
use crate::curve::montgomery::{Integer, Montgomery, Point};
use crate::curve::precomputed_ladder::{LadderTable, PrecomputedLadder};
use crate::field::dispatch::{self, Kernel, Saving, Spread};
use crate::field::inversion::Fraction;
use crate::field::{Array, Field, Operand, Prime, Words};

/// A curve with its Edwards form, y = (u - 1)/(u + 1) and d = -(A - 2)/(A + 2), and the tables of its base point.
pub trait Rfc7748: Montgomery + Edwards<Over = <Self as Montgomery>::Prime, Output = Fraction<Integer<Self>>> {
    const BYTES: usize = size_of::<Integer<Self>>();
    /// The curve has `2^COFACTOR_BITS * ORDER` points.
    const ORDER: Integer<Self>;

    /// Of the cofactor times the base point.
    fn comb_table() -> &'static [Row];
    fn ladder_table() -> &'static LadderTable<Integer<Self>>;
}

pub fn clamp<C: Rfc7748>(secret: &[u8]) -> Integer<C> {
    let mut scalar = decode::<C>(secret);
    scalar[0] &= u64::MAX << C::COFACTOR_BITS;
    scalar[Integer::<C>::LEN - 1] |= 1 << ((C::Prime::BITS - 1) % 64);
    scalar
}

fn decode<C: Rfc7748>(point: &[u8]) -> Integer<C> {
    C::Prime::truncate(Words::read(point))
}

/// Fills `out` with u-coordinates, giving `multiply` each group of items with their clamped scalars.
fn multiply_each<C: Rfc7748>(
    cpu: Cpu,
    out: &mut [u8],
    secrets: Secrets,
    saving: Saving,
    multiply: impl Fn(&Range<usize>, Spread, &[Integer<C>], &mut [Fraction<Integer<C>>]),
) {
    multiply_all::<C::Prime, 1>(
        cpu,
        out.len() / C::BYTES,
        saving,
        &mut |group, spread, out| {
            multiply(&group, spread, &gather(&group, |item| clamp::<C>(secrets.get(C::BYTES, item))), out)
        },
        &mut |item, [u]| u.write(nth_mut(out, C::BYTES, item)),
    );
}

/// Multiplies P by each secret, given the table of the cofactor times P.
fn comb<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secrets: &[u8], table: &[Row]) {
    multiply_each::<C>(cpu, out, Secrets::Each(secrets), Saving::Small, |_, spread, scalars, out| {
        comb::multiply::<C>(cpu, spread, (table, &C::ORDER), |i| scalars[i].shifted_right(C::COFACTOR_BITS), out);
    });
}

pub fn precomputed_ladder<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    multiply_each::<C>(cpu, out, Secrets::Each(secrets), Saving::Large, |_, spread, scalars, out| {
        dispatch::run_plain(cpu, spread, PrecomputedLadder::<C> { table: C::ladder_table(), scalars, out });
    });
}

pub fn public_keys<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    if cfg!(curvet_small_tables) {
        precomputed_ladder::<C>(cpu, out, secrets);
    } else {
        comb::<C>(cpu, out, secrets, C::comb_table());
    }
}

pub fn scalarmult<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secrets: Secrets, points: &[u8]) {
    multiply_each::<C>(cpu, out, secrets, Ladder::<C>::saving(cpu), |group, spread, scalars, out| {
        let points = &gather(group, |item| decode::<C>(nth(points, C::BYTES, item)));
        Ladder::<C> { scalars, points, out }.dispatch(cpu, spread);
    });
}

pub fn agree_batch<C: Rfc7748>(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]) {
    scalarmult::<C>(cpu, out, secrets, peers);
    for (item, status) in status.iter_mut().enumerate() {
        *status = verdict::<C>(cpu, nth(out, C::BYTES, item), nth(peers, C::BYTES, item));
    }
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
        fn run<F: Field<Of = C::Prime>>(self, field: F) -> bool {
            let cleared = Point::affine(&Operand::load(field, &[self.0])).mixed().clear_cofactor::<C>();
            cleared.sum.canonical() == cleared.difference.canonical()
        }
    }

    dispatch::scalar(cpu, Test::<C>(decode::<C>(point)))
}
