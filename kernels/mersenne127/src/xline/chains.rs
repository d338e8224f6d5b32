//! The three operations by which the paper counts, and its chains other than [`djb`](super::djb).

use super::curve::Curve;
use super::endomorphism::Differences;
use crate::field::M127Squared;
use arith::cpu::Lanes;
use arith::curve::montgomery::{Mixed, Point};
use arith::field::dispatch::Kernel;
use arith::field::inversion::Fraction;
use arith::field::{Field, Operand};

#[cfg(test)]
std::thread_local! {
    /// Calls of `double`, `add` and `double_and_add`.
    pub static COUNTS: core::cell::RefCell<[u32; 3]> = const { core::cell::RefCell::new([0; 3]) };
}

#[inline(always)]
fn count(_operation: usize) {
    #[cfg(test)]
    COUNTS.with_borrow_mut(|counts| counts[_operation] += 1);
}

#[inline(always)]
pub fn double<F: Field<Of = M127Squared>>(point: &Mixed<F>) -> Mixed<F> {
    count(0);
    point.double::<Curve>()
}

/// See [`Mixed::add`].
#[inline(always)]
pub fn add<F: Field>(sum: &mut Mixed<F>, other: &Mixed<F>, x: &Operand<F>, z: Option<&Operand<F>>) {
    count(1);
    sum.add(other, x, z);
}

/// Does an addition, and returns twice `point`, which is one of its operands.
#[inline(always)]
pub fn double_and_add<F: Field<Of = M127Squared>>(
    point: &Mixed<F>,
    sum: &mut Mixed<F>,
    other: &Mixed<F>,
    x: &Operand<F>,
    z: Option<&Operand<F>>,
) -> Mixed<F> {
    count(2);
    sum.add(other, x, z);
    point.double::<Curve>()
}

/// Montgomery's ladder, on the multiple of `point` that `bits` give from the top, after a leading one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn ladder<F: Field<Of = M127Squared>>(
    x: &Operand<F>,
    z: Option<&Operand<F>>,
    bits: impl Iterator<Item = u64>,
) -> Mixed<F> {
    let (lanes, mut previous) = (x.lanes(), 1);
    let mut second = z.map_or_else(|| Point::affine(x), |z| Point { x: x.to_summand(), z: z.to_summand() }).mixed();
    let mut first = double(&second);
    for bit in bits {
        let chosen = Mixed::select(lanes.mask(lanes.splat(bit ^ previous), 0), &first, &second);
        (first, previous) = (double_and_add(&chosen, &mut second, &first, x, z), bit);
    }
    Mixed::select(lanes.mask(lanes.splat(previous), 0), &first, &second)
}

/// LADDER, for a scalar of exactly 254 bits. For scalar fields.
pub struct Ladder {
    pub scalar: [u64; 4],
    pub point: [u64; 4],
}

impl Kernel<M127Squared> for Ladder {
    type Output = Fraction<[u64; 4]>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127Squared>>(self, field: F) -> Self::Output {
        let (bits, mut out) = ((0..253).rev().map(|i| self.scalar[i / 64] >> (i % 64)), [Fraction::zeros()]);
        ladder(&Operand::load(field, &[self.point]), None, bits).store(&mut out);
        out[0]
    }
}

/// Keeps dU + eV fixed, while d and e shrink to a common value. For scalar fields.
///
/// It gives 0/0 if a difference on the way has order 1, or is the point (0, 0).
pub struct EuclideanVartime<'a> {
    pub parts: (u128, u128),
    pub differences: &'a Differences,
    /// Whether it subtracts e from d when d is at most 4e, as PRAC does and AK does not.
    pub subtracts: bool,
}

impl Kernel<M127Squared> for EuclideanVartime<'_> {
    type Output = Fraction<[u64; 4]>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127Squared>>(self, field: F) -> Self::Output {
        let [mut u, mut v, _, mut delta] =
            self.differences.map(|numbers| Point::affine(&Operand::load(field, &numbers)).mixed());
        let ((mut d, mut e), mut out) = (self.parts, [Fraction::zeros()]);
        // `delta` is U - V. Each rule below is one of the three points, changed by an addition of the other two.
        let sum_of = |mut sum: Mixed<F>, other: &Mixed<F>, difference: &Mixed<F>| {
            let (x, z) = difference.doubled_coordinates();
            add(&mut sum, other, &x, Some(&z));
            sum
        };
        let halve = |point: &mut Mixed<F>, sum: &mut Mixed<F>, difference: &Mixed<F>| {
            let (x, z) = difference.doubled_coordinates();
            *point = double_and_add(point, sum, point, &x, Some(&z));
        };
        while d != e {
            if d < e {
                (d, e, u, v) = (e, d, v, u);
            }
            if self.subtracts && d.div_ceil(4) <= e {
                (d, v, delta) = (d - e, sum_of(u, &v, &delta), v);
            } else if (d ^ e) & 1 == 0 {
                d = (d - e) / 2;
                halve(&mut u, &mut v, &delta);
            } else if d & 1 == 0 {
                d /= 2;
                halve(&mut u, &mut delta, &v);
            } else {
                e /= 2;
                halve(&mut v, &mut delta, &u);
            }
        }
        let mut result = sum_of(u, &v, &delta);
        while d & 1 == 0 {
            (d, result) = (d / 2, double(&result));
        }
        if d > 1 {
            let (x, z) = result.doubled_coordinates();
            let words = [d as u64, (d >> 64) as u64];
            result = ladder(&x, Some(&z), (0..d.ilog2()).rev().map(|i| words[i as usize / 64] >> (i % 64)));
        }
        result.store(&mut out);
        out[0]
    }
}
