//! Pippenger's method with affine buckets, whose points are added [many pairs at a time](super::chords).

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::chords::{self, Chord};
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
    // To weigh a bucket takes 23 products in general registers, and to add a point 6, or the time of about 3 in lanes.
    let bucket_cost = 4;
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    let bucket_cost = if C::Field::DEGREE == 1 && super::in_lanes::<C>().is_some() { 8 } else { bucket_cost };
    by_windows_vartime(law, &parts, bucket_cost, |digits, largest| {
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
    chords: Vec<Chord<C::Field>>,
    /// Where each bucket's odd point is, and where it goes.
    moves: Vec<(usize, usize)>,
    scratch: Vec<C::Field>,
}

impl<C: Weierstrass> Batch<C> {
    fn new() -> Self {
        Self { points: Vec::new(), buckets: Vec::new(), chords: Vec::new(), moves: Vec::new(), scratch: Vec::new() }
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
        self.chords.clear();
        for bucket in &mut self.buckets {
            let mut target = bucket.start;
            for first in (0..bucket.len() / 2).map(|pair| bucket.start + 2 * pair) {
                if let Some(chord) = Chord::new_vartime(&self.points, first, target) {
                    self.chords.push(chord);
                    target += 1;
                }
            }
            if bucket.len() % 2 == 1 {
                self.moves.push((bucket.end - 1, target));
                target += 1;
            }
            bucket.end = target;
        }
        self.add_along_chords_vartime();
        self.moves.drain(..).for_each(|(from, to)| self.points[to] = self.points[from]);
    }

    fn add_along_chords_vartime(&mut self) {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if const { C::Field::DEGREE == 1 }
            // Lanes spend 30 more products on their inversion.
            && self.chords.len() >= 16
            && let Some(law) = super::in_lanes::<C>()
        {
            return chords::add_in_lanes_vartime(law.0, &mut self.points, &self.chords);
        }
        chords::add_in_words_vartime(&mut self.points, &self.chords, &mut self.scratch);
    }
}
