//! Public keys and agreements.

use super::XLine;
use super::curve::{BASE, COMB, Isogenous, decode_vartime};
use super::djb::{Djb, choices};
use super::endomorphism::differences;
use super::multiscalar::{CURVE, Multiscalar};
use crate::Error;
use crate::agreement::system::{Secrets, Status, System, judge_each};
use crate::bytes::{nth, nth_mut};
use crate::cpu::{Cpu, MAX_LANES, secret};
use crate::cpu::{Depth, Depths};
use crate::curve::comb;
use crate::curve::driver::{gather, multiply_all};
use crate::field::dispatch::Saving;
use crate::field::m127::M127Squared;
use crate::field::{Words, dispatch};

/// Refuses infinity, which is written as zero. No other result is zero, as every secret kills the point (0, 0).
fn verdict(shared: &[u8]) -> Result<(), Error> {
    // Whether an agreement is refused is public: the caller acts on it.
    if secret::declassify(<[u64; 4]>::read(shared).zero_mask()) { Err(Error::WeakSecret) } else { Ok(()) }
}

impl System for XLine {
    const STACK: Depths = Depths { base: Depth::kib(10, 12), single: Depth::kib(10, 10), batch: Depth::kib(20, 32) };

    #[cfg(feature = "alloc")]
    type Table = ();

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        let multiscalar = |item| Multiscalar::clamp(nth(secrets, 32, item));
        multiply_all::<M127Squared, 1>(
            cpu,
            secrets.len() / 32,
            Saving::Small,
            &mut |group, spread, out| {
                if cfg!(curvet_small_tables) {
                    let differences = &differences(cpu, spread, &[BASE.words(); MAX_LANES][..out.len()]);
                    return dispatch::run(
                        cpu,
                        spread,
                        Djb { choices: &gather(&group, |item| choices(&multiscalar(item))), differences, out },
                    );
                }
                let scalar = |i| multiscalar(group.start + i).residue(&CURVE);
                comb::multiply::<Isogenous>(cpu, spread, (&COMB, &CURVE.order.value), scalar, out);
            },
            &mut |item, [x]| x.write(nth_mut(out, 32, item)),
        );
    }

    #[inline(never)]
    fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]) {
        multiply_all::<M127Squared, 1>(
            cpu,
            status.len(),
            Saving::Small,
            &mut |group, spread, out| {
                let points = gather(&group, |item| {
                    let point = decode_vartime(nth(peers, 32, item));
                    status[item] = point.map(drop);
                    point.unwrap_or(BASE).words()
                });
                let choices = &gather(&group, |item| choices(&Multiscalar::clamp(secrets.get(32, item))));
                dispatch::run(cpu, spread, Djb { choices, differences: &differences(cpu, spread, &points), out });
            },
            &mut |item, [x]| x.write(nth_mut(out, 32, item)),
        );
        judge_each(out, 32, status, verdict);
    }

    #[cfg(feature = "alloc")]
    fn prepare_vartime(_: Cpu, peer: &[u8]) -> Result<(), Error> {
        decode_vartime(peer).map(drop)
    }
}
