//! The functions of RFC 7748, for either curve.

mod declare;
#[cfg(feature = "alloc")]
pub mod prepared;

use core::ops::Range;

pub use declare::rfc7748_system;

use super::comb::{self, Edwards};
use super::driver::{gather, multiply_all, multiply_one};
use super::ladder::Ladder;
use super::montgomery::{Integer, Montgomery, Point};
use super::precomputed_ladder::{LadderTable, PrecomputedLadder};
use crate::Error;
use crate::cpu::{Cpu, Row, secret};
use crate::field::choice::BatchGain;
use crate::field::dispatch::{self, Kernel, Spread};
use crate::field::inversion::{DivideAll, Fraction};
use crate::field::{Array, Field, Operand, Prime, Words};
use crate::packed::{nth, nth_mut};
use crate::system::agreement::{Secrets, Status};

/// A curve with its Edwards form, y = (u - 1)/(u + 1) and d = -(A - 2)/(A + 2), and the tables of its base point.
pub trait Rfc7748: Montgomery + Edwards<Over = <Self as Montgomery>::Prime, Output = Fraction<Integer<Self>>> {
    const BYTES: usize = size_of::<Integer<Self>>();
    /// The curve has `2^COFACTOR_BITS * ORDER` points.
    const ORDER: Integer<Self>;

    /// The comb's table, whose point is the cofactor times the base point.
    fn comb_table() -> &'static [Row];
    fn ladder_table() -> &'static LadderTable<Integer<Self>>;
}

pub fn clamp<C: Rfc7748>(secret: &[u8]) -> Integer<C> {
    let mut scalar = decode::<C>(secret);
    scalar[0] &= u64::MAX << C::COFACTOR_BITS;
    scalar[Integer::<C>::LEN - 1] |= 1 << ((C::Prime::BITS - 1) % 64);
    scalar
}

pub fn decode<C: Rfc7748>(point: &[u8]) -> Integer<C> {
    C::Prime::truncate(Words::read(point))
}

/// Writes the u-coordinate of the one point that `multiply` gives.
#[inline(always)]
fn write_one<C: Rfc7748>(cpu: Cpu, out: &mut [u8], multiply: impl FnOnce(&mut [Fraction<Integer<C>>])) {
    let [u] = multiply_one::<C::Prime, 1>(cpu, multiply);
    u.write(out);
}

/// Fills `out` with u-coordinates, giving `multiply` each group of items with their clamped scalars.
fn write_each<C: Rfc7748>(
    cpu: Cpu,
    out: &mut [u8],
    secrets: Secrets,
    gain: BatchGain,
    multiply: impl Fn(&Range<usize>, Spread, &[Integer<C>], &mut [Fraction<Integer<C>>]),
) {
    multiply_all::<C::Prime, 1>(
        cpu,
        out.len() / C::BYTES,
        gain,
        &mut |group, spread, out| {
            multiply(&group, spread, &gather(&group, |item| clamp::<C>(secrets.get(C::BYTES, item))), out)
        },
        &mut |item, [u]| u.write(nth_mut(out, C::BYTES, item)),
    );
}

/// Multiplies P by each clamped scalar, given the table of the cofactor times P.
fn comb<C: Rfc7748>(cpu: Cpu, spread: Spread, table: &[Row], scalars: &[Integer<C>], out: &mut [Fraction<Integer<C>>]) {
    comb::multiply::<C>(cpu, spread, (table, &C::ORDER), |i| scalars[i].shifted_right(C::COFACTOR_BITS), out);
}

fn multiply_base<C: Rfc7748>(cpu: Cpu, spread: Spread, scalars: &[Integer<C>], out: &mut [Fraction<Integer<C>>]) {
    if const { cfg!(curvet_small_tables) } {
        dispatch::run_plain(cpu, spread, PrecomputedLadder::<C> { table: C::ladder_table(), scalars, out });
    } else {
        comb::<C>(cpu, spread, C::comb_table(), scalars, out);
    }
}

pub fn precomputed_ladder<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
    let scalars = &[clamp::<C>(secret)];
    write_one::<C>(cpu, out, |out| {
        dispatch::serial(cpu, PrecomputedLadder::<C> { table: C::ladder_table(), scalars, out })
    });
}

pub fn public_key<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
    write_one::<C>(cpu, out, |out| multiply_base::<C>(cpu, Spread::Within, &[clamp::<C>(secret)], out));
}

pub fn public_keys<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
    let gain = if cfg!(curvet_small_tables) { BatchGain::Large } else { BatchGain::Small };
    write_each::<C>(cpu, out, Secrets::Each(secrets), gain, |_, spread, scalars, out| {
        multiply_base::<C>(cpu, spread, scalars, out)
    });
}

/// The function of RFC 7748, section 5.
pub fn scalarmult<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8], point: &[u8]) {
    let scalars = &[clamp::<C>(secret)];
    let points = &[decode::<C>(point)];
    write_one::<C>(cpu, out, |out| dispatch::single(cpu, Ladder::<C> { scalars, points, out }));
}

pub fn agree<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
    scalarmult::<C>(cpu, out, secret, peer);
    verdict::<C>(cpu, out, peer)
}

/// The public key and the agreement of one secret, which share their inversion.
pub fn exchange<C: Rfc7748>(
    cpu: Cpu,
    public: &mut [u8],
    shared: &mut [u8],
    secret: &[u8],
    peer: &[u8],
) -> Result<(), Error> {
    let scalars = &[clamp::<C>(secret)];
    let mut fractions = [Fraction::zeros(); 2];
    let (of_base, of_peer) = fractions.split_at_mut(1);
    multiply_base::<C>(cpu, Spread::Within, scalars, of_base);
    dispatch::single(cpu, Ladder::<C> { scalars, points: &[decode::<C>(peer)], out: of_peer });
    dispatch::on_gprs(cpu, DivideAll::<C::Prime, 1>(&mut fractions));
    fractions[0].numerators[0].write(public);
    fractions[1].numerators[0].write(shared);
    verdict::<C>(cpu, shared, peer)
}

pub fn agree_batch<C: Rfc7748>(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]) {
    write_each::<C>(cpu, out, secrets, Ladder::<C>::gain(cpu), |group, spread, scalars, out| {
        let points = &gather(group, |item| decode::<C>(nth(peers, C::BYTES, item)));
        dispatch::run(cpu, spread, Ladder::<C> { scalars, points, out });
    });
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

    dispatch::on_gprs(cpu, Test::<C>(decode::<C>(point)))
}
