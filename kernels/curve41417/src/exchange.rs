//! Public keys and agreements.

use core::ops::Range;

use crate::curve::{CLEARED_BASE, COMB, Cleared, Curve, Number, ORDER, decode_all_vartime, read, write};
use crate::field::P41417;
use crate::multiply::{Multiply, SHAPE};
use crate::{BYTES, Curve41417};
use arith::Error;
use arith::cpu::{Cpu, Depth, Depths, MAX_LANES, Row, secret};
use arith::curve::comb;
use arith::curve::driver::{gather, multiply_all, multiply_one};
use arith::curve::windows::odd_digits;
use arith::field::choice::BatchGain;
use arith::field::dispatch::{self, Spread};
use arith::field::inversion::Fraction;
use arith::field::{Prime, Words};
use arith::packed::nth_mut;
use arith::system::agreement::{Secrets, Status, System, judge_each};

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

fn multiply_base(cpu: Cpu, spread: Spread, secrets: (Secrets, Range<usize>), out: Out) {
    if cfg!(curvet_small_tables) {
        windows(cpu, spread, &[CLEARED_BASE; MAX_LANES], secrets, out);
    } else {
        comb(cpu, spread, &COMB, secrets, out);
    }
}

/// A public key is y, with the parity of x in its top bit.
fn encode(&[x, mut y]: &[Number; 2], out: &mut [u8]) {
    y[6] |= (x[0] & 1) << (415 % 64);
    write(&y, out);
}

/// Writes the y of the one point that `multiply` gives, or zeros if that is refused.
#[inline(always)]
fn write_shared(cpu: Cpu, out: &mut [u8], multiply: impl FnOnce(Out)) -> Result<(), Error> {
    let [_, y] = multiply_one::<P41417, 2>(cpu, multiply);
    write(&y, out);
    verdict(out).inspect_err(|_| out.fill(0))
}

/// Refuses the neutral point.
fn verdict(shared: &[u8]) -> Result<(), Error> {
    // Whether an agreement is refused is public: the caller acts on it.
    if secret::declassify(read(shared).overflowing_sub(&Words::small(1)).0.zero_mask()) {
        Err(Error::WeakSecret)
    } else {
        Ok(())
    }
}

impl System for Curve41417 {
    const NAME: &'static str = "curve41417";
    const SECRET_BYTES: usize = BYTES;
    const PUBLIC_BYTES: usize = BYTES;
    const SHARED_BYTES: usize = BYTES;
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
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
        let multiply = |out: Out| multiply_base(cpu, Spread::Within, (Secrets::One(secret), 0..1), out);
        encode(&multiply_one::<P41417, 2>(cpu, multiply), out);
    }

    #[inline(never)]
    fn agree(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
        let points = &[decode_all_vartime(cpu, Spread::Within, peer)[0].inspect_err(|_| out.fill(0))?; MAX_LANES];
        write_shared(cpu, out, |out| windows(cpu, Spread::Within, points, (Secrets::One(secret), 0..1), out))
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        let multiply = &mut |group, spread, out: Out| multiply_base(cpu, spread, (Secrets::Each(secrets), group), out);
        multiply_all::<P41417, 2>(cpu, secrets.len() / BYTES, BatchGain::Small, multiply, &mut |item, point| {
            encode(point, nth_mut(out, BYTES, item))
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
        multiply_all::<P41417, 2>(cpu, items, BatchGain::Large, multiply, &mut |item, [_, y]| {
            write(y, nth_mut(out, BYTES, item))
        });
        judge_each(out, BYTES, status, verdict);
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn prepare_vartime(cpu: Cpu, peer: &[u8]) -> Result<Self::Table, Error> {
        use arith::field::Field;

        struct Prepare(Cleared);

        impl dispatch::Kernel<P41417> for Prepare {
            type Output = alloc::boxed::Box<[Row]>;

            #[inline(always)]
            fn run<F: Field<Of = P41417>>(self, field: F) -> Self::Output {
                arith::curve::comb_table::comb_table::<Curve, F>(crate::curve::load(field, &[self.0]))
            }
        }

        Ok(dispatch::on_gprs(cpu, Prepare(decode_all_vartime(cpu, Spread::Within, peer)[0]?)))
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn agree_prepared(cpu: Cpu, out: &mut [u8], secret: &[u8], _: &[u8], table: &Self::Table) -> Result<(), Error> {
        write_shared(cpu, out, |out| comb(cpu, Spread::Within, table, (Secrets::One(secret), 0..1), out))
    }
}
