//! Public keys and agreements.

use super::XLine;
use super::curve::{BASE, COMB, Isogenous, decode_vartime};
use super::djb::{Djb, choices};
use super::endomorphism::differences;
use super::multiscalar::{CURVE, Multiscalar};
use crate::field::M127Squared;
use arith::Error;
use arith::cpu::{Cpu, Depth, Depths, MAX_LANES, secret};
use arith::curve::comb;
use arith::curve::driver::{gather, multiply_all, multiply_one};
use arith::field::Words;
use arith::field::choice::BatchGain;
use arith::field::dispatch::Spread;
use arith::field::dispatch::{self};
use arith::field::inversion::Fraction;
use arith::packed::{nth, nth_mut};
use arith::system::agreement::{Secrets, Status, System, judge_each};

/// Refuses infinity, which is written as zero. No other result is zero, as every secret kills the point (0, 0).
fn verdict(shared: &[u8]) -> Result<(), Error> {
    // Whether an agreement is refused is public: the caller acts on it.
    if secret::declassify(<[u64; 4]>::read(shared).zero_mask()) { Err(Error::WeakSecret) } else { Ok(()) }
}

/// Multiplies the base point by each packed secret of a group.
fn multiply_base(cpu: Cpu, spread: Spread, secrets: &[u8], out: &mut [Fraction<[u64; 4]>]) {
    let multiscalar = |item| Multiscalar::clamp(nth(secrets, 32, item));
    if cfg!(curvet_small_tables) {
        let choices = &gather(&(0..out.len()), |item| choices(&multiscalar(item)));
        let differences = &differences(cpu, spread, &[BASE.words(); MAX_LANES][..out.len()]);
        return dispatch::run(cpu, spread, Djb { choices, differences, out });
    }
    comb::multiply::<Isogenous>(
        cpu,
        spread,
        (&COMB, &CURVE.order.value),
        |item| multiscalar(item).residue(&CURVE),
        out,
    );
}

impl System for XLine {
    const NAME: &'static str = "xline";
    const SECRET_BYTES: usize = 32;
    const PUBLIC_BYTES: usize = 32;
    const SHARED_BYTES: usize = 32;
    const STACK: Depths = Depths { base: Depth::kib(10, 10), single: Depth::kib(10, 10), batch: Depth::kib(20, 32) };

    #[cfg(feature = "alloc")]
    type Table = ();

    #[inline(never)]
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
        let [x] = multiply_one::<M127Squared, 1>(cpu, |out| multiply_base(cpu, Spread::Within, secret, out));
        x.write(out);
    }

    #[inline(never)]
    fn agree(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
        let shared = super::hazmat::djb(cpu, &Multiscalar::clamp(secret), &peer.as_chunks().0[0]);
        out.copy_from_slice(&shared.unwrap_or_default());
        shared.and_then(|_| verdict(out))
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        multiply_all::<M127Squared, 1>(
            cpu,
            secrets.len() / 32,
            BatchGain::Small,
            &mut |group, spread, out| multiply_base(cpu, spread, &secrets[32 * group.start..32 * group.end], out),
            &mut |item, [x]| x.write(nth_mut(out, 32, item)),
        );
    }

    #[inline(never)]
    fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]) {
        multiply_all::<M127Squared, 1>(
            cpu,
            status.len(),
            BatchGain::Small,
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
