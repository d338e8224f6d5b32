//! Public keys and agreements.

use core::ops::Range;

use super::curve::{CLEARED_BASE, COMB, Cleared, Curve, Number, ORDER, decode_all_vartime, read, write};
use super::multiply::{Multiply, SHAPE};
use super::{BYTES, Curve41417};
use crate::Error;
use crate::agreement::system::{Secrets, Status, System, judge_each};
use crate::bytes::nth_mut;
use crate::cpu::{Cpu, MAX_LANES, Row, secret};
use crate::cpu::{Depth, Depths};
use crate::curve::comb;
use crate::curve::driver::{gather, multiply_all};
use crate::curve::windows::odd_digits;
use crate::field::dispatch::{self, Saving, Spread};
use crate::field::inversion::Fraction;
use crate::field::{Prime, Words, p41417::P41417};

/// The x and y of each item of a group.
type Out<'a> = &'a mut [Fraction<Number, 2>];

fn clamp(secret: &[u8]) -> Number {
    let mut scalar = P41417::truncate(read(secret));
    (scalar[0], scalar[6]) = (scalar[0] & !7, scalar[6] | 1 << (413 % 64));
    scalar
}

/// The multiplier of a point whose cofactor has been cleared.
pub fn scalar(secret: &[u8]) -> Number {
    clamp(secret).shifted_right(3)
}

fn comb(cpu: Cpu, spread: Spread, table: &[Row], (secrets, group): (Secrets, Range<usize>), out: Out) {
    comb::multiply::<Curve>(cpu, spread, (table, &ORDER), |i| scalar(secrets.get(BYTES, group.start + i)), out);
}

fn windows(cpu: Cpu, spread: Spread, points: &[Cleared], (secrets, group): (Secrets, Range<usize>), out: Out) {
    let digits = &gather(&group, |item| odd_digits(scalar(secrets.get(BYTES, item)).made_odd(&ORDER), SHAPE));
    dispatch::run(cpu, spread, Multiply { cpu, points, digits, out });
}

/// Refuses the neutral point.
fn verdict(shared: &[u8]) -> Result<(), Error> {
    // Whether an agreement is refused is public: the caller acts on it.
    if secret::declassify(read(shared).minus(&Words::small(1)).0.zero_mask()) { Err(Error::WeakSecret) } else { Ok(()) }
}

impl System for Curve41417 {
    const STACK: Depths = Depths {
        base: Depth::kib(8, 20).without_table(16, 28),
        single: Depth::kib(16, 28),
        batch: Depth::kib(48, 120),
    };

    #[cfg(feature = "alloc")]
    type Table = alloc::boxed::Box<[Row]>;

    fn shape_secret(secret: &mut [u8]) {
        write(&clamp(secret), secret);
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        let multiply = &mut |group, spread, out: Out| {
            if cfg!(curvet_small_tables) {
                windows(cpu, spread, &[CLEARED_BASE; MAX_LANES], (Secrets::Each(secrets), group), out);
            } else {
                comb(cpu, spread, &COMB, (Secrets::Each(secrets), group), out);
            }
        };
        multiply_all::<P41417, 2>(cpu, secrets.len() / BYTES, Saving::Small, multiply, &mut |item, &[x, mut y]| {
            y[6] |= (x[0] & 1) << (415 % 64);
            write(&y, nth_mut(out, BYTES, item));
        });
    }

    #[inline(never)]
    fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]) {
        let items = status.len();
        let multiply = &mut |group: Range<usize>, spread, out: Out| {
            let mut points = [CLEARED_BASE; MAX_LANES];
            let decoded = decode_all_vartime(cpu, spread, &peers[BYTES * group.start..BYTES * group.end]);
            for ((point, decoded), status) in points.iter_mut().zip(decoded).zip(&mut status[group.clone()]) {
                *status = decoded.map(|peer| *point = peer);
            }
            windows(cpu, spread, &points, (secrets, group), out);
        };
        multiply_all::<P41417, 2>(cpu, items, Saving::Large, multiply, &mut |item, [_, y]| {
            write(y, nth_mut(out, BYTES, item))
        });
        judge_each(out, BYTES, status, verdict);
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn prepare_vartime(cpu: Cpu, peer: &[u8]) -> Result<Self::Table, Error> {
        use crate::field::Field;

        struct Prepare(Cleared);

        impl dispatch::Kernel<P41417> for Prepare {
            type Output = alloc::boxed::Box<[Row]>;

            #[inline(always)]
            fn run<F: Field<Of = P41417>>(self, field: F) -> Self::Output {
                crate::curve::comb_table::comb_table::<Curve, F>(super::curve::load(field, &[self.0]))
            }
        }

        Ok(dispatch::scalar(cpu, Prepare(decode_all_vartime(cpu, Spread::Within, peer)[0]?)))
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn agree_prepared(cpu: Cpu, out: &mut [u8], secret: &[u8], _: &[u8], table: &Self::Table) -> Result<(), Error> {
        let multiply = &mut |group, spread, out: Out| comb(cpu, spread, table, (Secrets::One(secret), group), out);
        multiply_all::<P41417, 2>(cpu, 1, Saving::Small, multiply, &mut |_, [_, y]| write(y, out));
        verdict(out).inspect_err(|_| out.fill(0))
    }
}
