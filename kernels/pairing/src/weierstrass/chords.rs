//! Many sums of two affine points, which share one inversion. Each then costs 5M + 1S. All inputs are public.

use alloc::vec::Vec;

use crate::tower::lanes::Slots;
use crate::tower::{Coordinate, invert_all};
use arith::cpu::OctLanes;
use arith::field::inversion::{running_products, separate};
use arith::field::residue::Fp;

/// The line through two neighbouring points of a list, or the tangent if they are equal.
pub struct Chord<F> {
    /// The slope is `rise / run`, and `run` is not zero.
    rise: F,
    run: F,
    first: usize,
    /// Where their sum goes. It is no later than `first`, so that sums taken in order overwrite no point that is yet to be read.
    target: usize,
}

impl<F: Coordinate> Chord<F> {
    /// There is none if the sum is the identity.
    #[inline(always)]
    pub fn new_vartime(points: &[[F; 2]], first: usize, target: usize) -> Option<Self> {
        let ([x1, y1], [x2, y2]) = (&points[first], &points[first + 1]);
        if !x1.equals_vartime(x2) {
            return Some(Self { rise: y2.sub(y1), run: x2.sub(x1), first, target });
        }
        // No point has y = 0, since the curve's order is odd.
        y1.equals_vartime(y2).then(|| Self { rise: x1.square().thrice(), run: y1.twice(), first, target })
    }
}

/// `scratch` only saves allocations.
pub fn add_in_words_vartime<F: Coordinate>(points: &mut [[F; 2]], chords: &[Chord<F>], scratch: &mut Vec<F>) {
    scratch.clear();
    scratch.extend(chords.iter().map(|chord| chord.run));
    scratch.resize(2 * chords.len(), F::ZERO);
    let (inverses, products) = scratch.split_at_mut(chords.len());
    invert_all(inverses, products);
    for (chord, inverse) in chords.iter().zip(inverses) {
        let ([x1, y1], [x2, _]) = (&points[chord.first], &points[chord.first + 1]);
        let slope = chord.rise.mul(inverse);
        let x = slope.square().sub(x1).sub(x2);
        points[chord.target] = [x, slope.mul(&x1.sub(&x)).sub(y1)];
    }
}

/// The same over Fp, with a sum in each lane. There is at least one.
///
/// The lanes take numbers as they are kept, times R, but divide each product by S. With T² = RS, a slope that is kept times T has its
/// square times R, and so nothing is converted.
pub fn add_in_lanes_vartime<L: OctLanes, F: Coordinate>(lanes: L, points: &mut [[F; 2]], chords: &[Chord<F>]) {
    // T/R and S/T are both 2 to this power.
    let shift = Slots::<L, F::Over>::SPARE_BITS / 2;
    let s = Slots::<L, F::Over>::power_of_two(2 * shift);
    let s = &outlined!(lanes => Slots::from_numbers(lanes, &[s.0]));

    // The inverses come last to first.
    let groups = Vec::from_iter(chords.chunks(8).rev());
    let runs = Vec::from_iter(groups.iter().map(|group| load(lanes, group, |chord| &chord.run)));
    let (run, mul) = (&|i: usize| runs[i], &|a: &Slots<L, F::Over>, b: &Slots<L, F::Over>| Slots::dot(&[[a, b]]));
    let mut products = runs.clone();
    let mut totals: [Fp<F::Over>; 8] =
        outlined!(lanes, total = running_products(&mut products, run, mul) => total.elements());
    invert_all(&mut totals, &mut [Fp::ZERO; 8]);
    // That leaves R²/n for a number n, where ST/n is wanted.
    let factor = Slots::<L, F::Over>::power_of_two(3 * shift);
    let inverse =
        outlined!(lanes, numbers = &totals.map(|total| total.mul(&factor).0) => Slots::from_numbers(lanes, numbers));

    separate(inverse, &products, run, mul, &mut |i, inverse| {
        let group = groups[i];
        let slope = &mul(&load(lanes, group, |chord| &chord.rise), &inverse);
        let x1 = &load(lanes, group, |chord| &points[chord.first][0]);
        let y1 = &load(lanes, group, |chord| &points[chord.first][1]);
        let x2 = &load(lanes, group, |chord| &points[chord.first + 1][0]);
        let [x, y]: [[Fp<F::Over>; 8]; 2] = outlined!(lanes => {
            // A term times S joins the products, and the reduction brings the whole below 2p.
            let x = Slots::dot(&[[slope, slope], [&x1.add(x2).negate(2).to_operand(), s]]);
            let run = x1.add(&x.negate(1)).to_operand();
            let y = Slots::dot(&[[&slope.shifted_left(shift), &run], [&y1.negate(1).to_operand(), s]]);
            [x.elements(), y.elements()]
        });
        for (lane, chord) in group.iter().enumerate() {
            points[chord.target] = [F::from_parts(|_| x[lane]), F::from_parts(|_| y[lane])];
        }
    });
}

#[inline(always)]
fn load<'a, L: OctLanes, F: Coordinate>(
    lanes: L,
    group: &'a [Chord<F>],
    element: impl Fn(&'a Chord<F>) -> &'a F,
) -> Slots<L, F::Over> {
    let numbers: [_; 8] = core::array::from_fn(|lane| element(&group[lane.min(group.len() - 1)]).part(0).0);
    outlined!(lanes, numbers = &numbers => Slots::from_numbers(lanes, numbers))
}
