//! Public keys and agreements.

use core::ops::Range;

use super::Kummer;
use super::comb::{self, Comb};
use super::ladder::Ladder;
use super::surface::{BASE, ORDER, Point, Ratios, SCALAR_BITS, encode};
use crate::Error;
use crate::agreement::system::{Secrets, Status, System, judge_each};
use crate::bytes::{nth, nth_mut};
use crate::cpu::{Cpu, MAX_LANES, secret};
use crate::cpu::{Depth, Depths};
use crate::curve::driver::{gather, multiply_all};
use crate::field::Words;
use crate::field::dispatch::{self, Saving, Spread};
use crate::field::m127::{Fp, M127};

/// The low 251 bits.
pub fn raw_scalar(secret: &[u8]) -> [u64; 4] {
    let mut scalar: [u64; 4] = Words::read(secret);
    scalar[3] &= (1 << (SCALAR_BITS % 64)) - 1;
    scalar
}

/// Whichever of n and |n - N| has this parity. The surface forgets signs, so both give the same multiple of an honest
/// point; an even one also clears every component of small order, from which a peer would learn the parity of n.
pub fn scalar(secret: &[u8], parity: u64) -> [u64; 4] {
    let n = raw_scalar(secret);
    let (above, is_less) = n.minus(&ORDER);
    let distance = Words::select(secret::mask(is_less), above, &ORDER.minus(&n).0);
    Words::select(secret::mask(n[0] & 1 == parity), distance, &n)
}

/// Fills `out` with the encodings of the points that `multiply` gives for each group of items.
pub fn multiply_each(
    cpu: Cpu,
    out: &mut [u8],
    saving: Saving,
    mut multiply: impl FnMut(Range<usize>, Spread, &mut [Point]),
) {
    multiply_all::<M127, 3>(
        cpu,
        out.len() / 48,
        saving,
        &mut |group, spread, fractions| {
            let mut points = [Point([Fp::ZERO; 4]); MAX_LANES];
            multiply(group, spread, &mut points[..fractions.len()]);
            fractions.iter_mut().zip(&points).for_each(|(fraction, point)| *fraction = point.fraction());
        },
        &mut |item, ratios| encode(ratios, nth_mut(out, 48, item)),
    );
}

fn verdict(shared: &[u8]) -> Result<(), Error> {
    let ratios = Ratios(core::array::from_fn(|i| Fp::from_words(Words::read(nth(shared, 16, i)))));
    // Whether an agreement is refused, and why, is public: the caller acts on it.
    if secret::declassify(ratios.0[0].zero_mask()) {
        return Err(Error::Unencodable);
    }
    if secret::declassify(ratios.identity_mask()) { Err(Error::WeakSecret) } else { Ok(()) }
}

fn check_peer_vartime(peer: &[u8]) -> Result<Ratios, Error> {
    let ratios = Ratios::decode_vartime(peer)?;
    if ratios.has_small_order_vartime() { Err(Error::SmallOrder) } else { Ok(ratios) }
}

impl System for Kummer {
    const STACK: Depths = Depths { base: Depth::kib(6, 10), single: Depth::kib(6, 6), batch: Depth::kib(16, 32) };

    #[cfg(feature = "alloc")]
    type Table = ();

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        multiply_each(cpu, out, Saving::Small, |group, spread, out| {
            let scalars = &gather(&group, |item| scalar(nth(secrets, 32, item), 1));
            if cfg!(curvet_small_tables) {
                return dispatch::run(cpu, spread, Ladder { scalars, points: &[BASE; MAX_LANES][..out.len()], out });
            }
            dispatch::run(cpu, spread, Comb { signs: &gather(&(0..out.len()), |i| comb::recode(&scalars[i])), out });
            for (point, scalar) in out.iter_mut().zip(scalars.iter()) {
                let is_order = scalar.minus(&ORDER).0.zero_mask();
                point.0 = core::array::from_fn(|i| Fp::select(is_order, point.0[i], Point::identity().0[i]));
            }
        });
    }

    #[inline(never)]
    fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]) {
        multiply_each(cpu, out, Saving::Large, |group, spread, out| {
            let mut points = [BASE; MAX_LANES];
            for (point, item) in points.iter_mut().zip(group.clone()) {
                status[item] = check_peer_vartime(nth(peers, 48, item)).map(|peer| *point = peer);
            }
            let scalars = &gather(&group, |item| scalar(secrets.get(32, item), 0));
            dispatch::run(cpu, spread, Ladder { scalars, points: &points[..out.len()], out });
        });
        judge_each(out, 48, status, verdict);
    }

    #[cfg(feature = "alloc")]
    fn prepare_vartime(_: Cpu, peer: &[u8]) -> Result<(), Error> {
        check_peer_vartime(peer).map(drop)
    }
}
