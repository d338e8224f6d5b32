//! Public keys and agreements, as FourQlib's compressed functions compute them.

use core::ops::Range;

use super::FourQ;
use super::curve::{Affine, COMB, Curve, GENERATOR, ORDER, load};
use super::multiply::{Bases, Method, Multiply};
use crate::field::{Fp2, M127Squared};
use arith::Error;
use arith::cpu::{Cpu, Depth, Depths, MAX_LANES, Row, secret};
use arith::curve::comb;
use arith::curve::driver::{gather, multiply_all, multiply_one};
use arith::field::choice::BatchGain;
use arith::field::dispatch::{self, Kernel, Spread};
use arith::field::inversion::Fraction;
use arith::field::{Field, Words};
use arith::packed::{nth, nth_mut};
use arith::system::agreement::{Secrets, Status, System};

/// The x and y of each item of a group.
pub type Out<'a> = &'a mut [Fraction<[u64; 4], 2>];

fn comb(cpu: Cpu, spread: Spread, table: &[Row], scalars: &[[u64; 4]], out: Out) {
    comb::multiply::<Curve>(cpu, spread, (table, &ORDER.value), |i| ORDER.reduce(&scalars[i]), out);
}

pub fn multiply(cpu: Cpu, spread: Spread, bases: Bases, scalars: &[[u64; 4]], out: Out) {
    let digits = &gather(&(0..scalars.len()), |i| bases.method.digits(&scalars[i]));
    dispatch::run(cpu, spread, Multiply { cpu, bases, digits, out });
}

pub fn multiply_generator(cpu: Cpu, spread: Spread, scalars: &[[u64; 4]], out: Out) {
    if cfg!(curvet_small_tables) {
        let points = &[GENERATOR; MAX_LANES][..scalars.len()];
        multiply(cpu, spread, Bases { points, clear_cofactor: false, method: Method::Endomorphisms }, scalars, out);
    } else {
        comb(cpu, spread, &COMB, scalars, out);
    }
}

/// The points of small order form Z/8 × (Z/7)². So they have 64P = 8P, and no other point has 64P = ±8P.
pub fn has_small_order_vartime(cpu: Cpu, point: &Affine) -> bool {
    struct Test<'a>(&'a Affine);

    impl Kernel<M127Squared> for Test<'_> {
        type Output = bool;

        #[inline(always)]
        fn run<F: Field<Of = M127Squared>>(self, field: F) -> bool {
            let mut multiples = [load(field, &[*self.0]); 3];
            for i in 1..3 {
                multiples[i] = multiples[i - 1];
                (0..3).for_each(|_| multiples[i].set_double());
            }
            let [_, p, q] = &multiples;
            (&p.h * &q.f).canonical() == (&q.h * &p.f).canonical()
        }
    }

    dispatch::on_gprs(cpu, Test(point))
}

pub fn check_peer_vartime(cpu: Cpu, peer: &[u8]) -> Result<Affine, Error> {
    let point = Affine::decode_vartime(cpu, peer)?;
    if has_small_order_vartime(cpu, &point) { Err(Error::SmallOrder) } else { Ok(point) }
}

/// Refuses a result with x = 0: the neutral point, or the zeros to which a small-order peer can lead the endomorphisms.
fn finish(cpu: Cpu, out: &mut [u8], peer: &[u8], [x, y]: &[[u64; 4]; 2]) -> Result<(), Error> {
    // Whether an agreement is refused is public: the caller acts on it.
    if secret::declassify(x.zero_mask()) {
        out.fill(0);
        return check_peer_vartime(cpu, peer).and(Err(Error::WeakSecret));
    }
    y.write(out);
    Ok(())
}

/// Multiplies each peer of a group. One that does not decode becomes the neutral point, which `finish` refuses.
fn multiply_peers(cpu: Cpu, spread: Spread, method: Method, peers: &[u8], scalars: &[[u64; 4]], out: Out) {
    let decoded = Affine::decode_all_vartime(cpu, peers);
    let mut points = [Affine { x: Fp2::ZERO, y: Fp2::ONE }; MAX_LANES];
    for (point, decoded) in points.iter_mut().zip(&decoded[..scalars.len()]) {
        *point = decoded.unwrap_or(*point);
    }
    multiply(cpu, spread, Bases { points: &points[..scalars.len()], clear_cofactor: true, method }, scalars, out);
}

pub fn agree_by(cpu: Cpu, method: Method, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
    let multiply = |out: Out| multiply_peers(cpu, Spread::Within, method, peer, &[Words::read(secret)], out);
    finish(cpu, out, peer, &multiply_one::<M127Squared, 2>(cpu, multiply))
}

impl System for FourQ {
    const NAME: &'static str = "fourq";
    const SECRET_BYTES: usize = 32;
    const PUBLIC_BYTES: usize = 32;
    const SHARED_BYTES: usize = 32;
    const STACK: Depths =
        Depths { base: Depth::kib(6, 9).without_table(14, 20), single: Depth::kib(14, 16), batch: Depth::kib(28, 104) };

    #[cfg(feature = "alloc")]
    type Table = alloc::boxed::Box<[Row]>;

    #[inline(never)]
    fn public_key(cpu: Cpu, out: &mut [u8], secret: &[u8]) {
        let point = multiply_one::<M127Squared, 2>(cpu, |out| {
            multiply_generator(cpu, Spread::Within, &[Words::read(secret)], out)
        });
        Affine::from_numbers(&point).encode(out);
    }

    #[inline(never)]
    fn agree(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8]) -> Result<(), Error> {
        agree_by(cpu, Method::Endomorphisms, out, secret, peer)
    }

    #[inline(never)]
    fn public_keys(cpu: Cpu, out: &mut [u8], secrets: &[u8]) {
        multiply_all::<M127Squared, 2>(
            cpu,
            secrets.len() / 32,
            BatchGain::Small,
            &mut |group, spread, out| {
                multiply_generator(cpu, spread, &gather(&group, |item| Words::read(nth(secrets, 32, item))), out)
            },
            &mut |item, point| Affine::from_numbers(point).encode(nth_mut(out, 32, item)),
        );
    }

    #[inline(never)]
    fn agree_batch(cpu: Cpu, out: &mut [u8], status: &mut Status, secrets: Secrets, peers: &[u8]) {
        let multiply = &mut |group: Range<usize>, spread, out: Out| {
            let scalars = &gather(&group, |item| Words::read(secrets.get(32, item)));
            multiply_peers(cpu, spread, Method::Endomorphisms, &peers[32 * group.start..32 * group.end], scalars, out);
        };
        multiply_all::<M127Squared, 2>(cpu, status.len(), BatchGain::Large, multiply, &mut |item, point| {
            status[item] = finish(cpu, nth_mut(out, 32, item), nth(peers, 32, item), point);
        });
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn prepare_vartime(cpu: Cpu, peer: &[u8]) -> Result<Self::Table, Error> {
        struct Prepare(Affine);

        impl Kernel<M127Squared> for Prepare {
            type Output = alloc::boxed::Box<[Row]>;

            #[inline(always)]
            fn run<F: Field<Of = M127Squared>>(self, field: F) -> Self::Output {
                arith::curve::comb_table::comb_table::<Curve, F>(super::curve::clear_cofactor(&load(field, &[self.0])))
            }
        }

        Ok(dispatch::on_gprs(cpu, Prepare(check_peer_vartime(cpu, peer)?)))
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn agree_prepared(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8], table: &Self::Table) -> Result<(), Error> {
        let multiply = |out: Out| comb(cpu, Spread::Within, table, &[Words::read(secret)], out);
        finish(cpu, out, peer, &multiply_one::<M127Squared, 2>(cpu, multiply))
    }
}
