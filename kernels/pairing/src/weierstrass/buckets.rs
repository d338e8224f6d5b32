//! Pippenger's method with affine buckets. Many additions share one inversion, and then each costs 5M + 1S.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::{Affine, Point, Subgroup, Weierstrass};
use crate::tower::{Coordinate, invert_all};
use arith::curve::sums::pippenger::{by_windows_vartime, weigh_buckets_vartime};
use arith::curve::sums::split::Part;

/// Points that are added up together. They stay in the second-level cache, and yet repay their inversions.
const BATCH: usize = 3000;

pub fn sum_vartime<C: Weierstrass>(law: Subgroup<C>, mut terms: Vec<(Point<C>, Part)>) -> Point<C> {
    terms.retain(|(point, _)| point.z.zero_mask() == 0);
    let points = affine_vartime(&terms);
    let parts = Vec::from_iter(terms.into_iter().map(|(_, part)| part));
    let mut batch = Batch::<C>::new();
    let mut order = vec![0; points.len()];
    by_windows_vartime(law, &parts, 4, |digits, largest| {
        // A counting sort, after which bucket k is `order[starts[k]..starts[k + 1]]`.
        let mut starts = vec![0; largest + 2];
        digits.iter().for_each(|digit| starts[digit.unsigned_abs() as usize] += 1);
        (1..starts.len()).for_each(|k| starts[k] += starts[k - 1]);
        for (i, digit) in digits.iter().enumerate() {
            let start = &mut starts[digit.unsigned_abs() as usize];
            *start -= 1;
            order[*start] = i;
        }
        let mut first = largest + 1;
        weigh_buckets_vartime(law, largest, |sum, k| {
            if k < first {
                first = (1..k).rfind(|&j| starts[k + 1] - starts[j] > BATCH).unwrap_or(1);
                let signed = order[starts[first]..starts[k + 1]].iter().map(|&i| {
                    let [x, y] = &points[i];
                    [*x, if digits[i] < 0 { y.negate() } else { *y }]
                });
                batch.add_up_vartime(
                    signed,
                    (first..=k).map(|j| starts[j] - starts[first]..starts[j + 1] - starts[first]),
                );
            }
            batch.points[batch.buckets[k - first].clone()].iter().for_each(|bucket| sum.add_affine(bucket));
        })
    })
}

/// A point that was decoded is affine already.
fn affine_vartime<C: Weierstrass>(terms: &[(Point<C>, Part)]) -> Vec<Affine<C>> {
    let is_projective = |point: &Point<C>| point.z.equal_mask(&Coordinate::ONE) == 0;
    let mut all = Vec::with_capacity(terms.len());
    for points in terms.chunks(BATCH).map(|terms| terms.iter().map(|(point, _)| point)) {
        let mut inverses = Vec::from_iter(points.clone().filter(|point| is_projective(point)).map(|point| point.z));
        let mut scratch = inverses.clone();
        invert_all(&mut inverses, &mut scratch);
        let mut inverses = inverses.iter();
        all.extend(points.map(|point| match is_projective(point).then(|| inverses.next()).flatten() {
            Some(inverse) => [point.x.mul(inverse), point.y.mul(inverse)],
            None => [point.x, point.y],
        }));
    }
    all
}

struct Batch<C: Weierstrass> {
    points: Vec<Affine<C>>,
    /// Where each bucket's points are.
    buckets: Vec<Range<usize>>,
    inverses: Vec<C::Field>,
    scratch: Vec<C::Field>,
}

impl<C: Weierstrass> Batch<C> {
    fn new() -> Self {
        Self { points: Vec::new(), buckets: Vec::new(), inverses: Vec::new(), scratch: Vec::new() }
    }

    /// Leaves each bucket with its sum as its one point, or with none if that is the identity.
    fn add_up_vartime(&mut self, points: impl Iterator<Item = Affine<C>>, buckets: impl Iterator<Item = Range<usize>>) {
        self.points.clear();
        self.points.extend(points);
        self.buckets.clear();
        self.buckets.extend(buckets);
        while self.buckets.iter().any(|bucket| bucket.len() > 1) {
            self.add_pairs_vartime();
        }
    }

    fn add_pairs_vartime(&mut self) {
        self.inverses.clear();
        for bucket in &self.buckets {
            for [[x1, y1], [x2, _]] in self.points[bucket.clone()].as_chunks().0 {
                // No point has y = 0, since the curve's order is odd.
                self.inverses.push(if x1.equals_vartime(x2) { y1.twice() } else { x2.sub(x1) });
            }
        }
        self.scratch.resize(self.inverses.len(), Coordinate::ZERO);
        invert_all(&mut self.inverses, &mut self.scratch);

        let mut inverses = self.inverses.iter();
        for bucket in &mut self.buckets {
            let points = &mut self.points[bucket.clone()];
            let mut len = 0;
            for (pair, inverse) in (0..points.len() / 2).zip(&mut inverses) {
                let [x1, y1] = &points[2 * pair];
                let [x2, y2] = &points[2 * pair + 1];
                let rise = match x1.equals_vartime(x2) {
                    false => y2.sub(y1),
                    true if y1.equals_vartime(y2) => x1.square().thrice(),
                    true => continue,
                };
                let slope = rise.mul(inverse);
                let x = slope.square().sub(x1).sub(x2);
                points[len] = [x, slope.mul(&x1.sub(&x)).sub(y1)];
                len += 1;
            }
            if points.len() % 2 == 1 {
                points[len] = points[points.len() - 1];
                len += 1;
            }
            bucket.end = bucket.start + len;
        }
    }
}
