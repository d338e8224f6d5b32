//! From a kernel's fractions to canonical numbers: for one item, or for a batch, whose items share their inversions.

use core::ops::{Deref, Range};

use crate::cpu::{Cpu, MAX_LANES};
use crate::field::Words;
use crate::field::choice::BatchGain;
use crate::field::dispatch::{self, Representations, Spread};
use crate::field::inversion::{DivideAll, Fraction};

/// Items that share an inversion. Their fractions stay in the first-level cache.
pub const CHUNK: usize = 128;

/// The canonical quotients of the one fraction that `multiply` writes. A zero denominator gives zeros.
#[inline(always)]
pub fn multiply_one<P: Representations, const K: usize>(
    cpu: Cpu,
    multiply: impl FnOnce(&mut [Fraction<P::Words, K>]),
) -> [P::Words; K] {
    let mut fraction = [Fraction::zeros()];
    multiply(&mut fraction);
    dispatch::on_gprs(cpu, DivideAll::<P, K>(&mut fraction));
    fraction[0].numerators
}

/// Computes the fractions of a group of items.
type Multiply<'a, W, const K: usize> = &'a mut dyn FnMut(Range<usize>, Spread, &mut [Fraction<W, K>]);

/// Cuts `items` into groups for `multiply`, and gives `finish` each item's canonical quotients, in order.
///
/// A zero denominator gives zeros, and does not affect the other items.
pub fn multiply_all<P: Representations, const K: usize>(
    cpu: Cpu,
    items: usize,
    gain: BatchGain,
    multiply: Multiply<P::Words, K>,
    finish: &mut dyn FnMut(usize, &[P::Words; K]),
) {
    #[inline(never)]
    fn with_scratch<W: Words, const K: usize, const ITEMS: usize>(body: &mut dyn FnMut(&mut [Fraction<W, K>])) {
        body(&mut [Fraction::zeros(); ITEMS]);
    }

    let run = &mut |scratch: &mut [Fraction<P::Words, K>]| {
        for first in (0..items).step_by(CHUNK) {
            let fractions = &mut scratch[..CHUNK.min(items - first)];
            for (group, spread) in dispatch::groups::<P>(cpu, fractions.len(), gain) {
                multiply(first + group.start..first + group.end, spread, &mut fractions[group]);
            }
            dispatch::on_gprs(cpu, DivideAll::<P, K>(fractions));
            for (offset, fraction) in fractions.iter().enumerate() {
                finish(first + offset, &fraction.numerators);
            }
        }
    };
    if items <= 2 { with_scratch::<_, K, 2>(run) } else { with_scratch::<_, K, CHUNK>(run) }
}

/// A number for each item of a group.
pub struct Gathered<W: Words> {
    numbers: [W; MAX_LANES],
    count: usize,
}

#[inline(always)]
pub fn gather<W: Words>(group: &Range<usize>, number: impl FnMut(usize) -> W) -> Gathered<W> {
    let mut gathered = Gathered { numbers: [W::small(0); MAX_LANES], count: group.len() };
    gathered.numbers.iter_mut().zip(group.clone().map(number)).for_each(|(place, number)| *place = number);
    gathered
}

impl<W: Words> Deref for Gathered<W> {
    type Target = [W];

    fn deref(&self) -> &[W] {
        &self.numbers[..self.count]
    }
}
