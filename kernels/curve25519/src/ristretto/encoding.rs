//! The maps of RFC 9496, section 4.3, with the RFC's names. Each takes at most `MAX_LANES` items, whose square roots
//! share a vector.

use arith::Error;
use arith::cpu::{Cpu, MAX_LANES, secret};
use arith::field::{Prime, Words};
use arith::group::edwards::Extended;

use crate::edwards::curve::Curve;
use crate::edwards::encoding::D;
use crate::edwards::roots::{Ratios, Root, square_roots};
use crate::field::{Fp, P25519};

const ROOT_OF_AD_MINUS_ONE: Fp = Fp::hex("376931bf2b8348ac0f3cfcc931f5d1fdaf9d8e0c1b7854bd7e97f6a0497b2e1b");
const INVERSE_ROOT_OF_A_MINUS_D: Fp = Fp::hex("786c8905cfaffca216c27b91fe01d8409d2f16175a4172be99c8fdaa805d40ea");

/// For each item, `start` gives a ratio and a function that finishes the item from `SQRT_RATIO_M1` of that ratio.
#[inline(always)]
fn around_roots<I, T: Copy, Finish: FnOnce(u64, Fp) -> T>(
    cpu: Cpu,
    items: &[I],
    blank: T,
    start: impl Fn(&I) -> ([Fp; 2], Finish),
) -> [T; MAX_LANES] {
    let [mut numerators, mut denominators] = [[[0; 4]; MAX_LANES]; 2];
    let mut finishes = [const { None }; MAX_LANES];
    for (i, ([u, v], finish)) in items.iter().map(start).enumerate() {
        (numerators[i], denominators[i]) = (u.words(), v.words());
        finishes[i] = Some(finish);
    }
    let mut roots = [Root::default(); MAX_LANES];
    square_roots(cpu, Ratios::Given([&numerators, &denominators]), &mut roots[..items.len()]);
    let mut results = [blank; MAX_LANES];
    for ((result, finish), root) in results.iter_mut().zip(finishes.into_iter().flatten()).zip(roots) {
        *result = finish(root.is_square, Fp::from_words(root.even));
    }
    results
}

pub fn map_all(cpu: Cpu, halves: &[[u8; 32]]) -> [Extended<Curve>; MAX_LANES] {
    let one_minus_d_squared = Fp::ONE - D.square();
    let d_minus_one_squared = (D - Fp::ONE).square();
    around_roots(cpu, halves, Extended::IDENTITY, |bytes| {
        let t = Fp::from_words(P25519::truncate(Words::read(bytes)));
        let r = Fp::ROOT_OF_MINUS_ONE * t.square();
        let u = (r + Fp::ONE) * one_minus_d_squared;
        let v = -(Fp::ONE + r * D) * (r + D);
        ([u, v], move |was_square, s: Fp| {
            let c = Fp::select(was_square, r, -Fp::ONE);
            let s = Fp::select(was_square, -(s * t).absolute(), s);
            let n = c * (r - Fp::ONE) * d_minus_one_squared - v;
            let ss = s.square();
            let w0 = (s + s) * v;
            let w1 = n * ROOT_OF_AD_MINUS_ONE;
            let w2 = Fp::ONE - ss;
            let w3 = Fp::ONE + ss;
            Extended::new([w0 * w3, w2 * w1, w0 * w2, w1 * w3].map(Fp::words))
        })
    })
}

pub fn encode_all(cpu: Cpu, points: &[Extended<Curve>]) -> [[u8; 32]; MAX_LANES] {
    around_roots(cpu, points, [0; 32], |point| {
        let [x, y, t, z] = point.0.map(Fp::from_words);
        let u1 = (z + y) * (z - y);
        let u2 = x * y;
        ([Fp::ONE, u1 * u2.square()], move |_, inverse_root: Fp| {
            let den1 = inverse_root * u1;
            let den2 = inverse_root * u2;
            let z_inverse = den1 * den2 * t;
            let rotate = (t * z_inverse).negative_mask();
            let [x, y] = [[x, y], [y, x]].map(|[kept, other]| Fp::select(rotate, kept, other * Fp::ROOT_OF_MINUS_ONE));
            let den_inverse = Fp::select(rotate, den2, den1 * INVERSE_ROOT_OF_A_MINUS_D);
            let y = y.negate_if((x * z_inverse).negative_mask());
            let mut bytes = [0; 32];
            (den_inverse * (z - y)).absolute().words().write(&mut bytes);
            bytes
        })
    })
}

pub fn decode_all(cpu: Cpu, encodings: &[[u8; 32]]) -> [Result<Extended<Curve>, Error>; MAX_LANES] {
    around_roots(cpu, encodings, Ok(Extended::IDENTITY), |bytes| {
        let number = Words::read(bytes);
        let is_canonical = Fp::canonical_mask(&number) & secret::mask(bytes[0] & 1 == 0);
        let s = Fp::from_words(P25519::truncate(number));
        let ss = s.square();
        let u1 = Fp::ONE - ss;
        let u2 = Fp::ONE + ss;
        let u2_squared = u2.square();
        let v = -(D * u1.square() + u2_squared);
        ([Fp::ONE, v * u2_squared], move |was_square: u64, inverse_root: Fp| {
            let den_x = inverse_root * u2;
            let x = ((s + s) * den_x).absolute();
            let y = u1 * inverse_root * den_x * v;
            let t = x * y;
            Error::NonCanonical.unless(is_canonical)?;
            Error::NotOnCurve.unless(was_square & !y.zero_mask())?;
            // The element has another s, which is its encoding.
            Error::NonCanonical.unless(!t.negative_mask())?;
            Ok(Extended::new([x, y, t, Fp::ONE].map(Fp::words)))
        })
    })
}
