//! The maps of RFC 9496, section 4.3, with the RFC's names. Each takes at most `MAX_LANES` items, whose square roots
//! share a vector.

use crate::edwards::curve::Curve;
use crate::edwards::encoding::D;
use crate::edwards::roots::{Element, ROOT_OF_MINUS_ONE, negate_if, negative_mask, square_roots};
use crate::field::P25519;
use arith::Error;
use arith::cpu::{Cpu, MAX_LANES, secret};
use arith::field::residue::Fp;
use arith::field::{Prime, Words};
use arith::group::edwards::Extended;

const ROOT_OF_AD_MINUS_ONE: Element = Fp::hex("376931bf2b8348ac0f3cfcc931f5d1fdaf9d8e0c1b7854bd7e97f6a0497b2e1b");
const INVERSE_ROOT_OF_A_MINUS_D: Element = Fp::hex("786c8905cfaffca216c27b91fe01d8409d2f16175a4172be99c8fdaa805d40ea");

/// `start` gives an item's ratio, and what makes the result of `SQRT_RATIO_M1` of that.
#[inline(always)]
fn around_roots<I, T: Copy, Finish: FnOnce(u64, Element) -> T>(
    cpu: Cpu,
    items: &[I],
    blank: T,
    start: impl Fn(&I) -> ([Element; 2], Finish),
) -> [T; MAX_LANES] {
    let (mut ratios, mut finishes) = ([[Fp::ONE; 2]; MAX_LANES], [const { None }; MAX_LANES]);
    for (i, (ratio, finish)) in items.iter().map(start).enumerate() {
        (ratios[i], finishes[i]) = (ratio, Some(finish));
    }
    let (roots, mut results) = (square_roots(cpu, &ratios[..items.len()]), [blank; MAX_LANES]);
    for ((result, finish), (was_square, root)) in results.iter_mut().zip(finishes.into_iter().flatten()).zip(roots) {
        *result = finish(was_square, root);
    }
    results
}

fn absolute(a: &Element) -> Element {
    negate_if(negative_mask(a), a)
}

pub fn map_all(cpu: Cpu, halves: &[[u8; 32]]) -> [Extended<Curve>; MAX_LANES] {
    let one = &Fp::ONE;
    let (one_minus_d_squared, d_minus_one_squared) = (one.minus(&D.square()), D.minus(one).square());
    around_roots(cpu, halves, Extended::IDENTITY, |bytes| {
        let t = Element::from_number(&P25519::truncate(Words::read(bytes)));
        let r = t.square().times(&ROOT_OF_MINUS_ONE);
        let (u, v) = (r.plus(one).times(&one_minus_d_squared), r.times(&D).plus(one).negate().times(&r.plus(&D)));
        ([u, v], move |was_square, s: Element| {
            let c = Fp::select(was_square, &r, &one.negate());
            let s = Fp::select(was_square, &absolute(&s.times(&t)).negate(), &s);
            let (n, ss) = (c.times(&r.minus(one)).times(&d_minus_one_squared).minus(&v), s.square());
            let (w0, w1, w2, w3) =
                (s.plus(&s).times(&v), n.times(&ROOT_OF_AD_MINUS_ONE), one.minus(&ss), one.plus(&ss));
            // A common factor does not change a point, so elements serve as numbers.
            Extended::new([w0.times(&w3).0, w2.times(&w1).0, w0.times(&w2).0, w1.times(&w3).0])
        })
    })
}

pub fn encode_all(cpu: Cpu, points: &[Extended<Curve>]) -> [[u8; 32]; MAX_LANES] {
    around_roots(cpu, points, [0; 32], |point| {
        let [x, y, t, z] = point.0.map(|number| Element::from_number(&number));
        let (u1, u2) = (z.plus(&y).times(&z.minus(&y)), x.times(&y));
        ([Fp::ONE, u1.times(&u2.square())], move |_, inverse_root: Element| {
            let (den1, den2) = (inverse_root.times(&u1), inverse_root.times(&u2));
            let z_inverse = den1.times(&den2).times(&t);
            let rotate = negative_mask(&t.times(&z_inverse));
            let [x, y] =
                [[x, y], [y, x]].map(|[kept, other]| Fp::select(rotate, &kept, &other.times(&ROOT_OF_MINUS_ONE)));
            let den_inverse = Fp::select(rotate, &den2, &den1.times(&INVERSE_ROOT_OF_A_MINUS_D));
            let (y, mut bytes) = (negate_if(negative_mask(&x.times(&z_inverse)), &y), [0; 32]);
            absolute(&den_inverse.times(&z.minus(&y))).number().write(&mut bytes);
            bytes
        })
    })
}

pub fn decode_all(cpu: Cpu, encodings: &[[u8; 32]]) -> [Result<Extended<Curve>, Error>; MAX_LANES] {
    around_roots(cpu, encodings, Ok(Extended::IDENTITY), |bytes| {
        let (number, one) = (Words::read(bytes), &Fp::ONE);
        let is_canonical = Element::canonical_mask(&number) & secret::mask(bytes[0] & 1 == 0);
        let s = Element::from_number(&P25519::truncate(number));
        let (u1, u2) = (one.minus(&s.square()), one.plus(&s.square()));
        let v = D.times(&u1.square()).plus(&u2.square()).negate();
        ([*one, v.times(&u2.square())], move |was_square: u64, inverse_root: Element| {
            let den_x = inverse_root.times(&u2);
            let (x, y) = (absolute(&s.plus(&s).times(&den_x)), u1.times(&inverse_root).times(&den_x).times(&v));
            let t = x.times(&y);
            Error::NonCanonical.unless(is_canonical)?;
            Error::NotOnCurve.unless(was_square & !y.zero_mask())?;
            // The element has another s, which is its encoding.
            Error::NonCanonical.unless(!negative_mask(&t))?;
            Ok(Extended::new([x.0, y.0, t.0, one.0]))
        })
    })
}
